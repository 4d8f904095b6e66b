//! Requirements files that include others.

use agentsec_sdk::{File, Plugin, testing};
use serde_json::json;

use super::{LOCK, add, advisory, check, scan, start};

fn target(files: &[(&str, &[u8])]) {
    add("A-1.json", advisory("A-1", json!({}), json!({})).to_string());
    files.iter().for_each(|(path, content)| testing::add_file(path, *content));
}

#[test]
fn an_included_file_is_checked_once_or_is_lost_work() {
    target(&[
        ("base.txt", b"owl==1"),
        ("deps/a.in", b"-r b\n-r ../requirements.txt"),
        ("deps/b", b"-c a.in\nowl==2\n-r ../base.txt"),
        ("requirements-dev.txt", b"owl==3"),
        ("conflict.txt", b"<<<<<<< HEAD"),
        ("binary", b"\xff"),
    ]);
    for (text, expected) in [
        ("-r base.txt\n-c ./base.txt", &["owl 1"][..]),
        ("-r deps/a.in", &["owl 2", "owl 1"]),
        ("-r requirements-dev.txt", &[]),
        ("-r requirements-gone.txt", &["lost: line 1: an included file was not checked, since it is missing"]),
        ("-r ../base.txt", &["lost: line 1: an included file was not checked, since it is outside"]),
        ("-r binary", &["lost: line 1"]),
        (
            "owl==4\n-r conflict.txt",
            &["owl 4", "lost: line 1: it has an unresolved merge conflict", "lost: what it includes"],
        ),
    ] {
        check(LOCK, text, expected);
    }
    assert_eq!(scan(LOCK, "-r base.txt").unwrap().findings[0].span.path, "base.txt");
}

#[test]
fn a_change_to_an_included_file_alone_is_checked() {
    target(&[(LOCK, b"-r [a].txt"), ("[a].txt", b"owl==1"), ("notes.txt", b"owl==1")]);
    let (deps, plan) = start(json!({}), json!({})).unwrap();
    assert_eq!(agentsec_sdk::files::glob(plan.files.last().unwrap()).unwrap(), ["[a].txt"]);
    for (path, findings) in [("[a].txt", 1), ("notes.txt", 0)] {
        assert_eq!(deps.scan_file(&File::new(path, "owl==1")).unwrap().findings.len(), findings);
    }
}
