//! The result of a scan, from which every output format is rendered.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::shard::Part;
use super::{
    BaselineMatch, Body, Coverage, Date, FailOn, Finding, InventoryItem, Kind, Origin, Review, Route, Rule, Stamp,
    imported,
};

/// Its strings are masked but untrusted. The same input gives the same report, so its JSON holds no times.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format_version: u32,
    pub kind: Kind,
    /// The version of agentsec.
    pub version: String,
    /// Set by [`Report::finish`].
    pub complete: bool,
    pub untrusted: bool,
    pub fail_on: FailOn,
    /// The target's `HEAD`, if it is in a git repository.
    pub commit: Option<String>,
    pub scope: Scope,
    /// The commit whose findings are left out, under `--diff` or `--staged`.
    pub base: Option<String>,
    /// A SHA-256 of the settings and plugins that decide what is found.
    pub config_digest: String,
    pub findings: Vec<Finding>,
    /// The rules that the findings name.
    pub rules: Vec<Rule>,
    pub plugins: Vec<PluginInfo>,
    pub coverage: Coverage,
    pub omitted: Omitted,
    /// How many files were left out on purpose. An ignored or excluded folder counts as one.
    pub skips: BTreeMap<SkipReason, u64>,
    /// Work that was done only in part.
    pub gaps: Vec<Problem>,
    /// Work that went wrong.
    pub failures: Vec<Problem>,
    /// What else a reader should know, such as what the target's own configuration changed.
    pub notes: Vec<String>,
    /// The target's entry points. A scan of a change or of a history has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub routes: Vec<Route>,
    /// Under `--untrusted`, the tools, skills and servers of the target, with what each can reach.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inventory: Vec<InventoryItem>,
    /// `None` when no model ran, so that the scan was deterministic.
    pub review: Option<Review>,
    #[serde(flatten)]
    pub body: Body,
    /// Set under `--shard`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Part>,
    #[serde(skip)]
    pub baseline_match: BaselineMatch,
    #[serde(skip)]
    pub stamp: Stamp,
}

impl Report {
    pub const FORMAT_VERSION: u32 = 1;
    pub const NOTHING_SCANNED: &str = "no file was scanned";

    /// What is left to do once the plugins' findings are all in, whether from one scan or from its shards.
    pub fn conclude(&mut self, today: &Date) {
        self.finish();
        imported::fold(self);
        self.apply_baseline(today, |_| true);
        self.finish();
    }

    /// Puts every list in its canonical order and decides `complete`. Call it again after any change.
    pub fn finish(&mut self) {
        self.findings.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
        self.rules.sort_by(|a, b| (&a.plugin, &a.id).cmp(&(&b.plugin, &b.id)));
        self.rules.dedup_by(|a, b| (&a.plugin, &a.id) == (&b.plugin, &b.id));
        Route::arrange(&mut self.routes);
        self.inventory.sort();
        for problems in [&mut self.gaps, &mut self.failures] {
            problems.sort();
            problems.dedup();
        }
        self.complete = self.failures.is_empty() && self.blocking_gaps().next().is_none();
    }

    /// Those that make the scan incomplete.
    pub fn blocking_gaps(&self) -> impl Iterator<Item = &Problem> {
        self.gaps.iter().filter(|gap| self.untrusted || gap.blocking)
    }

    /// Whether there was something to scan, and none of the project's own code or lock files went unanalysed.
    pub fn has_analysed_all(&self) -> bool {
        let Coverage { files, code, lock_files, .. } = &self.coverage;
        self.complete && *files > 0 && code.not_analysed.is_empty() && lock_files.not_analysed.is_empty()
    }

    /// Neither a model nor a plugin's server could affect it.
    pub fn is_deterministic(&self) -> bool {
        self.review.is_none() && self.plugins.iter().all(|plugin| plugin.grants.network.is_empty())
    }

    pub fn rule(&self, finding: &Finding) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.id == finding.rule_id && rule.plugin == finding.plugin)
    }

    /// A model's own for its finding, or else the rule's. `None` if that has none.
    pub fn title<'a>(&'a self, finding: &'a Finding) -> Option<&'a str> {
        let own = finding.assessment.as_ref().filter(|_| finding.origin == Origin::Model).map(|it| &it.title);
        own.or_else(|| Some(&self.rule(finding)?.title)).map(String::as_str).filter(|title| !title.is_empty())
    }

    /// The most severe first and the disproved last. A reader and the summary's model both number them so.
    pub fn ranked_findings(&self) -> Vec<&Finding> {
        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_key(|finding| (finding.is_disproved(), Reverse(finding.severity)));
        findings
    }

    /// Whether the command exits with 1.
    pub fn fails_gate(&self) -> bool {
        self.blocking().next().is_some()
            || match &self.body {
                Body::Scan => false,
                Body::ThreatModel(model) => model.reaches(self.fail_on),
                Body::Verification(verification) => verification.falls_short(),
                Body::Detection(detection) => detection.has_threat(),
            }
    }

    /// The findings that fail the scan.
    pub fn blocking(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| self.is_blocked_by(finding))
    }

    pub fn is_blocked_by(&self, finding: &Finding) -> bool {
        // A flaw that would fail the gate as the model's own must not pass it because a rule found it too.
        let assessed = finding.second_opinion().filter(|_| !finding.is_disproved()).map(|it| it.severity);
        self.fail_on.is_reached_by(finding.severity.max(assessed.unwrap_or(finding.severity)))
            && !self.is_waived_by_verdict(finding)
    }

    /// Whether a verdict keeps this finding from failing the scan. The target can talk to the model, so the
    /// model may withdraw its own finding, but a plugin's only under `--trust-triage`.
    pub fn is_waived_by_verdict(&self, finding: &Finding) -> bool {
        finding.is_disproved()
            && match finding.origin {
                Origin::Model => true,
                Origin::Plugin => self.review.as_ref().is_some_and(|review| review.trust_triage),
                // The model also found this flaw unprompted, so it contradicts itself.
                Origin::Both => false,
            }
    }
}

/// Which versions of the target's files were scanned.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    #[default]
    WorkingTree,
    Staged,
    History,
}

/// A gap or a failure, with as much of its place as is known.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Problem {
    pub path: Option<String>,
    pub plugin: Option<String>,
    pub rule_id: Option<String>,
    pub reason: String,
    /// Of a gap: it makes the scan incomplete, even of a trusted target.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub blocking: bool,
    /// Of a gap: the file was read in full, and leaves the question open.
    #[serde(skip)]
    pub is_undecidable: bool,
}

impl Problem {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..Self::default() }
    }

    pub fn path(self, path: impl Into<String>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    pub fn plugin(self, plugin: impl Into<String>) -> Self {
        Self { plugin: Some(plugin.into()), ..self }
    }

    pub fn blocking(self, blocking: bool) -> Self {
        Self { blocking, ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in [&self.path, &self.plugin, &self.rule_id].into_iter().flatten() {
            write!(formatter, "{place}: ")?;
        }
        formatter.write_str(&self.reason)
    }
}

/// A plugin that ran.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PluginInfo {
    pub name: String,
    pub version: String,
    pub description: String,
    /// `builtin`, or the path that `plugins.toml` gives.
    pub source: String,
    /// Of the component's file, as it is stored.
    pub sha256: String,
    pub grants: Grants,
    /// How many rules it ran.
    pub rules: u64,
    /// How many files it scanned.
    pub files: u64,
}

/// All that a plugin could reach.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grants {
    pub read: Vec<String>,
    pub data: BTreeMap<String, Vec<String>>,
    pub network: Vec<String>,
}

/// Findings that are counted but not listed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Omitted {
    /// By a comment in the source.
    pub suppressed: u64,
    /// Below `--min-confidence`.
    pub low_confidence: u64,
    /// Not new, since the report's `base` has them too.
    pub existing: u64,
    /// By the baseline.
    pub accepted: u64,
    /// Of a rule that `overrides` switches off for their path.
    pub disabled: u64,
}

/// Why a file was not scanned.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    Ignored,
    Excluded,
    Media,
    Binary,
    Oversized,
    /// A FIFO, a socket or a device.
    Special,
    /// A link whose content is not scanned under any name.
    Symlink,
    /// Another repository, of which git keeps only a commit's id.
    Submodule,
    /// A pointer, in place of content that Git LFS keeps.
    Lfs,
}

impl SkipReason {
    /// Whether code could hide behind it, so that under `--untrusted` it is a gap.
    pub fn may_hide_code(self) -> bool {
        !matches!(self, Self::Ignored | Self::Excluded | Self::Media)
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Ignored => "a .gitignore matches it",
            Self::Excluded => "it is excluded",
            Self::Media => "it is an image, a font or other media",
            Self::Binary => "it is binary",
            Self::Oversized => "it is larger than `--max-file-size`",
            Self::Special => "it is a FIFO, a socket or a device",
            Self::Symlink => "it is a link that leads nowhere, or to what is not scanned",
            Self::Submodule => "it is a submodule, which has a history of its own",
            Self::Lfs => "it is a Git LFS pointer, and its content is elsewhere",
        }
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
