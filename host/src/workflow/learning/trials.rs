//! The tool by which a model proposes a row. The row must cite real code, load, and name something in the project.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use tokio::sync::Mutex;

use crate::agent::{Tool, listing, relative};
use crate::config::{Config, DataPath};
use crate::findings::{Citation, Finding, Lines, Proposal, Report, row_line};
use crate::scan::{Progress, Scanner};
use crate::workflow::{evidence, prose};

/// Each takes a scan.
const MAX_ROWS: usize = 40;
const LONGEST_ROW: usize = 1_000;
const FINDINGS_NAMED: usize = 10;
const FILE: &str = "proposed.yaml";

#[derive(Clone)]
pub struct Trials {
    scanner: Scanner,
    config: Arc<Config>,
    /// Of a scan with no proposed row.
    base: Arc<Report>,
    state: Arc<Mutex<State>>,
}

struct State {
    rows: Vec<Proposal>,
    /// Of a scan with those rows.
    report: Report,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ProposeSpec {
    /// One row, as YAML.
    row: String,
    /// Why it is true, for the person who reviews it.
    reason: String,
    /// A file that shows it.
    path: String,
    line: u32,
    /// The code at that line, copied exactly.
    quote: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WithdrawSpec {
    /// Each as it was proposed.
    rows: Vec<String>,
}

impl Trials {
    /// `report` is that of a scan with no proposed row.
    pub fn new(scanner: &Scanner, config: &Arc<Config>, report: &Report) -> Self {
        let state = Arc::new(Mutex::new(State { rows: Vec::new(), report: report.clone() }));
        Self { scanner: scanner.clone(), config: Arc::clone(config), base: Arc::new(report.clone()), state }
    }

    pub fn tools(&self) -> Vec<Tool> {
        vec![
            Tool::new("propose_spec", "Propose one row, and learn what it changes.", self.clone(), Self::propose),
            Tool::new("withdraw_spec", "Take rows back.", self.clone(), Self::withdraw),
        ]
    }

    pub async fn take(&self) -> Vec<Proposal> {
        std::mem::take(&mut self.state.lock().await.rows)
    }

    async fn propose(self, ProposeSpec { row, reason, path, line, quote }: ProposeSpec) -> Result<String> {
        let (row, reason) = (self.parse(&row).await?, self.scanner.mask(&prose("reason", &reason)?).await?);
        let path = relative(&path).to_owned();
        let (range, text) = evidence::check(&self.scanner, &path, line..=line, &quote).await?;
        let evidence = Citation { path, line: Lines::new(&text).number(range.start), quote: text[range].to_owned() };

        let mut state = self.state.lock().await;
        ensure!(state.rows.len() < MAX_ROWS, "{MAX_ROWS} rows are as many as a person will review; finish now");
        ensure!(state.rows.iter().all(|known| known.row != row), "you have proposed this row already");
        self.try_out(&mut state, Proposal { row, reason, evidence, added: Vec::new(), removed: Vec::new() }).await
    }

    /// The others are tried again, since their effects may have rested on these.
    async fn withdraw(self, WithdrawSpec { rows }: WithdrawSpec) -> Result<String> {
        let (mut state, mut withdrawn) = (self.state.lock().await, Vec::new());
        for row in rows {
            let row = self.parse(&row).await?;
            ensure!(state.rows.iter().any(|known| known.row == row), "you have not proposed{}", row_line(&row));
            withdrawn.push(row);
        }
        let mut rest = State { rows: Vec::new(), report: Report::clone(&self.base) };
        for proposal in state.rows.iter().filter(|it| !withdrawn.contains(&it.row)) {
            self.try_out(&mut rest, proposal.clone()).await?;
        }
        *state = rest;
        Ok(format!("Withdrawn. With the rest:\n{}", describe("Added", &only_in(&state.report, &self.base))))
    }

    /// Adds it, with its effects, unless the engine objects.
    async fn try_out(&self, state: &mut State, proposal: Proposal) -> Result<String> {
        let report =
            self.scan_with(state.rows.iter().map(|it| &it.row).chain([&proposal.row]).map(row_line).collect()).await?;
        // The row is all that differs, so any new warning or failure is about it.
        let warning = report.notes.iter().find(|note| !state.report.notes.contains(note));
        let failure = report.failures.iter().find(|failure| !state.report.failures.contains(failure));
        if let Some(fault) = warning.cloned().or(failure.map(ToString::to_string)) {
            bail!("not recorded: {fault}");
        }
        let (added, removed) = (only_in(&report, &state.report), only_in(&state.report, &report));
        let answer = format!("Recorded.\n{}{}", describe("Added", &added), describe("Removed", &removed));
        state.rows.push(Proposal { added, removed, ..proposal });
        state.report = report;
        Ok(answer)
    }

    async fn parse(&self, yaml: &str) -> Result<Map<String, Value>> {
        ensure!(yaml.len() <= LONGEST_ROW, "`row` is over {LONGEST_ROW} bytes; propose one row at a time");
        let row = serde_saphyr::from_str(yaml.trim().trim_start_matches("- "));
        let row: Map<_, _> = row.map_err(|error| anyhow!("`row` is not one YAML mapping: {error}"))?;
        let line = row_line(&row);
        ensure!(line.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()), "`row` must be plain ASCII");
        ensure!(self.scanner.mask(&line).await? == line, "`row` holds what looks like a secret");
        Ok(row)
    }

    async fn scan_with(&self, rows: Vec<String>) -> Result<Report> {
        let folder = tempfile::tempdir().context("there is no temporary folder to try it in")?;
        let path = folder.path().join(FILE);
        std::fs::write(&path, format!("specs:\n{}\n", rows.join("\n")))?;
        let mut config = Config { maps: false, ..Config::clone(&self.config) };
        config.specs.push(DataPath { path, alias: FILE.into() });
        let silent = Progress::new(drop);
        let scanner = Scanner::load(Arc::new(config), silent.clone(), self.scanner.cancel().clone()).await?;
        Ok(scanner.scan(&silent).await)
    }
}

/// Both are of the same code, so places tell findings apart. Fingerprints would shift among lines of equal text.
fn only_in(report: &Report, other: &Report) -> Vec<Finding> {
    let key = |Finding { rule_id, location, severity, .. }: &Finding| {
        (rule_id.clone(), location.path.clone(), location.start.line, location.start.column, *severity)
    };
    let known: HashSet<_> = other.findings.iter().map(key).collect();
    report.findings.iter().filter(|it| !known.contains(&key(it))).cloned().collect()
}

fn describe(verb: &str, findings: &[Finding]) -> String {
    let line =
        |it: &Finding| format!("  {}:{}: {} ({})", it.location.path, it.location.start.line, it.rule_id, it.severity);
    format!(
        "{verb}: {} findings\n{}",
        findings.len(),
        listing(&Vec::from_iter(findings.iter().map(line)), FINDINGS_NAMED)
    )
}
