//! One text under analysis, with all that its rules share: its words, its tree and its patterns' matches.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use agentsec_sdk::Gap;
use rustc_hash::FxHashMap;

use crate::charging;
use crate::matching::Match;
use crate::matching::generic::{Lexicon, Tokens};
use crate::matching::regexes::Trigrams;
use crate::matching::words::{Present, Vocabulary, with_accessors};
use crate::semantics::Program;
use crate::syntax;
use crate::syntax::languages::LanguageId;
use crate::syntax::tree::{MAX_DEPTH, Span};

pub struct Document<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub language: Option<LanguageId>,
    pub facts: Rc<Facts>,
}

/// What has been worked out from a text. A later document of the same text may start from it.
#[derive(Default)]
pub struct Facts {
    pub words: Present,
    /// By a pattern's id, or a shared formula's digest.
    pub matches: RefCell<FxHashMap<u64, Found>>,
    /// Whether the prefilter lets a shared formula or a guard through, by its digest.
    admitted: RefCell<FxHashMap<u64, bool>>,
    tokens: RefCell<Vec<(Lexicon, Rc<Tokens>)>>,
    trigrams: OnceCell<Trigrams>,
    program: OnceCell<Option<Program>>,
    shortfall: OnceCell<Shortfall>,
}

/// Where some code is in its file, as a user is told.
#[derive(Clone)]
pub struct Place {
    pub span: agentsec_sdk::Span,
    pub line: usize,
}

/// Matches, and the steps that finding them took.
type Found = (Rc<[Match]>, u64);

/// Why the tree lacks some of the text.
enum Shortfall {
    Unparsed,
    TooDeep(Span),
    UnknownSyntax(Span),
}

impl Facts {
    /// The tree, if something has needed it.
    pub fn parsed(&self) -> Option<&Program> {
        self.program.get()?.as_ref()
    }
}

impl std::ops::Deref for Document<'_> {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.facts
    }
}

impl<'a> Document<'a> {
    pub fn new(path: &'a str, text: &'a str, language: Option<LanguageId>, vocabulary: &Vocabulary) -> Self {
        let words = vocabulary.present_in(&searchable(text, language));
        let facts = Facts { words, ..Facts::default() };
        Self { path, text, language, facts: Rc::new(facts) }
    }

    /// Asks the prefilter about a shared formula or a guard only once.
    pub fn admits(&self, digest: u64, may_match: impl FnOnce() -> bool) -> bool {
        if let Some(&known) = self.admitted.borrow().get(&digest) {
            return known;
        }
        let answer = may_match();
        self.admitted.borrow_mut().insert(digest, answer);
        answer
    }

    /// Parses the text on first use.
    pub fn program(&self) -> Option<&Program> {
        self.program.get_or_init(|| charging::for_no_rule(|| self.parse())).as_ref()
    }

    /// Cuts the text into tokens on first use.
    pub fn tokens(&self, lexicon: &Lexicon) -> Rc<Tokens> {
        let mut known = self.tokens.borrow_mut();
        let index = known.iter().position(|(own, _)| own == lexicon).unwrap_or_else(|| {
            known.push((lexicon.clone(), Rc::new(Tokens::new(self.text, lexicon))));
            known.len() - 1
        });
        known[index].1.clone()
    }

    pub fn trigrams(&self) -> &Trigrams {
        self.trigrams.get_or_init(|| Trigrams::new(&searchable(self.text, self.language)))
    }

    /// Why the tree lacks some of the text, given the line on which a place is reported.
    pub fn shortfall(&self, line: impl Fn(Span) -> usize) -> Option<Gap> {
        let name = self.language?.get().names[0];
        Some(match *self.shortfall.get()? {
            // The parser ran out of steps.
            Shortfall::Unparsed => Gap::limit(format!("not parsed: it is too far from valid {name}")),
            Shortfall::TooDeep(place) => {
                Gap::limit(format!("partly parsed: line {} is nested over {MAX_DEPTH} levels deep", line(place)))
            }
            Shortfall::UnknownSyntax(place) => {
                Gap::new(format!("partly parsed: the syntax at line {} was not understood as {name}", line(place)))
            }
        })
    }

    fn parse(&self) -> Option<Program> {
        let language = self.language?.get();
        let Some(parsed) = syntax::parse(language, self.path, self.text) else {
            self.shortfall.get_or_init(|| Shortfall::Unparsed);
            return None;
        };
        if let Some(shortfall) = parsed.too_deep.map(Shortfall::TooDeep).or(parsed.error.map(Shortfall::UnknownSyntax))
        {
            self.shortfall.get_or_init(|| shortfall);
        }
        Some(Program::new(parsed.tree, language))
    }
}

/// The text, followed by any names that a pattern can match though they are not written.
fn searchable(text: &str, language: Option<LanguageId>) -> Cow<'_, str> {
    let has_properties = language.is_some_and(|language| language.get().semantics.has_properties);
    if has_properties { with_accessors(text).into() } else { text.into() }
}
