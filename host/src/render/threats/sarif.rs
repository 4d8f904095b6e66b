//! A threat model as SARIF: each threat is a result, beside the plugins' findings.

use std::io::{self, Write};

use serde_json::json;

use super::{View, gherkin};
use crate::findings::threats::Threat;
use crate::findings::{Confidence, Finding, Origin, Report, Rule};
use crate::render::sarif::{self, location};

pub fn write(view: &View, out: &mut dyn Write) -> io::Result<()> {
    let mut report = Report { threat_model: None, ..view.report.clone() };
    for threat in &view.threats {
        let rule = rule(threat);
        report.findings.extend(finding(view, threat, &rule));
        report.rules.push(rule);
    }
    let mut log = sarif::of(&report);
    for result in log["runs"][0]["results"].as_array_mut().into_iter().flatten() {
        let is_its = |threat: &&&Threat| result["partialFingerprints"][sarif::FINGERPRINT] == threat.fingerprint;
        let Some(threat) = view.threats.iter().find(is_its) else { continue };
        let related = threat.citations.iter().enumerate().skip(1).map(|(id, cited)| {
            let mut place = location::of(cited);
            place["id"] = json!(id);
            place
        });
        result["relatedLocations"] = related.collect();
        result["properties"]["threat"] = json!(threat);
    }
    crate::render::json::write(&log, out)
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
        trace: Vec::new(),
        fix: Vec::new(),
        verdict: None,
        also_found_by: Vec::new(),
    })
}
