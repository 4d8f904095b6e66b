//! `--description`: a design in words, and no code.

use super::*;
use crate::support::token;

#[test]
fn a_description_is_masked_and_quoted() {
    let project = leaky_project();
    let password = &token(3)[6..];
    let text = format!(
        "\u{feff}# Café\r\nAnyone may ask for an invoice.\r\n{}\r\npostgres://app:{password}@db/app\r\nSo use {password}.\r\n",
        token(2)
    );
    project.write("docs/design.md", text);
    let citing = |quote| threat(json!({"citations": [{"line": 2, "quote": quote}]}));
    let steps = [citing("Only owners may ask"), citing("Anyone may ask"), finish(), finish(), finish(), summary()];
    let server = Server::in_order([vec![plan(json!({}))], steps.into()].concat());
    let run = model(&server, &project, "--description docs/design.md");

    let report = run.exits(0).json();
    assert_eq!((&report["findings"], &report["coverage"]["files"]), (&json!([]), &json!(0)));
    assert_has(&answer(&server, 2), "is not in that file");
    assert_eq!(each(&threats(&run)[0]["citations"], "path"), ["docs/design.md"]);
    assert!(!run.stdout.contains(&token(2)));
    for request in server.requests() {
        assert_has(&request.prompt(), "1| # Café\n2| Anyone");
        let body = request.body.to_string();
        assert!(!request.offers("read_file") && !body.contains(&token(2)) && !body.contains(password), "{body}");
    }
}

#[test]
fn a_description_that_cannot_be_used_is_refused() {
    let (project, server) = (Project::new(), Server::in_order([]));
    project.write("blank", " \n").write("binary", "PK\0\0").write("long", "a".repeat(200_000));
    for (args, reason) in [
        ("blank", "is empty"),
        ("binary", "is not text"),
        ("long", "128 KiB"),
        ("absent", "check the path"),
        ("blank .", "cannot be used with"),
    ] {
        model(&server, &project, &format!("--description {args}")).is_refused_with(&["--description", reason]);
    }
    assert!(server.requests().is_empty());
}
