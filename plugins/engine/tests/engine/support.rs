//! Runs rules on code that is written in a test.

use agentsec_engine::{Loaded, Loader, Origin, Scanner};
use agentsec_sdk::{File, Outcome, Setup};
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
