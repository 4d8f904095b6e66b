//! Measures the wall time, the CPU time and the peak memory of whole commands.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use super::programs::{Cache, Program};

pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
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
        Self {
            seconds: median(|run| run.seconds),
            cpu_seconds: median(|run| run.cpu_seconds),
            megabytes: median(|run| run.megabytes),
        }
    }
}

/// They take turns, so that a machine's drift falls on all alike. The first round only warms the caches.
pub fn side_by_side<const N: usize>(programs: [&Program; N], folder: &Path, runs: usize) -> Result<[Cost; N]> {
    let (mut costs, caches) = ([(); N].map(|()| Vec::new()), tempfile::tempdir()?);
    for _ in 0..=runs {
        for (index, (program, costs)) in programs.iter().zip(&mut costs).enumerate() {
            costs.push(once(program, folder, &caches.path().join(index.to_string()))?);
        }
    }
    Ok(costs.map(|costs| Cost::median(&costs[1..])))
}

/// A scan that fails is quick, so it is an error and not a time.
pub fn once(program: &Program, folder: &Path, cache: &Path) -> Result<Cost> {
    match &program.cache {
        Cache::Empty => clear(cache)?,
        Cache::Cold => clear(&cache.join("facts"))?,
        Cache::Warm => {}
        Cache::Edited(path) => fs::write(path, format!("\n{}", fs::read_to_string(path)?))?,
    }
    let log = tempfile::NamedTempFile::new()?;
    let mut command = Command::new(&program.path);
    command.args(&program.arguments).current_dir(folder).stdout(Stdio::null()).stderr(log.reopen()?);
    command.env("AGENTSEC_CACHE_DIR", cache);
    let started = Instant::now();
    let ended = command.spawn().and_then(Wait4::wait4).with_context(|| format!("cannot run {command:?}"))?;
    let seconds = started.elapsed().as_secs_f64();
    let is_whole = ended.status.code().is_some_and(|code| program.whole.contains(&code));
    ensure!(is_whole, "{command:?} ended with {}:\n{}", ended.status, fs::read_to_string(log.path())?);
    let cpu_seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(Cost { seconds, cpu_seconds, megabytes: ended.rusage.maxrss as f64 / 1e6 })
}

fn clear(folder: &Path) -> std::io::Result<()> {
    if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_passes_over_an_outlier() {
        for (times, expected) in [(&[2.0][..], 2.0), (&[9.0, 1.0, 2.0], 2.0), (&[4.0, 1.0, 90.0, 2.0], 3.0)] {
            let runs: Vec<_> =
                times.iter().map(|&seconds| Cost { seconds, cpu_seconds: 1.0, megabytes: 1.0 }).collect();
            assert_eq!(Cost::median(&runs).seconds, expected);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_scan_that_fails_has_no_time() {
        let cache = tempfile::tempdir().unwrap();
        let once = |program: &Program| once(program, ".".as_ref(), cache.path());
        let cost = once(&Program::agentsec("false".as_ref(), &[])).unwrap();
        assert!(cost.megabytes > 0.0, "1 is the exit code of a scan with findings");
        let failing = Program { whole: &[0], ..Program::agentsec("false".as_ref(), &[]) };
        assert!(once(&failing).is_err_and(|error| error.to_string().contains("exit status: 1")));
    }
}
