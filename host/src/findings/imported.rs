//! Lists a flaw once when another scanner found it too.

use std::collections::HashMap;

use super::{Finding, Report};

/// Starts the name of an imported scanner. No plugin's name can have a colon.
pub const IMPORTED: &str = "sarif:";

/// Folds an imported hit into a finding of the same flaw that is at least as severe, so that no gate is loosened.
pub fn fold(report: &mut Report) {
    let is_imported = |finding: &Finding| finding.plugin.starts_with(IMPORTED);
    let (imported, own): (Vec<_>, _) = std::mem::take(&mut report.findings).into_iter().partition(is_imported);
    report.findings = own;
    let mut by_path = HashMap::<_, Vec<_>>::new();
    for (index, finding) in report.findings.iter().enumerate().filter(|_| !imported.is_empty()) {
        by_path.entry(finding.location.path.clone()).or_default().push(index);
    }
    for hit in imported {
        let in_file = by_path.entry(hit.location.path.clone()).or_default();
        let is_twin = |it: &Finding| it.plugin != hit.plugin && it.severity >= hit.severity && it.is_same_flaw(&hit);
        if let Some(&twin) = in_file.iter().find(|&&index| is_twin(&report.findings[index])) {
            report.findings[twin].also_found_by.push(format!("{}/{}", hit.plugin, hit.rule_id));
        } else {
            in_file.push(report.findings.len());
            report.findings.push(hit);
        }
    }
}
