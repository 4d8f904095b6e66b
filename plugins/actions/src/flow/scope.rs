//! Holds the tainted names that an expression can see, and evaluates expressions by them.

use std::collections::BTreeMap;
use std::ops::Range;

use agentsec_formats::value::Value;
use agentsec_sdk::Span;

use super::taint::{Label, Taint};
use crate::context::{self, Form, Property};
use crate::expression::Expression;
use crate::project::Document;

/// The last words of the names of properties that hold no free text.
const PLAIN: &[&str] = &["id", "number", "sha", "url", "count", "login", "outcome", "conclusion", "status", "state"];

#[derive(Clone)]
pub struct Scope<'a> {
    event: &'a str,
    /// By reference, such as `env.title` or `steps.read.outputs.body`. A name stands for all below it too.
    names: BTreeMap<String, Taint>,
}

impl<'a> Scope<'a> {
    pub fn new(event: &'a str) -> Self {
        Self { event, names: BTreeMap::new() }
    }

    /// What it costs to copy.
    pub fn weight(&self) -> usize {
        self.names.keys().map(|name| 128 + name.len()).sum()
    }

    pub fn set(&mut self, name: &str, taint: Taint) {
        let name = name.to_ascii_lowercase();
        _ = if taint.is_empty() { self.names.remove(&name) } else { self.names.insert(name, taint) };
    }

    pub fn add(&mut self, name: &str, taint: Taint) {
        if !taint.is_empty() {
            self.names.entry(name.to_ascii_lowercase()).or_default().add(taint);
        }
    }

    /// The scope of a composite action that is called from this one, before it has inputs.
    pub fn variables(&self) -> Self {
        Self { event: self.event, names: self.below("env").map(|(name, it)| (name.clone(), it.clone())).collect() }
    }

    pub fn variable(&self, name: &str) -> Option<&Taint> {
        self.names.get(&format!("env.{}", name.to_ascii_lowercase()))
    }

    /// Enters a workflow, a job or a step, whose `env` hides that around it.
    pub fn enter(&mut self, document: &Document, owner: &Value) {
        let variables = owner.get("env").map_or(&[][..], |env| &env.children);
        for (name, taint) in self.entries(document, variables, "it is put in this variable") {
            self.set(&format!("env.{name}"), taint);
        }
    }

    /// The taint of each entry of a table, by its key.
    pub fn entries(&self, document: &Document, table: &[Value], note: &'static str) -> Vec<(String, Taint)> {
        let taint = |entry: &Value| self.of(document, entry).through(&document.span(entry.name_range()), note);
        table.iter().map(|entry| (entry.key.to_string(), taint(entry))).collect()
    }

    /// The taint of a value and of all below it.
    pub fn of(&self, document: &Document, value: &Value) -> Taint {
        let own = |value: &Value| {
            let mut taint: Taint =
                self.interpolated(document, value).into_iter().map(|interpolated| interpolated.taint).collect();
            if value.text.contains("refs/pull/") && value.text.contains("${{") {
                let span = document.span(value.range.clone());
                taint.add(Taint::new(&[Label::Code, Label::Branch], &span, "this names a pull request's code"));
            }
            taint
        };
        value.descendants().map(own).collect()
    }

    /// The expressions of a scalar.
    pub fn interpolated(&self, document: &Document, value: &Value) -> Vec<Interpolation> {
        let interpolate = |(bytes, span): (Range<usize>, Span)| {
            let references = Expression::parse(&value.text[bytes.clone()]).map(|it| it.values()).unwrap_or_default();
            Interpolation { taint: references.iter().map(|it| self.look_up(it, &span)).collect(), bytes, span }
        };
        document.expressions(value).into_iter().map(interpolate).collect()
    }

    pub fn look_up(&self, reference: &str, span: &Span) -> Taint {
        if let Some(input) = reference.strip_prefix("github.event.inputs") {
            return self.look_up(&format!("inputs{input}"), span);
        }
        if reference.starts_with("secrets.") || reference == "github.token" {
            return Taint::new(&[Label::Secret], span, "this is a secret");
        }
        if context::is_parameter(reference) {
            return Taint::new(&[Label::Parameter], span, "someone with write access chooses this");
        }
        let source = |it| Taint::new(self.labels(it, reference), span, "an outsider chooses this");
        let mut taint: Taint = context::properties(reference).map(source).collect();
        taint.add(self.names.get(reference).cloned().unwrap_or_default());
        // `needs.*.outputs.a` is taken for all of `needs`.
        let owner = reference.split(".*").next().unwrap_or(reference);
        taint.add(self.below(owner).map(|(_, taint)| taint.clone()).collect());
        let around = reference.match_indices('.').take(8).filter_map(|(at, _)| self.names.get(&reference[..at]));
        let around: Taint = around.cloned().collect();
        let is_plain = reference.rsplit(['.', '_', '-']).next().is_some_and(|word| PLAIN.contains(&word));
        taint.add(if is_plain { around.only(&[Label::Code]) } else { around });
        taint
    }

    fn labels(&self, property: &Property, reference: &str) -> &'static [Label] {
        let is_live = self.event.is_empty() || property.events.contains(&self.event);
        match (property.form, is_live) {
            (Form::Name | Form::Line, true) => &[Label::Text],
            (Form::Lines, true) => &[Label::Text, Label::Lines],
            (Form::Branch, true) => &[Label::Text, Label::Code, Label::Branch],
            (Form::Commit, true) => &[Label::Code],
            (Form::Commit, false) => &[],
            (_, false) if property.is_named_by(reference) || self.event == "pull_request" => &[Label::MaybeText],
            (_, false) => &[],
        }
    }

    fn below(&self, owner: &str) -> impl Iterator<Item = (&String, &Taint)> + use<'_> {
        // `/` follows `.`.
        self.names.range(format!("{owner}.")..format!("{owner}/"))
    }
}

/// One `${{ ... }}`.
pub struct Interpolation {
    /// In the decoded text of its value.
    pub bytes: Range<usize>,
    pub span: Span,
    pub taint: Taint,
}
