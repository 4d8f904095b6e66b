//! Tests rule files against the annotated examples beside them, and plugins against their fixtures, in the sandbox.

mod annotations;
mod fixes;
mod fixtures;
mod scorecard;
mod suite;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use anyhow::{Result, ensure};

use self::annotations::Expectation;
pub use self::fixtures::test_plugin;
use crate::config::Config;
use crate::findings::{Problem, TestResults, listed_ids};
use crate::sandbox::affordable_threads;
use crate::scan::{Event, Progress, Trials};
use crate::source::{self, Suite};

/// Blocks. Fails only on a usage error, such as a path that has no tests.
pub fn run(config: &Config, paths: &[PathBuf], progress: &Progress) -> Result<TestResults> {
    // By real path, so that a rule file under two of the paths is tested once.
    let (mut suites, mut strays) = (BTreeMap::new(), BTreeMap::new());
    for path in paths {
        let (found, unpaired) = source::find_suites(path)?;
        ensure!(
            !found.is_empty(),
            "{} is no rule file, and holds none; name a .yaml, .yml or .json file, or its folder",
            path.display()
        );
        for suite in found {
            suites.entry(suite.rule_file.canonicalize()?).or_insert(suite);
        }
        for stray in unpaired {
            strays.entry(stray.canonicalize()?).or_insert(stray);
        }
    }
    let tested = test_all(&Trials::load(config, progress)?, &suites, affordable_threads(config.threads), progress);

    for path in paths {
        let real = path.canonicalize()?;
        let mut under = tested.iter().filter(|(rule_file, _)| rule_file.starts_with(&real));
        ensure!(
            under.any(|(_, results)| results.rule_files > 0 || !results.is_pass()),
            "{} has no tests; beside a rule file NAME.yaml, put one such as NAME.py with `ruleid:` and `ok:` comments",
            path.display()
        );
    }
    let mut all = TestResults::default();
    tested.into_values().for_each(|results| all.absorb(results));
    let orphans = strays.values().filter(|path| announces_findings(path));
    let reason = "not tested: it has `ruleid:` comments, but no rule file has its stem";
    all.notes.extend(orphans.map(|path| Problem::new(reason).path(path.display().to_string())));
    Ok(all)
}

fn test_all<'a>(
    trials: &Trials,
    suites: &'a BTreeMap<PathBuf, Suite>,
    threads: usize,
    progress: &Progress,
) -> BTreeMap<&'a PathBuf, TestResults> {
    progress.send(Event::Testing { rule_files: suites.len() as u64 });
    let pending = Mutex::new(suites.iter());
    let work = || {
        let mut trial = trials.trial();
        let taken = std::iter::from_fn(|| pending.lock().ok()?.next());
        let tested = taken.map(|(real, suite)| (real, suite::test(&mut trial, suite)));
        tested.inspect(|_| progress.send(Event::Tested)).collect::<Vec<_>>()
    };
    thread::scope(|scope| {
        let lanes: Vec<_> = (0..threads.min(suites.len())).map(|_| scope.spawn(work)).collect();
        lanes
            .into_iter()
            .flat_map(|lane| lane.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

fn announces_findings(path: &Path) -> bool {
    let announces = |text: String| annotations::read(&text).iter().any(|it| it.expectation() == Expectation::Finding);
    source::read_text(path).is_ok_and(announces)
}
