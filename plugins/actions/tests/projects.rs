//! Small projects with flaws and their safe counterparts, and input that is meant to exhaust the checks.
//!
//! In `projects`, each file starts with a line `--- PATH`. A finding is announced at the end of its line, as in
//! `# high: script-injection`, and a safe one as in `# ok: script-injection`. A project is judged only by the rules
//! that it names.

use std::collections::BTreeSet;
use std::fs;

use agentsec_formats::value::line_of;
use agentsec_sdk::{Finding, Gap, Outcome, Setup, Span, files, testing};

const WORKFLOW: &str = ".github/workflows/a.yml";

/// In a thread, which has files of its own.
fn scan(texts: &[(String, String)]) -> Outcome {
    let work = || {
        texts.iter().for_each(|(path, text)| testing::add_file(path, text.as_str()));
        agentsec_actions::link(&Setup::default(), files::glob("**").unwrap())
    };
    std::thread::scope(|scope| scope.spawn(work).join().unwrap())
}

fn split(project: &str) -> Vec<(String, String)> {
    let project = format!("\n{project}");
    let files = project.split("\n--- ").skip(1).filter_map(|file| file.split_once('\n'));
    files.map(|(path, text)| (path.to_owned(), format!("{text}\n"))).collect()
}

fn projects() -> Vec<String> {
    let read = |entry: std::io::Result<fs::DirEntry>| fs::read_to_string(entry.unwrap().path()).unwrap();
    fs::read_dir("tests/projects").unwrap().map(|entry| read(entry).replace('\r', "")).collect()
}

/// Each comment's line, verdict and rule.
fn announced(text: &str) -> Vec<(usize, &str, &str)> {
    let comments =
        text.lines().zip(1..).filter_map(|(line, at)| Some((at, line.rsplit_once(" # ")?.1.split_once(": ")?)));
    comments.map(|(at, (verdict, rule))| (at, verdict, rule)).collect()
}

fn severity(finding: &Finding) -> String {
    let rule = agentsec_actions::rules().into_iter().find(|rule| rule.id == finding.rule_id).unwrap();
    let usual = format!("{:?}", rule.severity).rsplit(':').next().unwrap().to_lowercase();
    finding.properties.first().map_or(usual, |(_, severity)| severity.clone())
}

/// Says what is wrong.
fn check(texts: &[(String, String)]) -> Vec<String> {
    let outcome = scan(texts);
    let named: BTreeSet<_> = texts.iter().flat_map(|(_, text)| announced(text)).map(|(_, _, rule)| rule).collect();
    let mut faults: Vec<_> = outcome.gaps.iter().map(|gap| format!("gap: {:?}: {}", gap.path, gap.reason)).collect();
    for (path, text) in texts {
        let describe = |line: usize, severity: &str, rule: &str| {
            format!("{path}:{line}: {severity} {rule}: {}", text.lines().nth(line - 1).unwrap().trim())
        };
        let flaws = announced(text).into_iter().filter(|(_, verdict, _)| *verdict != "ok");
        let expected: BTreeSet<_> = flaws.map(|(line, severity, rule)| describe(line, severity, rule)).collect();
        let found = outcome.findings.iter().filter(|it| it.span.path == *path).filter_map(|it| {
            let rule = named.get(it.rule_id.strip_prefix("actions.")?)?;
            Some(describe(line_of(text, it.span.start as usize), &severity(it), rule))
        });
        let found: BTreeSet<_> = found.collect();
        faults.extend(expected.difference(&found).map(|it| format!("missed: {it}")));
        faults.extend(found.difference(&expected).map(|it| format!("extra: {it}")));
    }
    faults
}

fn marked<'a>(texts: &'a [(String, String)], span: &Span) -> &'a str {
    &texts.iter().find(|(path, _)| *path == span.path).unwrap().1[span.start as usize..span.end as usize]
}

#[test]
fn each_project_has_its_findings_however_its_files_are_encoded() {
    let encodings: [fn(&str) -> String; 3] =
        [str::to_owned, |text| text.replace('\n', "\r\n"), |text| format!("\u{feff}{text}")];
    for encode in encodings {
        let encoded =
            |project: &String| split(project).into_iter().map(|(path, text)| (path, encode(&text))).collect::<Vec<_>>();
        let faults: Vec<_> = projects().iter().flat_map(|project| check(&encoded(project))).collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}

#[test]
fn each_rule_has_a_flawed_and_a_safe_example() {
    let all = projects().concat();
    for rule in agentsec_actions::rules() {
        let own = announced(&all).into_iter().filter(|(_, _, name)| rule.id == format!("actions.{name}"));
        assert_eq!(BTreeSet::from_iter(own.map(|(_, verdict, _)| verdict == "ok")).len(), 2, "{}", rule.id);
    }
}

#[test]
fn findings_keep_the_spans_by_which_baselines_know_them() {
    let texts = split(
        "--- .github/workflows/a.yml
on: pull_request_target
permissions: {contents: write}
jobs:
  a:
    steps:
      - uses: 'example/tool@main' # newest
      - uses: actions/checkout@v5
        with:
          ref: \"${{ github.event.pull_request.head.sha }}\" # theirs
      - run: >
          make é ${{ github.sha }}
          ${{github.head_ref || 'none'}}",
    );
    let spans: Vec<_> = scan(&texts).findings.iter().map(|it| marked(&texts, &it.span)).collect();
    let checkout = "ref: \"${{ github.event.pull_request.head.sha }}\" # theirs";
    assert_eq!(spans, ["uses: 'example/tool@main", checkout, "${{github.head_ref || 'none'}}"]);
}

#[test]
fn a_trace_runs_from_the_trigger_through_each_file() {
    let texts = split(
        "--- .github/workflows/a.yml
on: issues
permissions: {}
env: {TITLE: '${{ github.event.issue.title }}'}
jobs: {a: {steps: [{uses: ./.github/say, with: {words: '${{ env.TITLE }}'}}]}}
--- .github/say/action.yml
runs: {steps: [{run: 'echo ${{ inputs.words }}'}]}",
    );
    let trace: Vec<_> = scan(&texts).findings[0].trace.iter().map(|step| marked(&texts, &step.span)).collect();
    assert_eq!(trace, ["issues", "${{ github.event.issue.title }}", "TITLE", "words", "${{ inputs.words }}"]);
}

#[test]
fn work_that_is_not_done_is_a_gap() {
    let steps = |steps: &str| format!("--- {WORKFLOW}\non: issues\njobs: {{a: {{steps: [{steps}]}}}}");
    let chain = |length: usize, calls: usize| {
        let action = |at: usize| {
            format!(
                "\n--- .github/{at}/action.yml\nruns: {{steps: [{}]}}",
                format!("{{uses: ./.github/{}}},", at + 1).repeat(calls)
            )
        };
        steps("{uses: ./.github/0}") + &String::from_iter((0..length).map(action))
    };
    let aliases = (1..30).map(|at| format!("\na{at}: &a{at} [*a{0}, *a{0}, *a{0}]", at - 1));
    let title = "with: {a: '${{ github.event.issue.title }}'}";
    for (project, expected) in [
        (steps("{run: a}"), None),
        ("--- action.yml\n{{ not: [GitHub's".to_owned(), None),
        (steps("{run: ["), Some(Gap::new(""))),
        (steps(&format!("{{run: '${{{{ {} }}}}'}}", "(!".repeat(50_000))), Some(Gap::new(""))),
        (steps(&format!("{{uses: ./absent, {title}}}")), Some(Gap::undecidable(""))),
        (format!("--- {WORKFLOW}\non: issues\njobs: {{a: {{uses: ./{WORKFLOW}}}}}"), Some(Gap::undecidable(""))),
        (format!("--- {WORKFLOW}\na0: &a0 [a]{}", String::from_iter(aliases)), Some(Gap::limit(""))),
        (steps(&format!("{{run: '{}'}}", "a".repeat(2 << 20))), Some(Gap::limit(""))),
        (steps(&format!("{{run: '{}'}}", "$(".repeat(100))), Some(Gap::limit(""))),
        (steps(&format!("{{run: '{}'}}", "${{ github.event.issue.body }}".repeat(5000))), Some(Gap::limit(""))),
        (chain(30, 1), Some(Gap::limit(""))),
        (chain(15, 8), Some(Gap::limit(""))),
    ] {
        let gap = scan(&split(&project)).gaps.into_iter().next();
        assert_eq!(gap.map(|it| it.properties), expected.map(|it| it.properties), "{project:.200}");
    }
}
