//! A threat model as a scan's report, for the formats that know only findings.

use super::view::{View, gherkin};
use crate::findings::threats::Threat;
use crate::findings::{Body, Finding, Report, Rule};

pub fn as_scan(view: &View) -> Report {
    let mut report = Report { body: Body::Scan, ..view.report.clone() };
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
        traits: Default::default(),
    }
}

/// Viewers show no properties, so the message says all.
fn finding(view: &View, threat: &Threat, rule: &Rule) -> Option<Finding> {
    let Threat { title, scenario, impact, mitigation, .. } = threat;
    let details: String = view.details(threat).iter().map(|(label, value)| format!("{label}: {value}\n")).collect();
    let test = gherkin(threat);
    let message = format!("{title}\n\n{scenario}\n\nImpact: {impact}\n\nMitigation: {mitigation}\n\n{details}\n{test}");
    let finding = Finding::by_model(rule, message, threat.citations.first()?.clone(), threat.fingerprint.clone());
    Some(Finding { tags: Vec::new(), ..finding })
}
