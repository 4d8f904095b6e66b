//! Where a verdict goes. A file that `conclude` may read never says "no threat" of work that was not finished.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cli::output::Output;
use crate::config::{Config, Format};
use crate::findings::Report;
use crate::findings::detection::Verdict;
use crate::render;
use crate::source::{self, Draft};

pub struct Results {
    reports: Output,
    /// Not with a format for people.
    prints_verdict: bool,
    verdict: Option<Draft>,
    full: Option<Draft>,
}

#[derive(Debug, thiserror::Error)]
#[error("the result has nowhere to go")]
pub struct Unwritable;

/// An earlier run's verdict must not pass for that of a run that fails.
pub fn remove_earlier(verdict: Option<&Path>, full: Option<&Path>) {
    let verdict = verdict.filter(|path| path.as_os_str() != "-");
    verdict.into_iter().chain(full_path(full, verdict).as_deref()).for_each(remove);
}

impl Results {
    pub fn open(config: &Config, full: Option<&Path>) -> Result<Self> {
        let create = |path: &Path| {
            let file = Draft::new(path, &config.target.root);
            file.with_context(|| format!("cannot write to {}", path.display())).context(Unwritable)
        };
        // Its loss must not cost a finished detection its verdict.
        let create_full = |path: PathBuf| Draft::new(&path, &config.target.root).inspect_err(warn_of_full).ok();
        if config.format != Format::Json {
            let reports = Output::open(config).context(Unwritable)?;
            return Ok(Self {
                reports,
                prints_verdict: false,
                verdict: None,
                full: full_path(full, None).and_then(create_full),
            });
        }
        let path = config.output.as_deref().filter(|path| path.as_os_str() != "-");
        let verdict = path.map(create).transpose()?;
        let full = full_path(full, path.filter(|path| is_plain(path) || !path.exists()));
        let is_verdict = |full: &PathBuf| source::real_path(full) == path.and_then(source::real_path);
        anyhow::ensure!(
            path.is_none() || !full.as_ref().is_some_and(is_verdict),
            "`--full-output` is the same file as `--output`; name another"
        );
        let reports = Output::copies(config).context(Unwritable)?;
        Ok(Self { reports, prints_verdict: true, verdict, full: full.and_then(create_full) })
    }

    /// Writes all that it can, and gives the first error.
    pub fn write(self, report: &Report) -> io::Result<()> {
        let full = Verdict::of(report);
        let bare = Verdict { reasons: Vec::new(), ..full.clone() };
        let is_final = report.complete || !bare.kinds().is_empty();
        if let Some(Err(error)) = self.full.map(|file| file.write(|out| render::write_verdict(&full, out))) {
            warn_of_full(&error.into());
        }
        let verdict = self.verdict.filter(|_| is_final);
        let mut outcomes = Vec::from_iter(verdict.map(|file| file.write(|out| render::write_verdict(&bare, out))));
        outcomes.push(self.reports.write(report));
        if self.prints_verdict && is_final {
            let printed = render::write_verdict(&bare, &mut io::stdout());
            outcomes.extend(printed.err().filter(|error| error.kind() != ErrorKind::BrokenPipe).map(Err));
        }
        outcomes.into_iter().collect()
    }
}

/// An empty `--full-output` asks for none.
fn full_path(named: Option<&Path>, verdict: Option<&Path>) -> Option<PathBuf> {
    named.map(Path::to_owned).or_else(|| verdict.map(beside)).filter(|path| !path.as_os_str().is_empty())
}

fn warn_of_full(error: &anyhow::Error) {
    tracing::warn!("the reasons are not saved: {error:#}; name another file with `--full-output`");
}

/// `result.json` gives `result_full.json`.
fn beside(verdict: &Path) -> PathBuf {
    let mut name = verdict.file_stem().unwrap_or_default().to_owned();
    name.push("_full");
    verdict.with_file_name(name).with_added_extension(verdict.extension().unwrap_or_default())
}

fn is_plain(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
}

fn remove(path: &Path) {
    if is_plain(path)
        && let Err(error) = std::fs::remove_file(path)
    {
        tracing::warn!("cannot remove {}: {error}", path.display());
    }
}
