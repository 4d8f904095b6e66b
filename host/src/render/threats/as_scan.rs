//! A threat model as a scan's report, for the formats that know only findings.

use super::{View, gherkin};
use crate::findings::threats::Threat;
use crate::findings::{Confidence, Finding, Origin, Report, Rule};

pub fn as_scan(view: &View) -> Report {
    let mut report = Report { threat_model: None, ..view.report.clone() };
    for threat in &view.threats {
        let rule = rule(threat);
        report.findings.extend(finding(view, threat, &rule));
        report.rules.push(rule);
    }
    report
}

/// GitHub takes a result's severity from its rule, so each category has a rule for each severity.
fn rule(Threat { category, severity, .. }: &Threat) -> Rule {
    Rule {
        id: format!("threat.{}.{severity}", category.title().to_lowercase().replace(' ', "-")),
        plugin: "model".to_owned(),
        title: format!("{}, reported by a model", category.title()),
        help: "A model described this threat, and the text that it quotes was found. Check its reasoning yourself."
            .into(),
        severity: *severity,
        tags: vec!["stride".to_owned()],
        folding: Default::default(),
    }
}

/// Viewers show no properties, so the message says all.
fn finding(view: &View, threat: &Threat, rule: &Rule) -> Option<Finding> {
    let Threat { title, scenario, impact, mitigation, .. } = threat;
    let details: String = view.details(threat).iter().map(|(label, value)| format!("{label}: {value}\n")).collect();
    let test = gherkin(threat);
    Some(Finding {
        rule_id: rule.id.clone(),
        plugin: rule.plugin.clone(),
        origin: Origin::Model,
        severity: threat.severity,
        confidence: Confidence::Medium,
        message: format!("{title}\n\n{scenario}\n\nImpact: {impact}\n\nMitigation: {mitigation}\n\n{details}\n{test}"),
        tags: Vec::new(),
        location: threat.citations.first()?.clone(),
        fingerprint: threat.fingerprint.clone(),
        commit: None,
        may_be_older: false,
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
    })
}
