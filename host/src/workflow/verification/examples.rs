//! The team's standard as good and bad code, and how a reviewer finds the examples that bear on its work.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ranking::{Index, words};
use crate::agent::Tool;
use crate::findings::Severity;
use crate::findings::verification::Area;
use crate::navigation;

/// As an example's language, it matches every other.
const ANY_LANGUAGE: &str = "any";
const RESULTS: usize = 4;
/// Of the good, and again of the bad.
const IN_PROMPT: usize = 2;

pub struct Examples {
    records: Vec<Example>,
    index: Index,
}

#[derive(Debug, PartialEq)]
pub struct Example {
    pub kind: Kind,
    pub language: String,
    pub severity: Severity,
    /// `None` if it may bear on any.
    pub area: Option<Area>,
    pub description: String,
    pub code: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Good,
    Bad,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FindExamples {
    /// A few words on what the code does, such as `retry timeout`.
    query: String,
    /// Such as `Python`.
    language: Option<String>,
    r#type: Option<Kind>,
    /// Only examples of this severity or a higher one.
    severity: Option<Severity>,
}

impl Examples {
    pub fn new(records: Vec<Example>) -> Self {
        let text = |it: &Example| format!("{} {} {}", it.area.map_or("", Area::title), it.description, it.code);
        Self { index: Index::new(records.iter().map(text)), records }
    }

    pub fn count(&self) -> u64 {
        self.records.len() as u64
    }

    pub fn tool(self: &Arc<Self>) -> Tool {
        let description = "Find good and bad code in the team's standard, the most relevant first.";
        Tool::new("find_examples", description, Arc::clone(self), Self::find_examples)
    }

    /// A few good and bad ones for an area. Those in the project's languages come first.
    pub fn nearest(&self, area: Area, rubric: &str, languages: &[&str]) -> Vec<&Example> {
        let ranked = self.ranked(rubric).into_iter().map(|(example, _)| example);
        let mut ranked: Vec<_> = ranked.filter(|it| it.area.is_none_or(|own| own == area)).collect();
        ranked.sort_by_key(|it| !languages.iter().any(|language| it.is_in(language)));
        let best = |kind| ranked.iter().copied().filter(move |it| it.kind == kind).take(IN_PROMPT);
        best(Kind::Good).chain(best(Kind::Bad)).collect()
    }

    async fn find_examples(
        self: Arc<Self>,
        FindExamples { query, language, r#type, severity }: FindExamples,
    ) -> Result<String> {
        let language = language.filter(|name| !name.trim().is_empty()).map(|name| navigation::language_named(&name));
        let takes_all = words(&query).is_empty();
        let found = self.ranked(&query).into_iter().filter(|(it, score)| {
            (takes_all || *score > 0.0)
                && language.as_ref().is_none_or(|name| it.is_in(name))
                && r#type.is_none_or(|kind| it.kind == kind)
                && severity.is_none_or(|least| it.severity >= least)
        });
        let found: Vec<_> = found.take(RESULTS).map(|(example, _)| example.to_string()).collect();
        if found.is_empty() {
            let languages = Vec::from_iter(BTreeSet::from_iter(self.records.iter().map(|it| it.language.as_str())));
            return Ok(format!("No example matches; ask for less. The languages are {}.", languages.join(", ")));
        }
        Ok(found.join("\n"))
    }

    fn ranked(&self, query: &str) -> Vec<(&Example, f64)> {
        let mut ranked: Vec<_> = self.records.iter().zip(self.index.scores(query)).collect();
        ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        ranked
    }
}

impl Example {
    fn is_in(&self, language: &str) -> bool {
        self.language == language || self.language == ANY_LANGUAGE || language == ANY_LANGUAGE
    }
}

impl fmt::Display for Example {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, language, severity, description, code, .. } = self;
        writeln!(formatter, "{kind:?} ({language}, {severity}): {description}")?;
        code.lines().try_for_each(|line| writeln!(formatter, "    {line}"))
    }
}
