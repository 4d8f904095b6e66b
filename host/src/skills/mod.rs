//! The cards that teach a model a method: the built-in ones, and the user's.

mod card;
mod field;
mod signals;
mod techniques;
mod weaknesses;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use self::card::Card;
pub use self::field::Field;
pub use self::signals::Signals;
pub use self::techniques::technique;
pub use self::weaknesses::family;
use crate::config::{self, ModelConfig};

const BUILT_IN: &[&str] = include!(concat!(env!("OUT_DIR"), "/cards.rs"));
const CARD_NAME: &str = "SKILL.md";

/// Cards with distinct names, in the order of those.
pub struct Skills(Vec<Card>);

impl Skills {
    /// The built-in cards that have a checklist. The others are only references.
    pub fn built_in() -> Self {
        Self(Self::embedded().0.into_iter().filter(|card| !card.items.is_empty()).collect())
    }

    fn embedded() -> Self {
        Self(BUILT_IN.iter().map(|text| Card::parse(text, None).expect("a test parses each built-in card")).collect())
    }

    /// A card of the user's replaces a built-in one of its name. Fails only on a usage error.
    pub fn load(config: &ModelConfig) -> Result<Self> {
        let mut cards = Vec::new();
        for folder in &config.named_skill_folders {
            cards.extend(Self::in_folder(folder).context("`--skills-dir` cannot be used")?);
        }
        // Other programs keep their skills in these too, and one of those must not stop a scan.
        for path in config.usual_skill_folders.iter().flat_map(|folder| card_paths(folder).unwrap_or_default()) {
            cards.extend(read(&path).inspect_err(|error| tracing::warn!("a skill is ignored: {error:#}")));
        }
        cards.extend(Self::embedded().0);
        cards.sort_by(|a, b| a.name.cmp(&b.name));
        cards.dedup_by(|later, first| later.name == first.name);
        let skills = Self(cards);
        config.skills.iter().try_for_each(|name| skills.get(name).map(drop)).context("`--skills` cannot be used")?;
        Ok(skills)
    }

    /// Fails unless the folder has cards, and each can be read.
    pub fn in_folder(folder: &Path) -> Result<Vec<Card>> {
        let paths = card_paths(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        ensure!(!paths.is_empty(), "{} has no skill; put each in NAME/{CARD_NAME}", folder.display());
        paths.iter().map(|path| read(path)).collect()
    }

    pub fn is_built_in(name: &str) -> bool {
        Self::embedded().get(name).is_ok()
    }

    pub fn cards(&self) -> &[Card] {
        &self.0
    }

    /// What the cards add to a threat. Of two with one name, the first card's counts.
    pub fn fields(&self) -> Vec<Field> {
        let mut names = HashSet::new();
        self.0.iter().flat_map(|card| &card.adds_fields).filter(|field| names.insert(&field.name)).cloned().collect()
    }

    pub fn get(&self, name: &str) -> Result<&Card> {
        let names = || self.0.iter().map(|card| card.name.as_str()).collect::<Vec<_>>().join(", ");
        let card = self.0.iter().find(|card| card.name == name);
        card.with_context(|| format!("no skill is named `{name}`; the skills are {}", names()))
    }
}

/// A folder is one skill, or holds skills as folders, or as lone cards.
fn card_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.join(CARD_NAME).is_file() {
        return Ok(vec![folder.join(CARD_NAME)]);
    }
    let is_card = |path: &Path| {
        path.extension().is_some_and(|it| it == "md")
            && config::read_text(path).is_ok_and(|text| text.starts_with("---"))
    };
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        paths.extend(Some(path.join(CARD_NAME)).filter(|card| card.is_file()).or(is_card(&path).then_some(path)));
    }
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> Result<Card> {
    let folder = path.parent().filter(|_| path.ends_with(CARD_NAME));
    Card::parse(&config::read_text(path)?, folder).with_context(|| path.display().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_card_is_whole_and_has_a_method_for_each_item() {
        let skills = Skills::embedded();
        assert_eq!(skills.cards().iter().filter(|card| card.default).count(), 1);
        for card in skills.cards() {
            let fields = [&card.description, &card.when_to_load, &card.source, &card.version];
            assert!(fields.iter().all(|field| !field.is_empty()), "{}", card.name);
            assert_eq!(card.signals.is_empty(), card.items.is_empty(), "{} assesses only with a checklist", card.name);
            let ids: Vec<_> = card.items.iter().map(|item| item.id.clone()).collect();
            assert!(ids.is_empty() || card.adds_fields.iter().all(|field| field.values == ids), "{}", card.name);
            for item in &card.items {
                let method = card.body.split("\n## ").find(|section| section.starts_with(&item.id)).unwrap();
                for part in ["Look:", "Call:", "Proof:", "Not it:"] {
                    assert!(method.contains(part), "{} lacks `{part}`", item.id);
                }
            }
        }
    }
}
