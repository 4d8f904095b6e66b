//! Lists a flaw once when another scanner found it too.

use super::{Finding, Report};

/// Starts the name of an imported scanner. No plugin's name can have a colon.
pub const IMPORTED: &str = "sarif:";

/// Folds an imported hit into a finding of the same flaw that is at least as severe, so that no gate is loosened.
pub fn fold(report: &mut Report) {
    let is_imported = |finding: &Finding| finding.plugin.starts_with(IMPORTED);
    let (imported, own): (Vec<_>, _) = std::mem::take(&mut report.findings).into_iter().partition(is_imported);
    report.findings = own;
    for hit in imported {
        let is_twin =
            |it: &&mut Finding| it.plugin != hit.plugin && it.severity >= hit.severity && it.is_same_flaw(&hit);
        match report.findings.iter_mut().find(is_twin) {
            Some(twin) => twin.also_found_by.push(format!("{}/{}", hit.plugin, hit.rule_id)),
            None => report.findings.push(hit),
        }
    }
}
