//! Where a verdict goes. A file that `conclude` may read never says "no threat" of work that was not finished.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cli::output::Output;
use crate::config::{Config, Format};
use crate::findings::Report;
use crate::findings::detection::Verdict;
use crate::{render, source};

pub struct Results {
    /// For people. With it there is no bare verdict.
    report: Option<Output>,
    verdict: Option<(PathBuf, File)>,
    full: Option<File>,
}

#[derive(Debug, thiserror::Error)]
#[error("the result has nowhere to go")]
pub struct Unwritable;

/// An earlier run's verdict must not pass for that of a run that fails.
pub fn remove_earlier(verdict: Option<&Path>, full: Option<&Path>) {
    let verdict = verdict.filter(|path| path.as_os_str() != "-");
    let full = full.map(Path::to_owned).or_else(|| verdict.map(beside));
    verdict.into_iter().chain(full.as_deref()).for_each(remove);
}

impl Results {
    pub fn open(config: &Config, full: Option<&Path>) -> Result<Self> {
        let create = |path: &Path| {
            let file = source::create_file(path, &config.target.root);
            file.with_context(|| format!("cannot write to {}", path.display())).context(Unwritable)
        };
        if config.format != Format::Json {
            let report = Some(Output::open(config).context(Unwritable)?);
            return Ok(Self { report, verdict: None, full: full.map(create).transpose()? });
        }
        let path = config.output.as_deref().filter(|path| path.as_os_str() != "-");
        let verdict = path.map(|path| create(path).map(|file| (path.to_owned(), file))).transpose()?;
        let full = full.map(Path::to_owned).or_else(|| path.filter(|path| is_plain(path)).map(beside));
        let is_verdict = |full: &PathBuf| full.canonicalize().ok() == path.and_then(|path| path.canonicalize().ok());
        anyhow::ensure!(
            path.is_none() || !full.as_ref().is_some_and(is_verdict),
            "`--full-output` is the same file as `--output`; name another"
        );
        Ok(Self { report: None, verdict, full: full.as_deref().map(create).transpose()? })
    }

    /// Writes all that it can, and gives the first error.
    pub fn write(self, report: &Report) -> io::Result<()> {
        let full = Verdict::of(report);
        let bare = Verdict { reasons: Vec::new(), ..full.clone() };
        let is_final = report.complete || !bare.kinds().is_empty();
        let mut outcomes = Vec::from_iter(self.full.map(|mut file| render::write_verdict(&full, &mut file)));
        match self.verdict {
            Some((_, mut file)) if is_final => outcomes.push(render::write_verdict(&bare, &mut file)),
            Some((path, file)) => {
                drop(file);
                remove(&path);
            }
            None => {}
        }
        // What the plugins found is a result, even if the model then stopped.
        let is_partial = report.gaps.is_empty() && report.detection.as_ref().is_some_and(|it| it.stopped.is_some());
        if let Some(output) = self.report {
            outcomes.push(output.write(report));
        } else if is_final || is_partial {
            let printed = render::write_verdict(&bare, &mut io::stdout());
            outcomes.extend(printed.err().filter(|error| error.kind() != ErrorKind::BrokenPipe).map(Err));
        }
        outcomes.into_iter().collect()
    }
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
