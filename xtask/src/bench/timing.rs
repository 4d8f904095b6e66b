//! Measures the wall time and the peak memory of whole commands.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use super::programs::Program;

pub struct Cost {
    pub seconds: f64,
    /// Of the largest process.
    pub megabytes: f64,
}

impl Cost {
    pub fn against(&self, other: &Self) -> String {
        let (speed, memory) = (other.seconds / self.seconds, 100.0 * self.megabytes / other.megabytes);
        format!("{speed:.1} times as fast, in {memory:.0}% of the memory")
    }

    fn median(runs: &[Self]) -> Self {
        let median = |of: fn(&Self) -> f64| {
            let mut values: Vec<_> = runs.iter().map(of).collect();
            values.sort_by(f64::total_cmp);
            (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
        };
        Self { seconds: median(|run| run.seconds), megabytes: median(|run| run.megabytes) }
    }
}

/// They take turns, so that a machine's drift falls on all alike. The first round only warms the caches.
pub fn side_by_side<const N: usize>(programs: [&Program; N], folder: &Path, runs: usize) -> Result<[Cost; N]> {
    let mut costs = [(); N].map(|()| Vec::new());
    for _ in 0..=runs {
        for (program, costs) in programs.iter().zip(&mut costs) {
            costs.push(once(program, folder)?);
        }
    }
    Ok(costs.map(|costs| Cost::median(&costs[1..])))
}

/// A scan that fails is quick, so it is an error and not a time.
pub fn once(program: &Program, folder: &Path) -> Result<Cost> {
    let (cache, log) = (tempfile::tempdir()?, tempfile::NamedTempFile::new()?);
    let mut command = Command::new(&program.path);
    command.args(&program.arguments).current_dir(folder).stdout(Stdio::null()).stderr(log.reopen()?);
    if program.has_empty_cache {
        command.env("AGENTSEC_CACHE_DIR", cache.path().join("agentsec"));
    }
    let started = Instant::now();
    let ended = command.spawn().and_then(Wait4::wait4).with_context(|| format!("cannot run {command:?}"))?;
    let seconds = started.elapsed().as_secs_f64();
    let is_whole = ended.status.code().is_some_and(|code| program.whole.contains(&code));
    ensure!(is_whole, "{command:?} ended with {}:\n{}", ended.status, std::fs::read_to_string(log.path())?);
    Ok(Cost { seconds, megabytes: ended.rusage.maxrss as f64 / 1e6 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_passes_over_an_outlier() {
        for (times, expected) in [(&[2.0][..], 2.0), (&[9.0, 1.0, 2.0], 2.0), (&[4.0, 1.0, 90.0, 2.0], 3.0)] {
            let runs: Vec<_> = times.iter().map(|&seconds| Cost { seconds, megabytes: 1.0 }).collect();
            assert_eq!(Cost::median(&runs).seconds, expected);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_scan_that_fails_has_no_time() {
        let cost = once(&Program::agentsec("false".as_ref(), &[]), ".".as_ref()).unwrap();
        assert!(cost.megabytes > 0.0, "1 is the exit code of a scan with findings");
        let failing = Program { whole: &[0], ..Program::agentsec("false".as_ref(), &[]) };
        assert!(once(&failing, ".".as_ref()).is_err_and(|error| error.to_string().contains("exit status: 1")));
    }
}
