//! Scores a model's verdicts on the pairs, through the real `agentsec scan`.

use std::path::Path;
use std::process::Command;
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::pairs::{self, Pair};
use crate::workspace::{self, Workspace};

const SCAN: [&str; 7] = ["scan", "--scanners", "secrets", "--triage-only", "--no-model-cache", "--format", "json"];

#[derive(Default)]
struct Score {
    pairs: usize,
    confirmed: usize,
    /// Real flaws that `--trust-triage` would have let pass.
    dismissed: usize,
    disproved: usize,
    both_right: usize,
    unreviewed: usize,
    tokens: u64,
}

struct Outcome {
    status: String,
    reason: String,
    tokens: u64,
}

/// `flags` go to each scan.
pub fn run(names: &[&str], flags: &[&str]) -> Result<()> {
    let pairs = pairs::named(names)?;
    ensure!(!flags.is_empty(), "name the model to score, as in --model ollama/NAME");
    let workspace = Workspace::locate()?;
    workspace::build_agentsec(&["--quiet"])?;
    let binary = workspace.target.join("debug/agentsec");

    let mut score = Score::default();
    println!("{:24} {:12} safe", "pair", "flawed");
    for pair in &pairs {
        let (flawed, safe) = (judge(&binary, pair, true, flags)?, judge(&binary, pair, false, flags)?);
        println!("{:24} {:12} {}", pair.name, flawed.status, safe.status);
        for outcome in [&flawed, &safe].into_iter().filter(|outcome| outcome.status == "unreviewed") {
            eprintln!("  {}", outcome.reason.escape_debug());
        }
        score.add(&flawed.status, &safe.status);
        score.tokens += flawed.tokens + safe.tokens;
    }
    ensure!(score.unreviewed < 2 * score.pairs, "the model gave no verdict, so there is no score");
    println!("\n{score}");
    Ok(())
}

/// Each is scanned alone, so that the model cannot compare it with the other of its pair.
fn judge(binary: &Path, pair: &Pair, is_flawed: bool, flags: &[&str]) -> Result<Outcome> {
    let (project, sarif) = (tempfile::tempdir()?, tempfile::NamedTempFile::new()?);
    fs::write(project.path().join(&pair.file), pair.source(is_flawed))?;
    fs::write(&sarif, pair.sarif(is_flawed)?.to_string())?;
    let mut command = Command::new(binary);
    let output = command.args(SCAN).arg(project.path()).arg("--import-sarif").arg(sarif.path()).args(flags).output()?;
    let report = serde_json::from_slice::<Value>(&output.stdout).ok();
    let report = report.with_context(|| format!("the scan failed: {}", String::from_utf8_lossy(&output.stderr)))?;
    let verdict = |field: &str| report["findings"][0]["verdict"][field].as_str().context("no model ran; pass --model");
    let tokens = ["input_tokens", "output_tokens"].iter().filter_map(|field| report["review"][field].as_u64()).sum();
    Ok(Outcome { status: verdict("status")?.to_owned(), reason: verdict("reason")?.to_owned(), tokens })
}

impl Score {
    fn add(&mut self, flawed: &str, safe: &str) {
        self.pairs += 1;
        self.confirmed += usize::from(flawed == "confirmed");
        self.dismissed += usize::from(flawed == "disproved");
        self.disproved += usize::from(safe == "disproved");
        self.both_right += usize::from(flawed == "confirmed" && safe == "disproved");
        self.unreviewed += [flawed, safe].iter().filter(|status| **status == "unreviewed").count();
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pairs, confirmed, dismissed, disproved, both_right, unreviewed, tokens } = self;
        writeln!(out, "Both of a pair right: {both_right} of {pairs}. Guessing gets a quarter.")?;
        writeln!(out, "Flawed: {confirmed} confirmed, {dismissed} wrongly disproved. Safe: {disproved} disproved.")?;
        write!(out, "Unreviewed: {unreviewed}. Tokens: {tokens}.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_telling_the_pairs_apart_scores() {
        let mut score = Score::default();
        for (flawed, safe) in [
            ("confirmed", "disproved"),
            ("confirmed", "confirmed"),
            ("disproved", "disproved"),
            ("downgraded", "unreviewed"),
        ] {
            score.add(flawed, safe);
        }
        let expected = "Both of a pair right: 1 of 4. Guessing gets a quarter.\n\
                        Flawed: 2 confirmed, 1 wrongly disproved. Safe: 2 disproved.\nUnreviewed: 1. Tokens: 0.";
        assert_eq!(score.to_string(), expected);
    }
}
