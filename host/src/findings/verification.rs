//! The part of a report that scores the code in four areas, and lists its errors.

use serde::{Deserialize, Serialize};

use super::{Location, Severity};

pub const TOP_SCORE: u8 = 5;
pub const TOP_TOTAL: u8 = TOP_SCORE * Area::ALL.len() as u8;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    /// The sum of the scores. `None` if there is none.
    pub total: Option<u8>,
    /// The most that the areas with a score could have earned.
    pub out_of: u8,
    pub min_score: Option<u8>,
    pub areas: Vec<AreaResult>,
    /// The most severe first.
    pub errors: Vec<CodeError>,
    /// The files of code that some reviewer read, in whole or in part, and those that none did.
    pub files_read: Vec<String>,
    pub files_unread: Vec<String>,
    pub examples: Standard,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Area {
    CodeQuality,
    FunctionalCorrectness,
    KnownErrors,
    UnknownErrors,
}

/// What one reviewer concluded. One that failed has neither a score nor a rationale.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AreaResult {
    pub area: Area,
    pub score: Option<u8>,
    pub rationale: Option<String>,
    /// Only files of code.
    pub files_read: Vec<String>,
}

/// Something wrong, at a place where the host found the code that the reviewer quoted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CodeError {
    pub area: Area,
    pub severity: Severity,
    pub title: String,
    pub explanation: String,
    pub fix: String,
    /// To paste into a coding agent.
    pub fix_prompt: String,
    #[serde(flatten)]
    pub location: Location,
    pub fingerprint: String,
}

/// The examples that the reviewers judged by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Standard {
    pub built_in: bool,
    pub count: u64,
}

/// How the total stands to `--min-score`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    Met,
    Missed,
    /// It depends on the areas that have no score.
    Undecided,
}

impl Verification {
    /// Whether the total would miss the gate even with top marks in each area that has no score.
    pub fn falls_short(&self) -> bool {
        self.gate() == Some(Gate::Missed)
    }

    pub fn gate(&self) -> Option<Gate> {
        let (needed, least) = (self.min_score?, self.total.unwrap_or(0));
        let most = least.saturating_add(TOP_TOTAL.saturating_sub(self.out_of));
        Some(match needed {
            _ if most < needed => Gate::Missed,
            _ if least >= needed && self.total.is_some() => Gate::Met,
            _ => Gate::Undecided,
        })
    }
}

impl Area {
    pub const ALL: [Self; 4] = [Self::CodeQuality, Self::FunctionalCorrectness, Self::KnownErrors, Self::UnknownErrors];

    /// As JSON spells it.
    pub fn key(self) -> &'static str {
        match self {
            Self::CodeQuality => "code_quality",
            Self::FunctionalCorrectness => "functional_correctness",
            Self::KnownErrors => "known_errors",
            Self::UnknownErrors => "unknown_errors",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::CodeQuality => "Code quality and standards",
            Self::FunctionalCorrectness => "Functional correctness",
            Self::KnownErrors => "Handling of known errors",
            Self::UnknownErrors => "Handling of unknown errors",
        }
    }

    /// The rule under which its errors stand, where they are written as findings.
    pub fn rule(self, severity: Severity) -> super::Rule {
        super::Rule {
            id: format!("verify.{}", self.key().replace('_', "-")),
            plugin: "model".to_owned(),
            title: self.title().to_owned(),
            help: "A model reported this, and the quoted code was found in the file. Check its reasoning yourself."
                .to_owned(),
            severity,
            tags: Vec::new(),
            folding: Default::default(),
            traits: Default::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gate_is_decided_only_if_no_missing_score_could_change_it() {
        for (total, out_of, min_score, expected) in [
            (Some(14), 20, 14, Gate::Met),
            (Some(14), 20, 15, Gate::Missed),
            (Some(0), 20, 0, Gate::Met),
            (Some(12), 15, 12, Gate::Met),
            (Some(12), 15, 13, Gate::Undecided),
            (Some(12), 15, 17, Gate::Undecided),
            (Some(12), 15, 18, Gate::Missed),
            (None, 0, 0, Gate::Undecided),
            (None, 0, 20, Gate::Undecided),
        ] {
            let part = Verification { total, out_of, min_score: Some(min_score), ..Verification::default() };
            assert_eq!(part.gate(), Some(expected), "{total:?} of {out_of}, with {min_score} needed");
        }
    }
}
