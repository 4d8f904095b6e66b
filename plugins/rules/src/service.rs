//! Answers the questions that other plugins ask through the `analysis` import. The host passes them on as a tool's calls.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use agentsec_engine::{Loader, RuleSet, Scanner, whole_program};
use agentsec_sdk::{Answer, Context, File, Finding, Gap, Outcome, Plan, Result, Setup, Tool, files};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::search::{Query, matching};
use crate::{PACK, Rules};

pub struct Service {
    setup: Setup,
    routes: OnceCell<Outcome>,
    maps: OnceCell<(Vec<Map>, Vec<Gap>)>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Question {
    Matches(String),
    Routes,
    Callers { path: String, name: String },
}

/// As much of the property `map` as `callers` needs.
#[derive(Deserialize)]
struct Map {
    files: Vec<MappedFile>,
}

#[derive(Deserialize)]
struct MappedFile {
    path: String,
    functions: Vec<Function>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Function {
    name: [usize; 2],
    class: [usize; 2],
    extent: [usize; 2],
    calls: Vec<[usize; 2]>,
}

pub fn tool() -> Tool<Rules> {
    let answer = |rules: &Rules, question| rules.service.as_ref().context("only the host may ask")?.answer(question);
    Tool::new("analysis", "", answer).offered_if(|rules| rules.service.is_some())
}

impl Service {
    pub fn new(setup: &Setup) -> Self {
        Self { setup: setup.clone(), routes: OnceCell::new(), maps: OnceCell::new() }
    }

    fn answer(&self, question: Question) -> Result<Answer> {
        let (items, gaps) = match question {
            Question::Matches(rule) => self.matches(rule)?,
            Question::Routes => self.routes()?,
            Question::Callers { path, name } => self.callers(&path, &name)?,
        };
        let gap =
            |gap: Gap| json!({"path": gap.path, "rule_id": null, "reason": gap.reason, "properties": gap.properties});
        Answer::new(&json!({"items": items, "gaps": Vec::from_iter(gaps.into_iter().map(gap))}))
    }

    fn matches(&self, rule: String) -> Result<(Vec<Value>, Vec<Gap>)> {
        // With the built-in specs, so that a source or a sink may stand for rows.
        let plan = Query::of_rule(rule).compile_with(Loader::with_pack(&self.setup, PACK)?)?;
        let Outcome { findings, gaps, .. } = self.run(&plan, Scanner::eager)?;
        let span = |span: &agentsec_sdk::Span| json!({"path": span.path, "start": span.start, "end": span.end});
        let hit = |it: &Finding| {
            let trace = Vec::from_iter(it.trace.iter().map(|step| span(&step.span)));
            json!({"span": span(&it.span), "message": it.message, "trace": trace})
        };
        Ok((findings.iter().map(hit).collect(), gaps))
    }

    fn routes(&self) -> Result<(Vec<Value>, Vec<Gap>)> {
        let outcome = remembered(&self.routes, || self.run(&self.built_in()?, Scanner::for_routes))?;
        let route = |it: Value| {
            json!({
                "method": it["method"], "pattern": it["route"], "name": it["handler"],
                "handler": {"path": it["path"], "start": it["offset"], "end": it["end"]},
                "registration": it["registration"], "guards": it["guards"], "access": it["access"],
            })
        };
        Ok((parsed(outcome, "route")?.into_iter().map(route).collect(), outcome.gaps.clone()))
    }

    fn callers(&self, path: &str, name: &str) -> Result<(Vec<Value>, Vec<Gap>)> {
        let (maps, gaps) = remembered(&self.maps, || {
            let outcome = self.run(&self.built_in()?, |scanner| scanner.for_routes().with_map())?;
            Ok((parsed(&outcome, "map")?, outcome.gaps))
        })?;
        let (text, mut callees, mut callers) = (files::read_text(path).unwrap_or_default(), 0, Vec::new());
        for Map { files } in maps {
            let Some(home) = files.iter().position(|file| file.path == path) else { continue };
            let is_named =
                |it: &Function| it.qualified(&text) == name || text.get(it.name[0]..it.name[1]) == Some(name);
            let named = files[home].functions.iter().enumerate().filter(|(_, it)| is_named(it));
            let named: BTreeSet<_> = named.map(|(id, _)| [home, id]).collect();
            callees += named.len();
            for MappedFile { path, functions } in files {
                for function in functions.iter().filter(|it| it.calls.iter().any(|callee| named.contains(callee))) {
                    let (name, [start, end]) = (function.qualified(&files::read_text(path)?), function.extent);
                    callers.push(json!({"name": name, "span": {"path": path, "start": start, "end": end}}));
                }
            }
        }
        (callees > 0).then_some((callers, gaps.clone())).with_context(|| format!("`{path}` has no function `{name}`"))
    }

    fn built_in(&self) -> Result<Plan> {
        Loader::with_pack(&self.setup, PACK)?.finish().into_plan()
    }

    fn run(&self, plan: &Plan, purpose: fn(Scanner) -> Scanner) -> Result<Outcome> {
        let scanner = purpose(Scanner::new(RuleSet::from_bytes(&plan.state)?, &self.setup));
        let index = |file: &File, hints: &[String]| Ok(scanner.index(file, hints, |_| true));
        whole_program::scan(matching(&plan.files)?, index, |part, facts| scanner.link(part, &facts))
    }
}

impl Function {
    fn qualified(&self, text: &str) -> String {
        let parts = [self.class, self.name].into_iter().filter_map(|[start, end]| text.get(start..end));
        Vec::from_iter(parts.filter(|part| !part.is_empty())).join(".")
    }
}

fn remembered<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}

fn parsed<T: serde::de::DeserializeOwned>(outcome: &Outcome, key: &str) -> Result<Vec<T>> {
    let values = outcome.properties.iter().filter(|(own, _)| own == key);
    values.map(|(_, json)| Ok(serde_json::from_str(json)?)).collect()
}
