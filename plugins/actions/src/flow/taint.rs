//! The taint labels of a value, each with the trace by which it got there.

use std::collections::BTreeMap;
use std::rc::Rc;

use agentsec_sdk::{Finding, Span};

/// Further steps are left out of a trace.
const MAX_TRACE_LEN: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    /// An outsider's text, in a run with secrets.
    Text,
    /// The same, where it may have line breaks.
    Lines,
    /// An outsider's text under an event with no secrets, or a value that may have been derived from their text.
    MaybeText,
    /// Text that a collaborator or an unknown caller chooses.
    Parameter,
    /// It names an outsider's code.
    Code,
    /// The same, by a name that they can move to other code.
    Branch,
    Secret,
}

pub type Trace = Rc<[(Span, &'static str)]>;

#[derive(Clone, Default)]
pub struct Taint(BTreeMap<Label, Trace>);

impl Taint {
    pub fn new(labels: &[Label], span: &Span, note: &'static str) -> Self {
        Self(labels.iter().map(|&label| (label, Trace::from([(span.clone(), note)]))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, label: Label) -> Option<&Trace> {
        self.0.get(&label)
    }

    pub fn has(&self, label: Label) -> bool {
        self.0.contains_key(&label)
    }

    /// Keeps the first trace of each label.
    pub fn add(&mut self, other: Self) {
        for (label, trace) in other.0 {
            self.0.entry(label).or_insert(trace);
        }
    }

    pub fn through(&self, span: &Span, note: &'static str) -> Self {
        let longer = |trace: &Trace| match trace.last() {
            Some((last, _)) if last == span || trace.len() >= MAX_TRACE_LEN => trace.clone(),
            _ => trace.iter().cloned().chain([(span.clone(), note)]).collect(),
        };
        Self(self.0.iter().map(|(&label, trace)| (label, longer(trace))).collect())
    }

    pub fn only(mut self, labels: &[Label]) -> Self {
        self.0.retain(|label, _| labels.contains(label));
        self
    }

    /// The weaker taint that remains after code that is not analysed.
    pub fn weakened(&self) -> Self {
        let maybe_text = self.get(Label::Text).map(|trace| (Label::MaybeText, trace.clone()));
        Self(maybe_text.into_iter().collect())
    }
}

impl FromIterator<Self> for Taint {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        let mut sum = Self::default();
        all.into_iter().for_each(|taint| sum.add(taint));
        sum
    }
}

pub fn traced(finding: Finding, trace: &Trace) -> Finding {
    trace.iter().fold(finding, |finding, (span, note)| finding.step(span.clone(), *note))
}
