//! What one plugin is, can do and may reach.

use serde::Serialize;

use super::{CatalogEntry, PluginInfo};

/// Its strings are untrusted.
#[derive(Debug, Serialize)]
pub struct PluginDetails {
    pub plugin: PluginInfo,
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
