//! What one plugin or pack is, can do and may reach. The strings of all these records are untrusted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CatalogEntry, PluginInfo};

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Details {
    Plugin(PluginDetails),
    Pack(PackDetails),
}

#[derive(Debug, Default, Serialize)]
pub struct PluginDetails {
    pub plugin: PluginInfo,
    pub about: About,
    pub provenance: Provenance,
    /// The globs that it asks to read.
    pub asks_to_read: Vec<String>,
    /// The data grants that it can use.
    pub takes_data: Vec<String>,
    /// A JSON Schema.
    pub config_schema: Option<serde_json::Value>,
    /// Why it did not get ready, so that its rules and tools are not known.
    pub not_ready: Option<String>,
    /// It failed, and did not merely refuse the data or the config that it was given.
    #[serde(skip)]
    pub was_stopped: bool,
    pub rules: Vec<CatalogEntry>,
    pub tools: Vec<ToolDetails>,
    /// The interfaces that it links against. Only its grants decide what they give it.
    pub imports: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct ToolDetails {
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub parameters: serde_json::Value,
}

#[derive(Debug, Serialize)]
pub struct PackDetails {
    pub name: String,
    pub source: String,
    pub sha256: String,
    pub about: About,
    pub provenance: Provenance,
    pub rules: Vec<CatalogEntry>,
    /// Each spec that makes data safe or doubtful, with the ids of the rules that obey it.
    pub hides: BTreeMap<String, Vec<String>>,
    /// The text of each specs file.
    pub specs: BTreeMap<String, String>,
    pub skills: Vec<SkillDetails>,
    /// How many verification examples it has.
    pub examples: u64,
    /// The digest of each file.
    pub files: BTreeMap<String, String>,
}

#[derive(Debug, Serialize)]
pub struct SkillDetails {
    pub name: String,
    pub description: String,
    pub replaces_built_in: bool,
}

/// What a plugin's manifest or a `pack.toml` says of it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct About {
    pub name: String,
    pub version: String,
    #[serde(default)]
    pub description: String,
    /// Where its source code is.
    pub source: Option<String>,
    #[serde(alias = "licence")]
    pub license: Option<String>,
    #[serde(default)]
    pub authors: Vec<String>,
}

/// What a table of `plugins.toml` says on where its content is from.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Provenance {
    /// The source of which this is a vendored copy.
    pub origin: Option<String>,
    /// The public key that must have signed it.
    #[serde(rename = "public_key")]
    pub key: Option<String>,
    /// The release that it must be signed as.
    pub signed: Option<String>,
    #[serde(skip)]
    pub signature: Option<String>,
}

impl About {
    /// Such as `licences@1.2.0`.
    pub fn release(&self) -> String {
        format!("{}@{}", self.name, self.version)
    }
}

impl Details {
    pub fn about(&self) -> &About {
        match self {
            Self::Plugin(plugin) => &plugin.about,
            Self::Pack(pack) => &pack.about,
        }
    }
}
