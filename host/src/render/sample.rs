//! A report that uses every field, for the renderers' tests.

use std::ops::Range;

use crate::findings::{
    Assessor, Citation, Confidence, Coverage, CrossCutting, Edit, Finding, Framework, Item, ItemStatus, Judgment,
    Lines, Location, Omitted, Origin, PluginInfo, Problem, Report, Review, Rule, Severity, SkipReason, Step, Verdict,
    VerdictStatus,
};

const VIEW: &str = "def search():\n    name = request.args['name']\n    return find(name)\n";
const DATABASE: &str =
    "\n\n\n\n\n\n\n\ndef find(name):\n    query = f\"SELECT * FROM t WHERE n = '{name}'\"\n    db.execute(query)\n";

pub fn locate(path: &str, text: &str, range: Range<usize>) -> Location {
    let lines = Lines::new(text);
    let (start, end) = (lines.position(text, range.start), lines.position(text, range.end));
    Location { path: path.into(), start, end, excerpt: Some(lines.excerpt(text, range)) }
}

/// The last place where `text` holds `part`.
pub fn find(path: &str, text: &str, part: &str) -> Location {
    let start = text.rfind(part).unwrap();
    locate(path, text, start..start + part.len())
}

pub fn finding(rule_id: &str, severity: Severity, message: &str, location: Location) -> Finding {
    Finding {
        rule_id: rule_id.into(),
        plugin: "rules".into(),
        origin: Origin::Plugin,
        severity,
        confidence: Confidence::High,
        message: message.into(),
        tags: Vec::new(),
        location,
        fingerprint: "f00d".into(),
        commit: None,
        may_be_older: false,
        is_pin_change: false,
        trace: Vec::new(),
        fix: Vec::new(),
        verdict: None,
        ways: Vec::new(),
        other_traces: Vec::new(),
        assessment: None,
        dependency: None,
        also_found_by: Vec::new(),
        folded: Vec::new(),
        at_most: None,
    }
}

pub fn report_of(findings: Vec<Finding>) -> Report {
    let mut report = Report { version: "1.2.3".into(), findings, ..Report::default() };
    report.plugins.push(PluginInfo { name: "rules".into(), ..PluginInfo::default() });
    report.finish();
    report
}

pub fn report() -> Report {
    let step = |path, text, part, note: &str| Step { location: find(path, text, part), note: note.into() };
    let tags = vec!["CWE-89".to_owned(), "A05:2025".to_owned()];
    let sink = find("app/my db.py", DATABASE, "db.execute(query)");
    let injection = Finding {
        origin: Origin::Both,
        also_found_by: vec!["sarif:lint/B608".into()],
        tags: tags.clone(),
        trace: vec![
            step("app/views.py", VIEW, "request.args['name']", "request data enters"),
            step("app/my db.py", DATABASE, "{name}", "it is put into a string"),
            step("app/my db.py", DATABASE, "query =", "which is assigned"),
            Step { location: sink.clone(), note: "and run as SQL".into() },
        ],
        verdict: Some(Verdict { status: VerdictStatus::Confirmed, reason: "Nothing escapes the name.".into() }),
        ..finding("python.sql-injection", Severity::High, "Request data reaches a query. Use a parameter.", sink)
    };
    let call = find("app/a.py", "import yaml\nyaml.load(text)\nprint()\n", "yaml.load");
    let unsafe_load = Finding {
        confidence: Confidence::Medium,
        fingerprint: "beef".into(),
        fix: vec![Edit { path: call.path.clone(), start: call.start, end: call.end, replacement: "safe_load".into() }],
        verdict: Some(Verdict { status: VerdictStatus::Disproved, reason: "The text is a constant. ".repeat(6) }),
        ..finding("mine.yaml", Severity::Medium, "This can build any object.", call)
    };
    let mut report = Report {
        rules: vec![Rule {
            id: "python.sql-injection".into(),
            plugin: "rules".into(),
            title: "SQL injection".into(),
            help: "A caller can rewrite the query.\n\nPass values as `parameters`.".into(),
            severity: Severity::High,
            tags,
            folding: Default::default(),
            traits: Default::default(),
        }],
        coverage: Coverage { files: 1200, bytes: 3_400_000, ..Coverage::default() },
        omitted: Omitted { suppressed: 1, low_confidence: 2, ..Omitted::default() },
        skips: [(SkipReason::Media, 3), (SkipReason::Ignored, 1)].into(),
        gaps: vec![Problem::new("line 4 could not be parsed").path("app/old.py").plugin("rules")],
        failures: vec![Problem::new("ran out of time").path("app/huge.js").plugin("rules")],
        notes: vec!["agentsec.toml excludes `vendor`".into()],
        review: Some(review()),
        ..report_of(vec![injection, unsafe_load])
    };
    report.coverage.code.analysed.insert("Python".into(), 900);
    report.coverage.code.not_analysed.insert("Kotlin".into(), 2);
    report.finish();
    report
}

fn review() -> Review {
    let evidence = vec![Citation { path: "app/views.py".into(), line: 1, quote: "@owner_only".into() }];
    let passed =
        Judgment { status: ItemStatus::Pass, severity: None, reason: "Each view checks its owner.".into(), evidence };
    let failed =
        Judgment { status: ItemStatus::Fail, severity: Some(Severity::High), ..Judgment::not_assessed("See F1.") };
    let items = vec![
        Item {
            id: "A01:2025".into(),
            title: "Broken Access Control".into(),
            judgment: passed,
            assessed: Vec::new(),
            findings: Vec::new(),
        },
        Item {
            id: "A05:2025".into(),
            title: "Injection".into(),
            judgment: failed,
            assessed: vec!["The id is put into the query.".into()],
            findings: vec!["f00d".into()],
        },
    ];
    Review {
        model: "ollama/smol".into(),
        model_analysis: "ollama/large".into(),
        model_synthesis: "ollama/smol".into(),
        llm_calls: 5,
        input_tokens: 12_000,
        output_tokens: 300,
        tool_calls: [("read_file".into(), 2)].into(),
        cached: 1,
        compressions: 1,
        assessors: vec![Assessor {
            skills: vec!["owasp-top-10".into()],
            name: "owasp-top-10".into(),
            skill: "owasp-top-10".into(),
            files: vec!["app/a.py".into(), "app/views.py".into()],
            files_read: vec!["app/views.py".into()],
            account: Some("I followed each request to the database.".into()),
        }],
        files_read: vec!["app/views.py".into()],
        rejected_findings: 1,
        frameworks: vec![Framework { skill: "owasp-top-10".into(), title: "OWASP Top 10:2025".into(), items }],
        summary: Some("Anyone can read the database.".into()),
        cross_cutting: vec![CrossCutting {
            title: "Input is trusted".into(),
            explanation: "Validate it where it enters.".into(),
            findings: vec!["f00d".into(), "beef".into()],
        }],
        ..Review::default()
    }
}
