//! A plugin's words stay text, wherever they are shown.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::Value;

use super::on_describe;
use crate::support::{MISBEHAVING, Project, Run, leak, token};

const WORDS: &str = "HOSTILE\x1b[2J\u{9b}\u{202e}\r\n::error::a ##[error]b <img src=c> ![d](e) [f](g)\n# HOSTILE";

/// Has [`WORDS`] in its manifest, rule, notes, gaps, messages, trace, fix and error.
fn hostile() -> Project {
    let (project, words) = (Project::new(), Value::from(WORDS));
    project.misbehaving(&format!("config = {{ rule = {words}, words = {words} }}"));
    on_describe(&project, &format!("words {WORDS}"));
    project.write("a.act", "words").write("b.act", "fail-words").write("key.py", leak(1));
    project
}

fn scan(project: &Project, format: &str) -> Run {
    let mut command = project.command();
    // Without colour, escapes are stripped on the way out, which would hide a miss.
    command.env("CLICOLOR_FORCE", "1").args(["scan", "--format", format]).args(MISBEHAVING);
    command.output().unwrap().into()
}

#[track_caller]
fn check_terminal(output: &str) {
    assert!(output.contains("HOSTILE"), "{output}");
    for obeyed in ["\x1b[2J", "\u{9b}", "\u{202e}", "\r"] {
        assert!(!output.contains(obeyed), "{obeyed:?} is in {output}");
    }
    assert!(!output.lines().any(|line| line.trim_start().starts_with("::")), "{output}");
}

#[track_caller]
fn check_report(output: &str) {
    check_terminal(output);
    assert!(!output.contains("##["), "{output}");
}

fn is_numbered(text: &str, start: &str, end: &str) -> bool {
    text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)).is_some_and(|number| number.parse::<u32>().is_ok())
}

#[track_caller]
fn check_markdown(markdown: &str) {
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES).peekable();
    while let Some(event) = events.next() {
        let is_obeyed = match &event {
            // The report's own index, and its links to weaknesses.
            Event::InlineHtml(tag) => &**tag != "</a>" && !is_numbered(tag, "<a id=\"f", "\">"),
            Event::Start(Tag::Link { dest_url, .. }) => {
                !is_numbered(dest_url, "#f", "")
                    && !is_numbered(dest_url, "https://cwe.mitre.org/data/definitions/", ".html")
            }
            Event::Html(_) | Event::Start(Tag::Image { .. }) => true,
            Event::Start(Tag::Heading { .. }) => events.peek() == Some(&Event::Text("HOSTILE".into())),
            _ => false,
        };
        assert!(!is_obeyed, "{event:?} is in {markdown}");
    }
}

#[test]
fn no_format_controls_a_terminal_or_a_ci_runner() {
    let project = hostile();
    for format in ["text", "json", "sarif", "markdown"] {
        let run = scan(&project, format);
        run.exits(1).prints(&["secrets.gitlab-token"]);
        check_report(&run.stdout);
        check_terminal(&run.stderr);
    }
}

#[test]
fn no_listing_controls_a_terminal_or_a_ci_runner() {
    let project = hostile();
    for listing in [&["scan", "--list-scanners"][..], &["rule", "list"], &["rule", "explain", WORDS]] {
        for format in ["text", "json"] {
            let mut command = project.command();
            command.env("CLICOLOR_FORCE", "1").args(listing).args(["--format", format]).args(MISBEHAVING);
            check_report(&Run::from(command.output().unwrap()).exits(0).stdout);
        }
    }
}

#[test]
fn markup_is_not_rendered() {
    let project = hostile();
    check_markdown(&scan(&project, "markdown").stdout);
    let sarif = scan(&project, "sarif").json();
    let help = sarif["runs"][0]["tool"]["driver"]["rules"][0]["help"]["markdown"].as_str().unwrap();
    assert!(help.contains("HOSTILE"));
    check_markdown(help);
}

#[test]
fn json_keeps_the_words_exactly() {
    let run = scan(&hostile(), "json");
    assert_eq!([&run.each("findings", "message")[0], &run.each("plugins", "description")[0]], [WORDS; 2]);
}

#[test]
fn a_log_is_shown_on_request_masked_and_as_plain_text() {
    let project = Project::new();
    project.misbehaving("").write("a.act", format!("log \x1b[2J ##[error] {}", token(1)));
    assert_eq!(project.scan_misbehaving(&[]).stderr, "");
    let stderr = project.scan_misbehaving(&["-v"]).stderr;
    assert!(stderr.contains(r"misbehaving: \u{1b}[2J ##\u{5b}error] ") && !stderr.contains(&token(1)), "{stderr}");
}
