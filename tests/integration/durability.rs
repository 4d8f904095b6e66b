//! A full disk, a kill during a write, and two scans at once leave what was stored usable.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{Project, Run, leak};

/// Under a limit of 1 KiB on a file's size. A write past it kills, or with the signal ignored fails as on a full disk.
fn cramped(project: &Project, is_killed: bool, args: &[&str]) -> Option<i32> {
    let (usual, mut shell) = (project.command(), Command::new("bash"));
    let script = format!(r#"{} ulimit -c 0 -f 1; exec "$@""#, if is_killed { "" } else { "trap '' XFSZ;" });
    shell.args(["-c", &script, "bash"]).arg(usual.get_program()).args(args).current_dir(project.path(""));
    shell.env_clear().envs(usual.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell.output().unwrap().status.code()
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

    let files = fs::read_dir(project.path("../cache/compiled")).unwrap().map(|entry| entry.unwrap().path());
    let compiled: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "cwasm")).collect();
    let [compiled] = compiled.as_slice() else { panic!("{compiled:?}") };
    let whole = fs::read(compiled).unwrap();
    fs::write(compiled, &whole[..whole.len() / 2]).unwrap();
    at_once();
    assert!(fs::read(compiled).unwrap() == whole);
}
