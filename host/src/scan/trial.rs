//! Runs one rule file alone in the sandbox, on text that is handed to it. The plugin is compiled once for all files.
//!
//! Everything here blocks. Its results are not masked, so that they can be compared; [`Trial`] has the means.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::load::MASKING_PLUGIN;
use super::masking::{Masker, Masking};
use super::{Event, Progress, declared, linking};
use crate::config::{Config, DataPath, Limits, PluginSpec, RULES_GRANT};
use crate::findings::{Problem, WITHHELD};
use crate::sandbox::{Cancel, Component, Grants, Instance, Sandbox, wit};
use crate::source::DataGrant;
use crate::threads::in_parallel;

const CONFIG: &str = r#"{"testing": true}"#;
const CONTEXT: &str = r#"{"builtin_rules": false, "data": ["rules"]}"#;

/// What all threads share.
pub struct Trials {
    component: Component,
    limits: Limits,
    masking: Masking,
}

/// One thread's means of running rule files, one after another.
pub struct Trial<'a> {
    shared: &'a Trials,
    masker: Masker,
    state: Vec<u8>,
    links: bool,
    instance: Option<Instance>,
}

/// A finding whose ranges are known to lie in the text.
pub struct Match {
    pub rule_id: String,
    pub range: Range<usize>,
    pub fix: Vec<(Range<usize>, String)>,
}

impl Trials {
    pub fn load(config: &Config, progress: &Progress) -> Result<Self> {
        let sandbox = Sandbox::new(config.cache_dir.clone())?;
        let spec = config.plugins.first().context("the rules plugin is switched off")?;
        let mut components = in_parallel([spec, &PluginSpec::builtin(MASKING_PLUGIN)?], |spec| {
            let compiling = || progress.send(Event::Compiling { plugin: spec.name.clone() });
            sandbox.load(spec, compiling).with_context(|| format!("plugin `{}`", spec.name))
        });
        let (component, masker) = (components.remove(0)?, components.remove(0)?);
        Ok(Self { component, limits: spec.limits, masking: Masking::new(masker) })
    }

    pub fn trial(&self) -> Trial<'_> {
        Trial { shared: self, masker: self.masking.masker(), state: Vec::new(), links: false, instance: None }
    }

    fn instance(&self, grants: Grants) -> Result<Instance> {
        Ok(Instance::new(&self.component, Arc::new(grants), self.limits, Cancel::default())?)
    }
}

impl Trial<'_> {
    /// Takes this file's rules in place of the last one's. Gives their ids, and the gaps of those that cannot run.
    pub fn prepare(&mut self, rule_file: &Path) -> Result<(Vec<String>, Vec<Problem>)> {
        let name = rule_file.file_name().unwrap_or_default().into();
        let data = DataGrant::open([&DataPath { path: rule_file.to_owned(), alias: name }])?;
        let grants = Grants { data: Arc::new([(RULES_GRANT.to_owned(), data)].into()), ..Grants::default() };
        let plan = self.shared.instance(grants)?.prepare(CONFIG, CONTEXT)?;
        self.links = declared::has_property(&plan, "links");
        (self.state, self.instance) = (plan.state, None);
        Ok((plan.rules.into_iter().map(|rule| rule.id).collect(), problems(plan.gaps)))
    }

    pub fn scan(&mut self, path: &str, text: &str) -> Result<(Vec<Match>, Vec<Problem>)> {
        let mut instance = self.instance.take().map_or_else(|| self.start(), Ok)?;
        let outcome =
            if self.links { linking::link_alone(&mut instance, path, text) } else { instance.scan_file(path, text) };
        self.masker.log(path, &instance.take_log());
        self.instance = Some(instance).filter(Instance::is_reusable);
        let outcome = outcome?;

        let range = |span: wit::Span| {
            let range = span.start as usize..span.end as usize;
            ensure!(span.path == path && text.get(range.clone()).is_some(), "a finding lies outside the file's text");
            Ok(range)
        };
        let checked = |finding: wit::Finding| {
            let fix = finding.fix.into_iter().map(|edit| Ok((range(edit.span)?, edit.replacement)));
            Ok(Match { rule_id: finding.rule_id, range: range(finding.span)?, fix: fix.collect::<Result<_>>()? })
        };
        Ok((outcome.findings.into_iter().map(checked).collect::<Result<_>>()?, problems(outcome.gaps)))
    }

    /// Masks a file's text, line for line.
    pub fn mask_file(&mut self, path: &str, text: &str) -> String {
        let withheld = |_| format!("{WITHHELD}\n").repeat(text.lines().count());
        self.masker.mask_file(None, path, text).map_or_else(withheld, |masked| masked.text)
    }

    pub fn mask(&mut self, text: &str) -> String {
        self.masker.mask_or_withhold(text)
    }

    fn start(&self) -> Result<Instance> {
        let mut instance = self.shared.instance(Grants::default())?;
        instance.start(&self.state)?;
        Ok(instance)
    }
}

fn problems(gaps: Vec<wit::Gap>) -> Vec<Problem> {
    gaps.into_iter().map(|gap| Problem { rule_id: gap.rule_id, ..Problem::new(gap.reason) }).collect()
}
