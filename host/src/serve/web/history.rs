//! Keeps runs for later servers. A saved report does not say which folder it is of, so a note beside it does.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::run::{Kept, Run, Summary};
use crate::config::{Roots, Target, read_text};
use crate::findings::Report;
use crate::saved;
use crate::source::Draft;

const NOTE_EXTENSION: &str = "run";

/// Gives the report's file.
pub fn keep(summary: &Summary, report: &Report, target: &Target, folder: &Path) -> Result<PathBuf> {
    let file = saved::path_of(&saved::save(report, target, folder)?, folder);
    let note = Draft::new(&file.with_extension(NOTE_EXTENSION), &target.root)?;
    note.write(|out| Ok(serde_json::to_writer(out, summary)?))?;
    Ok(file)
}

/// The oldest first. A report quotes its folder, so one of a folder outside the roots is left out.
pub fn recall(folder: &Path, roots: &Roots) -> Vec<Run> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let reports = files.filter(|file| file.extension().is_some_and(|it| it == "json"));
    let mut runs: Vec<_> = reports.filter_map(|report| Some((note_of(&report)?, report))).collect();
    runs.retain(|(summary, _)| roots.all().iter().any(|root| Path::new(&summary.folder).starts_with(root)));
    runs.sort_by(|(a, _), (b, _)| a.started.cmp(&b.started));
    runs.into_iter().map(|(summary, report)| Run::of(summary, Some(Kept::InFile(report)))).collect()
}

/// A report that a command saved has none.
fn note_of(report: &Path) -> Option<Summary> {
    let note = Some(report.with_extension(NOTE_EXTENSION)).filter(|note| note.exists())?;
    let summary = read_text(&note).and_then(|text| Ok(serde_json::from_str(&text)?));
    summary.inspect_err(|error| tracing::warn!("the run in {} is not listed: {error:#}", note.display())).ok()
}
