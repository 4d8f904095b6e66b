//! The `rules` plugin: Semgrep-style rules, the built-in ones and the user's.

mod search;
mod service;
mod user_rules;

use agentsec_actions as actions;
use agentsec_engine::{Loader, RuleSet, SPECS_GRANT, Scanner};
use agentsec_sdk::{File, FileFacts, Indexed, Linked, Manifest, Plan, Plugin, Result, Setup, Tool, bail};
use serde::Deserialize;

const PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/rules.bin"));

#[derive(Default)]
pub struct Rules {
    scanner: Scanner,
    service: Option<service::Service>,
    /// `None` if workflows are not checked.
    workflows: Option<Setup>,
}

/// The plugin's `config` table.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    /// Set by `agentsec rule test`: a rule's `paths` do not apply, and a file that holds no rules is no error.
    testing: bool,
    /// Set by `agentsec routes`.
    routes: bool,
    /// Set by `agentsec rule explain`.
    explain: bool,
    /// Set by the host for an instance that only answers another plugin's questions.
    serves: bool,
}

impl Plugin for Rules {
    fn manifest() -> Manifest {
        let description = "Finds flaws in source code with Semgrep-style rules and taint analysis";
        Manifest::new("rules", env!("CARGO_PKG_VERSION"), description)
            .reads(["**"])
            .data(user_rules::GRANT)
            .data(SPECS_GRANT)
    }

    fn prepare(setup: &Setup) -> Result<Plan> {
        if setup.config::<Config>()?.serves {
            return Ok(Plan::new([""; 0]));
        }
        let mut loader = if setup.wants_builtin_rules() { Loader::with_pack(setup, PACK)? } else { Loader::new(setup) };
        if setup.wants_builtin_rules() {
            loader.declare(actions::rules());
        }
        let Config { testing, explain, .. } = setup.config()?;
        let lacks_rules = setup.has_data(user_rules::GRANT) && !user_rules::add(&mut loader)?;
        let mut loaded = if testing { loader.finish() } else { loader.finish_for_scan()? };
        if testing {
            loaded.set.ignore_paths();
        } else if lacks_rules {
            bail!("`--rules` names no rule file; one ends in .yaml, .yml or .json, and has a list of `rules` with ids");
        }
        if setup.has_data(SPECS_GRANT) {
            loaded.add_user_specs()?;
            setup.wants_builtin_rules().then(|| loaded.check_kinds()).transpose()?;
        }
        if explain {
            loaded.explain_rows();
        }
        let warnings = loaded.rows_without_code()?;
        let mut plan = loaded.into_plan()?.links();
        plan.properties.extend(warnings);
        plan.files.extend(actions::FILES.map(str::to_owned).into_iter().filter(|_| setup.wants_builtin_rules()));
        plan.properties.extend(setup.wants_map().then(|| ("maps".to_owned(), String::new())));
        Ok(plan)
    }

    fn start(setup: &Setup, state: &[u8]) -> Result<Self> {
        if setup.config::<Config>()?.serves {
            return Ok(Self { service: Some(service::Service::new(setup)), ..Self::default() });
        }
        let (scanner, Config { routes, .. }) = (Scanner::new(RuleSet::from_bytes(state)?, setup), setup.config()?);
        let scanner = match (routes, setup.wants_map()) {
            (true, _) => scanner.for_routes(),
            (_, true) => scanner.with_map(),
            _ => scanner.eager(),
        };
        let workflows = (setup.wants_builtin_rules() && !routes).then(|| setup.clone());
        Ok(Self { scanner, service: None, workflows })
    }

    fn index_file(&self, file: &File, hints: &[String]) -> Result<Indexed> {
        let mut indexed = self.scanner.index(file, hints, |_| true);
        indexed.facts.extend(self.workflows.as_ref().and_then(|_| actions::facts(file)));
        Ok(indexed)
    }

    fn link(&self, part: &str, facts: Vec<FileFacts>) -> Result<Linked> {
        match self.workflows.as_ref().filter(|_| part == actions::PART) {
            Some(setup) => Ok(Linked::Done(actions::link(setup, facts.into_iter().map(|file| file.path)))),
            None => self.scanner.link(part, &facts),
        }
    }

    fn tools() -> Vec<Tool<Self>> {
        vec![search::tool(), service::tool()]
    }
}

agentsec_sdk::export!(Rules);
