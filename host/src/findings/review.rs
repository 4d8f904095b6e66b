//! The part of a report that says what a model did.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Framework, LeftOut};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// As the user named it: `PROVIDER/NAME`. It gave the verdicts.
    pub model: String,
    pub model_analysis: String,
    pub model_synthesis: String,
    /// Whether a disproved hit passes the gate.
    pub trust_triage: bool,
    /// Requests for a turn. A retry is not counted again.
    pub llm_calls: u64,
    /// The server's count, or an estimate where it gives none.
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// The parts of `input_tokens` that the provider read from its prompt cache, and wrote to it.
    #[serde(default)]
    pub cache_read_tokens: u64,
    #[serde(default)]
    pub cache_write_tokens: u64,
    /// How often each tool that looks something up was called.
    pub tool_calls: BTreeMap<String, u64>,
    /// Conversations whose result came from the cache.
    pub cached: u64,
    /// How often a conversation outgrew the context, and went on from notes.
    pub compressions: u64,
    pub profile: Profile,
    pub assessors: Vec<Assessor>,
    /// What the budget had no room for.
    #[serde(default)]
    pub left_out: LeftOut,
    /// What any assessor read, in whole or in part.
    pub files_read: Vec<String>,
    /// How often an assessor gave a path, lines or a quote that were not in the target.
    pub rejected_findings: u64,
    /// One for each skill that was used and has items.
    pub frameworks: Vec<Framework>,
    pub summary: Option<String>,
    pub cross_cutting: Vec<CrossCutting>,
}

/// What a project is made of. Each name has its number of files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub languages: BTreeMap<String, u64>,
    /// As the cards spell them.
    pub signals: BTreeMap<String, u64>,
}

/// One conversation that applied some skills to a share of the files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Assessor {
    pub name: String,
    /// The first of `skills`.
    pub skill: String,
    #[serde(default)]
    pub skills: Vec<String>,
    /// Its share. It may read others.
    pub files: Vec<String>,
    pub files_read: Vec<String>,
    /// What it says that it examined. `None` if it did not finish.
    pub account: Option<String>,
}

/// A cause that findings share, or an attack that chains them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CrossCutting {
    pub title: String,
    pub explanation: String,
    /// Their fingerprints.
    pub findings: Vec<String>,
}
