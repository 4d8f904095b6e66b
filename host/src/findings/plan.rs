//! What a review would do, and about what it would cost.

use serde::{Deserialize, Serialize};

use super::Profile;

#[derive(Debug, Serialize)]
pub struct Plan {
    pub format_version: u32,
    pub profile: Profile,
    pub steps: Vec<PlannedStep>,
    pub left_out: LeftOut,
    pub estimated_tokens: u64,
    pub max_tokens: u64,
    /// Whether the scan that the plan is based on was complete.
    pub complete: bool,
}

/// The work that a budget has no room for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    /// Of the plugins.
    pub hits: u64,
    pub shares: u64,
    /// Those of which some part is in such a share, the riskiest first.
    pub files: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct PlannedStep {
    /// `verify`, an assessor's name, or `summary`.
    pub name: String,
    pub model: String,
    /// Where its requests would go.
    pub address: String,
    pub conversations: u64,
    /// An assessor's share.
    pub files: Vec<String>,
    /// Each of those, with the lines that it is shown if that is not all: `app.py:1-240`.
    pub parts: Vec<String>,
    pub estimated_tokens: u64,
}
