//! The prefilter for regexes: the literals that any match implies, and a quick test for their absence from a text.
//!
//! Case is ignored throughout.

use std::cell::RefCell;

use fancy_regex::{Expr, LookAround};
use memchr::memmem;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::syntax::tree::Span;

/// The most strings to list for one stretch of a regex.
const MAX_SPELLINGS: usize = 16;
const MAX_LITERAL: usize = 32;
/// Keeps the table of a text sparse.
const BITS_PER_BYTE: usize = 16;
const MAX_BITS: usize = 1 << 21;

#[derive(Serialize, Deserialize)]
pub enum Needs {
    /// Of three ASCII characters or more, in lower case.
    Literal(String),
    All(Vec<Needs>),
    Any(Vec<Needs>),
}

/// A text, indexed by its runs of three bytes. Those rule out most literals without a search.
pub struct Trigrams {
    table: Vec<u8>,
    lowercase: String,
    /// False if offsets in `lowercase` are not those of the text.
    is_aligned: bool,
    /// The literals that had to be searched for, and whether they were found.
    searched: RefCell<FxHashMap<Box<str>, bool>>,
}

/// The sorted offsets of some literals, one of which is in any text that a regex matches.
pub struct Occurrences(Vec<u32>);

impl Needs {
    const NOTHING: Self = Self::All(Vec::new());

    pub fn of(regex: &Expr) -> Self {
        if let Some(spellings) = spellings(regex) {
            return Self::one_of(spellings);
        }
        match regex {
            Expr::Concat(parts) => Self::of_sequence(parts),
            Expr::Alt(options) => Self::any(options.iter().map(Self::of).collect()),
            Expr::Group(inner) => Self::of(inner),
            Expr::AtomicGroup(inner)
            | Expr::Repeat { child: inner, lo: 1.., .. }
            | Expr::LookAround(inner, LookAround::LookAhead | LookAround::LookBehind) => Self::of(inner),
            _ => Self::NOTHING,
        }
    }

    /// The trigrams are asked for only if there is something to look up.
    pub fn may_be_met<'t>(&self, trigrams: &impl Fn() -> &'t Trigrams) -> bool {
        match self {
            Self::Literal(literal) => trigrams().may_hold(literal),
            Self::All(parts) => parts.iter().all(|part| part.may_be_met(trigrams)),
            Self::Any(options) => options.iter().any(|option| option.may_be_met(trigrams)),
        }
    }

    /// `None` if it needs no literal.
    pub fn occurrences<'t>(&self, trigrams: &impl Fn() -> &'t Trigrams) -> Option<Occurrences> {
        let mut starts = self.starts(trigrams)?;
        starts.sort_unstable();
        Some(Occurrences(starts))
    }

    fn starts<'t>(&self, trigrams: &impl Fn() -> &'t Trigrams) -> Option<Vec<u32>> {
        match self {
            Self::Literal(literal) => trigrams().starts(literal),
            Self::All(parts) => parts.iter().filter_map(|part| part.starts(trigrams)).min_by_key(Vec::len),
            Self::Any(options) => {
                options.iter().map(|option| option.starts(trigrams)).collect::<Option<Vec<_>>>().map(|all| all.concat())
            }
        }
    }

    fn of_sequence(parts: &[Expr]) -> Self {
        let (mut all, mut run) = (Vec::new(), vec![String::new()]);
        for part in parts {
            let own = spellings(part);
            if let Some(longer) = own.as_ref().and_then(|own| product(&run, own)) {
                run = longer;
                continue;
            }
            all.extend(own.is_none().then(|| Self::of(part)));
            all.push(Self::one_of(std::mem::replace(&mut run, own.unwrap_or_else(|| vec![String::new()]))));
        }
        all.push(Self::one_of(run));
        all.retain(|part| !part.is_nothing());
        Self::All(all)
    }

    fn one_of(spellings: Vec<String>) -> Self {
        Self::any(
            spellings
                .into_iter()
                .map(|text| if text.len() < 3 { Self::NOTHING } else { Self::Literal(text.to_ascii_lowercase()) })
                .collect(),
        )
    }

    fn any(options: Vec<Self>) -> Self {
        if options.iter().any(Self::is_nothing) { Self::NOTHING } else { Self::Any(options) }
    }

    fn is_nothing(&self) -> bool {
        matches!(self, Self::All(parts) if parts.is_empty())
    }
}

/// All that a regex can match, if that is a few ASCII strings.
fn spellings(regex: &Expr) -> Option<Vec<String>> {
    let nothing = || vec![String::new()];
    let all = match regex {
        Expr::Empty | Expr::Assertion(_) => nothing(),
        Expr::Literal { val, .. } if val.is_ascii() => vec![val.clone()],
        Expr::Delegate { inner, .. } => match *inner.as_bytes() {
            [b'[', letter, other, b']'] if letter.is_ascii_alphabetic() && letter.eq_ignore_ascii_case(&other) => {
                vec![char::from(letter).to_string()]
            }
            _ => return None,
        },
        Expr::Group(inner) => spellings(inner)?,
        Expr::Repeat { child, lo: 0, hi: 1, .. } => [nothing(), spellings(child)?].concat(),
        Expr::Alt(options) => options.iter().map(spellings).collect::<Option<Vec<_>>>()?.concat(),
        Expr::Concat(parts) => parts.iter().try_fold(nothing(), |run, part| product(&run, &spellings(part)?))?,
        _ => return None,
    };
    (all.len() <= MAX_SPELLINGS).then_some(all)
}

fn product(heads: &[String], tails: &[String]) -> Option<Vec<String>> {
    let fits = heads.len() * tails.len() <= MAX_SPELLINGS && heads.iter().all(|head| head.len() < MAX_LITERAL);
    fits.then(|| heads.iter().flat_map(|head| tails.iter().map(move |tail| [head.as_str(), tail].concat())).collect())
}

impl Trigrams {
    pub fn new(text: &str) -> Self {
        let mut lowercase = text.to_ascii_lowercase();
        // With case ignored, the Kelvin sign and the long s match ASCII letters.
        for (rare, plain) in [("\u{212a}", "k"), ("\u{17f}", "s")] {
            if memmem::find(text.as_bytes(), rare.as_bytes()).is_some() {
                lowercase = lowercase.replace(rare, plain);
            }
        }
        let bits = text.len().saturating_mul(BITS_PER_BYTE).clamp(64, MAX_BITS).next_power_of_two();
        let mut table = vec![0; bits / 8];
        let mut add = |run: u32| {
            let place = place(run, bits);
            table[place / 8] |= 1 << (place % 8);
        };
        // Eight bytes hold six runs, and an iteration costs as much as a run does.
        let mut rest = lowercase.as_bytes();
        while let Some(&eight) = rest.first_chunk() {
            (0..6).for_each(|byte| add((u64::from_le_bytes(eight) >> (8 * byte)) as u32));
            rest = &rest[6..];
        }
        runs(rest).for_each(add);
        Self { table, is_aligned: lowercase.len() == text.len(), lowercase, searched: RefCell::default() }
    }

    fn may_hold(&self, literal: &str) -> bool {
        if !self.has_runs_of(literal) {
            return false;
        } else if let Some(&is_found) = self.searched.borrow().get(literal) {
            return is_found;
        }
        let is_found = memmem::find(self.lowercase.as_bytes(), literal.as_bytes()).is_some();
        self.searched.borrow_mut().insert(literal.into(), is_found);
        is_found
    }

    fn starts(&self, literal: &str) -> Option<Vec<u32>> {
        let mut starts = Vec::new();
        if self.has_runs_of(literal) {
            // Occurrences may overlap, which `find_iter` would not report.
            let (finder, mut from) = (memmem::Finder::new(literal), 0);
            while let Some(distance) = finder.find(&self.lowercase.as_bytes()[from..]) {
                starts.push((from + distance) as u32);
                from += distance + 1;
            }
        }
        self.is_aligned.then_some(starts)
    }

    fn has_runs_of(&self, literal: &str) -> bool {
        let mut places = runs(literal.as_bytes()).map(|run| place(run, self.table.len() * 8));
        places.all(|place| self.table[place / 8] >> (place % 8) & 1 == 1)
    }
}

impl Occurrences {
    pub fn has_one_in(&self, span: Span) -> bool {
        self.0.get(self.0.partition_point(|&start| start < span.start)).is_some_and(|&start| start < span.end)
    }
}

fn runs(text: &[u8]) -> impl Iterator<Item = u32> {
    text.windows(3).map(|run| u32::from_le_bytes([run[0], run[1], run[2], 0]))
}

/// The bit for the three low bytes of `run`.
fn place(run: u32, bits: usize) -> usize {
    ((run & 0xff_ffff).wrapping_mul(0x9e37_79b1) >> (u32::BITS - bits.ilog2())) as usize
}
