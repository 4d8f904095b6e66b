//! The Markdown report, read back by a parser.

use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::findings::{Assessor, CrossCutting, Problem, Report, Step};
use crate::render::sample;

fn markdown(report: &Report) -> String {
    let mut out = Vec::new();
    super::write(report, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// Everything but the words and the code.
fn structure(markdown: &str) -> Vec<String> {
    let events = Parser::new_ext(markdown, Options::all());
    let shape = |event| match event {
        Event::Text(_) | Event::Code(_) | Event::End(_) => None,
        Event::InlineHtml(tag) if ["<code>", "</code>"].contains(&&*tag) => None,
        Event::Start(Tag::Heading { level, .. }) => Some(level.to_string()),
        other => Some(format!("{other:?}")),
    };
    events.filter_map(shape).collect()
}

/// The sample, with these words wherever the target, a plugin or a model chooses them.
fn saying(words: &str) -> Report {
    let (mut report, words) = (sample::report(), || words.to_owned());
    let location = sample::locate(&words(), &words(), 0..0);
    let found = &mut report.findings[1];
    (found.message, found.tags, found.location) = (words(), vec![words()], location.clone());
    (found.verdict.as_mut().unwrap().reason, found.trace) = (words(), vec![Step { location, note: words() }]);
    (report.rules[0].title, report.notes, report.gaps) = (words(), vec![words()], vec![Problem::new(words())]);
    let review = report.review.as_mut().unwrap();
    let judgment = &mut review.frameworks[0].items[0].judgment;
    (judgment.reason, judgment.evidence[0].quote, judgment.evidence[0].path) = (words(), words(), words());
    review.cross_cutting = vec![CrossCutting { title: words(), explanation: words(), findings: Vec::new() }];
    review.assessors = vec![Assessor { files: vec![words()], account: Some(words()), ..Assessor::default() }];
    report
}

#[test]
fn every_part_of_a_report_is_shown() {
    insta::assert_snapshot!(markdown(&sample::report()));
}

#[test]
fn an_address_or_a_mention_is_code() {
    let escaped = super::escape::text("See https://a.example, WWW.a.example or @team, and call `f(x)`.");
    assert_eq!(
        escaped,
        r"See <code>https\://a.example,</code> <code>WWW\.a.example</code> or <code>\@team,</code> and call `f(x)`."
    );
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn untrusted_text_adds_nothing_to_the_structure(
        words in r"(!\[a\]\(b\)|<img>|<!--|\[\^a\]|`|```|~~~|[-+*_=>#|\\$ \n\r^:]|1\. |a|http://a\.b|@a|::error::){1,12}a",
    ) {
        let written = markdown(&saying(&words));
        prop_assert_eq!(structure(&written), structure(&markdown(&saying("a"))), "{}", written);
        prop_assert!(!written.lines().any(|line| line.trim_start().starts_with("::")));
    }
}
