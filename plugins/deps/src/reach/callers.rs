//! Which functions of a flawed package lead to the ones that an advisory names. Functions are told apart only by name.
//!
//! ```text
//! fn paint() { pixel() }  fn resize() { paint() }  ->  pixel, paint and resize lead to pixel
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::tokens::{Language, tokens};

/// For each name, the functions that mention it. `None` stands for code that can run without being named.
#[derive(Default)]
pub struct Callers<'a> {
    by_name: BTreeMap<&'a str, BTreeSet<Option<&'a str>>>,
    defined: BTreeSet<&'a str>,
}

/// What a pair of braces in Rust holds.
#[derive(Clone, Copy, Default)]
struct Block<'a> {
    function: Option<&'a str>,
    /// A trait or its implementation, whose methods generic code may call.
    is_trait: bool,
}

impl<'a> Callers<'a> {
    /// `None` if the brackets of a text do not balance.
    pub fn read(language: Language, texts: &'a [String]) -> Option<Self> {
        let mut callers = Self::default();
        for text in texts {
            match language {
                Language::Go => callers.add_go(text)?,
                Language::Rust => callers.add_rust(text)?,
            }
        }
        Some(callers)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.defined.contains(name)
    }

    /// The functions, and all that call them at any depth. `None` if one of them can run without being named.
    pub fn leading_to(&self, functions: impl IntoIterator<Item = &'a str>) -> Option<BTreeSet<&'a str>> {
        let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(functions));
        while let Some(name) = pending.pop() {
            if found.insert(name) {
                for caller in self.by_name.get(name).into_iter().flatten() {
                    pending.push((*caller)?);
                }
            }
        }
        Some(found)
    }

    fn mention(&mut self, name: &'a str, caller: Option<&'a str>) {
        self.by_name.entry(name).or_default().insert(caller);
    }

    fn define(&mut self, name: &'a str, runs_unnamed: bool) {
        self.defined.insert(name);
        if runs_unnamed {
            self.mention(name, None);
        }
    }

    fn add_go(&mut self, text: &'a str) -> Option<()> {
        let (mut depth, mut declaration, mut function, mut previous) = (0_usize, "", None, "");
        for (offset, token) in tokens(Language::Go, text) {
            let starts_line = || text[..offset].trim_end_matches([' ', '\t']).ends_with(['\n', ';']);
            match token {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.checked_sub(1)?,
                "const" | "func" | "import" | "type" | "var" if depth == 0 && starts_line() => {
                    (declaration, function) = (token, None);
                }
                name if declaration == "func" && function.is_none() && depth == 0 => {
                    // Another package may call an exported method through an interface.
                    self.define(name, name == "init" || (previous == ")" && name.starts_with(char::is_uppercase)));
                    function = Some(name);
                }
                name if declaration == "var" || function.is_some() => self.mention(name, function),
                _ => {}
            }
            previous = token;
        }
        (depth == 0).then_some(())
    }

    fn add_rust(&mut self, text: &'a str) -> Option<()> {
        let words = Vec::from_iter(tokens(Language::Rust, text).map(|(_, token)| token));
        let (mut outer, mut block, mut next) = (Vec::new(), Block::default(), Block::default());
        let (mut is_impl, mut is_use, mut in_brackets) = (false, false, 0_usize);
        for (at, &word) in words.iter().enumerate() {
            match (word, at.checked_sub(1).map(|before| words[before])) {
                ("[", _) => in_brackets += 1,
                ("]", _) => in_brackets = in_brackets.checked_sub(1)?,
                ("{", _) => {
                    outer.push(block);
                    block =
                        Block { function: next.function.or(block.function), is_trait: next.is_trait || block.is_trait };
                    (next, is_impl) = (Block::default(), false);
                }
                ("}", _) => block = outer.pop()?,
                (";", _) if in_brackets == 0 => (next, is_impl, is_use) = (Block::default(), false, false),
                ("impl", _) => is_impl = true,
                ("for", _) => next.is_trait |= is_impl,
                ("trait", _) => next.is_trait = true,
                ("use", _) => is_use = words.get(at + 1) != Some(&"<"),
                (_, Some("mod")) => {}
                (name, Some("fn")) if !matches!(name, "(" | "$") => {
                    self.define(name, block.is_trait);
                    next.function = Some(name);
                }
                (name, _) if is_use => {
                    if let Some(&["as", alias]) = words.get(at + 1..at + 3) {
                        self.mention(name, Some(alias));
                    }
                }
                (name, _) => self.mention(name, next.function.or(block.function)),
            }
        }
        outer.is_empty().then_some(())
    }
}
