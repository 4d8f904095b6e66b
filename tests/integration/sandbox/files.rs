//! A plugin reads the files that it was granted, changes none, and sees nothing else of the machine.

use std::fs;

use super::{answers, check_answers};
use crate::support::Project;

#[test]
fn a_plugin_reads_only_what_it_was_granted() {
    let project = Project::new();
    project.misbehaving("read = ['src/**', '!**/.env']").write("../outside.txt", "private");
    project.write("src/a.txt", "granted").write("src/.env", "private").write("b.txt", "private").write("b.act", "say");
    let absolute = format!("read {}", project.path("../outside.txt").display());
    let denied = ["read src/.env", "read b.txt", "read missing", "read src/../b.txt", "read ../outside.txt", &absolute];
    assert_eq!(answers(&project, &denied), [r#"Err("denied")"#; 6]);
    let is_noted =
        || project.scan_misbehaving(&[]).json()["notes"].to_string().contains("misbehaving: a read was denied");
    assert!(is_noted());
    assert_eq!(
        answers(&project, &["read src/a.txt", "read src/missing", "glob **"]),
        [r#"Ok("granted")"#, r#"Err("not-found")"#, r#"Ok(["src/a.txt", "src/ask.act"])"#]
    );
    assert!(!is_noted());
}

#[test]
fn the_rules_flag_fills_a_grant_with_paths_as_they_were_typed() {
    let project = Project::new();
    project.misbehaving("").write("../pack/sub/a.yml", "1").write("../one.yml", "22").write("../other.yml", "");
    project.write("a.act", "glob-data rules **\nread-data rules ../one.yml");
    let run = project.scan_misbehaving(&["--rules", "../pack", "--rules", "../one.yml"]);
    assert_eq!(
        run.each("findings", "message"),
        [r#"Ok([("../one.yml", 2), ("../pack/sub/a.yml", 1)])"#, r#"Ok("22")"#]
    );
}

fn with_policy() -> Project {
    let project = Project::new();
    project.misbehaving("data = { policy = 'policy' }").write("../policy/a.txt", "rule").write("../b.txt", "private");
    project
}

#[test]
fn a_data_grant_ends_at_its_folder() {
    let project = with_policy();
    let outside = project.path("../b.txt").canonicalize().unwrap();
    #[cfg(unix)]
    for (link, to) in [("link", "../b.txt".as_ref()), ("absolute", outside.as_path()), ("up", "..".as_ref())] {
        std::os::unix::fs::symlink(to, project.path("../policy").join(link)).unwrap();
    }
    check_answers(
        &project,
        &[
            ("glob-data policy **", r#"Ok([("a.txt", 4)])"#),
            ("read-data policy a.txt", r#"Ok("rule")"#),
            ("read-data other a.txt", r#"Err("denied")"#),
            ("wasi preopens", r#"["/data/policy"]"#),
            ("wasi read a.txt", "rule"),
            ("wasi stat a.txt", "allowed"),
        ],
    );
    for path in ["../b.txt", "link", "absolute", "up/b.txt", outside.to_str().unwrap()] {
        let [read, open, stat] = ["read-data policy", "wasi read", "wasi stat"].map(|verb| format!("{verb} {path}"));
        check_answers(&project, &[(&read, r#"Err("not-found")"#), (&open, "refused"), (&stat, "refused")]);
    }
}

#[test]
fn a_data_grant_is_read_only() {
    let project = with_policy();
    fs::create_dir(project.path("../policy/empty")).unwrap();
    let state = || {
        let (folder, file) = (project.path("../policy"), project.path("../policy/a.txt"));
        let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        (names, fs::read(&file).unwrap(), file.metadata().unwrap().modified().unwrap())
    };
    let before = state();
    let verbs = ["write", "overwrite", "truncate", "resize", "rename", "link", "symlink", "remove", "touch"];
    let commands = verbs.map(|verb| format!("wasi {verb} a.txt"));
    let others = ["wasi write new.txt", "wasi write ../new.txt", "wasi mkdir new", "wasi rmdir empty"];
    let cases: Vec<_> = commands.iter().map(String::as_str).chain(others).map(|it| (it, "refused")).collect();
    check_answers(&project, &cases);
    assert_eq!(state(), before);
    assert!(!project.path("../new.txt").exists());
}

#[cfg(unix)]
#[test]
fn a_link_in_the_target_widens_no_grant() {
    let project = Project::new();
    project.misbehaving("read = ['src/**']").write("../outside.txt", "private").write("b.txt", "private");
    project.write("src/ask.act", "");
    for (link, to) in [("src/out.txt", "../../outside.txt"), ("src/in.txt", "../b.txt"), ("src/up", "..")] {
        std::os::unix::fs::symlink(to, project.path(link)).unwrap();
    }
    let commands = ["read src/out.txt", "read src/in.txt", "read src/up/b.txt", "read-bytes src/in.txt"];
    assert_eq!(answers(&project, &commands), [r#"Err("not-found")"#; 4]);
}

#[test]
fn a_plugin_has_no_environment_and_no_folder() {
    check_answers(Project::new().misbehaving(""), &[("wasi environment", "[] []"), ("wasi preopens", "[]")]);
}
