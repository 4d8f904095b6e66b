//! Compiles a rule's pattern operators.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::prefilter::Guard;
use super::yaml::{self, Fault, Mapping, Result, mistaken, unknown, unsupported};
use super::{Conjunction, Formula, PatternId, RuleSet, SharedPattern, Syntax, conditions, spelling, verbatim};
use crate::encoding::Lazy;
use crate::matching::generic;
use crate::matching::pattern::Pattern;
use crate::matching::regexes::{Needs, Regexes};
use crate::matching::{Metavariable, Options, string_regex};
use crate::syntax::languages::LanguageId;

pub const OPERATORS: [&str; 5] = ["pattern", "patterns", "pattern-either", "pattern-regex", "pattern-inside"];

pub type Interned = FxHashMap<(LanguageId, Options, String), PatternId>;

pub struct Compiler<'a> {
    pub set: &'a mut RuleSet,
    pub interned: &'a mut Interned,
    pub syntax: Syntax,
    pub options: Options,
    pub generic: &'a generic::Options,
}

impl Compiler<'_> {
    /// The one operator among a mapping's keys.
    pub fn formula(&mut self, mapping: &Mapping) -> Result<Formula> {
        let mut operators = OPERATORS.into_iter().filter_map(|key| Some((key, mapping.get(key)?)));
        match (operators.next(), operators.next()) {
            (Some((key, value)), None) => self.operator(key, value),
            (Some((first, _)), Some((second, _))) => {
                yaml::invalid(format!("`{first}` and `{second}` stand side by side; put them under `patterns`"))
            }
            _ => yaml::invalid("it needs `pattern`, `patterns`, `pattern-either` or `pattern-regex`"),
        }
    }

    pub fn pattern(&mut self, language: LanguageId, source: String) -> Result<PatternId> {
        let key = (language, self.options, source);
        if let Some(&id) = self.interned.get(&key) {
            return Ok(id);
        }
        let pattern = Pattern::parse(language.get(), &key.2).map_err(mistaken)?;
        for regex in pattern.tree.root().subtree().filter_map(|node| string_regex(node.text())) {
            Regexes::check(&regex).map_err(regex_fault(&regex))?;
        }
        let words = self.set.vocabulary.needed_by(&pattern, language.get());
        let id = self.set.patterns.len() as PatternId;
        self.set.key_words.push(words.first().copied());
        self.set.patterns.push(SharedPattern { pattern: Lazy::new(pattern), options: self.options, words });
        self.interned.insert(key, id);
        Ok(id)
    }

    fn operator(&mut self, key: &str, value: &Value) -> Result<Formula> {
        match (key, self.syntax) {
            ("pattern", _) if value.is_object() => self.formula(yaml::mapping(value, key)?),
            ("pattern", Syntax::Code(language)) => {
                Ok(Formula::Pattern(self.pattern(language, yaml::text(value, key)?)?))
            }
            ("pattern", Syntax::Generic) => {
                let pattern = generic::Pattern::parse(&yaml::text(value, key)?, self.generic, &mut self.set.vocabulary);
                Ok(Formula::Generic(Box::new(pattern.map_err(mistaken)?)))
            }
            ("pattern", Syntax::Regex) | ("pattern-regex", _) => {
                let regex = yaml::text(value, key)?;
                Ok(Formula::Regex { needs: Needs::of(&Regexes::parse(&regex).map_err(regex_fault(&regex))?), regex })
            }
            ("pattern-inside", _) => Ok(Formula::Inside(Box::new(self.operator("pattern", value)?))),
            ("pattern-either", _) => {
                let options = yaml::items(Some(value)).iter().map(|item| self.formula(yaml::mapping(item, key)?));
                options.collect::<Result<_>>().map(Formula::Any)
            }
            _ => self.conjunction(yaml::items(Some(value))).map(|all| Formula::All(Box::new(all))),
        }
    }

    fn conjunction(&mut self, items: &[Value]) -> Result<Conjunction> {
        let mut all = Conjunction::default();
        for item in items {
            let item = yaml::mapping(item, "patterns")?;
            for (key, value) in item {
                match key.as_str() {
                    key if OPERATORS.contains(&key) => all.required.push(self.operator(key, value)?),
                    "pattern-not" => all.forbidden.push(self.operator("pattern", value)?),
                    "pattern-not-inside" => all.forbidden.push(self.operator("pattern-inside", value)?),
                    "pattern-not-regex" => all.forbidden.push(self.operator("pattern-regex", value)?),
                    "file-regex" => all.guards.push(Guard::new(regex(value, key)?).map_err(unsupported)?),
                    "focus-metavariable" => {
                        all.focus.push(yaml::texts(item, key)?.iter().map(|name| Metavariable::named(name)).collect());
                    }
                    _ => all.conditions.push(conditions::compile(self, key, value)?),
                }
            }
        }
        all.verbatim = verbatim::conditions(self.set, &all);
        Ok(all)
    }
}

/// As in Semgrep, the line break that ends a YAML block is part of the regex.
pub fn regex(value: &Value, key: &str) -> Result<String> {
    let regex = yaml::text(value, key)?;
    Regexes::check(&regex).map_err(regex_fault(&regex))?;
    Ok(regex)
}

fn regex_fault(regex: &str) -> impl Fn(anyhow::Error) -> Fault {
    |error| unknown(spelling::has_unsupported_pcre(regex), error)
}

pub fn syntax(name: &str) -> Result<Syntax> {
    match name.to_ascii_lowercase().as_str() {
        "generic" | "spacegrep" => Ok(Syntax::Generic),
        "regex" | "none" => Ok(Syntax::Regex),
        _ => LanguageId::named(name)
            .map(Syntax::Code)
            .ok_or_else(|| unknown(spelling::is_language(name), format!("the language `{name}` is not supported"))),
    }
}
