//! Applies the `metavariable-*` operators to a match.

use super::{Evaluator, comparison};
use crate::matching::document::Document;
use crate::matching::{self, Binding, Bound, Match};
use crate::rule::{Condition, Formula, Syntax};
use crate::semantics::Constant;
use crate::syntax::tree::{Kind, Span};

impl Evaluator<'_> {
    /// One copy of the match for each way in which the condition holds, extended with the condition's bindings.
    pub(super) fn satisfy(self, condition: &Condition, found: Match) -> Vec<Match> {
        let program = self.document.parsed();
        let extensions = match condition {
            Condition::Comparison { expression, strip, base } => {
                let holds = comparison::holds(self, expression.tree.root(), &found, *strip, *base);
                return Vec::from_iter(holds.then_some(found));
            }
            Condition::Type { name, any_of } => {
                let node = found.get(*name).and_then(|binding| binding.node(program));
                let holds = any_of.iter().any(|&id| {
                    let pattern = self.rules.patterns[id as usize].pattern.get();
                    self.context(id)
                        .zip(node)
                        .is_some_and(|(context, node)| matching::matches_node(context, pattern, node))
                });
                return Vec::from_iter(holds.then_some(found));
            }
            Condition::Analysis { name, analyzer } => {
                let holds = found.get(*name).is_some_and(|binding| {
                    match binding.node(program).and_then(|node| program?.constant(node)) {
                        Some(Constant::Str(value)) => analyzer.holds(&value, self.budget),
                        _ => analyzer.holds(binding.text(self.document.text), self.budget),
                    }
                });
                return Vec::from_iter(holds.then_some(found));
            }
            Condition::Regex { name, regex, of_constant } => {
                let Some(binding) = found.get(*name) else { return Vec::new() };
                let constant = binding.node(program).filter(|_| *of_constant).and_then(|node| program?.constant(node));
                let text =
                    if let Some(Constant::Str(value)) = &constant { value } else { binding.text(self.document.text) };
                let captured = self.regexes.find_start(regex, text, self.budget);
                Vec::from_iter(captured.map(|captured| self.relocate(captured, text, binding.span)))
            }
            Condition::Pattern { name, syntax, formula } => {
                let Some(binding) = found.get(*name) else { return Vec::new() };
                self.within(binding, *syntax, formula)
            }
        };
        let mut extended: Vec<Match> = Vec::new();
        for extension in extensions.iter().filter(|extension| self.agree(&found, extension)) {
            let mut merged = found.clone();
            merged.absorb(extension);
            if extended.last() != Some(&merged) {
                extended.push(merged);
            }
        }
        extended
    }

    fn within(self, binding: &Binding, syntax: Option<Syntax>, formula: &Formula) -> Vec<Match> {
        let program = self.document.parsed();
        let node = match &binding.value {
            Bound::Nodes(ids) if ids.len() > 1 => program.and_then(|program| program.tree.node(ids[0]).parent()),
            _ => binding.node(program),
        };
        let is_own_syntax = syntax.is_none_or(|syntax| {
            let is_string = node.is_some_and(|node| node.is(Kind::Str));
            matches!(syntax, Syntax::Code(language) if !is_string && self.document.language.map(|own| own.base()) == Some(language.base()))
        });
        if let Some(node) = node.filter(|_| is_own_syntax) {
            return Self { scope: Some((node.id, binding.span)), ..self }.matches(formula);
        }
        let (text, span) = match node.filter(|node| node.is(Kind::Str)) {
            Some(string) => (string.text(), matching::content_span(string, self.document.text)),
            None => (binding.text(self.document.text), binding.span),
        };
        let language = match syntax {
            Some(Syntax::Code(language)) => Some(language),
            Some(_) => None,
            None => self.document.language,
        };
        if !self.budget.spend(8 + text.len()) {
            return Vec::new();
        }
        let document = Document::new("", text, language, &self.rules.vocabulary);
        let matches = Evaluator { document: &document, scope: None, ..self }.matches(formula);
        matches.into_iter().map(|found| self.relocate(found, text, span)).collect()
    }

    /// Maps bindings found in an extracted `text` back to `origin`, its span in this document.
    fn relocate(self, mut found: Match, text: &str, origin: Span) -> Match {
        let is_verbatim = self.document.text.get(origin.range()) == Some(text);
        for binding in &mut found.bindings {
            binding.value = Bound::Text(binding.text(text).into());
            let Span { start, end } = binding.span;
            binding.span =
                if is_verbatim { Span { start: origin.start + start, end: origin.start + end } } else { origin };
        }
        found
    }
}
