//! The questions about the plan and about a picture, through a real terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::ptr::null_mut;

use super::*;

const QUESTION: &str = "[y/N] ";

/// Makes a new terminal the command's own, and gives the user's side of it.
#[expect(unsafe_code, reason = "the standard library cannot open a terminal")]
fn attach_terminal(command: &mut Command) -> File {
    let (mut user, mut program) = (0, 0);
    // SAFETY: `openpty` gives two descriptors that nothing else owns, and the child makes only two system calls.
    unsafe {
        assert_eq!(libc::openpty(&mut user, &mut program, null_mut(), null_mut(), null_mut()), 0);
        let [user, program] = [user, program].map(|it| File::from_raw_fd(it).try_clone().unwrap());
        command.stdin(program.try_clone().unwrap()).stderr(program).pre_exec(|| {
            libc::setsid();
            libc::ioctl(0, libc::TIOCSCTTY as _, 0);
            Ok(())
        });
        user
    }
}

/// Types the keys if it is asked. Gives the run, what was shown until then, and how many requests were made.
fn check(args: &str, keys: &str) -> (Run, String, usize) {
    let server = script(vec![plan(json!({"name": "Bill\u{1b}[31ming"}))], Vec::new(), Vec::new());
    let project = leaky_project();
    project.write("../arch.png", pictures::PNG);
    let mut command = command(&server, &project, &format!("--format json {args}"));
    let mut terminal = attach_terminal(command.env("TERM", "xterm").stdout(Stdio::piped()));
    let child = command.spawn().unwrap();
    drop(command);

    let (mut shown, mut buffer) = (String::new(), [0; 4096]);
    while !shown.contains(QUESTION)
        && let Ok(length @ 1..) = terminal.read(&mut buffer)
    {
        shown += &String::from_utf8_lossy(&buffer[..length]);
    }
    terminal.write_all(keys.as_bytes()).unwrap();
    let drain = std::thread::spawn(move || std::io::copy(&mut terminal, &mut std::io::sink()).ok());
    let run = child.wait_with_output().unwrap().into();
    drain.join().unwrap();
    (run, shown, server.requests().len())
}

#[test]
fn the_plan_is_shown_as_text_and_followed_if_approved() {
    let (run, shown, requests) = check("", "Y\n");
    assert_eq!((&run.exits(0).json()["notes"], requests), (&json!([]), 8));
    let plan = &shown[shown.find("The plan for").unwrap()..];
    assert!(!plan.contains('\u{1b}') && plan.ends_with(QUESTION), "{plan:?}");
    assert_has(plan, "2. Settings: It does its part.\r\n     settings.py");
}

#[test]
fn any_other_answer_ends_the_run_as_incomplete() {
    for (keys, reason) in
        [("n\n", "not approved"), ("\n", "not approved"), ("\x04", "not approved"), ("\x03", "interrupted")]
    {
        let (run, _, requests) = check("", keys);
        assert_incomplete(run.exits(3), reason);
        assert_eq!(requests, 1);
    }
}

#[test]
fn yes_skips_the_question() {
    let (run, shown, _) = check("--yes", "");
    run.exits(0);
    assert!(!shown.contains(QUESTION));
}

#[test]
fn a_picture_is_sent_only_once_the_user_has_read_the_warning_and_agreed() {
    let (run, shown, requests) = check("--image ../arch.png", "n\n");
    assert_has(&shown, "A picture cannot be masked");
    assert_eq!((run.code, requests), (2, 0));
    assert_ne!(check("--image ../arch.png", "y\n").2, 0);
}
