//! Lists what a vetted target offers an agent, and reports what has changed since a baseline pinned it.

use std::sync::Arc;

use anyhow::Result;

use super::accept::{Accepted, Hit, Span};
use super::load::Shared;
use super::{Scanner, inventory};
use crate::config::ListingArgs;
use crate::findings::{Confidence, InventoryItem, Kind, Lines, Problem, Rule, Scope};

/// Gives the tools, skills and servers in this shard's chosen files.
pub async fn offers(scanner: &Scanner, accepted: &mut Accepted) -> Vec<InventoryItem> {
    let (shared, has_pins) = (&scanner.shared, scanner.baseline.has_pins());
    let config = &shared.config;
    let is_wanted = (config.untrusted || has_pins) && config.kind == Kind::Scan && config.scope != Scope::History;
    let Some(plugin) = shared.plugin_named(ListingArgs::INVENTORY_PLUGIN).ok().filter(|_| is_wanted) else {
        return Vec::new();
    };
    let mut inventory = inventory::inventory(scanner).await;
    let is_chosen =
        |path: &str| shared.source.find(path).is_some_and(|it| shared.is_named(it) && shared.is_in_shard(it));
    inventory.items.retain(|item| item.is_offered() && is_chosen(&item.path));
    accepted.failures.append(&mut inventory.failures);
    if has_pins {
        // What was not listed may have changed.
        accepted.gaps.extend(inventory.gaps.into_iter().filter(|gap| gap.path.as_deref().is_some_and(is_chosen)));
        let rules = shared.plugins[plugin].rules.values();
        let Some(rule) = rules.filter(|rule| rule.traits.is_pin_change).min_by_key(|rule| &rule.id) else {
            accepted.failures.push(Problem::new("the plugin has no rule for a changed pin"));
            return inventory.items;
        };
        for item in inventory.items.iter().filter(|_| !config.disabled_rules.contains(&rule.id)) {
            match scanner.baseline.describe_change(item).map(|message| hit(shared, rule, item, message)) {
                Some(Ok(hit)) => accepted.hits.push(hit),
                Some(Err(error)) => accepted.failures.push(Problem::new(format!("{error:#}")).path(&item.path)),
                None => {}
            }
        }
    }
    inventory.items
}

/// At the item's name, or else at its line. Items that share a line then keep a finding each.
fn hit(shared: &Shared, rule: &Arc<Rule>, item: &InventoryItem, message: String) -> Result<Hit> {
    let file = shared.file_named(&item.path)?;
    let text = shared.source.read_text(file)?;
    let lines = Lines::new(&text);
    let (start, line) = lines.offset(&text, item.line, 1).zip(lines.line(&text, item.line)).unwrap_or_default();
    let name = line.find(&item.name).map(|at| at..at + item.name.len()).filter(|name| !name.is_empty());
    let range = name.unwrap_or(0..line.len());
    let span = Span::new(file, start + range.start..start + range.end);
    Ok(Hit { is_always_new: true, ..Hit::new(shared, span, rule.clone(), Confidence::High, message) })
}
