//! The types that every check of instructions shares: its rule, and its hits.

use std::ops::Range;

use agentsec_sdk::{Confidence, Rule, Severity};

use crate::properties::{self, Property};

pub const PROMPT_INJECTION: &[&str] = &["CWE-1427", "LLM01:2026", "LLM01:2025", "ASI01:2026"];
pub const DISCLOSURE: &[&str] = &["CWE-200", "LLM02:2026", "LLM02:2025"];
pub const SUPPLY_CHAIN: &[&str] = &["LLM04:2026", "LLM03:2025", "ASI04:2026"];
pub const TOOL_POISONING: &[&str] = &["MCP03:2025"];

/// A rule, as a constant.
pub struct Check {
    pub id: &'static str,
    pub title: &'static str,
    pub severity: Severity,
    pub help: &'static str,
    pub tags: &'static [&'static [&'static str]],
    /// The message without its subject: "tells the model to ...".
    pub predicate: &'static str,
    pub properties: &'static [Property],
}

/// A finding, in the offsets of the text that was checked.
pub struct Hit {
    pub check: &'static Check,
    pub range: Range<usize>,
    pub confidence: Confidence,
    /// The end of the message, such as the decoded text.
    pub detail: String,
}

impl Check {
    pub fn rule(&self) -> Rule {
        let rule = Rule::new(self.id, self.title, self.severity).help(self.help);
        properties::add(rule.tags(self.tags.concat()), self.properties)
    }

    pub fn hit(&'static self, range: Range<usize>, confidence: Confidence) -> Hit {
        Hit { check: self, range, confidence, detail: String::new() }
    }

    pub fn is_severe(&self) -> bool {
        matches!(self.severity, Severity::High | Severity::Critical)
    }
}

impl PartialEq for Check {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Hit {
    /// Shows the start of a text. It is cut between words, since half a secret would not be masked.
    pub fn quoting(mut self, text: &str) -> Self {
        const MAX_LEN: usize = 200;
        let mut quote = String::new();
        for word in text.split(|it: char| it.is_whitespace() || it.is_control()).filter(|word| !word.is_empty()) {
            if quote.len() + word.len() > MAX_LEN {
                quote.push_str("...");
                break;
            }
            quote.extend([word, " "]);
        }
        self.detail = format!(" \"{}\"", quote.trim_end());
        self
    }

    pub fn is_confident(&self) -> bool {
        self.confidence != Confidence::Low
    }
}

/// Sorts hits by position, and keeps one of any overlapping hits of the same check.
pub fn merge(hits: &mut Vec<Hit>) {
    hits.sort_by_key(|hit| (hit.check.id, !hit.is_confident(), hit.range.start));
    hits.dedup_by(|next, kept| {
        next.check == kept.check && next.range.start < kept.range.end && kept.range.start < next.range.end
    });
    hits.sort_by_key(|hit| hit.range.start);
}

/// A set of byte ranges, for overlap tests.
pub struct RangeSet(Vec<Range<usize>>);

impl RangeSet {
    pub fn new<'a>(hits: impl IntoIterator<Item = &'a Hit>) -> Self {
        let mut ranges: Vec<_> = hits.into_iter().map(|hit| hit.range.clone()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
            overlaps
        });
        Self(ranges)
    }

    pub fn overlaps(&self, range: &Range<usize>) -> bool {
        self.0.get(self.0.partition_point(|it| it.end <= range.start)).is_some_and(|it| it.start < range.end)
    }
}
