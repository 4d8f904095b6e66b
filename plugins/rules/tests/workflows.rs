//! The checks of GitHub Actions, as the plugin offers them.

use agentsec_engine::testing;
use agentsec_rules::Rules;
use agentsec_sdk::testing::{add_data, start};
use agentsec_sdk::{File, Setup};

const RULE: &str = "actions.script-injection";
const WORKFLOW: &str = "\
on: discussion
permissions: {}
jobs:
  announce:
    env:
      TOPIC: ${{ github.event.discussion.title }}
    steps:
      - run: notify \"$TOPIC\"
      - run: notify '${{ env.TOPIC }}'
      - uses: actions/github-script@v8
        with:
          script: core.notice(`${{ github.event.discussion.body }}`)
";

/// Expects how often the rule is declared, and the lines of the findings.
#[track_caller]
fn check(context: &str, declared: usize, lines: &[usize]) {
    let (plugin, plan) = start::<Rules>(&Setup::new("{}", context).unwrap()).unwrap();
    let own: Vec<_> = plan.rules.iter().filter(|rule| rule.id == RULE).collect();
    assert_eq!(own.len(), declared);
    assert!(own.iter().all(|rule| rule.tags[0] == "CWE-78"));
    let outcome = testing::scan_alone(&plugin, &File::new(".github/workflows/a.yml", WORKFLOW)).unwrap();
    assert_eq!(testing::found(WORKFLOW, &outcome), lines.iter().map(|&line| (RULE.to_owned(), line)).collect());
}

#[test]
fn text_is_followed_into_scripts_unless_the_rule_is_off() {
    check("{}", 1, &[9, 12]);
    check(&format!(r#"{{"disabled_rules": ["{RULE}"]}}"#), 1, &[]);
    check(r#"{"builtin_rules": false}"#, 0, &[]);
}

#[test]
fn a_users_rule_does_not_take_the_id() {
    let rule = format!("rules: [{{id: {RULE}, message: m, severity: INFO, languages: [python], pattern: f()}}]");
    add_data("rules", "own.yaml", rule);
    check(r#"{"data": ["rules"]}"#, 1, &[9, 12]);
}
