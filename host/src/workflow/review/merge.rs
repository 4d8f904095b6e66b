//! Adds the assessors' work to a report, without changing what a plugin found.

use std::collections::BTreeSet;

use super::assess::Assessment;
use super::routing::Share;
use crate::findings::{Assessor, Finding, Framework, Item, Judgment, Origin, Report, Review, Rule};
use crate::skills::Card;

pub type Work<'a> = (&'a Share<'a>, Assessment);

pub fn add_assessments(work: &mut [Work], report: &mut Report, review: &mut Review) {
    for (Share { name, card, files }, Assessment { pages, account, files_read }) in work.iter_mut() {
        pages.findings.drain(..).for_each(|(finding, rule)| add_finding(report, finding, rule));
        report.omitted.suppressed += pages.suppressed;
        review.rejected_findings += pages.rejected;
        let files = files.iter().map(|file| file.path.clone()).collect();
        let (name, skill, files_read, account) =
            (name.clone(), card.name.clone(), files_read.clone(), account.clone().ok());
        review.assessors.push(Assessor { name, skill, files, files_read, account });
    }
    let read: BTreeSet<_> = review.assessors.iter().flat_map(|assessor| assessor.files_read.clone()).collect();
    review.files_read = read.into_iter().collect();
}

/// Call it once the findings have their verdicts.
pub fn frameworks(work: &[Work], report: &Report) -> Vec<Framework> {
    let mut cards: Vec<&Card> =
        work.iter().map(|(share, _)| share.card).filter(|card| !card.items.is_empty()).collect();
    cards.sort_by_key(|card| &card.name);
    cards.dedup_by_key(|card| &card.name);
    let framework = |card: &Card| {
        let own = || work.iter().filter(|(share, _)| share.card.name == card.name);
        let items = card.items.iter().map(|topic| {
            let judgments = own().map(|(share, assessment)| {
                let silence = || Judgment::not_assessed(format!("The assessor {} did not judge it.", share.name));
                assessment.pages.judgments.get(&topic.id).cloned().unwrap_or_else(silence)
            });
            Item::decide(topic, report, judgments.collect())
        });
        card.framework(items.collect())
    };
    cards.into_iter().map(framework).collect()
}

/// A finding that a plugin has too marks that hit as found by both, or is accepted with it. Of two assessors', the
/// more severe stands.
fn add_finding(report: &mut Report, mut finding: Finding, rule: Rule) {
    let mut is_known = false;
    for known in report.findings.iter_mut() {
        if known.origin != Origin::Model && known.is_same_flaw(&finding) {
            known.origin = Origin::Both;
            known.add_tags(&finding.tags);
            is_known = true;
        }
    }
    if is_known || report.standing.accepted.iter().any(|accepted| accepted.is_same_flaw(&finding)) {
        return;
    }
    match report.rules.iter_mut().find(|known| (&known.plugin, &known.id) == (&rule.plugin, &rule.id)) {
        Some(known) => known.severity = known.severity.max(rule.severity),
        None => report.rules.push(rule),
    }
    match report.findings.iter_mut().find(|known| known.is_same_flaw(&finding)) {
        Some(known) => {
            if finding.severity > known.severity {
                std::mem::swap(known, &mut finding);
            }
            known.add_tags(&finding.tags);
        }
        None => report.findings.push(finding),
    }
}
