//! Times a release build beside the peers that are installed, and prints the ratios.

mod programs;
mod timing;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use self::programs::Program;
use self::timing::{Cost, side_by_side};
use crate::workspace::{self, Workspace};

const SMALL_FILES: [(&str, &str); 2] = [
    ("app.py", "import json\n\n\ndef load(path):\n    with open(path) as file:\n        return json.load(file)\n"),
    ("sum.js", "export function sum(numbers) {\n  return numbers.reduce((total, next) => total + next, 0);\n}\n"),
];

struct Bench {
    binary: PathBuf,
    /// Semgrep rules, for both to run.
    rules: Option<PathBuf>,
    runs: usize,
    cores: usize,
}

pub fn run(mut arguments: &[&str]) -> Result<()> {
    let workspace = Workspace::locate()?;
    let binary = workspace.target.join("release/agentsec");
    let mut bench = Bench { binary, rules: None, runs: 5, cores: std::thread::available_parallelism()?.get() };
    let existing = |path: &str| Path::new(path).canonicalize().with_context(|| format!("cannot find {path}"));
    while let [flag, value, rest @ ..] = arguments
        && flag.starts_with("--")
    {
        match *flag {
            "--rules" => bench.rules = Some(existing(value)?),
            "--runs" => bench.runs = value.parse::<NonZeroUsize>().context("`--runs` takes a count")?.get(),
            _ => bail!("there is no flag `{flag}`; there are `--rules` and `--runs`"),
        }
        arguments = rest;
    }
    let folders = arguments.iter().map(|folder| existing(folder)).collect::<Result<Vec<_>>>()?;
    ensure!(!folders.is_empty(), "name a folder to scan");

    workspace::build_agentsec(&["--release"])?;
    println!("{} cores. Each time is the median of {} runs, but Semgrep runs once.", bench.cores, bench.runs);
    folders.iter().try_for_each(|folder| bench.folder(folder))?;
    bench.small_files()
}

impl Bench {
    fn folder(&self, folder: &Path) -> Result<()> {
        heading(&folder.display().to_string());
        let (default, secrets) = (self.agentsec(&[]), self.agentsec(&["--scanners", "secrets"]));
        let (first, alone) = (self.agentsec(&[]).with_empty_cache(), self.agentsec(&["--threads", "1"]));
        let [default, first, alone] = side_by_side([&default, &first, &alone], folder, self.runs)?;
        row("default scan", &default, "");
        row("  with an empty cache", &first, &format!("{:+.2} s", first.seconds - default.seconds));
        row("  on one thread", &alone, &format!("all cores give {:.2} times one", alone.seconds / default.seconds));
        self.beside_semgrep(folder, &default)?;
        self.beside_kingfisher("secrets only", &secrets, folder)
    }

    fn beside_semgrep(&self, folder: &Path, default: &Cost) -> Result<()> {
        let Some(rules) = self.rules.as_ref().map(|rules| rules.display().to_string()) else {
            println!("Semgrep is left out: `--rules` names no rules for it.");
            return Ok(());
        };
        let ours = self.agentsec(&["--scanners", "rules", "--no-builtin-rules", "--rules", &rules]);
        let [ours] = side_by_side([&ours], folder, self.runs)?;
        row("the given rules", &ours, "");
        let Some(semgrep) = Program::semgrep(&rules, self.cores) else {
            println!("Semgrep is left out: it is not on the PATH.");
            return Ok(());
        };
        if !folder.join(".semgrepignore").exists() {
            println!("Semgrep skips tests, which agentsec scans. An empty .semgrepignore makes the work the same.");
        }
        let theirs = timing::once(&semgrep, folder)?;
        let ratios =
            format!("the given rules {}; the default scan {}", ours.against(&theirs), default.against(&theirs));
        row("Semgrep, the given rules", &theirs, &ratios);
        Ok(())
    }

    fn beside_kingfisher(&self, work: &str, ours: &Program, folder: &Path) -> Result<()> {
        let Some(kingfisher) = Program::kingfisher() else {
            let [ours] = side_by_side([ours], folder, self.runs)?;
            row(work, &ours, "Kingfisher is left out: it is not on the PATH.");
            return Ok(());
        };
        let [ours, theirs] = side_by_side([ours, &kingfisher], folder, self.runs)?;
        row(work, &ours, "");
        row("Kingfisher", &theirs, &format!("agentsec {}", ours.against(&theirs)));
        Ok(())
    }

    fn small_files(&self) -> Result<()> {
        heading("two small files");
        let folder = tempfile::tempdir()?;
        SMALL_FILES.iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
        self.beside_kingfisher("default scan", &self.agentsec(&[]), folder.path())?;
        let (warm, first) = (self.agentsec(&[]), self.agentsec(&[]).with_empty_cache());
        let [warm, first] = side_by_side([&warm, &first], folder.path(), self.runs)?;
        row("with an empty cache", &first, &format!("{:+.2} s", first.seconds - warm.seconds));
        Ok(())
    }

    fn agentsec(&self, flags: &[&str]) -> Program {
        Program::agentsec(&self.binary, flags)
    }
}

fn heading(title: &str) {
    println!("\n{title}");
}

fn row(work: &str, cost: &Cost, remark: &str) {
    println!("  {work:26} {:8.3} s {:6.0} MB   {remark}", cost.seconds, cost.megabytes);
}
