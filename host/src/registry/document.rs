//! Edits a `plugins.toml`, and keeps its comments and its layout.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use crate::config;

pub struct Document {
    toml: DocumentMut,
    has_crlf: bool,
}

impl Document {
    /// A file that does not exist yet is empty.
    pub fn read(path: &Path) -> Result<Self> {
        let text = if path.exists() { config::read_text(path)? } else { String::new() };
        config::check_plugins_file(path, &text)?;
        let mut toml: DocumentMut = text.replace("\r\n", "\n").parse()?;
        if !toml.contains_key("plugins") {
            let mut plugins = Table::new();
            plugins.set_implicit(true);
            toml.insert("plugins", Item::Table(plugins));
        }
        Ok(Self { toml, has_crlf: text.contains("\r\n") })
    }

    pub fn has(&self, plugin: &str) -> bool {
        self.toml["plugins"].get(plugin).is_some()
    }

    /// Adds it at the end if it is new, below any comment there.
    pub fn table(&mut self, plugin: &str) -> Result<&mut dyn TableLike> {
        if !self.has(plugin) {
            let above = self.toml.trailing().as_str().unwrap_or_default().to_owned();
            let mut table = Table::new();
            table.decor_mut().set_prefix(if self.toml.to_string().is_empty() { above } else { above + "\n" });
            self.toml.set_trailing("");
            self.plugins()?.insert(plugin, Item::Table(table));
        }
        let table = self.plugins()?.get_mut(plugin).and_then(Item::as_table_like_mut);
        table.with_context(|| format!("`plugins.{plugin}` is not a table"))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let text = self.toml.to_string();
        let text = if self.has_crlf { text.replace('\n', "\r\n") } else { text };
        super::replace(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
    }

    fn plugins(&mut self) -> Result<&mut dyn TableLike> {
        self.toml["plugins"].as_table_like_mut().context("`plugins` is not a table")
    }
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
