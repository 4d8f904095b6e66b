//! Reads a TOML table as gitleaks does, with keys in any letter case, and remembers the keys that nobody read.

use std::collections::BTreeMap;

use agentsec_sdk::{Context, Result, bail};
use toml::de::{DeTable, DeValue};

pub struct Table<'a> {
    unread: BTreeMap<String, (&'a str, &'a DeValue<'a>)>,
}

impl<'a> Table<'a> {
    pub fn new(table: &'a DeTable<'a>) -> Self {
        let entries = table.iter().map(|(key, value)| (&**key.get_ref(), value.get_ref()));
        Self { unread: entries.map(|entry| (entry.0.to_ascii_lowercase(), entry)).collect() }
    }

    /// An empty string counts as none.
    pub fn string(&mut self, key: &str) -> Result<Option<&'a str>> {
        let text = self.take(key).map(|value| value.as_str().with_context(|| format!("`{key}` must be a string")));
        Ok(text.transpose()?.filter(|text| !text.is_empty()))
    }

    pub fn strings(&mut self, key: &str) -> Result<Vec<&'a str>> {
        let strings = self.list(key).into_iter().map(DeValue::as_str).collect::<Option<_>>();
        strings.with_context(|| format!("`{key}` must be a list of strings"))
    }

    /// Zero if there is none.
    pub fn number(&mut self, key: &str) -> Result<f64> {
        let written = match self.take(key) {
            None => "0",
            Some(DeValue::Integer(number)) => number.as_str(),
            Some(DeValue::Float(number)) => number.as_str(),
            Some(DeValue::String(number)) => number,
            Some(_) => "",
        };
        written
            .parse()
            .ok()
            .filter(|number| *number >= 0.0)
            .with_context(|| format!("`{key}` must be a number, 0 or more"))
    }

    pub fn flag(&mut self, key: &str) -> Result<bool> {
        match self.take(key) {
            None => Ok(false),
            Some(DeValue::Boolean(flag)) => Ok(*flag),
            Some(_) => bail!("`{key}` must be true or false"),
        }
    }

    pub fn tables(&mut self, key: &str) -> Result<Vec<Self>> {
        let tables = self.list(key).into_iter().map(|value| value.as_table().map(Self::new)).collect::<Option<_>>();
        tables.with_context(|| format!("`{key}` must be a table"))
    }

    /// The keys that were not asked for, as they are written.
    pub fn unread(&self) -> impl Iterator<Item = &'a str> {
        self.unread.values().map(|(key, _)| *key)
    }

    /// One value counts as a list of one.
    fn list(&mut self, key: &str) -> Vec<&'a DeValue<'a>> {
        match self.take(key) {
            Some(DeValue::Array(values)) => values.iter().map(|value| value.get_ref()).collect(),
            other => other.into_iter().collect(),
        }
    }

    fn take(&mut self, key: &str) -> Option<&'a DeValue<'a>> {
        self.unread.remove(&key.to_ascii_lowercase()).map(|(_, value)| value)
    }
}
