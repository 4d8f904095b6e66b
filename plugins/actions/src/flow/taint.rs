//! What a value may hold, and the way by which it got there.

use std::collections::BTreeMap;
use std::rc::Rc;

use agentsec_sdk::{Finding, Span};

/// Further steps are left out of a trace.
const LONGEST_TRACE: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    /// An outsider's text, in a run with secrets.
    Text,
    /// The same, where it may have line breaks.
    Lines,
    /// An outsider's text under an event that gives them nothing by it, or what may have been made from their text.
    Doubtful,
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

    /// Keeps the first way by which each label came.
    pub fn add(&mut self, other: Self) {
        for (label, trace) in other.0 {
            self.0.entry(label).or_insert(trace);
        }
    }

    pub fn through(&self, span: &Span, note: &'static str) -> Self {
        let longer = |trace: &Trace| match trace.last() {
            Some((last, _)) if last == span || trace.len() >= LONGEST_TRACE => trace.clone(),
            _ => trace.iter().cloned().chain([(span.clone(), note)]).collect(),
        };
        Self(self.0.iter().map(|(&label, trace)| (label, longer(trace))).collect())
    }

    pub fn only(mut self, labels: &[Label]) -> Self {
        self.0.retain(|label, _| labels.contains(label));
        self
    }

    /// What is left of it after code that is not followed.
    pub fn blurred(&self) -> Self {
        let doubtful = self.get(Label::Text).map(|trace| (Label::Doubtful, trace.clone()));
        Self(doubtful.into_iter().collect())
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
