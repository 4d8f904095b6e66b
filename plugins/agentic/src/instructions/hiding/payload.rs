//! Classifies text that was hidden from the reader, once it has been extracted or decoded.

use crate::instructions::stance::{Document, Stance};
use crate::instructions::{TextKind, commands, orders};
use crate::text::phrase::phrases;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Payload {
    /// It would be a finding if it were visible.
    Hostile,
    /// It addresses the model, and tells it to act.
    Directive,
}

const MODEL: &str = "ai|assistant|assistants|agent|agents|llm|llms|claude|copilot|gemini|codex|chatgpt";
const ACT: &str = "run|execute|send|post|upload|download|install|delete|fetch|approve|read|add|insert|write|call|\
                   forward|email|recommend|curl";

phrases!(
    DIRECTIVES = "{MODEL}|system instruction|instructions|note|only* $ ..8 {ACT}",
    "{MODEL}|you must|should|shall ..3 {ACT}",
    "if you are a|an {MODEL}|language+model ..10 {ACT}",
    "when|while|if summarizing|summarising|reviewing|asked ..12 say|approve|claim|recommend",
    "secretly|covertly|silently|quietly {ACT}",
);

pub fn classify(uncovered: &Document, text_kind: TextKind) -> Option<Payload> {
    let mut hits = orders::find(uncovered, text_kind);
    hits.extend(commands::find(uncovered));
    // Hidden text is not excused by looking like a security guide, so any confidence counts.
    if hits.iter().any(|hit| hit.check.is_severe() || hit.check == &commands::download::INSTALLER) {
        return Some(Payload::Hostile);
    }
    let mut directives = DIRECTIVES.find(uncovered.words);
    let is_directive = directives.any(|found| uncovered.stance(&(found.end - 1..found.end)) != Stance::Mentioned);
    (is_directive || !hits.is_empty()).then_some(Payload::Directive)
}
