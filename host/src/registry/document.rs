//! Edits a `plugins.toml`, and keeps its comments and its layout.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use crate::config;

pub struct Document {
    toml: DocumentMut,
    has_crlf: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Plugins,
    Packs,
}

impl Section {
    const ALL: [Self; 2] = [Self::Plugins, Self::Packs];

    fn key(self) -> &'static str {
        match self {
            Self::Plugins => "plugins",
            Self::Packs => "packs",
        }
    }
}

impl Document {
    /// A file that does not exist yet is empty.
    pub fn read(path: &Path) -> Result<Self> {
        let text = if path.exists() { config::read_text(path)? } else { String::new() };
        config::check_plugins_file(path, &text)?;
        let mut toml: DocumentMut = text.replace("\r\n", "\n").parse()?;
        for section in Section::ALL {
            let mut tables = Table::new();
            tables.set_implicit(true);
            toml.entry(section.key()).or_insert(Item::Table(tables));
        }
        Ok(Self { toml, has_crlf: text.contains("\r\n") })
    }

    pub fn section_of(&self, name: &str) -> Option<Section> {
        Section::ALL.into_iter().find(|section| self.toml[section.key()].get(name).is_some())
    }

    pub fn text(&self, section: Section, name: &str, key: &str) -> Option<String> {
        Some(self.toml[section.key()].get(name)?.get(key)?.as_str()?.to_owned())
    }

    /// Adds it at the end if it is new, below any comment there.
    pub fn table(&mut self, section: Section, name: &str) -> Result<&mut dyn TableLike> {
        if !self.section(section)?.contains_key(name) {
            let above = self.toml.trailing().as_str().unwrap_or_default().to_owned();
            let mut table = Table::new();
            table.decor_mut().set_prefix(if self.toml.to_string().is_empty() { above } else { above + "\n" });
            table.set_position(Some(isize::MAX));
            self.toml.set_trailing("");
            self.section(section)?.insert(name, Item::Table(table));
        }
        let table = self.section(section)?.get_mut(name).and_then(Item::as_table_like_mut);
        table.with_context(|| format!("`{}.{name}` is not a table", section.key()))
    }

    /// Says whether it was there. A comment right above it goes too, but not one that a blank line sets apart.
    pub fn remove(&mut self, name: &str) -> bool {
        let removed = self.section_of(name).and_then(|section| self.section(section).ok()?.remove(name));
        let Some(Item::Table(removed)) = removed else { return removed.is_some() };
        let kept = above(&removed).rsplit_once("\n\n").map(|(kept, _)| format!("{kept}\n")).unwrap_or_default();
        let sections = self.toml.iter_mut().filter_map(|(_, section)| section.as_table_mut());
        let tables = sections.flat_map(|section| section.iter_mut().filter_map(|(_, table)| table.as_table_mut()));
        match tables.filter(|table| table.position() > removed.position()).min_by_key(|table| table.position()) {
            Some(next) => {
                let prefix = kept + above(next);
                next.decor_mut().set_prefix(prefix);
            }
            None => {
                let trailing = kept + self.toml.trailing().as_str().unwrap_or_default();
                self.toml.set_trailing(trailing);
            }
        }
        true
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let text = self.toml.to_string();
        let text = if self.has_crlf { text.replace('\n', "\r\n") } else { text };
        super::replace(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
    }

    fn section(&mut self, section: Section) -> Result<&mut dyn TableLike> {
        self.toml[section.key()].as_table_like_mut().with_context(|| format!("`{}` is not a table", section.key()))
    }
}

/// The comments and blank lines above a table.
fn above(table: &Table) -> &str {
    table.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default()
}

/// A comment beside the earlier value stays.
pub fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(earlier) => {
            *value.decor_mut() = earlier.decor().clone();
            *earlier = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}

/// One on each line, so that a change reads well in a diff.
pub fn list(items: &[String]) -> Array {
    let mut list: Array = items.iter().map(|item| Value::from(item).decorated("\n    ", "")).collect();
    list.set_trailing_comma(true);
    list.set_trailing(if items.is_empty() { "" } else { "\n" });
    list
}
