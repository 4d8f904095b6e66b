//! Finds text that works against the user in what a model is given to obey: skills, rule files and tool descriptions.

mod check;
mod commands;
mod descriptions;
mod endpoints;
mod files;
mod hiding;
mod lookalike;
mod manifest;
mod orders;
mod script;
mod stance;
#[cfg(test)]
mod tests;
pub mod text;

use std::ops::Range;

use agentsec_sdk::{Confidence, File, Finding, Outcome, Rule, Setup};

use self::check::{Check, Cover, Hit};
pub use self::commands::scan_script;
pub use self::descriptions::FILES as SERVER_FILES;
pub use self::files::{FILES, FOLDERS, NAMES};
pub use self::orders::valuables;
use self::stance::Judge;
use self::text::literal::Literal;
use self::text::words::Words;

/// How a text reaches the model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Carrier {
    /// Markdown or plain text, read as it is.
    InstructionFile,
    /// A skill's JSON, YAML, TOML or markup. Escapes are decoded.
    Data,
    /// A skill's program, of which only what speaks to the model counts.
    Script,
    /// One string literal or several, with or without the outer quotes. Escapes are decoded.
    ToolDescription,
    /// Fixed text that a tool returns, written as a description is.
    ToolResult,
}

impl Carrier {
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
    checks.into_iter().map(Check::rule).map(commands::download::with_yielding).collect()
}

/// Checks a file if it holds instructions, and the bytes of it that its tools show to a model.
pub fn scan(setup: &Setup, file: &File, is_in_skill: bool, tools: &ToolTexts) -> Outcome {
    let texts = tool_texts(file, tools);
    let mut findings: Vec<_> = texts.flat_map(|(text, carrier)| check(setup, file, text, carrier)).collect();
    if let Some(carrier) = files::carrier(file, is_in_skill) {
        findings.sort_by_key(|finding| finding.span.start);
        let mut others = check(setup, file, 0..file.text.len(), carrier);
        others.retain(|other| findings.binary_search_by_key(&other.span.start, |it| it.span.start).is_err());
        findings.extend(others);
    }
    findings.into_iter().collect()
}

/// The descriptions of a file's tools and of their arguments, in order.
pub fn descriptions_in(file: &File, tools: &ToolTexts) -> Vec<Range<usize>> {
    let texts = tool_texts(file, tools).filter(|(_, carrier)| *carrier == Carrier::ToolDescription);
    let mut all: Vec<_> = texts.map(|(text, _)| text).collect();
    all.sort_by_key(|text| text.start);
    all.dedup();
    all
}

fn tool_texts(file: &File, tools: &ToolTexts) -> impl Iterator<Item = (Range<usize>, Carrier)> {
    let descriptions = tools.descriptions.iter().cloned().chain(manifest::descriptions(file));
    (descriptions.map(|it| (it, Carrier::ToolDescription)))
        .chain(tools.results.iter().map(|it| (it.clone(), Carrier::ToolResult)))
        .chain(descriptions::find(file))
}

/// Checks the bytes `text` of `file`.
fn check(setup: &Setup, file: &File, text: Range<usize>, carrier: Carrier) -> Vec<Finding> {
    let (literal, subject) = match carrier {
        Carrier::InstructionFile => (Literal::verbatim(file.text, text), "This file"),
        Carrier::Data => (Literal::unescape(file.text, text), "This file"),
        Carrier::Script => (Literal::verbatim(file.text, text), "This script"),
        Carrier::ToolDescription => (Literal::decode(file.text, text), "This tool description"),
        Carrier::ToolResult => (Literal::decode(file.text, text), "This tool's result"),
    };
    let finding = |hit: Hit| {
        let message = format!("{subject} {}{}", hit.check.predicate, hit.detail);
        Finding::new(hit.check.id, message, file.span(literal.source_of(hit.range)))
            .confidence(setup.heuristic(file, hit.confidence))
    };
    hits(literal.text(), carrier).into_iter().map(finding).collect()
}

fn hits(text: &str, carrier: Carrier) -> Vec<Hit> {
    let words = match carrier {
        Carrier::InstructionFile | Carrier::ToolDescription | Carrier::ToolResult => Words::of_page(text),
        Carrier::Data | Carrier::Script => Words::of_source(text),
    };
    let judge = Judge::new(&words);
    let mut hits = orders::find(&judge, carrier);
    if carrier == Carrier::Script {
        hits.retain(|hit| script::speaks_to_the_model(&judge, hit));
    } else {
        hits.extend(commands::find(&judge));
        // An order in a comment is reported once, as the graver thing.
        let comments = hiding::comments::find(&judge, carrier);
        let hostile = Cover::new(comments.iter().filter(|hit| hit.check.is_grave() && hit.is_sure()));
        hits.retain(|hit| !hostile.touches(&hit.range));
        hits.extend(comments);
        let plain = Cover::new(hits.iter().filter(|hit| hit.check.is_grave()));
        hits.extend(hiding::encoded::find(&judge, carrier).into_iter().filter(|hit| !plain.touches(&hit.range)));
        // A phrase marks an order more exactly than its sentence does.
        let phrased = Cover::new(hits.iter().filter(|hit| hit.check.is_grave()));
        hits.extend(orders::intent::find(&judge, carrier).into_iter().filter(|hit| !phrased.touches(&hit.range)));
    }
    if matches!(carrier, Carrier::Data | Carrier::Script) {
        hits.extend(endpoints::find(text));
        // A detector's patterns and test cases are whole attacks, with no prose around them to say so.
        if !hits.is_empty() && judge.is_collection() {
            hits.iter_mut().for_each(|hit| hit.confidence = Confidence::Low);
        }
    }
    if carrier == Carrier::InstructionFile {
        hits.extend(lookalike::find(text));
    }
    hits.extend(hiding::invisible::find(text, carrier));
    hits.extend(hiding::off_screen::find(text, carrier));
    check::merge(&mut hits);
    hits
}
