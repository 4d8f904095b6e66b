//! How the items of each checklist stand in a report.

use crate::findings::{Framework, Item, Report};
use crate::skills::Skills;

/// Those that were assessed, and each built-in one that was not, as far as the findings alone decide it.
pub fn of(report: &Report) -> Vec<Framework> {
    let mut frameworks = report.review.as_ref().map(|review| review.frameworks.clone()).unwrap_or_default();
    let is_reviewed = !frameworks.is_empty();
    for card in Skills::built_in().cards().iter().rev() {
        let items: Vec<_> = card.items.iter().map(|topic| Item::decide(topic, report, Vec::new())).collect();
        let is_wanted = !is_reviewed || items.iter().any(|item| !item.findings.is_empty());
        if is_wanted && frameworks.iter().all(|framework| framework.skill != card.name) {
            frameworks.push(card.framework(items));
        }
    }
    frameworks
}
