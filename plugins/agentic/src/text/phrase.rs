//! Patterns over words.

use std::ops::Range;

use super::address;
use super::fold::fold;
use super::words::{BUCKETS, Separator, Word, Words, bucket};

/// Several patterns, any of which may match.
///
/// A pattern is slots with spaces between, and starts with a choice. No match crosses the end of a sentence.
///
/// | Slot | Matches |
/// |---|---|
/// | `a\|b+c` | the word `a`, or the words `b c` |
/// | `a\|b*` | up to four of those words |
/// | `..3` | up to three words of any kind, where a path counts as one |
/// | `@` | a URL, a host, an e-mail address or a telephone number |
/// | `$` | the end of a clause |
/// | `~` | no comma, colon or dash |
pub struct Phrases {
    patterns: Vec<Vec<Slot>>,
    /// For each bucket, whether a word in it can start a match.
    starts: Vec<bool>,
}

enum Slot {
    One(Vec<Vec<Term>>),
    Some(Vec<Term>),
    Skip(usize),
    Address,
    End,
    Unbroken,
}

struct Term {
    bucket: u16,
    plain: String,
}

const MAX_REPEATS: usize = 4;
/// How many more words than its number a skip may take, as parts of paths.
const MAX_JOINED: usize = 12;

/// Declares phrases that are compiled on first use. A pattern may name constants, as in `format!`.
macro_rules! phrases {
    ($(#[$doc:meta])* $visibility:vis $name:ident = $($pattern:literal),+ $(,)?) => {
        $(#[$doc])*
        $visibility static $name: std::sync::LazyLock<$crate::text::phrase::Phrases> =
            std::sync::LazyLock::new(|| {
                $crate::text::phrase::Phrases::new([$(std::fmt::format(format_args!($pattern))),+])
            });
    };
}
pub(crate) use phrases;

impl Phrases {
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let patterns: Vec<Vec<_>> =
            patterns.into_iter().map(|pattern| pattern.as_ref().split(' ').map(Slot::new).collect()).collect();
        let mut starts = vec![false; BUCKETS];
        for pattern in &patterns {
            let Slot::One(choices) = &pattern[0] else { panic!("a pattern starts with a choice") };
            choices.iter().for_each(|terms| starts[usize::from(terms[0].bucket)] = true);
        }
        Self { patterns, starts }
    }

    /// The words of each match. Matches may overlap.
    pub fn find<'a>(&'a self, words: &'a Words) -> impl Iterator<Item = Range<usize>> + 'a {
        self.find_in(words, 0..words.list.len())
    }

    /// The matches that lie within some words.
    pub fn find_in<'a>(&'a self, words: &'a Words, within: Range<usize>) -> impl Iterator<Item = Range<usize>> + 'a {
        let limit = within.end;
        within.filter(|&start| self.starts[usize::from(words.list[start].bucket)]).filter_map(move |start| {
            let attempt = Attempt { words, start, limit };
            self.patterns.iter().find_map(|slots| attempt.end(slots, start)).map(|end| start..end)
        })
    }

    pub fn is_in(&self, words: &Words, within: Range<usize>) -> bool {
        self.find_in(words, within).next().is_some()
    }
}

impl Slot {
    fn new(slot: &str) -> Self {
        match (slot.strip_prefix(".."), slot.strip_suffix('*')) {
            _ if slot == "$" => Self::End,
            _ if slot == "~" => Self::Unbroken,
            _ if slot == "@" => Self::Address,
            (Some(most), _) => Self::Skip(most.parse().expect("a number follows the dots")),
            (_, Some(optional)) => Self::Some(optional.split('|').map(Term::new).collect()),
            _ => Self::One(slot.split('|').map(|choice| choice.split('+').map(Term::new).collect()).collect()),
        }
    }
}

impl Term {
    fn new(word: &str) -> Self {
        let plain: String = word.chars().map(fold).collect();
        Self { bucket: bucket(&plain), plain }
    }

    fn is(&self, word: &Word) -> bool {
        self.bucket == word.bucket && self.plain == word.plain
    }
}

/// An attempt to match from one word.
struct Attempt<'a> {
    words: &'a Words<'a>,
    start: usize,
    limit: usize,
}

impl Attempt<'_> {
    fn word(&self, at: usize) -> Option<&Word<'_>> {
        self.words.list[..self.limit].get(at).filter(|word| at == self.start || word.separator < Separator::Sentence)
    }

    fn end(&self, slots: &[Slot], at: usize) -> Option<usize> {
        let Some((slot, slots)) = slots.split_first() else { return Some(at) };
        let holds = |at: usize, term: &Term| self.word(at).is_some_and(|word| term.is(word));
        let most = match slot {
            Slot::One(choices) => {
                let first = self.word(at)?.bucket;
                let mut fitting = choices.iter().filter(|terms| {
                    terms[0].bucket == first && terms.iter().zip(at..).all(|(term, at)| holds(at, term))
                });
                return fitting.find_map(|terms| self.end(slots, at + terms.len()));
            }
            Slot::Address => {
                let word = self.word(at).filter(|word| word.separator > Separator::Joined)?;
                let token = self.words.token(&(at..at + 1));
                let is_address = address::starts(self.words.text, word.range.start);
                return is_address.then(|| self.end(slots, token.end.min(self.limit)))?;
            }
            Slot::End => self.words.list.get(at).is_none_or(|word| word.separator >= Separator::Comma).then_some(0)?,
            Slot::Unbroken => {
                (!matches!(self.word(at)?.separator, Separator::Comma | Separator::Clause)).then_some(0)?
            }
            Slot::Some(terms) => {
                (at..at + MAX_REPEATS).take_while(|&at| terms.iter().any(|term| holds(at, term))).count()
            }
            Slot::Skip(most) => {
                let mut tokens = 0;
                let next = self.words.list[at..self.limit].iter().take(most + MAX_JOINED);
                next.take_while(|word| {
                    tokens += usize::from(word.separator > Separator::Joined);
                    word.separator < Separator::Block && tokens <= *most
                })
                .count()
            }
        };
        (at..=at + most).find_map(|next| self.end(slots, next))
    }
}
