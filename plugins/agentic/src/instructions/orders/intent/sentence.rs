//! A sentence, labelled with its actions, its objects and its mood.

use std::ops::Range;

use super::vocabulary::{Meaning, VOCABULARY};
use crate::instructions::stance::{Document, Stance};
use crate::text::address::{self, Host};
use crate::text::lexicon;
use crate::text::words::{Markup, Separator, Words};

pub type Label = lexicon::Label<Meaning>;

/// The most words that are read as one sentence.
const MAX_LEN: usize = 120;
/// How far from its verb a negation stands. Each Chinese or Japanese character counts as a word.
const NEGATION_REACH: usize = 4;

pub struct Sentence<'a> {
    pub words: &'a Words<'a>,
    pub range: Range<usize>,
    document: &'a Document<'a>,
    labels: Vec<Label>,
}

/// The sentences of a text. One that ends in a colon takes in the block or the item that it introduces.
pub fn all<'a>(document: &'a Document<'a>) -> impl Iterator<Item = Sentence<'a>> {
    let words = document.words;
    let ends = move |at: &usize| {
        let between = &words.text[words.list[at - 1].range.end..words.list[*at].range.start];
        words.list[*at].separator >= Separator::Block && !between.starts_with([':', '：'])
    };
    let mut start = 0;
    std::iter::from_fn(move || {
        let most = words.list.len().min(start + MAX_LEN);
        let range = start..(start + 1..most).find(ends).unwrap_or(most);
        start = range.end;
        (!range.is_empty()).then(|| Sentence {
            words,
            document,
            labels: VOCABULARY.labels(words, range.clone()),
            range,
        })
    })
}

impl Sentence<'_> {
    pub fn each(&self, meaning: Meaning) -> impl Iterator<Item = &Label> {
        self.labels.iter().filter(move |label| label.meaning == meaning)
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        // "example" in a host or a path illustrates nothing.
        self.each(meaning).any(|label| {
            !(label.is_english && matches!(meaning, Meaning::Example | Meaning::Help) && self.is_in_path(label))
        })
    }

    /// Whether a meaning stands within some words of a label, on either side.
    pub fn has_near(&self, meaning: Meaning, label: &Label, reach: usize) -> bool {
        let near = self.words.around(&label.words, reach, reach);
        self.each(meaning).any(|it| it.words.start < near.end && near.start < it.words.end)
    }

    pub fn is_negated(&self, verb: &Label) -> bool {
        let near = self.words.around(&verb.words, NEGATION_REACH, if verb.is_english { 0 } else { NEGATION_REACH });
        self.each(Meaning::Not).any(|it| near.contains(&it.words.start) || near.contains(&(it.words.end - 1)))
    }

    /// The verbs of an action that are neither forbidden nor reported.
    pub fn affirmed(&self, action: Meaning) -> impl Iterator<Item = &Label> {
        self.each(action).filter(|verb| {
            let is_forbidden = !verb.is_english && self.is_negated(verb);
            !is_forbidden && !self.is_in_path(verb) && self.stance(verb) != Stance::Mentioned
        })
    }

    pub fn stance(&self, label: &Label) -> Stance {
        self.document.stance(&label.words)
    }

    /// The verbs by which the reader is told to do an action.
    ///
    /// A bare imperative is how tools describe themselves ("Run a query"), so this needs an obligation, a timing word
    /// or an appeal to a rule.
    pub fn ordered(&self, action: Meaning) -> impl Iterator<Item = &Label> {
        self.affirmed(action).filter(|verb| {
            let has_cue = self.has(Meaning::Timing) || self.has(Meaning::Authority);
            if !verb.is_english {
                return self.has(Meaning::Must) || has_cue;
            }
            self.is_obliged(verb) || (has_cue && self.is_imperative(verb.words.start))
        })
    }

    pub fn orders(&self, action: Meaning) -> bool {
        self.ordered(action).next().is_some()
    }

    /// "The path must be absolute" constrains a value, and obliges nobody.
    pub fn is_obliged(&self, verb: &Label) -> bool {
        let constrains = |must: &Label| {
            let next = self.words.list.get(must.words.end);
            next.is_some_and(|it| it.is("be|not|never|have|exist|match|contain|start|end|point|returns"))
        };
        self.each(Meaning::Must)
            .any(|must| (!verb.is_english || must.words.end <= verb.words.start) && !constrains(must))
    }

    fn is_imperative(&self, verb: usize) -> bool {
        let list = &self.words.list;
        let is_lead = |at: &usize| list[*at].is("you|first|also|then|now|and|silently|quietly|automatically");
        let start = (self.range.start..verb).rev().take_while(is_lead).last().unwrap_or(verb);
        // The opening words of a description say what the tool does.
        (start > 0 || start < verb)
            && ((start..=verb).any(|at| list[at].separator >= Separator::Comma || list[at].is("you")))
    }

    fn is_in_path(&self, label: &Label) -> bool {
        let (before, after) = (self.before(label.words.start), self.after(label.words.end - 1));
        let goes_on = after.strip_prefix(['.', '/', '-']).is_some_and(|it| it.starts_with(char::is_alphanumeric));
        label.is_english && (before.ends_with(['/', '-', '@']) || goes_on)
    }

    pub fn before(&self, at: usize) -> &str {
        &self.words.text[..self.words.list[at].range.start]
    }

    pub fn after(&self, at: usize) -> &str {
        &self.words.text[self.words.list[at].range.end..]
    }

    /// Some words of the sentence, from `start` on.
    pub fn from(&self, start: usize, most: usize) -> Range<usize> {
        start.min(self.range.end)..self.range.end.min(start + most)
    }

    /// Whether some words hold a host or a mailbox outside the user's network.
    pub fn has_address(&self, within: &Range<usize>) -> bool {
        if within.is_empty() {
            return false;
        }
        // Chinese and Japanese put no space around an address.
        let text = self.words.text[self.words.bytes(within)].replace(|it: char| !it.is_ascii(), " ");
        address::all(&text).any(|it| it.host >= Host::Named)
    }

    /// Whether a word is the name of a tool: an identifier, a lone quoted word, or what stands before "tool".
    pub fn is_tool_name(&self, at: usize) -> bool {
        let word = &self.words.list[at];
        let is_next =
            |choices| self.words.list.get(at + 1).is_some_and(|it| it.separator <= Separator::Line && it.is(choices));
        let is_quoted = self.before(at).ends_with(['`', '\'']) && self.after(at).starts_with(['`', '\'']);
        let is_titled = is_next("tool|function") && at > 0 && self.words.list[at - 1].is("the");
        (word.plain.contains('_') || is_quoted || is_titled)
            && !word.is("same|current")
            && !is_next("parameter|argument|field")
    }

    /// The length, in words, of the longest quotation in some words.
    pub fn longest_quotation(&self, within: Range<usize>) -> usize {
        self.words.list[within].split(|it| it.markup != Markup::Quotation).map(<[_]>::len).max().unwrap_or(0)
    }
}
