//! An advisory in the OSV format, as far as it is used.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Advisory {
    pub id: String,
    #[serde(deserialize_with = "nullable")]
    pub modified: String,
    pub published: Option<String>,
    #[serde(deserialize_with = "nullable")]
    pub withdrawn: String,
    #[serde(deserialize_with = "nullable")]
    pub aliases: Vec<String>,
    #[serde(deserialize_with = "nullable")]
    pub summary: String,
    #[serde(deserialize_with = "nullable")]
    pub details: String,
    #[serde(deserialize_with = "nullable")]
    pub severity: Vec<Score>,
    #[serde(deserialize_with = "nullable")]
    pub affected: Vec<Affected>,
    #[serde(deserialize_with = "nullable")]
    pub references: Vec<Reference>,
    pub database_specific: Value,
}

/// Some versions of one package.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Affected {
    pub package: Option<PackageName>,
    #[serde(deserialize_with = "nullable")]
    pub severity: Vec<Score>,
    #[serde(deserialize_with = "nullable")]
    pub ranges: Vec<Range>,
    #[serde(deserialize_with = "nullable")]
    pub versions: Vec<String>,
    pub database_specific: Value,
    pub ecosystem_specific: Value,
}

#[derive(Deserialize)]
pub struct PackageName {
    pub ecosystem: String,
    pub name: String,
}

#[derive(Deserialize)]
pub struct Range {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(default, deserialize_with = "nullable")]
    pub events: Vec<Event>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Introduced(String),
    Fixed(String),
    LastAffected(String),
    Limit(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Score {
    /// A CVSS vector, or a word.
    pub score: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reference {
    #[serde(rename = "type")]
    pub kind: String,
    pub url: String,
}

impl Advisory {
    /// Its id and its aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.id].into_iter().chain(&self.aliases).map(String::as_str)
    }

    pub fn weaknesses(&self) -> impl Iterator<Item = &str> {
        strings(&self.database_specific["cwe_ids"])
    }

    /// Whether the package itself is the attack, as OpenSSF, GitHub or RustSec marks it.
    pub fn is_malicious(&self) -> bool {
        let mut categories =
            self.affected.iter().flat_map(|affected| strings(&affected.database_specific["categories"]));
        self.names().any(|name| name.starts_with("MAL-"))
            || self.weaknesses().any(|weakness| weakness == "CWE-506")
            || categories.any(|category| category == "malicious")
    }
}

/// Databases that are written in Go give `null` for what is empty.
pub fn nullable<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(input: D) -> Result<T, D::Error> {
    Option::deserialize(input).map(Option::unwrap_or_default)
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}
