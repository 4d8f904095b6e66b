//! All that a target is made of: its packages, and its models, MCP servers and skills.

use serde::Deserialize;

use super::{InventoryItem, Problem};

/// Its strings are masked but untrusted.
pub struct Sbom {
    /// Of the target's folder.
    pub name: String,
    pub commit: Option<String>,
    /// In the order of their places.
    pub packages: Vec<ListedPackage>,
    pub inventory: Vec<InventoryItem>,
    /// What is missing from it.
    pub problems: Vec<Problem>,
    pub complete: bool,
}

/// One mention of a package in a lock file. `None` stands for what the file does not say.
#[derive(Debug, Deserialize)]
pub struct ListedPackage {
    pub name: String,
    pub version: Option<String>,
    /// `None` if it is from no registry.
    pub purl: Option<String>,
    pub path: String,
    pub line: Option<u32>,
    pub direct: Option<bool>,
    pub development: Option<bool>,
    /// As package URLs.
    pub requires: Option<Vec<String>>,
}
