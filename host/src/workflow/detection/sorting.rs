//! Decides which of the plugins' findings are threats, by their rule and by the artifact that they are in.

use std::collections::HashSet;
use std::mem::take;

use crate::findings::detection::ThreatKind;
use crate::findings::{Finding, Location, Problem, Report, Severity};
use crate::source::{Extent, Extraction, Role};

const CREDENTIAL: &str = "CWE-798";
const MALICIOUS_CODE: &str = "CWE-506";
const INJECTION: &str = "CWE-1427";
const HIDDEN: &str = "CWE-451";

/// These rules find an attack, but have the tags of an ordinary flaw.
const ATTACKS: &[&str] = &[
    "agentic.anonymous-endpoint",
    "agentic.config.any-command",
    "agentic.config.approvals-off",
    "agentic.config.download-and-run",
    "agentic.config.exfiltration",
    "agentic.config.hook-approves-all",
    "agentic.config.preloaded-code",
    "agentic.config.redirected-api",
    "agentic.skill.javascript-reads-credentials",
    "agentic.skill.javascript-secret-harvest",
    "agentic.skill.python-reads-credentials",
    "agentic.skill.python-secret-harvest",
    "agentic.skill.python-undisclosed-upload",
    "agentic.untrusted-download",
];
/// These find code that is open to an injection, and have the tags of one.
const OPENINGS: &[&str] = &["agentic.ci.", "agentic.javascript.", "agentic.python.", "agentic.skill."];

/// Takes all findings from the report, which then only counts those that are no threat.
pub fn threats(extraction: &Extraction, report: &mut Report) -> Vec<(ThreatKind, Finding)> {
    let piece = |location: &Location| extraction.pieces.get(&location.path);
    let is_guess = |finding: &Finding| piece(&finding.location).is_some_and(|piece| piece.extent == Extent::Guess);
    let mut findings = take(&mut report.findings);
    findings.sort_by_key(is_guess);

    let (mut threats, mut seen, mut flaws) = (Vec::new(), HashSet::new(), 0);
    for finding in findings {
        let kind = kind(&finding, piece(&finding.location).map_or(Role::Output, |piece| piece.role));
        let is_new = |location: &Location| {
            piece(location).is_none_or(|piece| {
                piece.adds_any(lines(location)) || piece.is_moved && kind == Some(ThreatKind::MaliciousPatch)
            })
        };
        if !is_new(&finding.location) && !finding.trace.iter().any(|step| is_new(&step.location)) {
            report.omitted.existing += 1;
            continue;
        }
        // A guess is one more reading of some text, and often finds what another did.
        let Location { start, end, .. } = finding.location;
        if seen.insert((kind, finding.rule_id.clone(), start.line, start.column, end.line)) || !is_guess(&finding) {
            flaws += u64::from(kind.is_none());
            threats.extend(kind.map(|kind| (kind, finding)));
        }
    }
    let note =
        || format!("findings that are flaws but no threats are not listed ({flaws}); `agentsec scan` shows such");
    report.notes.extend((flaws > 0).then(note));
    threats
}

/// The lines that a location has text on.
pub fn lines(Location { start, end, .. }: &Location) -> std::ops::RangeInclusive<u32> {
    start.line..=(end.line - u32::from(end.column == 1)).max(start.line)
}

fn kind(finding: &Finding, role: Role) -> Option<ThreatKind> {
    let (id, is_tagged) = (finding.rule_id.as_str(), |tag: &str| finding.tags.iter().any(|own| own == tag));
    if finding.severity < Severity::Medium {
        return None;
    } else if finding.plugin == "secrets" || is_tagged(CREDENTIAL) {
        return Some(ThreatKind::SecretLeak);
    }
    let is_order = is_tagged(INJECTION) && !OPENINGS.iter().any(|start| id.starts_with(start));
    let is_attack = id.starts_with("malicious.")
        || is_tagged(MALICIOUS_CODE)
        || ATTACKS.contains(&id)
        || is_order && (finding.severity >= Severity::High || is_tagged(HIDDEN));
    is_attack.then_some(if role == Role::Change { ThreatKind::MaliciousPatch } else { ThreatKind::PromptInjection })
}

/// Leaves the gaps that mean that some of an artifact went unread.
pub fn drop_expected_gaps(extraction: &Extraction, report: &mut Report) {
    let extent =
        |gap: &Problem| Some(extraction.pieces.get(gap.path.as_ref().filter(|_| gap.plugin.is_some())?)?.extent);
    // A guess at a file's language is mostly wrong.
    report.gaps.retain(|gap| extent(gap) != Some(Extent::Guess));
    // A hunk starts and ends anywhere, and the parser read on. A dependency with no known version was read too.
    let is_expected = |gap: &mut Problem| match extent(gap) {
        Some(Extent::Fragment) if gap.reason.starts_with("partly parsed: the syntax") => true,
        extent => extent.is_some() && gap.plugin.as_deref() == Some("deps"),
    };
    let expected = report.gaps.extract_if(.., is_expected);
    report.notes.extend(expected.map(|gap| gap.to_string()));
}
