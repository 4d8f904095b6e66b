//! A full disk, a kill during a write, damage and two scans at once leave what was stored usable. A limited address
//! space changes no result.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use crate::support::{Project, Run, leak};

/// Runs agentsec after these commands of the shell.
fn limited(project: &Project, limits: &str, args: &[&str]) -> Output {
    let (usual, mut shell) = (project.command(), Command::new("bash"));
    let script = format!(r#"{limits}; exec "$@""#);
    shell.args(["-c", &script, "bash"]).arg(usual.get_program()).args(args).current_dir(project.path(""));
    shell.env_clear().envs(usual.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell.output().unwrap()
}

/// Under a limit of 1 KiB on a file's size. A write past it kills, or with the signal ignored fails as on a full disk.
fn cramped(project: &Project, is_killed: bool, args: &[&str]) -> Option<i32> {
    let limits = format!("{} ulimit -c 0 -f 1", if is_killed { "" } else { "trap '' XFSZ;" });
    limited(project, &limits, args).status.code()
}

/// The files of native code in `../cache`.
fn compiled(project: &Project) -> Vec<PathBuf> {
    let files = fs::read_dir(project.path("../cache/compiled")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|it| it == "cwasm")).collect()
}

#[test]
fn the_earlier_report_and_baseline_outlast_a_failed_write() {
    let scan = ["scan", "--scanners", "secrets", "--format", "json", "--fail-on", "never", "-o", "../kept.json"];
    for args in [&scan[..], &["baseline", "create", "--scanners", "secrets", "-o", "../kept.json"]] {
        let project = Project::new();
        Run::from(project.write("a.py", leak(0)).command().args(args).output().unwrap()).exits(0);
        let earlier = fs::read(project.path("../kept.json")).unwrap();
        project.write("b.py", (1..30).map(leak).collect::<String>());
        for (is_killed, code) in [(false, Some(3)), (true, None)] {
            assert_eq!(cramped(&project, is_killed, args), code, "{args:?}");
            assert_eq!(fs::read(project.path("../kept.json")).unwrap(), earlier);
        }
    }
}

#[test]
fn a_cache_outlasts_a_failed_write_damage_and_scans_at_once() {
    let project = Project::new();
    let expected = project.write("a.py", leak(1)).scan_secrets(&[]).stdout;
    let args = ["scan", "--scanners", "secrets", "--format", "json", "--cache-dir", "../cache"];
    let at_once = || {
        let scans = [(); 3].map(|()| project.command().args(args).stdout(Stdio::piped()).spawn().unwrap());
        for scan in scans {
            assert_eq!(Run::from(scan.wait_with_output().unwrap()).exits(1).stdout, expected);
        }
    };
    assert_eq!(cramped(&project, true, &args), None);
    at_once();

    let compiled = compiled(&project);
    let [compiled] = compiled.as_slice() else { panic!("{compiled:?}") };
    let whole = fs::read(compiled).unwrap();
    fs::write(compiled, &whole[..whole.len() / 2]).unwrap();
    at_once();
    assert!(fs::read(compiled).unwrap() == whole);
}

#[test]
fn cached_code_that_changed_in_any_way_is_made_again() {
    let project = Project::new();
    let scan = |scanners| project.scan(&["--scanners", scanners, "--cache-dir", "../cache"]).exits(1).stdout.clone();
    project.write("a.py", leak(1));
    let expected = scan("secrets");
    let file = compiled(&project).remove(0);
    let whole = fs::read(&file).unwrap();
    scan("secrets,agentic");
    let another_plugin = fs::read(compiled(&project).iter().find(|other| **other != file).unwrap()).unwrap();

    let flipped = [0, whole.len() / 3, whole.len() * 9 / 10, whole.len() - 1].map(|at| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1;
        bytes
    });
    for damaged in flipped.into_iter().chain([another_plugin, vec![0; whole.len()], Vec::new()]) {
        fs::write(&file, damaged).unwrap();
        assert_eq!(scan("secrets"), expected);
        assert!(fs::read(&file).unwrap() == whole);
    }
    // Code that is sound is used, and not replaced.
    let inode = || std::os::unix::fs::MetadataExt::ino(&file.metadata().unwrap());
    let before = inode();
    scan("secrets");
    assert_eq!(inode(), before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_limited_address_space_gives_the_same_report_on_many_threads() {
    let project = crate::git::repository();
    for number in 0..80 {
        project.write(format!("{number}.py"), leak(number)).write(format!("{number}.act"), "say fine");
    }
    crate::git::commit(project.misbehaving(""), &[]);
    project.write("new.py", leak(99));
    for scope in [&[][..], &["--diff", "HEAD"], &["--git-history"]] {
        let args = [&["scan", "--format", "json", "--threads", "64"], crate::support::MISBEHAVING, scope].concat();
        let expected = project.scan(&args[1..]);
        assert_eq!(expected.exits(1).json()["complete"], true);
        // In KiB. The second leaves room for guard regions.
        for limit in ["ulimit -v 2000000", "ulimit -v 1100000000"] {
            assert_eq!(Run::from(limited(&project, limit, &args)).exits(1).stdout, expected.stdout, "{limit}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_address_space_is_a_failure() {
    let project = Project::new();
    project.misbehaving("limits = { memory = '4GiB', time = '10m' }").write("a.act", "allocate");
    let args = [&["scan", "--format", "json"], crate::support::MISBEHAVING].concat();
    let run = Run::from(limited(&project, "ulimit -v 1200000", &args));
    assert!(run.exits(3).each("failures", "reason")[0].contains("ulimit -v"), "{run:?}");
}
