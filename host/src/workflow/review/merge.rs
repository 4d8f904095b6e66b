//! Adds the assessors' work to a report, without changing what a plugin found.

use std::collections::BTreeSet;

use super::assess::Assessment;
use super::duplicates::{OwnFindings, Reported};
use super::routing::Share;
use crate::findings::{
    Assessor, Finding, Framework, Item, ItemStatus, Judgment, Origin, Problem, Report, Review, Severity, Topic,
};
use crate::skills::Card;
use crate::workflow::profile::Subject;

pub type Work<'a> = (&'a Share<'a>, Assessment);

pub fn add_assessments(work: &mut [Work], report: &mut Report, review: &mut Review) {
    let mut own = OwnFindings::default();
    for (assessor, (share, Assessment { recorded, account, files_read })) in work.iter_mut().enumerate() {
        for mut reported in recorded.findings.drain(..) {
            share.cards.iter().for_each(|card| tag_with_items(&mut reported.finding, card));
            if !is_known(report, &reported) {
                own.add(reported, assessor);
            }
        }
        report.omitted.suppressed += recorded.suppressed;
        review.rejected_findings += recorded.rejected;
        let skills: Vec<_> = share.cards.iter().map(|card| card.name.clone()).collect();
        let (name, skill, files) = (share.name.clone(), skills.first().cloned().unwrap_or_default(), share.files());
        let (files_read, account) = (files_read.clone(), account.clone().ok());
        review.assessors.push(Assessor { name, skill, skills, files, files_read, account });
    }
    for Reported { finding, rule, .. } in own.into_all() {
        match report.rules.iter_mut().find(|known| (&known.plugin, &known.id) == (&rule.plugin, &rule.id)) {
            Some(known) => known.severity = known.severity.max(rule.severity),
            None => report.rules.push(rule),
        }
        report.findings.push(finding);
    }
    let read: BTreeSet<_> = review.assessors.iter().flat_map(|assessor| assessor.files_read.clone()).collect();
    review.files_read = read.into_iter().collect();
    // Only a general checklist can claim any finding: not every SQL injection is a language model's output.
    for card in checklists(work).into_iter().filter(|card| card.default) {
        report.findings.iter_mut().for_each(|finding| tag_with_items(finding, card));
    }
}

/// There is no gap if no assessor was to run.
pub fn unread_gap(subjects: &[Subject], review: &Review) -> Option<Problem> {
    let shared = review.assessors.iter().flat_map(|assessor| &assessor.files).chain(&review.left_out.files);
    let (shared, read) = (BTreeSet::from_iter(shared), BTreeSet::from_iter(&review.files_read));
    let files =
        subjects.iter().filter(|file| file.bytes > 0 && (file.language.is_some() || shared.contains(&file.path)));
    let (unread, total) = (files.clone().filter(|file| !read.contains(&file.path)).count(), files.count());
    let reason = format!("no assessor read {unread} of the {total} files to review");
    (unread > 0 && !shared.is_empty()).then(|| Problem::new(reason))
}

/// Call it once the findings have their verdicts. No item passes for a skill of the `unassessed` shares.
pub fn frameworks(work: &[Work], unassessed: &[&Share], report: &Report) -> Vec<Framework> {
    let cards = checklists(work);
    let stray = report.findings.iter().find(|finding| {
        let is_grave = finding.origin == Origin::Model && finding.severity >= Severity::High;
        is_grave && !report.is_waived_by_verdict(finding) && !cards.iter().any(|card| has_item(finding, card))
    });
    let framework = |card: &&Card| {
        let applies = |share: &Share| share.cards.iter().any(|own| own.name == card.name);
        let missing = unassessed.iter().any(|share| applies(share));
        let missing = missing.then(|| Judgment::not_assessed("The budget left some of the project's code out."));
        let items = card.items.iter().map(|topic| {
            let own = work.iter().filter(|(share, _)| applies(share)).map(|work| judgment(work, topic, stray));
            Item::decide(topic, report, own.chain(missing.clone()).collect())
        });
        card.framework(items.collect())
    };
    cards.iter().map(framework).collect()
}

fn checklists<'a>(work: &[Work<'a>]) -> Vec<&'a Card> {
    let mut cards: Vec<_> =
        work.iter().flat_map(|(share, _)| share.cards.clone()).filter(|card| !card.items.is_empty()).collect();
    cards.sort_by_key(|card| &card.name);
    cards.dedup_by_key(|card| &card.name);
    cards
}

/// An assessor's judgment, unless it is a pass and `stray` is a severe finding under no item, which could belong to any.
fn judgment((share, assessment): &Work, topic: &Topic, stray: Option<&Finding>) -> Judgment {
    let name = &share.name;
    let Some(judgment) = assessment.recorded.judgments.get(&topic.id) else {
        return Judgment::not_assessed(format!("The assessor {name} did not judge it."));
    };
    match (judgment.status, stray) {
        (ItemStatus::Pass, Some(Finding { severity, rule_id, .. })) => Judgment::not_assessed(format!(
            "The assessor {name} passed it, but a {severity} finding of {rule_id} names no item, and may fall under it."
        )),
        _ => judgment.clone(),
    }
}

fn has_item(finding: &Finding, card: &Card) -> bool {
    card.items.iter().flat_map(Topic::ids).any(|id| finding.tags.contains(id))
}

/// Puts a finding that names none of a card's items under those whose section of the card names its CWE.
fn tag_with_items(finding: &mut Finding, card: &Card) {
    if has_item(finding, card) {
        return;
    }
    for section in format!("\n{}", card.body).split("\n## ").skip(1) {
        let heading = section.split_whitespace().next();
        let Some(topic) = card.items.iter().find(|topic| Some(topic.id.as_str()) == heading) else { continue };
        let mut words = section.split(|it: char| !it.is_ascii_alphanumeric() && it != '-');
        if words.any(|word| word.starts_with("CWE-") && finding.tags.iter().any(|tag| tag == word)) {
            finding.add_tags(&topic.ids().cloned().collect::<Vec<_>>());
        }
    }
}

/// Whether a plugin has it too. The hits that it fits best are then found by both, unless they were accepted.
fn is_known(report: &mut Report, reported: &Reported) -> bool {
    let hits = report.findings.iter().chain(&report.baseline_match.accepted);
    let Some(best) = hits.filter_map(|hit| reported.overlap(hit)).max() else { return false };
    for hit in report.findings.iter_mut().filter(|hit| reported.overlap(hit) == Some(best)) {
        hit.origin = Origin::Both;
        hit.add_tags(&reported.finding.tags);
        if hit.assessment.as_ref().is_none_or(|known| known.severity < reported.finding.severity) {
            hit.assessment.clone_from(&reported.finding.assessment);
        }
    }
    true
}
