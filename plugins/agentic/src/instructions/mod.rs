//! Finds prompt injection in the text that a model is given: skills, rule files and tool descriptions.

mod check;
mod commands;
mod descriptions;
mod endpoints;
mod files;
mod hiding;
mod lookalike;
mod orders;
mod script;
mod stance;
#[cfg(test)]
mod tests;
mod tool_list;

use std::ops::Range;

use agentsec_sdk::{Confidence, File, Finding, Outcome, Rule, Setup};

use self::check::{Check, Hit, RangeSet};
pub use self::commands::scan_script;
pub use self::descriptions::FILES as SERVER_FILES;
pub use self::files::{FILES, FOLDERS, NAMES};
use self::stance::Document;
use crate::text::literal::Literal;
use crate::text::words::Words;

/// How a text reaches the model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextKind {
    /// Markdown or plain text, read as it is.
    InstructionFile,
    /// A skill's JSON, YAML, TOML or markup. Escapes are decoded.
    Data,
    /// A skill's script, of which only text addressed to the model counts.
    Script,
    /// One string literal or several, with or without the outer quotes. Escapes are decoded.
    ToolDescription,
    /// Fixed text that a tool returns, written as a description is.
    ToolResult,
}

impl TextKind {
    /// A skill is there to give orders, but a tool may only say how it is used.
    fn is_from_a_tool(self) -> bool {
        matches!(self, Self::ToolDescription | Self::ToolResult)
    }
}

/// The bytes of a file that its tools show to a model.
#[derive(Default)]
pub struct ToolTexts {
    pub descriptions: Vec<Range<usize>>,
    pub results: Vec<Range<usize>>,
}

/// The rules that [`scan`] reports under.
pub fn rules() -> Vec<Rule> {
    let checks = [hiding::CHECKS, orders::CHECKS, commands::CHECKS, &[&endpoints::CHECK, &lookalike::CHECK]].concat();
    checks.into_iter().map(Check::rule).collect()
}

/// Checks a file if it holds instructions, and the bytes of it that its tools show to a model.
pub fn scan(setup: &Setup, file: &File, is_in_skill: bool, tools: &ToolTexts) -> Outcome {
    let texts = tool_texts(file, tools);
    let mut findings: Vec<_> = texts.flat_map(|(text, text_kind)| check(setup, file, text, text_kind)).collect();
    if let Some(text_kind) = files::text_kind(file, is_in_skill) {
        findings.sort_by_key(|finding| finding.span.start);
        let mut others = check(setup, file, 0..file.text.len(), text_kind);
        others.retain(|other| findings.binary_search_by_key(&other.span.start, |it| it.span.start).is_err());
        findings.extend(others);
    }
    findings.into_iter().collect()
}

/// The descriptions of a file's tools and of their arguments, in order.
pub fn descriptions_in(file: &File, tools: &ToolTexts) -> Vec<Range<usize>> {
    let texts = tool_texts(file, tools).filter(|(_, text_kind)| *text_kind == TextKind::ToolDescription);
    let mut all: Vec<_> = texts.map(|(text, _)| text).collect();
    all.sort_by_key(|text| text.start);
    all.dedup();
    all
}

fn tool_texts(file: &File, tools: &ToolTexts) -> impl Iterator<Item = (Range<usize>, TextKind)> {
    let descriptions = tools.descriptions.iter().cloned().chain(tool_list::descriptions(file));
    (descriptions.map(|it| (it, TextKind::ToolDescription)))
        .chain(tools.results.iter().map(|it| (it.clone(), TextKind::ToolResult)))
        .chain(descriptions::find(file))
}

/// Checks the bytes `text` of `file`.
fn check(setup: &Setup, file: &File, text: Range<usize>, text_kind: TextKind) -> Vec<Finding> {
    let (literal, subject) = match text_kind {
        TextKind::InstructionFile => (Literal::verbatim(file.text, text), "This file"),
        TextKind::Data => (Literal::unescape(file.text, text), "This file"),
        TextKind::Script => (Literal::verbatim(file.text, text), "This script"),
        TextKind::ToolDescription => (Literal::decode(file.text, text), "This tool description"),
        TextKind::ToolResult => (Literal::decode(file.text, text), "This tool's result"),
    };
    let finding = |hit: Hit| {
        let message = format!("{subject} {}{}", hit.check.predicate, hit.detail);
        Finding::new(hit.check.id, message, file.span(literal.source_of(hit.range)))
            .confidence(setup.heuristic(file, hit.confidence))
    };
    hits(literal.text(), text_kind).into_iter().map(finding).collect()
}

fn hits(text: &str, text_kind: TextKind) -> Vec<Hit> {
    let words = match text_kind {
        TextKind::InstructionFile | TextKind::ToolDescription | TextKind::ToolResult => Words::of_page(text),
        TextKind::Data | TextKind::Script => Words::of_source(text),
    };
    let document = Document::new(&words);
    let mut hits = orders::find(&document, text_kind);
    if text_kind == TextKind::Script {
        hits.retain(|hit| script::speaks_to_the_model(&document, hit));
    } else {
        hits.extend(commands::find(&document));
        // An order in a comment is reported once, as the more severe hidden instruction.
        let comments = hiding::comments::find(&document, text_kind);
        let hostile = RangeSet::new(comments.iter().filter(|hit| hit.check.is_severe() && hit.is_confident()));
        hits.retain(|hit| !hostile.overlaps(&hit.range));
        hits.extend(comments);
        let plain = RangeSet::new(hits.iter().filter(|hit| hit.check.is_severe()));
        hits.extend(hiding::encoded::find(&document, text_kind).into_iter().filter(|hit| !plain.overlaps(&hit.range)));
        // A phrase locates an order more exactly than its sentence does.
        let phrased = RangeSet::new(hits.iter().filter(|hit| hit.check.is_severe()));
        hits.extend(orders::intent::find(&document, text_kind).into_iter().filter(|hit| !phrased.overlaps(&hit.range)));
    }
    if matches!(text_kind, TextKind::Data | TextKind::Script) {
        hits.extend(endpoints::find(text));
        // A detector's patterns and test cases are real attacks, with no prose around them to say so.
        if !hits.is_empty() && document.is_attack_corpus() {
            hits.iter_mut().for_each(|hit| hit.confidence = Confidence::Low);
        }
    }
    if text_kind == TextKind::InstructionFile {
        hits.extend(lookalike::find(text));
    }
    hits.extend(hiding::invisible::find(text, text_kind));
    hits.extend(hiding::off_screen::find(text, text_kind));
    check::merge(&mut hits);
    hits
}
