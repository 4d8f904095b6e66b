//! Runs rules on code that is written in a test.

use std::collections::BTreeSet;

use agentsec_engine::{Loaded, Loader, Origin, Scanner};
use agentsec_sdk::{File, Finding, Outcome, Setup};
use proptest::test_runner::{Config, RngSeed};

/// Ends, or stands in a comment on, each line on which a finding must start.
const HIT: &str = "HIT";

/// Draws the same cases on every run, so that a failure can be repeated.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn load(yaml: &str) -> anyhow::Result<Loaded> {
    let setup = Setup::default();
    let mut loader = Loader::new(&setup);
    loader.add("rules.yaml", yaml, Origin::User)?;
    Ok(loader.finish())
}

/// A rule file with one rule, whose other keys are `body`.
pub fn rule(language: &str, body: &str) -> String {
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    format!("rules:\n  - id: rule\n    message: Found $X.\n    severity: HIGH\n    languages: [{language}]\n{body}")
}

#[track_caller]
pub fn scan(yaml: &str, path: &str, code: &str) -> Outcome {
    let loaded = load(yaml).unwrap();
    assert_eq!(loaded.gaps, [], "{yaml}");
    Scanner::new(loaded.set, &Setup::default()).scan(&File::new(path, code))
}

/// Checks that a rule's findings start on exactly the lines that say `HIT`.
#[track_caller]
pub fn check(language: &str, path: &str, body: &str, code: &str) {
    let outcome = scan(&rule(language, body), path, code);
    assert_eq!(outcome.gaps, [], "{code}");
    let found: Vec<usize> = agentsec_engine::testing::found(code, &outcome).into_iter().map(|(_, line)| line).collect();
    let expected: Vec<usize> =
        (1..).zip(code.lines()).filter(|(_, line)| line.contains(HIT)).map(|(number, _)| number).collect();
    assert_eq!(found, expected, "\n{body}\n\n{code}");
}

/// Runs a rule on files that make up one program.
#[track_caller]
pub fn scan_project(language: &str, body: &str, files: &[(&str, &str)]) -> Outcome {
    let scanner = Scanner::new(load(&rule(language, body)).unwrap().set, &Setup::default());
    let texts = files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect();
    let index = |file: &File, hints: &[String]| Ok(scanner.index(file, hints, |_| true));
    let outcome =
        agentsec_engine::testing::scan_project(&texts, index, |part, facts| scanner.link(part, &facts)).unwrap();
    assert_eq!(outcome.gaps, []);
    outcome
}

/// As [`check`], for several files.
#[track_caller]
pub fn check_project(language: &str, body: &str, files: &[(&str, &str)]) -> Vec<Finding> {
    let findings = scan_project(language, body, files).findings;
    let line = |finding: &Finding| {
        let (path, text) = files.iter().find(|(path, _)| *path == finding.span.path).unwrap();
        (*path, 1 + text[..finding.span.start as usize].matches('\n').count())
    };
    let marked = files.iter().flat_map(|&(path, text)| {
        (1..).zip(text.lines()).filter(|(_, line)| line.contains(HIT)).map(move |(number, _)| (path, number))
    });
    assert_eq!(findings.iter().map(line).collect::<BTreeSet<_>>(), marked.collect(), "{files:#?}");
    findings
}

/// Checks each pattern against its snippets: those that it must match, and those that it must not.
#[track_caller]
pub fn check_patterns(language: &str, path: &str, cases: &[(&str, &[&str], &[&str])]) {
    for &(pattern, matching, others) in cases {
        let yaml = rule(language, &format!("pattern: {}", serde_json::Value::from(pattern)));
        for (code, expected) in matching.iter().map(|code| (code, true)).chain(others.iter().map(|code| (code, false)))
        {
            let outcome = scan(&yaml, path, &format!("{code}\n"));
            assert_eq!(outcome.gaps, [], "{code}");
            assert_eq!(!outcome.findings.is_empty(), expected, "\npattern: {pattern}\ncode: {code}");
        }
    }
}
