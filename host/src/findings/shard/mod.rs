//! What the report of one shard holds, so that the shards together give the report of a whole scan.
//!
//! A hit may lie in another shard's file, and two shards may have the same one. So which of them is kept, its
//! occurrence, and whether it is new, folded or accepted, are all decided anew in the merge.

mod digest;
mod earlier;
mod merge;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::digest::SecretDigest;
pub use self::earlier::Earlier;
pub use self::merge::merge;
use super::{Baseline, Confidence, Evidence, Finding, HitDigest, Omitted, Rule, Way};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// From 1.
    pub index: u32,
    pub count: u32,
    /// A SHA-256 of the files of all shards.
    pub source_digest: String,
    pub hits: Vec<HitRecord>,
    #[serde(flatten)]
    pub earlier: Earlier,
    /// These two are from before the baseline was applied.
    pub rules: Vec<Rule>,
    pub notes: Vec<String>,
    pub baseline: Baseline,
    /// Those that other shards cannot know of.
    pub secrets: Vec<SecretDigest>,
}

/// A hit, whether or not it is listed. A sink has one for each way to it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HitRecord {
    #[serde(flatten)]
    pub place: Place,
    pub confidence: Confidence,
    #[serde(default)]
    pub evidence: Evidence,
    /// What it would have as the first occurrence.
    pub fingerprint: String,
    /// Set if the scan is compared with a commit.
    pub mark: Option<HitDigest>,
    pub fate: Disposition,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub way: Option<Way>,
    /// Of an earlier commit's hit: the target no longer has the file that its way starts in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub source_is_gone: bool,
    /// A comment covers it, and so it is suppressed unless its way is new since the commit of `--config-from`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_commented: bool,
}

/// Hits that agree in this are one. Its order is that in which a whole scan takes them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub path: String,
    pub commit: Option<String>,
    /// In bytes.
    pub start: usize,
    pub end: usize,
    pub plugin: String,
    pub rule_id: String,
}

/// What becomes of a hit, unless the base commit has it too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Disposition {
    Listed(Box<Finding>),
    Suppressed,
    Disabled,
    Unsure,
    /// It is of the base commit, or an older version in a history had it.
    Earlier,
}

impl Disposition {
    /// Gives the finding if it is listed, and otherwise counts it.
    pub fn count_in(self, omitted: &mut Omitted) -> Option<Finding> {
        match self {
            Self::Listed(finding) => return Some(*finding),
            Self::Suppressed => omitted.suppressed += 1,
            Self::Disabled => omitted.disabled += 1,
            Self::Unsure => omitted.low_confidence += 1,
            Self::Earlier => {}
        }
        None
    }
}
