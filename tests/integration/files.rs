//! Which files are scanned, under what paths, and however they were saved.

use serde_json::json;

use crate::dependencies::{advisory, today};
use crate::support::{Project, leak};

#[test]
fn a_file_gives_the_same_finding_however_it_was_saved() {
    let text = format!("# caf\u{e9}\nimport os\n{}", leak(1));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let variants: [(&str, Vec<u8>); 8] = [
        ("UTF-8 with a mark", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("Latin-1", text.chars().map(|character| character as u8).collect()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("no final newline", text.trim_end().into()),
        ("a NUL in a comment", text.replace('\u{e9}', "\0").into()),
        ("a 2 MB line", text.replace("import os", &"x = 1; ".repeat(300_000)).into()),
    ];
    let project = Project::new();
    let scan = |content: &[u8]| {
        let mut findings = project.write("app.py", content).scan_secrets(&[]).exits(1).json()["findings"].take();
        findings[0]["excerpt"].take();
        findings
    };
    let clean = scan(text.as_bytes());
    assert_eq!(clean[0]["start"], json!({"line": 3, "column": 8}));
    for (name, content) in variants {
        assert_eq!(scan(&content), clean, "{name}");
    }
}

#[test]
fn a_name_chooses_its_scanner_in_any_letter_case() {
    let script = "import os\nfrom flask import request\nos.system(request.args['a'])\n";
    let files = [
        ("app.py", script.to_owned()),
        ("app.ipynb", json!({ "nbformat": 4, "cells": [{ "cell_type": "code", "source": script }] }).to_string()),
        ("app.tsx", "app.get('/', (req, res) => res.json(<b>{eval(req.query.a)}</b>));\n".to_owned()),
        (".mcp.json", json!({ "mcpServers": { "a": { "url": "http://a.example" } } }).to_string()),
        ("requirements.txt", "left-pad==1.0\n".to_owned()),
    ];
    let scan = |respell: fn(&str) -> String| {
        let project = Project::new();
        project.write("osv/a.json", advisory(&today()));
        for (name, text) in &files {
            project.write(respell(name), text);
        }
        let run = project.scan(&["--format", "json", "--osv-db", "osv"]);
        let paths: Vec<_> = run.each("findings", "path").iter().map(|path| path.to_lowercase()).collect();
        assert!(files.iter().all(|(name, _)| paths.iter().any(|path| path == name)), "{paths:?}");
        (paths, run.each("findings", "rule_id"), run.each("gaps", "reason"))
    };
    assert_eq!(scan(str::to_uppercase), scan(str::to_lowercase));
}

#[test]
fn a_finding_inside_a_long_line_has_a_short_excerpt() {
    let padding = "x = 1; ".repeat(150_000);
    let run = Project::new().write("min.js", format!("{padding}{};{padding}", leak(1).trim())).scan_secrets(&[]);
    assert_eq!(run.exits(1).json()["findings"][0]["start"]["column"], padding.len() + 8);
    assert!(run.stdout.len() < 10_000);
}

#[cfg(target_os = "linux")]
#[test]
fn odd_names_are_scanned() {
    use std::os::unix::ffi::OsStrExt;

    let project = Project::new();
    let names = ["-rf", ".hidden/.env", "[a]{b}*.py", "a b\n\x1b.py", "back\\slash", "caf%E9.py", "日本語.py"];
    for name in names {
        project.write(
            std::ffi::OsStr::from_bytes(if name == "caf%E9.py" { b"caf\xe9.py" } else { name.as_bytes() }),
            leak(1),
        );
    }
    assert_eq!(project.scan_secrets(&[]).exits(1).each("findings", "path"), names);
}

#[cfg(unix)]
#[test]
fn links_out_and_special_files_are_never_opened() {
    use std::os::unix::fs::symlink;

    let project = Project::new();
    project.write("../outside/key.py", leak(1)).write("app.py", leak(2));
    project.run("mkfifo", &["pipe.py", ".gitignore", "agentsec.toml", "../outside/pipe"]);
    for (link, to) in [("a.py", "../outside/key.py"), ("b", "../outside"), ("c", "../outside/pipe"), ("d", "d")] {
        symlink(to, project.path(link)).unwrap();
    }
    symlink("app.py", project.path("alias.py")).unwrap();
    symlink(".", project.path("cycle")).unwrap();

    let run = project.scan_secrets(&[]);
    assert_eq!(run.each("findings", "path"), ["app.py"]);
    assert_eq!(run.json()["skips"], json!({"special": 3, "symlink": 4}));
    let run = project.scan_secrets(&["--untrusted", "--fail-on", "never"]);
    assert_eq!(run.exits(3).each("gaps", "path"), [".gitignore", "a.py", "agentsec.toml", "b", "c", "d", "pipe.py"]);
    project.scan(&["--untrusted", "pipe.py"]).is_refused_with(&["pipe.py", "regular file"]);
}

#[cfg(unix)]
#[test]
fn the_report_is_not_written_through_a_link_in_the_target() {
    let project = Project::new();
    project.write("../outside/report.json", "precious");
    std::os::unix::fs::symlink("../outside/report.json", project.path("report.json")).unwrap();
    std::os::unix::fs::symlink("../outside", project.path("out")).unwrap();
    for path in ["report.json", "out/report.json"] {
        project.scan_secrets(&["-o", path]).is_refused_with(&[path, "--output"]);
    }
    assert_eq!(std::fs::read_to_string(project.path("../outside/report.json")).unwrap(), "precious");
}

#[test]
fn what_could_hide_code_is_a_skip_or_under_untrusted_a_gap() {
    let project = Project::new();
    project
        .write("logo.png", b"\x89PNG\r\n\x1a\n\0\0\0\r")
        .write("text.png", leak(1))
        .write("big.txt", "x".repeat(2000));
    project.write("tool", b"\x7fELF\x02\x01\x01\0\0").write("tool.png", b"\x7fELF\x02\x01\x01\0\0");
    let flags = ["--max-file-size", "1KiB", "--fail-on", "never"];

    let run = project.scan_secrets(&flags);
    assert_eq!(run.exits(0).json()["skips"], json!({"media": 1, "binary": 2, "oversized": 1}));
    assert_eq!(run.each("findings", "path"), ["text.png"]);
    let run = project.scan_secrets(&[&flags[..], &["--untrusted"]].concat());
    assert_eq!(run.exits(3).json()["skips"], json!({"media": 1}));
    assert_eq!(run.each("gaps", "path"), ["big.txt", "tool", "tool.png"]);
}

#[test]
fn an_ignored_file_is_scanned_only_if_it_is_tracked_named_or_untrusted() {
    let project = Project::new();
    project.write(".gitignore", "*.env\r\nbuild/\r\n").write("sub/.gitignore", "!kept.env");
    let all = ["build/made.py", "build/tracked.py", "local.env", "sub/kept.env", "sub/local.env", "tracked.env"];
    for path in all {
        project.write(path, leak(1));
    }
    project.run("git", &["init", "--quiet"]);
    project.run("git", &["add", "--force", "tracked.env", "build/tracked.py"]);

    let run = project.scan_secrets(&[]);
    assert_eq!(run.each("findings", "path"), ["build/tracked.py", "sub/kept.env", "tracked.env"]);
    assert_eq!(run.json()["skips"], json!({"ignored": 3}));
    assert_eq!(project.scan_secrets(&["sub"]).each("findings", "path"), ["sub/kept.env"]);
    assert_eq!(project.scan_secrets(&["build", "local.env"]).each("findings", "path"), all[..3]);
    assert_eq!(project.scan_secrets(&["--untrusted"]).exits(1).each("findings", "path"), all);
}

#[test]
fn what_cannot_be_read_makes_the_scan_incomplete() {
    let project = Project::new();
    project.write(".gitignore", "*.env").write("local.env", "").run("git", &["init", "--quiet"]);
    let run = project.write(".git/index", "damaged ".repeat(20)).scan_secrets(&[]);
    assert_eq!(run.exits(3).each("failures", "path"), [".git/index"]);
}

#[test]
fn paths_start_at_the_repository_or_else_at_what_was_scanned() {
    let project = Project::new();
    project.write("src/app/a.py", leak(1)).write("other.py", leak(2));
    assert_eq!(project.scan_secrets(&["src"]).each("findings", "path"), ["app/a.py"]);
    assert_eq!(project.scan_secrets(&["src/app/a.py"]).each("findings", "path"), ["src/app/a.py"]);
    assert_eq!(project.scan_secrets(&["src", "./src/app", "other.py"]).each("findings", "path").len(), 2);

    project.run("git", &["init", "--quiet"]);
    project.run("git", &["-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m", "."]);
    let (part, whole) = (project.scan_secrets(&["src"]).json(), project.scan_secrets(&[]).json());
    assert_eq!(part["findings"], json!([whole["findings"][1]]));
    assert_eq!(part["commit"], project.run("git", &["rev-parse", "HEAD"]));
}

#[test]
fn an_exclusion_starts_at_the_root_or_at_the_scanned_folder() {
    let project = Project::new();
    project.write("src/gen/a.py", leak(1)).write("src/b.py", leak(1)).run("git", &["init", "--quiet"]);
    for pattern in ["gen", "gen/**", "src/gen/", "a.*"] {
        let run = project.scan_secrets(&["src", "--exclude", pattern]);
        assert_eq!(run.each("findings", "path"), ["src/b.py"], "{pattern}");
        assert_eq!(run.json()["skips"], json!({"excluded": 1}));
    }
    let run = project.scan_secrets(&["src/gen/a.py", "--exclude", "src/gen"]);
    assert_eq!(run.exits(0).json()["notes"], json!(["no file was scanned"]));
}

#[test]
fn a_script_with_no_extension_goes_by_its_first_line() {
    let project = Project::new();
    project.misbehaving("").write("bin/a", "#!/usr/bin/env act\nsay a").write("bin/b", "#!/bin/sh\nsay b");
    assert_eq!(project.scan_misbehaving(&[]).each("findings", "path"), ["bin/a"]);
}
