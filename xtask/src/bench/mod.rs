//! Times a release build beside the peers that are installed, and prints the ratios.

mod programs;
mod timing;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use self::programs::{Cache, Program};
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
    /// A file of the first folder, which is edited in a copy of that.
    edit: Option<PathBuf>,
    runs: usize,
    cores: usize,
}

pub fn run(mut arguments: &[&str]) -> Result<()> {
    let workspace = Workspace::locate()?;
    let binary = workspace.target.join("release/agentsec");
    let mut bench =
        Bench { binary, rules: None, edit: None, runs: 5, cores: std::thread::available_parallelism()?.get() };
    let existing = |path: &str| Path::new(path).canonicalize().with_context(|| format!("cannot find {path}"));
    while let [flag, value, rest @ ..] = arguments
        && flag.starts_with("--")
    {
        match *flag {
            "--rules" => bench.rules = Some(existing(value)?),
            "--edit" => bench.edit = Some(value.into()),
            "--runs" => bench.runs = value.parse::<NonZeroUsize>().context("`--runs` takes a count")?.get(),
            _ => bail!("there is no flag `{flag}`; there are `--rules`, `--edit` and `--runs`"),
        }
        arguments = rest;
    }
    let folders = arguments.iter().map(|folder| existing(folder)).collect::<Result<Vec<_>>>()?;
    ensure!(!folders.is_empty(), "name a folder to scan");

    workspace::build_agentsec(&["--release"])?;
    println!(
        "{} cores. Each time is the median of {} runs, but Semgrep and foxguard run once.",
        bench.cores, bench.runs
    );
    println!("A scan has no cached facts unless it says warm.");
    bench.in_full(&folders[0])?;
    folders[1..].iter().try_for_each(|folder| bench.beside_foxguard(folder).map(drop))?;
    bench.small_files()
}

impl Bench {
    fn in_full(&self, folder: &Path) -> Result<()> {
        let default = self.beside_foxguard(folder)?;
        let (warm, first) = (self.agentsec(&[]).with(Cache::Warm), self.agentsec(&[]).with(Cache::Empty));
        let [warm, first, alone] =
            side_by_side([&warm, &first, &self.agentsec(&["--threads", "1"])], folder, self.runs)?;
        row("warm", &warm, &warm.against(&default));
        row("with no cache at all", &first, &format!("{:+.2} s", first.seconds - default.seconds));
        row("on one thread", &alone, &format!("all cores give {:.2} times one", alone.seconds / default.seconds));
        self.after_edit(folder, &default)?;
        self.beside_semgrep(folder, &default)?;
        self.beside_kingfisher("secrets only", &self.agentsec(&["--scanners", "secrets"]), folder)
    }

    /// Gives the cost of the default scan.
    fn beside_foxguard(&self, folder: &Path) -> Result<Cost> {
        heading(&folder.display().to_string());
        let [ours] = side_by_side([&self.agentsec(&[])], folder, self.runs)?;
        let megabytes = self.scanned_bytes(folder)? as f64 / 1e6;
        row("default scan", &ours, &format!("{:.3} CPU s for each of {megabytes:.1} MB", ours.cpu_seconds / megabytes));
        match Program::foxguard() {
            Some(foxguard) => {
                let theirs = timing::once(&foxguard, folder, tempfile::tempdir()?.path())?;
                row("foxguard", &theirs, &format!("agentsec {}", ours.against(&theirs)));
            }
            None => println!("foxguard is left out: it is not on the PATH."),
        }
        Ok(ours)
    }

    fn scanned_bytes(&self, folder: &Path) -> Result<u64> {
        let Program { path, arguments, .. } = self.agentsec(&["--scanners", "secrets", "--format", "json"]);
        let output = Command::new(path).args(arguments).current_dir(folder).output()?;
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        report["coverage"]["bytes"].as_u64().context("the report does not say how much was scanned")
    }

    fn after_edit(&self, folder: &Path, cold: &Cost) -> Result<()> {
        let Some(path) = &self.edit else { return Ok(()) };
        let copy = tempfile::tempdir()?;
        workspace::run(Command::new("cp").arg("-R").arg(folder.join(".")).arg(copy.path()))?;
        let file = copy.path().join(path).canonicalize().with_context(|| format!("cannot find {}", path.display()))?;
        // An absolute path or a link would lead to the user's own file.
        ensure!(
            file.starts_with(copy.path().canonicalize()?),
            "`--edit` takes a path relative to the first folder, within it"
        );
        let edited = self.agentsec(&[]).with(Cache::Edited(file));
        let [edited] = side_by_side([&edited], copy.path(), self.runs)?;
        row("warm, after an edit", &edited, &edited.against(cold));
        Ok(())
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
        let theirs = timing::once(&semgrep, folder, tempfile::tempdir()?.path())?;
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
        let [first] = side_by_side([&self.agentsec(&[]).with(Cache::Empty)], folder.path(), self.runs)?;
        row("with no cache at all", &first, "");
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
    println!("  {work:26} {:8.3} s {:8.2} CPU s {:6.0} MB   {remark}", cost.seconds, cost.cpu_seconds, cost.megabytes);
}
