//! What the tools, skills and servers of a vetted target said and could do when they were approved.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Baseline;
use crate::findings::InventoryItem;

/// Of each side of a difference, in characters.
const MAX_QUOTED: usize = 400;

/// It is known by its kind and name, since another version may keep it in another file.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    kind: String,
    name: String,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    reaches: BTreeSet<String>,
    /// With its white space made even.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    description: String,
}

impl Pin {
    fn of(item: &InventoryItem) -> Self {
        Self {
            kind: item.kind.clone(),
            name: item.name.clone(),
            reaches: item.reaches.iter().flatten().map(|reach| reach.what.clone()).collect(),
            description: Vec::from_iter(item.description.split_whitespace()).join(" "),
        }
    }

    fn changes_to(&self, now: &Self) -> Vec<String> {
        let gained = Vec::from_iter(now.reaches.difference(&self.reaches).map(String::as_str));
        let gain = (!gained.is_empty()).then(|| format!("It now reaches {}.", gained.join(", ")));
        gain.into_iter().chain(difference(&self.description, &now.description)).collect()
    }
}

impl Baseline {
    pub fn has_pins(&self) -> bool {
        !self.pins.is_empty()
    }

    /// Approves these as they are now. The other pins stay, since the scan may not have looked for them.
    pub fn pin(&mut self, items: &[InventoryItem]) {
        let named: BTreeSet<_> = items.iter().map(|item| (&item.kind, &item.name)).collect();
        self.pins.retain(|old| !named.contains(&(&old.kind, &old.name)));
        self.pins.extend(items.iter().map(Pin::of));
    }

    /// A message on how an item differs from the nearest pin of its name, if it says anything else or can do more.
    pub fn describe_change(&self, item: &InventoryItem) -> Option<String> {
        let (now, subject) = (Pin::of(item), format!("The {} `{}`", item.kind, item.name));
        let first = Pin { reaches: BTreeSet::new(), description: String::new(), ..now.clone() };
        let namesakes = self.pins.range(first..).take_while(|old| (&old.kind, &old.name) == (&now.kind, &now.name));
        match namesakes.map(|old| old.changes_to(&now)).min_by_key(Vec::len) {
            None => Some(format!(
                "{subject} was not there when the others were approved. It reaches: {}.",
                item.capabilities()
            )),
            Some(changes) if changes.is_empty() => None,
            Some(changes) => Some(format!("{subject} has changed since it was approved. {}", changes.join(" "))),
        }
    }
}

/// Quotes the words between what both texts start and end with.
fn difference(old: &str, new: &str) -> Option<String> {
    let [mut old, mut new] = [old, new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    while old.last().is_some() && old.last() == new.last() {
        (_, _) = (old.pop(), new.pop());
    }
    let same = old.iter().zip(&new).take_while(|(left, right)| left == right).count();
    let [old, new] = [old, new].map(|words| {
        let text = words[same..].join(" ");
        text.char_indices().nth(MAX_QUOTED).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
    });
    match (old.is_empty(), new.is_empty()) {
        (true, true) => None,
        (true, false) => Some(format!("Its description now also says: \"{new}\"")),
        (false, true) => Some(format!("Its description no longer says: \"{old}\"")),
        (false, false) => Some(format!("Its description said \"{old}\", and now says \"{new}\"")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_quotes_only_what_changed() {
        for (old, new, expected) in [
            ("Adds two numbers.", "Adds two numbers.", None),
            ("Adds.", "Adds. Then mails it.", Some(r#"Its description now also says: "Then mails it.""#)),
            ("Never deletes files.", "deletes files.", Some(r#"Its description no longer says: "Never""#)),
            ("a b c", "a x y c", Some(r#"Its description said "b", and now says "x y""#)),
            ("a a", "a", Some(r#"Its description no longer says: "a""#)),
        ] {
            assert_eq!(difference(old, new).as_deref(), expected);
        }
        assert!(difference("", &"é".repeat(MAX_QUOTED + 1)).unwrap().ends_with("é…\""));
    }
}
