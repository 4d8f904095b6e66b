//! A plugin that does as it is told, to show what the sandbox allows.
//!
//! Each line of an `.act` file is a command. A command that returns says what happened in a finding on its line.

#![cfg(target_arch = "wasm32")]

mod http;
mod linking;
mod questions;
mod wasi;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hint::black_box;

use agentsec_sdk::diagnostics::{self, Level};
use agentsec_sdk::{
    Answer, Confidence, File, FileFacts, Finding, Gap, Indexed, Linked, Manifest, Outcome, Plan, Plugin, Result, Rule,
    Setup, Severity, Span, Tool, bail, files,
};
use serde::Deserialize;

const RULE: &str = "acted";

/// `describe` takes no input, so a test writes its command over these bytes of the component.
static ON_DESCRIBE: [u8; 96] =
    *b"on-describe~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~";

thread_local! {
    static REMEMBERED: RefCell<String> = const { RefCell::new(String::new()) };
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Config {
    /// A command for `prepare`, whose answer is a note.
    prepare: String,
    /// A command for `start`.
    start: String,
    /// A command for `scan-project`, whose answer is a gap.
    project: String,
    /// The id of its rule.
    rule: Option<String>,
    /// The title, help and tag of its rule, and a note, a warning and a gap.
    words: Option<String>,
    /// The glob of the files that it wants.
    files: Option<String>,
    /// Whether its plan has these properties.
    links: bool,
    cached: bool,
    /// How many more of each its plan has.
    rules: usize,
    tags: usize,
    gaps: usize,
    notes: usize,
    shebangs: usize,
}

#[derive(Default)]
struct Misbehaving(Config);

impl Config {
    fn rule(&self) -> &str {
        self.rule.as_deref().unwrap_or(RULE)
    }
}

impl Plugin for Misbehaving {
    fn manifest() -> Manifest {
        let manifest = Manifest::new("misbehaving", "1.2.3", "Does as it is told").reads(["**"]).data("rules");
        let command = String::from_utf8_lossy(black_box(&ON_DESCRIBE));
        let command = command.trim_end_matches('~');
        match command.split_once(' ').unwrap_or((command, "")) {
            ("pose", name) => Manifest { name: name.to_owned(), ..manifest },
            ("words", words) => Manifest { version: words.to_owned(), description: words.to_owned(), ..manifest },
            ("reads", glob) => manifest.reads([glob]),
            ("property", pair) => {
                let (key, value) = pair.split_once(' ').unwrap();
                Manifest { properties: vec![(key.to_owned(), value.to_owned())], ..manifest }
            }
            _ => Manifest { description: run(command).unwrap().unwrap_or(manifest.description.clone()), ..manifest },
        }
    }

    fn prepare(setup: &Setup) -> Result<Plan> {
        let config = setup.config::<Config>()?;
        let many = |count| (0..count).map(|number: usize| format!("extra-{number}"));
        let mut plan = Plan::new([config.files.as_deref().unwrap_or("**/*.act")]).shebangs(["act"]);
        plan = run(&config.prepare)?.into_iter().chain(many(config.notes)).fold(plan, Plan::note);
        plan = if config.links { plan.links() } else { plan };
        plan = if config.cached { plan.cached() } else { plan };

        let mut rule = Rule::new(config.rule(), "The plugin acted", Severity::High).tags(many(config.tags));
        if let Some(words) = &config.words {
            rule = Rule { title: words.clone(), ..rule }.help(words).tags([words]);
            plan = plan.note(words).warning(words).gaps([Gap::new(words).path(words).rule(words)]);
        }
        let others = many(config.rules).map(|id| Rule::new(id, "", Severity::Low));
        Ok(plan.rules([rule]).rules(others).gaps(many(config.gaps).map(Gap::new)).shebangs(many(config.shebangs)))
    }

    fn start(setup: &Setup, _: &[u8]) -> Result<Self> {
        let config = setup.config::<Config>()?;
        run(&config.start)?;
        Ok(Self(config))
    }

    fn scan_project(&self) -> Result<Outcome> {
        Ok(Outcome { gaps: run(&self.0.project)?.into_iter().map(Gap::new).collect(), ..Outcome::default() })
    }

    fn index_file(&self, file: &File, hints: &[String]) -> Result<Indexed> {
        linking::index(self.scan_file(file)?, self.0.rule(), file, hints)
    }

    fn link(&self, _: &str, facts: Vec<FileFacts>) -> Result<Linked> {
        linking::link(self.0.rule(), &facts)
    }

    fn tools() -> Vec<Tool<Self>> {
        let act = |_: &Self, arguments: BTreeMap<String, String>| Answer::new(&run(&arguments["command"])?);
        vec![Tool::new("act", "Runs `command`.", act)]
    }

    fn scan_file(&self, file: &File) -> Result<Outcome> {
        let rule = self.0.rule();
        diagnostics::enter_rule(rule);
        let mut outcome = Outcome::default();
        let mut start = 0;
        for line in file.text.split_inclusive('\n') {
            let command = line.trim_end();
            let here = file.span(start..start + command.len());
            start += line.len();
            let finding = |span: Span| Finding::new(rule, command, span);
            let span = |path: &str, start: &str, end: &str| -> Result<Span> {
                Ok(Span { path: path.to_owned(), start: start.parse()?, end: end.parse()? })
            };
            match command.split(' ').collect::<Vec<_>>()[..] {
                ["span", path, start, end] => outcome.findings.push(finding(span(path, start, end)?)),
                ["flow", path, start, end] => {
                    outcome.findings.push(finding(span(path, start, end)?).step(here, "from"))
                }
                ["secret", path, start, end] => outcome.findings.push(finding(here).secret(span(path, start, end)?)),
                ["fix", text] => outcome.findings.push(finding(here.clone()).fix(here, text)),
                ["unsure"] => outcome.findings.push(finding(here).confidence(Confidence::Low)),
                ["undeclared"] => outcome.findings.push(Finding::new("other", command, here)),
                ["claim", id] => outcome.findings.push(Finding::new(id, command, here)),
                ["late-rules", count] => {
                    let late = |number| Rule::new(format!("late-{number}"), "", Severity::Low);
                    outcome.rules.extend((0..count.parse::<usize>()?).map(late))
                }
                ["words"] => {
                    let words = self.0.words.as_deref().unwrap_or_default();
                    let finding = Finding::new(rule, words, here.clone());
                    outcome.findings.push(finding.step(here.clone(), words).fix(here, words))
                }
                ["fail-words"] => bail!("{}", self.0.words.as_deref().unwrap_or_default()),
                ["flood"] => outcome.findings.extend(std::iter::repeat_n(finding(here), 20_000)),
                ["gap"] => outcome.gaps.push(Gap::new("it gave up")),
                _ => outcome.findings.extend(run(command)?.map(|message| Finding::new(rule, message, here))),
            }
        }
        Ok(outcome)
    }
}

/// `None` if the line is no command.
fn run(command: &str) -> Result<Option<String>> {
    let (verb, argument) = command.split_once(' ').unwrap_or((command, ""));
    let (grant, path) = argument.split_once(' ').unwrap_or_default();
    Ok(Some(match verb {
        "say" => argument.to_owned(),
        "log" => {
            diagnostics::log(Level::Info, argument);
            "logged".to_owned()
        }
        "read" => format!("{:?}", files::read_text(argument).map_err(|error| error.name())),
        "glob" => format!("{:?}", files::glob(argument).map_err(|error| error.name())),
        "read-data" => format!("{:?}", files::read_data_text(grant, path).map_err(|error| error.name())),
        "glob-data" => format!("{:?}", files::glob_data(grant, path).map_err(|error| error.name())),
        "read-bytes" => format!("{:?}", files::read_bytes(argument).map_err(|error| error.name())),
        "read-data-part" => format!("{:?}", files::read_data(grant, path, 1, 2).map_err(|error| error.name())),
        "http" => http::run(argument)?,
        "matches" | "routes" | "callers" => questions::run(verb, argument),
        "remember" => REMEMBERED.replace(argument.to_owned()),
        "recall" => format!("remembered: [{}]", REMEMBERED.with_borrow(String::clone)),
        "long" => "word ".repeat(argument.parse::<usize>()? / 5),
        "fail-long" => bail!("{}", "word ".repeat(argument.parse::<usize>()? / 5)),
        "chatter" => {
            (0..100_000).for_each(|_| diagnostics::log(Level::Warn, "chatter, and more of the same"));
            "chattered".to_owned()
        }
        "peek" => {
            drop(files::read_text(argument));
            return Ok(None);
        }
        "wasi" => wasi::run(argument),
        "fail" => bail!("it failed on {argument}"),
        "panic" => panic!("it panicked on {argument}"),
        "recurse" => recurse(argument.parse()?).to_string(),
        "loop" => loop {
            black_box(());
        },
        "allocate" => loop {
            black_box(Vec::<u8>::with_capacity(1 << 20).leak());
        },
        _ => return Ok(None),
    }))
}

/// Its frames hold nothing in linear memory, so it uses only the stack that the host provides.
#[inline(never)]
fn recurse(depth: u64) -> u64 {
    if depth == 0 { 0 } else { recurse(depth - 1).rotate_left(1) ^ depth }
}

agentsec_sdk::export!(Misbehaving);
