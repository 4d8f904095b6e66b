//! Decides which of the plugins' findings are threats, by their tags, their rule's properties and their artifact.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use crate::findings::detection::ThreatKind;
use crate::findings::{Finding, Location, Problem, Report, Severity};
use crate::source::{Extent, Extraction, Role};

const CREDENTIAL: &str = "CWE-798";
const MALICIOUS_CODE: &str = "CWE-506";
const INJECTION: &str = "CWE-1427";
const HIDDEN: &str = "CWE-451";

/// Takes all findings from the report, which then only counts those that are no threat.
pub fn threats(extraction: &Extraction, report: &mut Report) -> Vec<(ThreatKind, Finding)> {
    let piece = |location: &Location| extraction.pieces.get(&location.path);
    let is_guess = |finding: &Finding| piece(&finding.location).is_some_and(|piece| piece.extent == Extent::Guess);
    let mut findings = take(&mut report.findings);
    findings.sort_by_key(is_guess);

    let is_added = |finding: &Finding| {
        let mut places = finding.trace.iter().map(|step| &step.location).chain([&finding.location]);
        places.any(|location| piece(location).is_none_or(|piece| piece.adds_any(lines(location))))
    };
    let mut on_old_lines = HashMap::<_, usize>::new();
    for finding in findings.iter().filter(|finding| !is_added(finding)) {
        *on_old_lines.entry((finding.location.path.clone(), finding.rule_id.clone())).or_default() += 1;
    }
    // A change can activate old lines, as by removing the quotes around them.
    let is_activated = |finding: &Finding| {
        let count = |path: &String| on_old_lines.get(&(path.clone(), finding.rule_id.clone())).copied().unwrap_or(0);
        let before = piece(&finding.location).and_then(|piece| piece.earlier.iter().map(count).max());
        before.is_some_and(|before| count(&finding.location.path) > before)
    };

    let (mut threats, mut seen, mut flaws) = (Vec::new(), HashSet::new(), 0);
    for finding in findings {
        let role = piece(&finding.location).map_or(Role::Output, |piece| piece.role);
        let kind = kind(&finding, report.rule(&finding).and_then(|rule| rule.traits.is_attack), role);
        let is_moved = |location: &Location| piece(location).is_some_and(|piece| piece.is_moved);
        let is_moved_attack = kind == Some(ThreatKind::MaliciousPatch)
            && (is_moved(&finding.location) || finding.trace.iter().any(|step| is_moved(&step.location)));
        if !is_added(&finding) && !is_moved_attack && !is_activated(&finding) {
            report.omitted.existing += u64::from(role != Role::Context);
            continue;
        }
        // Text of unknown language is scanned as several, which often find the same.
        let Location { start, end, .. } = finding.location;
        if seen.insert((kind, finding.rule_id.clone(), start.line, start.column, end.line)) || !is_guess(&finding) {
            flaws += u64::from(kind.is_none());
            threats.extend(kind.map(|kind| (kind, finding)));
        }
    }
    let note =
        || format!("findings that are flaws but no threats are not listed ({flaws}); `agentsec scan` lists them");
    report.notes.extend((flaws > 0).then(note));
    threats
}

/// The lines that a location has text on.
pub fn lines(Location { start, end, .. }: &Location) -> std::ops::RangeInclusive<u32> {
    start.line..=(end.line - u32::from(end.column == 1)).max(start.line)
}

/// `is_attack` is what the finding's rule declares, if anything.
fn kind(finding: &Finding, is_attack: Option<bool>, role: Role) -> Option<ThreatKind> {
    let is_tagged = |tag: &str| finding.tags.iter().any(|own| own == tag);
    if finding.severity < Severity::Medium {
        return None;
    } else if is_tagged(CREDENTIAL) {
        return Some(ThreatKind::SecretLeak);
    }
    let is_injection = is_tagged(INJECTION) && (finding.severity >= Severity::High || is_tagged(HIDDEN));
    // Malicious code always counts, since its tag may come from a finding that was folded into this one.
    let is_attack = is_tagged(MALICIOUS_CODE) || is_attack.unwrap_or(is_injection);
    let is_in_file = matches!(role, Role::Change | Role::Context);
    is_attack.then_some(if is_in_file { ThreatKind::MaliciousPatch } else { ThreatKind::PromptInjection })
}

/// Leaves the gaps that mean that some of an artifact went unread.
pub fn drop_expected_gaps(extraction: &Extraction, report: &mut Report) {
    let piece = |problem: &Problem| extraction.pieces.get(problem.path.as_ref()?);
    // What was there before is not being judged. If less is found in it, more of the change counts as new.
    let is_of_context = |problem: &Problem| piece(problem).is_some_and(|piece| piece.role == Role::Context);
    // Parts of a file and guesses at its language seldom parse, and their cause has a gap of its own.
    let is_of_part = |gap: &Problem| gap.plugin.is_some() && piece(gap).is_some_and(|it| it.extent != Extent::Whole);
    report.failures.retain(|failure| !is_of_context(failure));
    report.gaps.retain(|gap| !is_of_context(gap) && !is_of_part(gap));
    // Such as a dependency that is not pinned: the change says no more about it.
    let undecidable = report.gaps.extract_if(.., |gap| gap.is_undecidable && piece(gap).is_some());
    report.notes.extend(undecidable.map(|gap| gap.to_string()));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::sample::{find, finding};

    #[test]
    fn a_rules_property_outweighs_the_tags_of_an_injection() {
        let (patch, high, medium) = (Some(ThreatKind::MaliciousPatch), Severity::High, Severity::Medium);
        for (tags, severity, is_attack, expected) in [
            (&["CWE-494"][..], high, None, None),
            (&["CWE-494"], medium, Some(true), patch),
            (&["CWE-494"], Severity::Low, Some(true), None),
            (&[INJECTION], high, None, patch),
            (&[INJECTION], high, Some(false), None),
            (&[INJECTION], medium, None, None),
            (&[INJECTION, HIDDEN], medium, None, patch),
            (&[MALICIOUS_CODE], medium, Some(false), patch),
            (&[CREDENTIAL], medium, Some(true), Some(ThreatKind::SecretLeak)),
        ] {
            let mut found = finding("any", severity, "", find("a", "x", "x"));
            found.tags = tags.iter().map(|tag| tag.to_string()).collect();
            assert_eq!(kind(&found, is_attack, Role::Change), expected, "{tags:?} {severity} {is_attack:?}");
        }
    }
}
