//! Turns a match into a finding: its message, trace and fix.

pub mod access;
mod flows;
pub mod map;
pub mod routes;
mod trace;

use agentsec_sdk::{File, Finding};
pub use flows::Reporter;

use crate::matching::document::{Document, Place};
use crate::matching::{Match, Metavariable};
use crate::rule::evaluation::Evaluator;
use crate::rule::{Confidence, Fix, Rule};
use crate::semantics::Constant;
use crate::syntax::extract::Extract;
use crate::syntax::languages::LanguageId;
use crate::syntax::tree::Span;

/// In a message, the code that a metavariable stands for is cut to this many characters.
const MAX_QUOTED: usize = 200;

/// The scanned file. In a notebook or a template, a match's spans are offsets into the extracted program.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub file: &'a File<'a>,
    pub extract: Option<&'a Extract>,
}

impl Target<'_> {
    pub fn line(self, place: Span) -> usize {
        1 + self.file.text[..self.span(place).start as usize].matches('\n').count()
    }

    /// Locates a span of `document`, which is either the `scanned` one or another file.
    pub fn place(self, scanned: &Document, document: &Document, span: Span) -> Place {
        self.within(scanned, document, |target| Place { span: target.span(span), line: target.line(span) })
    }

    fn within<T>(self, scanned: &Document, document: &Document, ask: impl Fn(Target) -> T) -> T {
        let other = Target { file: &File::new(document.path, document.text), extract: None };
        if std::ptr::eq(document, scanned) { ask(self) } else { ask(other) }
    }

    fn span(self, place: Span) -> agentsec_sdk::Span {
        let (bytes, text) = (self.extract.map_or(place.range(), |code| code.locate(place.range())), self.file.text);
        self.file.span(text.floor_char_boundary(bytes.start)..text.ceil_char_boundary(bytes.end))
    }

    fn spell(self, place: Span, replacement: String) -> Option<String> {
        match self.extract {
            Some(code) => code.escape(place.range(), &replacement),
            None => Some(replacement),
        }
    }
}

/// A rule's confidence, if it declares one. It drops to low in test code.
pub fn confidence(rule: &Rule, is_test: bool) -> Option<agentsec_sdk::Confidence> {
    Some(match rule.confidence? {
        Confidence::Medium if !is_test => agentsec_sdk::Confidence::Medium,
        Confidence::High if !is_test => agentsec_sdk::Confidence::High,
        _ => agentsec_sdk::Confidence::Low,
    })
}

pub fn finding(evaluator: Evaluator, rule: &Rule, found: &Match, target: Target, is_test: bool) -> Finding {
    let span = target.span(found.span);
    let mut finding = Finding::new(&rule.id, message(evaluator, rule, found), span.clone());
    let filled = |value| interpolate(value, found, evaluator.document.text, usize::MAX);
    finding.properties.extend(rule.properties.iter().map(|(key, value)| (key.clone(), filled(value))));
    if let Some(confidence) = confidence(rule, is_test) {
        finding = finding.confidence(confidence);
    }
    // A fix that is written in Java would break a Kotlin file.
    let is_spelt_alike = |own: LanguageId| rule.languages.iter().all(|other| other.of_patterns() == own.of_patterns());
    let fix = rule.fix.as_ref().filter(|_| {
        evaluator.document.language.is_none_or(|own| own.of_patterns() == own.base() || is_spelt_alike(own))
    });
    match fix.and_then(|fix| target.spell(found.span, replacement(evaluator, fix, found)?)) {
        Some(replacement) => finding.fix(span, replacement),
        None => finding,
    }
}

pub fn message(evaluator: Evaluator, rule: &Rule, found: &Match) -> String {
    interpolate(&with_values(&rule.message, evaluator, found), found, evaluator.document.text, MAX_QUOTED)
}

fn replacement(evaluator: Evaluator, fix: &Fix, found: &Match) -> Option<String> {
    let source = evaluator.document.text;
    match fix {
        Fix::Template(template) => {
            // A statement's match excludes its `;`, so the fix must not add a second one.
            let is_terminated = source[found.span.end as usize..].starts_with(';');
            let template = template.strip_suffix(';').filter(|_| is_terminated).unwrap_or(template);
            Some(interpolate(&indent(template, source, found.span), found, source, usize::MAX))
        }
        Fix::Regex { regex, replacement, count } => {
            evaluator.regexes.replace(regex, &source[found.span.range()], replacement, *count, evaluator.budget)
        }
    }
}

/// Gives a fix's further lines the indentation and the ending of the line that it starts on.
fn indent(template: &str, source: &str, place: Span) -> String {
    if !template.contains('\n') {
        return template.to_owned();
    }
    let line = &source[source[..place.start as usize].rfind('\n').map_or(0, |end| end + 1)..];
    // The dash of a YAML item indents what follows it.
    let lead = &line[..line.len() - line.trim_start_matches([' ', '\t']).trim_start_matches("- ").len()];
    let indentation = lead.replace('-', " ");
    let ending = if line.split('\n').next().is_some_and(|line| line.ends_with('\r')) { "\r\n" } else { "\n" };
    template.replace('\n', &format!("{ending}{indentation}"))
}

/// Replaces `value($X)` with the constant that `$X` is known to be, or else with `$X`.
fn with_values(message: &str, evaluator: Evaluator, found: &Match) -> String {
    let program = evaluator.document.parsed();
    let mut parts = message.split("value($");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let named = part
            .split_once(')')
            .and_then(|(name, rest)| Some((name, found.get(Metavariable::named(&format!("${name}")))?, rest)));
        let Some((name, binding, rest)) = named else { return format!("{text}value(${part}") };
        match binding.node(program).and_then(|node| program?.constant(node)) {
            Some(Constant::Str(value)) => format!("{text}{value:.MAX_QUOTED$}{rest}"),
            Some(Constant::Number(value)) => format!("{text}{value}{rest}"),
            Some(Constant::Bool(value)) => format!("{text}{value}{rest}"),
            _ => format!("{text}${name}{rest}"),
        }
    })
}

/// Replaces each bound metavariable with its code.
fn interpolate(template: &str, found: &Match, source: &str, limit: usize) -> String {
    let mut text = String::new();
    let mut rest = template;
    while let Some(at) = rest.find('$') {
        text.push_str(&rest[..at]);
        rest = &rest[at..];
        let name =
            rest[1..].trim_start_matches("...").trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let mut lengths = (2..=rest.len() - name.len()).rev();
        match lengths.find_map(|length| Some((length, found.get(Metavariable::named(&rest[..length]))?))) {
            Some((length, binding)) => {
                let mut code = binding.text(source).chars().filter(|&character| character != '\r');
                text.extend(code.by_ref().take(limit));
                text.extend(code.next().map(|_| '…'));
                rest = &rest[length..];
            }
            None => {
                text.push('$');
                rest = &rest[1..];
            }
        }
    }
    text + rest
}
