//! Reads rule files into one [`RuleSet`], and keeps account of the rules that cannot run in full.

use agentsec_sdk::{File, Gap, Plan, Setup, files};
use anyhow::{Context, Result, anyhow, bail};
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::definitions::Definitions;
use super::formula::{Compiler, Interned, syntax};
use super::yaml::{self, Fault, Mapping};
use super::{
    Body, Formula, Rule, RuleSet, Syntax, experimental, generic, keys, metadata, shape, spelling, taint, variants,
};
use crate::rule::paths::PathFilter;
use crate::syntax::languages::LanguageId;
use crate::syntax::{notebook, templates};

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A plugin's own rules, whose findings get low confidence in tests and examples.
    Builtin,
    User,
}

pub struct Loader<'a> {
    setup: &'a Setup,
    loaded: Loaded,
    interned: Interned,
    definitions: Definitions,
    ids: FxHashSet<String>,
    mistakes: Vec<Mistake>,
    /// The error for the first file that holds rules in the wrong structure.
    misshapen: Option<String>,
}

/// A coverage gap caused by a mistake in a rule, which its author can fix.
struct Mistake {
    /// Its index among the gaps.
    gap: usize,
    /// The languages that the rule should have scanned. Empty means any file.
    languages: Vec<LanguageId>,
}

#[derive(Default)]
pub struct Loaded {
    pub set: RuleSet,
    pub declarations: Vec<agentsec_sdk::Rule>,
    pub gaps: Vec<Gap>,
}

impl<'a> Loader<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            loaded: Loaded::default(),
            interned: Interned::default(),
            definitions: Definitions::default(),
            ids: FxHashSet::default(),
            mistakes: Vec::new(),
            misshapen: None,
        }
    }

    /// Starts from the rules that [`crate::pack::build`] compiled.
    pub fn with_pack(setup: &'a Setup, pack: &[u8]) -> Result<Self> {
        let loaded = Loaded::from_pack(pack, setup)?;
        let ids = loaded.declarations.iter().map(|rule| rule.id.clone()).collect();
        Ok(Self { loaded, ids, ..Self::new(setup) })
    }

    /// Declares rules that the plugin checks by other means, so that no rule of a file takes one of their ids.
    pub fn declare(&mut self, rules: Vec<agentsec_sdk::Rule>) {
        self.ids.extend(rules.iter().map(|rule| rule.id.clone()));
        self.loaded.declarations.extend(rules);
    }

    /// Adds a file's rules, and returns false if it is no rule file. Its `definitions` also serve later files.
    pub fn add(&mut self, path: &str, text: &str, origin: Origin) -> Result<bool> {
        let text = text.trim_start_matches('\u{feff}');
        let place = |line: Option<u64>| line.map_or_else(|| path.to_owned(), |line| format!("{path}:{line}"));
        let claims = |key: &str| text.lines().any(|line| line.trim_start_matches(['{', ' ', '"']).starts_with(key));
        let documents = match yaml::parse(text) {
            Ok(documents) => documents,
            Err(error) if claims("rules") => {
                bail!("{}: not valid YAML: {error}", place(error.location().map(|at| at.line())))
            }
            Err(error) => {
                if claims("languages") && claims("message") {
                    let place = place(error.location().map(|at| at.line()));
                    self.misshapen.get_or_insert(format!("{place}: not valid YAML: {error}"));
                }
                return Ok(false);
            }
        };
        let mut is_rule_file = false;
        for (number, mut document) in documents.into_iter().enumerate() {
            let has_rules = document.get("rules").is_some_and(shape::are_rules);
            if !has_rules && self.misshapen.is_none() {
                self.misshapen = shape::flaw(&document).map(|flaw| format!("{path}: {flaw}"));
            }
            if let Some(definitions) = document.get("definitions").filter(|_| has_rules || origin == Origin::Builtin) {
                self.definitions.add(definitions).map_err(|fault| anyhow!("{path}: {}", reason(fault)))?;
                is_rule_file = true;
            }
            if origin == Origin::Builtin && document.get("specs").is_some() {
                self.loaded.set.add_rows((path, text), number, &document, origin)?;
            }
            if let Some(Value::Array(rules)) = document.get_mut("rules").filter(|_| has_rules) {
                for (index, rule) in rules.iter_mut().enumerate() {
                    self.add_rule(path, index, rule, origin).map_err(|error| {
                        anyhow!("{}: {error}", place(yaml::lines_of(text, number, "rules").get(index).copied()))
                    })?;
                }
                is_rule_file = true;
            }
        }
        Ok(is_rule_file)
    }

    /// Adds a plugin's own files, by path and text. Those that only hold `definitions` are read first.
    pub fn add_pack(&mut self, pack: &[(String, String)]) -> Result<()> {
        let mut files: Vec<_> = pack.iter().collect();
        files.sort_by_key(|(_, text)| text.lines().any(|line| line.starts_with("rules:")));
        files.into_iter().try_for_each(|(path, text)| self.add(path, text, Origin::Builtin).map(drop))
    }

    pub fn finish(self) -> Loaded {
        self.loaded
    }

    /// Finishes loading for a scan, which must not pass if a user's rule failed to run. A malformed rule file is an
    /// error. A mistake in a rule makes the scan incomplete if the target has a file that the rule applies to.
    pub fn finish_for_scan(mut self) -> Result<Loaded> {
        if let Some(reason) = self.misshapen {
            bail!(reason);
        }
        let present = if self.mistakes.is_empty() { FxHashSet::default() } else { languages_in_target()? };
        for Mistake { gap, languages } in self.mistakes {
            if languages.is_empty() || languages.iter().any(|language| present.contains(language)) {
                let gap = &mut self.loaded.gaps[gap];
                *gap = Gap { rule_id: gap.rule_id.take(), ..Gap::limit(&gap.reason) };
            }
        }
        Ok(self.loaded)
    }

    fn add_rule(&mut self, path: &str, index: usize, rule: &mut Value, origin: Origin) -> Result<()> {
        let written = rule.get("id").and_then(|id| yaml::text(id, "id").ok());
        let Some(written) = written else { bail!("rule {} has no `id`", index + 1) };
        let id = self.unique_id(path, &written);
        let languages = languages_of(rule);
        let mut compile = || {
            self.definitions.expand(rule)?;
            rule.as_object_mut().map_or(Ok(()), experimental::rewrite)?;
            self.compile(&id, yaml::mapping(rule, "rules")?, origin)
        };
        match compile() {
            Ok(()) => {}
            Err(Fault::Invalid(reason)) => bail!("rule `{written}`: {reason}"),
            Err(fault) => self.gap(&id, "not run:", fault, &languages),
        }
        Ok(())
    }

    /// Makes a duplicate id unique by prefixing its file's path, as in `python.flask.debug`.
    fn unique_id(&mut self, path: &str, written: &str) -> String {
        let file = path.rsplit_once('.').map_or(path, |(stem, _)| stem).replace(['/', '\\'], ".");
        let file = file.trim_start_matches('.');
        let qualified = (1..)
            .map(|count| if count == 1 { format!("{file}.{written}") } else { format!("{file}.{count}.{written}") });
        let mut candidates = [written.to_owned()].into_iter().chain(qualified);
        candidates.find(|id| self.ids.insert(id.clone())).expect("there is no end to the candidates")
    }

    fn compile(&mut self, id: &str, rule: &Mapping, origin: Origin) -> yaml::Result<()> {
        metadata::check_versions(rule)?;
        let mode = yaml::optional_text(rule, "mode")?.unwrap_or_else(|| "search".to_owned());
        if mode == "access" && origin == Origin::Builtin {
            self.loaded.declarations.push(metadata::declaration(
                id,
                yaml::required_text(rule, "message")?.trim(),
                rule,
            )?);
            self.loaded.set.checks_access = true;
            return Ok(());
        }
        if !matches!(mode.as_str(), "search" | "taint") || rule.contains_key("r2c-internal-project-depends-on") {
            let is_semgreps = matches!(mode.as_str(), "search" | "taint") || spelling::is_mode(&mode);
            return Err(yaml::unknown(is_semgreps, "only `search` and `taint` rules about source code are supported"));
        }
        let message = yaml::required_text(rule, "message")?.trim().to_owned();
        let mut declaration = metadata::declaration(id, &message, rule)?;
        declaration.properties.extend((origin != Origin::Builtin).then(|| ("custom".to_owned(), String::new())));
        // Only built-in rules get properties, since the host acts on some, such as `mask-only`.
        let properties = if origin == Origin::Builtin { metadata::properties(rule) } else { Vec::new() };
        declaration.properties.extend(properties.iter().cloned());
        let kind = id.rsplit('.').next().filter(|_| origin == Origin::Builtin);
        self.loaded.declarations.push(declaration.clone());
        if !self.setup.is_enabled(id) {
            return Ok(());
        }
        let (options, taint_options, ignored) = metadata::options(rule)?;
        let generic = &generic::options(rule)?;
        let paths = rule
            .get("paths")
            .filter(|paths| !paths.is_null())
            .map(|paths| yaml::mapping(paths, "paths"))
            .transpose()?;
        let globs = |key| paths.map_or(Ok(Vec::new()), |paths| yaml::texts(paths, key));
        let (include, exclude) = (globs("include")?, globs("exclude")?);
        PathFilter::check(&[&include[..], &exclude].concat())
            .map_err(|error| Fault::Invalid(format!("in `paths`: {error}")))?;
        let earlier = self.loaded.set.rules.len();
        for (syntax, languages) in self.syntaxes(id, rule)? {
            let mut compiler =
                Compiler { set: &mut self.loaded.set, interned: &mut self.interned, syntax, options, generic };
            let body = match mode.as_str() {
                "taint" if !matches!(syntax, Syntax::Code(_)) => {
                    Err(yaml::unsupported("taint needs a programming language"))
                }
                "taint" => taint::compile(&mut compiler, rule, taint_options, &declaration.tags, kind).map(Body::Taint),
                _ => match compiler.formula(rule) {
                    Ok(Formula::All(all)) if all.required.is_empty() => {
                        yaml::invalid("`patterns` needs something to find, besides negations and conditions")
                    }
                    formula => formula.map(Body::Search),
                },
            };
            let (fix, confidence) =
                (metadata::fix(rule)?, (origin == Origin::Builtin).then(|| metadata::confidence(rule)));
            let (message, include, exclude) = (message.clone(), include.clone(), exclude.clone());
            match body {
                Ok(body) => {
                    if let Body::Taint(taint) = &body {
                        let kinds = taint.sinks.iter().filter_map(|sink| sink.rows.clone());
                        self.loaded.set.kinds.extend(kinds.map(|kind| (languages[0].base(), kind)));
                        let variants = variants::declarations(&declaration, taint);
                        self.loaded.declarations.extend(variants.into_iter().filter(|_| kind.is_some()));
                    }
                    let id = id.to_owned();
                    self.loaded.set.rules.push(Rule {
                        id,
                        message,
                        properties: properties.clone(),
                        confidence,
                        languages,
                        include,
                        exclude,
                        fix,
                        body,
                    });
                }
                Err(invalid @ Fault::Invalid(_)) => return Err(invalid),
                Err(fault) => self.gap(id, "not run:", fault, &languages),
            }
        }
        if self.loaded.set.rules.len() > earlier {
            let compiled = &self.loaded.set.rules[earlier..];
            let languages: Vec<_> = match compiled.iter().any(|rule| rule.languages.is_empty()) {
                true => Vec::new(),
                false => compiled.iter().flat_map(|rule| rule.languages.clone()).collect(),
            };
            let options = ignored.into_iter().map(|option| {
                yaml::unknown(spelling::is_option(&option), format!("the option `{option}`, which is not supported"))
            });
            let unread = keys::unread(rule, mode == "taint").into_iter().map(|key| {
                yaml::unknown(spelling::is_key(&key), format!("`{key}`, which is not supported where it stands"))
            });
            for fault in options.chain(unread) {
                self.gap(id, "run without", fault, &languages);
            }
        }
        Ok(())
    }

    /// Each syntax in which the rule's patterns are parsed, with the languages that it scans.
    fn syntaxes(&mut self, id: &str, rule: &Mapping) -> yaml::Result<Vec<(Syntax, Vec<LanguageId>)>> {
        let names = yaml::texts(rule, "languages")?;
        if names.is_empty() {
            return yaml::invalid("`languages` is missing");
        }
        let mut named = Vec::new();
        for name in names {
            syntax(&name).map(|syntax| named.push(syntax)).unwrap_or_else(|fault| self.gap(id, "not run:", fault, &[]));
        }
        let is_named = |language: LanguageId| named.contains(&Syntax::Code(language));
        let mut syntaxes: Vec<(Syntax, Vec<LanguageId>)> = Vec::new();
        for &syntax in &named {
            let entry = match syntax {
                Syntax::Code(language) => {
                    let reads = |&other: &LanguageId| {
                        let named = [other, other.base()].into_iter().find(|&own| is_named(own));
                        named.is_some_and(|named| named.of_patterns() == language.of_patterns())
                    };
                    (Syntax::Code(language.of_patterns()), LanguageId::all().filter(reads).collect())
                }
                text => (text, Vec::new()),
            };
            // Two syntaxes that scan the same files would report everything twice.
            if !syntaxes.iter().any(|(_, languages)| *languages == entry.1) {
                syntaxes.push(entry);
            }
        }
        Ok(syntaxes)
    }

    fn gap(&mut self, id: &str, effect: &str, fault: Fault, languages: &[LanguageId]) {
        if !self.setup.is_enabled(id) {
            return;
        }
        if let Fault::Mistaken(_) = fault {
            self.mistakes.push(Mistake { gap: self.loaded.gaps.len(), languages: languages.to_vec() });
        }
        self.loaded.gaps.push(Gap::new(format!("{effect} {}", reason(fault))).rule(id));
    }
}

impl Loaded {
    /// Drops the built-in rules, and keeps their rows.
    pub fn keep_users_rules(&mut self) {
        self.set.rules.retain(|rule| !rule.is_builtin());
        self.set.checks_access = false;
    }

    /// A plan to scan the files that some rule applies to.
    pub fn into_plan(self) -> Result<Plan> {
        let rules = &self.set.rules;
        let is_used = |language: &LanguageId| rules.iter().any(|rule| rule.languages.contains(language));
        let languages: Vec<_> = LanguageId::all().filter(is_used).map(LanguageId::get).collect();
        let mut files: Vec<String> =
            languages.iter().flat_map(|language| language.files).map(|name| format!("**/{name}")).collect();
        files.extend(notebook::languages().find(is_used).map(|_| format!("**/*{}", notebook::EXTENSION)));
        let mut parsed = files.clone();
        for format in templates::FORMATS {
            let globs = || format.endings.iter().map(|ending| format!("**/*{ending}"));
            files.extend(globs().filter(|_| format.languages().any(|language| is_used(&language))));
            parsed.extend(globs().filter(|_| format.main_language().as_ref().is_some_and(is_used)));
        }
        for rule in rules.iter().filter(|rule| rule.languages.is_empty()) {
            files.extend(PathFilter::globs(&rule.include));
            files.extend(rule.include.is_empty().then(|| "**".to_owned()));
        }
        files.sort();
        files.dedup();
        let shebangs = languages.iter().flat_map(|language| language.interpreters).copied();
        let plan = Plan::new(files).shebangs(shebangs).analyses(parsed);
        Ok(plan.state(self.set.to_bytes()?).rules(self.declarations).gaps(self.gaps))
    }
}

/// The languages whose files a rule is for. There are none if it is for any text, or a name is misspelt.
fn languages_of(rule: &Value) -> Vec<LanguageId> {
    let names = yaml::items(rule.get("languages")).iter().filter_map(Value::as_str);
    let mut named = Vec::new();
    for name in names {
        match syntax(name) {
            Ok(Syntax::Code(language)) => named.push(language),
            Err(Fault::Unsupported(_)) => {}
            _ => return Vec::new(),
        }
    }
    LanguageId::all().filter(|language| named.contains(language) || named.contains(&language.base())).collect()
}

/// The languages of the target's files. Only a file with no extension is read, for its shebang.
pub(super) fn languages_in_target() -> Result<FxHashSet<LanguageId>> {
    let mut found = FxHashSet::default();
    for path in files::glob("**").context("the target cannot be listed")? {
        let name = File::new(&path, "").name();
        let text = if name.contains('.') { String::new() } else { files::read_text(&path).unwrap_or_default() };
        found.extend(LanguageId::of_file(name, &text));
        found.extend(notebook::languages().filter(|_| notebook::is_notebook(name)));
    }
    Ok(found)
}

pub(super) fn reason((Fault::Invalid(reason) | Fault::Mistaken(reason) | Fault::Unsupported(reason)): Fault) -> String {
    reason
}
