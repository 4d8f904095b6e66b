//! Adds the assessors' work to a report, without changing what a plugin found.

use std::collections::BTreeSet;

use super::assess::Assessment;
use super::routing::Share;
use crate::findings::{
    Assessor, Finding, Framework, Item, ItemStatus, Judgment, Origin, Problem, Report, Review, Rule, Severity, Topic,
};
use crate::skills::Card;
use crate::workflow::profile::Subject;

pub type Work<'a> = (&'a Share<'a>, Assessment);

pub fn add_assessments(work: &mut [Work], report: &mut Report, review: &mut Review) {
    for (Share { name, card, files }, Assessment { pages, account, files_read }) in work.iter_mut() {
        for (mut finding, rule) in pages.findings.drain(..) {
            tag_with_items(&mut finding, card);
            add_finding(report, finding, rule);
        }
        report.omitted.suppressed += pages.suppressed;
        review.rejected_findings += pages.rejected;
        let files = files.iter().map(|file| file.path.clone()).collect();
        let (name, skill, files_read, account) =
            (name.clone(), card.name.clone(), files_read.clone(), account.clone().ok());
        review.assessors.push(Assessor { name, skill, files, files_read, account });
    }
    let read: BTreeSet<_> = review.assessors.iter().flat_map(|assessor| assessor.files_read.clone()).collect();
    review.files_read = read.into_iter().collect();
    // Only a general checklist can claim any finding: not every SQL injection is a language model's output.
    for card in checklists(work).into_iter().filter(|card| card.default) {
        report.findings.iter_mut().for_each(|finding| tag_with_items(finding, card));
    }
}

/// Code that is in no share counts too. There is no gap if no assessor was to run.
pub fn unread_gap(subjects: &[Subject], review: &Review) -> Option<Problem> {
    let shared: BTreeSet<_> = review.assessors.iter().flat_map(|assessor| &assessor.files).collect();
    let files = subjects.iter().filter(|file| file.language.is_some() || shared.contains(&file.path));
    let (unread, total) = count_unread(files, &review.files_read);
    let reason = format!("no assessor read {unread} of the {total} files to review; review fewer paths at a time");
    (unread > 0 && !shared.is_empty()).then(|| Problem::new(reason))
}

/// Call it once the findings have their verdicts.
pub fn frameworks(work: &[Work], report: &Report) -> Vec<Framework> {
    let cards = checklists(work);
    let stray = report.findings.iter().find(|finding| {
        let is_grave = finding.origin == Origin::Model && finding.severity >= Severity::High;
        is_grave && !report.excuses(finding) && !cards.iter().any(|card| has_item(finding, card))
    });
    let framework = |card: &&Card| {
        let own = || work.iter().filter(|(share, _)| share.card.name == card.name);
        let items = card
            .items
            .iter()
            .map(|topic| Item::decide(topic, report, own().map(|work| judgment(work, topic, stray)).collect()));
        card.framework(items.collect())
    };
    cards.iter().map(framework).collect()
}

fn checklists<'a>(work: &[Work<'a>]) -> Vec<&'a Card> {
    let mut cards: Vec<_> = work.iter().map(|(share, _)| share.card).filter(|card| !card.items.is_empty()).collect();
    cards.sort_by_key(|card| &card.name);
    cards.dedup_by_key(|card| &card.name);
    cards
}

/// An assessor's judgment, unless it is a pass with too little behind it. `stray` is a severe finding under no item,
/// which could belong to any.
fn judgment((share, assessment): &Work, topic: &Topic, stray: Option<&Finding>) -> Judgment {
    let name = &share.name;
    let Some(judgment) = assessment.pages.judgments.get(&topic.id) else {
        return Judgment::not_assessed(format!("The assessor {name} did not judge it."));
    };
    let (unread, total) = count_unread(share.files.iter().copied(), &assessment.files_read);
    match (judgment.status, stray) {
        (ItemStatus::Pass, _) if unread * 2 > total => Judgment::not_assessed(format!(
            "The assessor {name} passed it, but did not read {unread} of its {total} files."
        )),
        (ItemStatus::Pass, Some(Finding { severity, rule_id, .. })) => Judgment::not_assessed(format!(
            "The assessor {name} passed it, but a {severity} finding of {rule_id} names no item, and may fall under it."
        )),
        _ => judgment.clone(),
    }
}

/// How many of the files were not read, and of how many. An empty file needs no reading.
fn count_unread<'a>(files: impl Iterator<Item = &'a Subject>, read: &[String]) -> (usize, usize) {
    let read: BTreeSet<_> = read.iter().collect();
    let files: Vec<_> = files.filter(|file| file.bytes > 0).collect();
    (files.iter().filter(|file| !read.contains(&file.path)).count(), files.len())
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
