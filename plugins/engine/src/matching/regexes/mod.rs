//! The regexes of rules. Each is checked when it is loaded, and compiled when it is first used.

mod escapes;
mod literals;
mod pcre;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use anyhow::{Result, anyhow};
use fancy_regex::{BytesMode, Captures, Expr, Regex, RegexInput, RegexOptionsBuilder};
pub use literals::{Needs, Occurrences, Trigrams};
use pcre::Setting;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::matching::{Binding, Bound, Match, Metavariable};
use crate::syntax::tree::Span;

const BACKTRACK_LIMIT: usize = 1_000_000;
/// Merely to move on through a text counts as backtracking, so a long one is allowed more.
const LONG_TEXT: usize = 64 << 10;
const LONG_BACKTRACK_LIMIT: usize = 16_000_000;
/// What a match costs, in steps.
const MATCH_COST: usize = 16;
/// A reason quotes this many characters of a regex.
const MAX_QUOTED: usize = 80;
const LONGEST_REMEMBERED: usize = 48;
const MAX_REMEMBERED: usize = 3_500;

#[derive(Default)]
pub struct Regexes {
    known: RefCell<FxHashMap<String, Rc<Variants>>>,
    failure: RefCell<Option<String>>,
}

/// A regex that is tried on many short texts, and so remembers where it was compiled.
#[derive(Serialize, Deserialize)]
pub struct Source {
    text: String,
    pub needs: Needs,
    #[serde(skip)]
    known: OnceCell<Rc<Variants>>,
}

/// A regex for each [`Usage`], for ASCII texts or others, and for short texts or long ones.
type Variants = [[[OnceCell<Result<Rc<Compiled>, String>>; 2]; 2]; 3];

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    /// In a file, line by line.
    Search,
    /// At the start of a short text.
    Anchored,
    /// Anywhere in a short text.
    Within,
}

struct Compiled {
    regex: Regex,
    /// Each group by its number, and again by its name.
    groups: Vec<(usize, Metavariable)>,
    /// Whether it matches at the start of a short text. Rules ask about the same names again and again.
    answers: RefCell<FxHashMap<Box<str>, bool>>,
}

impl Source {
    pub fn new(text: String) -> Result<Self> {
        Ok(Self { needs: Needs::of(&Regexes::parse(&text)?), text, known: OnceCell::new() })
    }
}

impl std::ops::Deref for Source {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Regexes {
    pub fn check(regex: &str) -> Result<()> {
        Self::parse(regex).map(drop)
    }

    pub fn parse(regex: &str) -> Result<Expr> {
        let parse = || Ok(Expr::parse_tree(&pcre::translate(regex, Setting::default())?.regex)?.expr);
        parse().map_err(|error| anyhow!("the regex `{}` is not supported: {}", quote(regex), describe(&error)))
    }

    /// Every match in a text that starts at `offset`. Groups bind `$1`, `$2` and so on, and their own names.
    pub fn find_all(&self, regex: &str, text: &str, offset: u32, budget: &Budget) -> Vec<Match> {
        let Some(compiled) = self.get(regex, Usage::Search, text, budget) else { return Vec::new() };
        let mut matches = Vec::new();
        for captures in compiled.regex.captures_iter(text) {
            match captures {
                Ok(captures) if budget.spend(MATCH_COST) => matches.push(compiled.to_match(&captures, offset)),
                _ => {
                    budget.exhaust();
                    break;
                }
            }
        }
        matches
    }

    /// The match at the very start of a text. Here `^` and `$` are the ends of the text, not of its lines.
    pub fn find_start(&self, regex: &Source, text: &str, budget: &Budget) -> Option<Match> {
        let compiled = self.at_start(regex, text, budget).filter(|it| it.matches_start(text, budget))?;
        let captures = compiled.regex.captures_input(RegexInput::new(text).anchored(true));
        Some(compiled.to_match(&captures.map_err(|_| budget.exhaust()).ok()??, 0))
    }

    pub fn matches_start(&self, regex: &Source, text: &str, budget: &Budget) -> bool {
        self.at_start(regex, text, budget).is_some_and(|compiled| compiled.matches_start(text, budget))
    }

    fn at_start(&self, regex: &Source, text: &str, budget: &Budget) -> Option<Rc<Compiled>> {
        self.variant(regex.known.get_or_init(|| self.known(regex)), regex, Usage::Anchored, text, budget)
    }

    /// Whether it matches anywhere in a text, whose ends are `^` and `$`.
    pub fn occurs(&self, regex: &str, text: &str, budget: &Budget) -> bool {
        self.is_match(regex, Usage::Within, text, budget)
    }

    /// Whether [`find_all`](Self::find_all) would find anything.
    pub fn occurs_in_file(&self, regex: &str, text: &str, budget: &Budget) -> bool {
        self.is_match(regex, Usage::Search, text, budget)
    }

    fn is_match(&self, regex: &str, usage: Usage, text: &str, budget: &Budget) -> bool {
        let compiled = self.get(regex, usage, text, budget);
        compiled.is_some_and(|compiled| compiled.regex.is_match(text).map_err(|_| budget.exhaust()) == Ok(true))
    }

    /// Replaces `count` matches, or all for 0. The replacement names a group as `\1`, `\g<1>` or `\g<name>`.
    pub fn replace(&self, regex: &str, text: &str, replacement: &str, count: usize, budget: &Budget) -> Option<String> {
        let compiled = self.get(regex, Usage::Within, text, budget)?;
        let expand = |captures: &Captures<str>| expand(replacement, &compiled.to_match(captures, 0), text);
        Some(compiled.regex.try_replacen(text, count, expand).ok()?.into_owned())
    }

    /// Why a regex could not be compiled, if one could not since the last call.
    pub fn take_failure(&self) -> Option<String> {
        self.failure.take()
    }

    fn get(&self, regex: &str, usage: Usage, text: &str, budget: &Budget) -> Option<Rc<Compiled>> {
        self.variant(&self.known(regex), regex, usage, text, budget)
    }

    fn known(&self, regex: &str) -> Rc<Variants> {
        let known = self.known.borrow().get(regex).cloned();
        known.unwrap_or_else(|| {
            let known = Rc::new(Variants::default());
            self.known.borrow_mut().insert(regex.to_owned(), known.clone());
            known
        })
    }

    /// A regex that cannot be compiled ends its rule's work on this file.
    fn variant(
        &self,
        variants: &Variants,
        regex: &str,
        usage: Usage,
        text: &str,
        budget: &Budget,
    ) -> Option<Rc<Compiled>> {
        budget.spend(1 + text.len() / 16);
        let (is_ascii, is_long) = (text.is_ascii(), text.len() > LONG_TEXT);
        let variant = &variants[usage as usize][usize::from(is_ascii)][usize::from(is_long)];
        let compiled = variant.get_or_init(|| {
            let setting = Setting { is_multiline: usage == Usage::Search, spells_out_boundaries: !is_ascii };
            let compiled = Compiled::new(regex, setting, usage, is_long).map(Rc::new);
            compiled.map_err(|error| format!("the regex `{}` cannot be compiled: {}", quote(regex), describe(&error)))
        });
        if let Err(reason) = compiled {
            self.failure.replace(Some(reason.clone()));
            budget.exhaust();
        }
        compiled.as_ref().ok().cloned()
    }
}

impl Compiled {
    fn new(source: &str, setting: Setting, usage: Usage, is_long: bool) -> Result<Self> {
        let translation = pcre::translate(source, setting)?;
        // Without Unicode, a class such as `[^"]` is one state of an automaton, in place of dozens.
        let names_unicode =
            !translation.regex.is_ascii() || [r"\p", r"\P", r"\R"].iter().any(|it| translation.regex.contains(it));
        let needs_unicode = setting.spells_out_boundaries || names_unicode;
        let regex = RegexOptionsBuilder::new()
            .bytes_mode(if needs_unicode { BytesMode::Unicode } else { BytesMode::Ascii })
            .backtrack_limit(if is_long { LONG_BACKTRACK_LIMIT } else { BACKTRACK_LIMIT })
            .seek(usage == Usage::Search)
            .build_delegate_prefilter(usage == Usage::Search)
            .build(translation.regex)?;
        let groups = (1..).zip(&translation.names).flat_map(|(number, name): (usize, _)| {
            let names = [number.to_string()].into_iter().chain(name.clone());
            names.map(move |name| (number, Metavariable::named(&format!("${name}"))))
        });
        Ok(Self { regex, groups: groups.collect(), answers: RefCell::default() })
    }

    fn matches_start(&self, text: &str, budget: &Budget) -> bool {
        let (mut answers, is_short) = (self.answers.borrow_mut(), text.len() <= LONGEST_REMEMBERED);
        if is_short && let Some(&known) = answers.get(text) {
            return known;
        }
        // `is_match_input` ignores the anchor, unless the regex backtracks.
        let found = self.regex.find_input(RegexInput::new(text).anchored(true)).map(|found| found.is_some());
        let Ok(found) = found.map_err(|_| budget.exhaust()) else { return false };
        if is_short {
            if answers.len() == MAX_REMEMBERED {
                answers.clear();
            }
            answers.insert(text.into(), found);
        }
        found
    }

    fn to_match(&self, captures: &Captures<str>, offset: u32) -> Match {
        let span =
            |group: fancy_regex::Match| Span { start: offset + group.start() as u32, end: offset + group.end() as u32 };
        let bindings = self.groups.iter().filter_map(|&(number, name)| {
            captures.get(number).map(|group| Binding {
                name,
                span: span(group),
                value: Bound::Text(group.as_str().into()),
            })
        });
        Match { span: captures.get(0).map(span).unwrap_or_default(), bindings: bindings.collect() }
    }
}

fn expand(replacement: &str, found: &Match, text: &str) -> String {
    let mut reader = escapes::Reader(replacement);
    let mut expanded = String::new();
    while let Some(next) = reader.take() {
        let group = match next {
            '\\' if reader.eat("g<") => reader.until(">").unwrap_or_default(),
            '\\' if reader.eat("\\") => "",
            '\\' => reader.digits(10, 2),
            _ => "",
        };
        match group {
            "" => expanded.push(next),
            "0" => expanded += &text[found.span.range()],
            _ => expanded.extend(found.get(Metavariable::named(&format!("${group}"))).map(|group| group.text(text))),
        }
    }
    expanded
}

fn quote(regex: &str) -> String {
    let regex = regex.trim().replace('\n', " ");
    regex.char_indices().nth(MAX_QUOTED).map_or_else(|| regex.clone(), |(cut, _)| format!("{}…", &regex[..cut]))
}

/// A place in the respelt regex would mean nothing to the rule's author.
fn describe(error: &anyhow::Error) -> String {
    match error.downcast_ref() {
        Some(fancy_regex::Error::ParseError(_, kind)) => kind.to_string(),
        Some(fancy_regex::Error::CompileError(kind)) => kind.to_string(),
        _ => error.to_string(),
    }
}
