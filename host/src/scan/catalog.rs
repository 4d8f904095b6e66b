//! Gathers the rules of the plugins that are ready, with the reasons why some cannot run.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::pipeline::masked;
use super::quote::Quoter;
use super::worker::Worker;
use crate::findings::{Catalog, CatalogEntry, Report};

/// Of one rule.
const MAX_SPECS: usize = 5_000;

pub fn catalog(worker: &mut Worker) -> Catalog {
    let shared = worker.shared.clone();
    let (about_rules, others): (Vec<_>, _) = shared.gaps.iter().cloned().partition(|gap| gap.rule_id.is_some());
    let (gaps, failures) = (masked(worker, others), masked(worker, shared.failures.clone()));

    let mut quoter = Quoter::new(worker);
    let mut words = |text: &String| quoter.words(text, &[]);
    let mut entries = BTreeMap::<_, CatalogEntry>::new();
    for rule in shared.plugins.iter().flat_map(|plugin| plugin.rules.values()) {
        let (title, help, tags) = (words(&rule.title), words(&rule.help), rule.tags.iter().map(&mut words).collect());
        let entry = CatalogEntry { title, help, tags, severity: Some(rule.severity), ..CatalogEntry::default() };
        entries.insert((rule.plugin.clone(), rule.id.clone()), entry);
    }
    for gap in about_rules {
        let key = (gap.plugin.unwrap_or_default(), gap.rule_id.unwrap_or_default());
        entries.entry(key).or_default().gaps.push(words(&gap.reason));
    }
    let rules = entries.into_iter().map(|((plugin, id), entry)| CatalogEntry {
        enabled: !shared.config.disabled_rules.contains(&id),
        id: words(&id),
        plugin,
        ..entry
    });
    Catalog { format_version: Report::FORMAT_VERSION, rules: rules.collect(), gaps, failures }
}

/// In the plugin's order, and without repeats.
pub fn specs(worker: &mut Worker, plugin: usize, rule_id: &str) -> Vec<String> {
    let (shared, mut seen) = (worker.shared.clone(), HashSet::new());
    let mut rows = shared.plugins[plugin].specs.get(rule_id).into_iter().flatten().filter(|row| seen.insert(*row));
    let mut quoter = Quoter::new(worker);
    let mut shown: Vec<_> = rows.by_ref().take(MAX_SPECS).map(|row| quoter.words(row, &[])).collect();
    shown.extend(Some(rows.count()).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more")));
    shown
}

pub fn hiding_specs_in(worker: &mut Worker, path: &str) -> BTreeMap<String, Vec<String>> {
    let (shared, mut obeyed) = (worker.shared.clone(), BTreeMap::<_, BTreeSet<_>>::new());
    for (id, rows) in shared.plugins.iter().flat_map(|plugin| plugin.hiding_specs.iter()) {
        for (_, row) in rows.iter().filter_map(|row| row.split_once('\n')).filter(|(place, _)| place.starts_with(path))
        {
            obeyed.entry(row).or_default().insert(id.as_str());
        }
    }
    let mut quoter = Quoter::new(worker);
    let mut words = |text: &str| quoter.words(text, &[]);
    obeyed.into_iter().map(|(row, ids)| (words(row), ids.into_iter().map(&mut words).collect())).collect()
}
