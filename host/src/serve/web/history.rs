//! Keeps runs for later servers. What a saved report does not say of its run, a note beside it does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use axum::http::StatusCode;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{ApiError, ApiResult};
use super::last_read::LastRead;
use super::summary::Summary;
use crate::config::{Roots, Target, read_text};
use crate::findings::{Baseline, Comparison, FindingSummary, Report};
use crate::saved;
use crate::scan::mask_message;
use crate::source::Draft;

const NOTE_EXTENSION: &str = "run";
const DROPPED: &str = "this run's report was not saved, and later ones have taken its place in memory";

/// Where a run's report is, with its record.
#[derive(Clone)]
pub enum StoredReport {
    InMemory(Arc<Report>, Arc<Record>),
    InFile(PathBuf, Arc<Recent>),
    /// It was only in memory, and made room for later ones.
    Dropped,
}

/// The saved report and the record that were read last. All runs share it.
#[derive(Default)]
pub struct Recent {
    report: LastRead<Report>,
    record: LastRead<Record>,
}

/// What the page needs of a run, and its report does not hold.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The findings that the baseline accepted, and the report so does not list.
    pub unlisted: Vec<FindingSummary>,
    /// The same, with the ways to each, by which a later run tells a new way.
    pub unlisted_ways: Baseline,
    pub comparison: Option<Compared>,
    /// As the report's stamp has it. The name of its file keeps only a part.
    pub target: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Compared {
    pub earlier: Summary,
    /// If not, something may look new that it merely missed.
    pub earlier_was_complete: bool,
    #[serde(flatten)]
    pub changes: Comparison,
}

#[derive(Serialize)]
struct Note<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(flatten)]
    record: &'a Record,
}

impl StoredReport {
    pub fn report(&self) -> ApiResult<Arc<Report>> {
        match self {
            Self::InMemory(report, _) => Ok(Arc::clone(report)),
            Self::InFile(file, recent) => read_back(file, || {
                recent.report.get(file, || {
                    let (mut report, record) = (saved::read(file)?, read_note::<Record>(file)?);
                    report.stamp.target = record.and_then(|record| record.target).or(report.stamp.target.take());
                    Ok(report)
                })
            }),
            Self::Dropped => Err(gone(DROPPED)),
        }
    }

    pub fn record(&self) -> ApiResult<Arc<Record>> {
        match self {
            Self::InMemory(_, record) => Ok(Arc::clone(record)),
            Self::InFile(file, recent) => read_back(file, || {
                recent.record.get(&file.with_extension(NOTE_EXTENSION), || Ok(read_note(file)?.unwrap_or_default()))
            }),
            Self::Dropped => Err(gone(DROPPED)),
        }
    }
}

fn read_back<T>(report: &Path, read: impl FnOnce() -> Result<T>) -> ApiResult<T> {
    if !report.exists() {
        return Err(gone(&format!("this run's report was deleted from `{}`", report.display())));
    }
    read().map_err(|error| gone(&mask_message(&format!("{error:#}"))))
}

fn gone(why: &str) -> ApiError {
    ApiError::new(StatusCode::GONE, format!("{why}; start the run again"))
}

/// Gives the report's file.
pub fn keep(summary: &Summary, record: &Record, report: &Report, target: &Target, folder: &Path) -> Result<PathBuf> {
    let file = saved::path_of(&saved::save(report, target, folder)?, folder);
    let note = Draft::new(&file.with_extension(NOTE_EXTENSION), &target.root)?;
    note.write(|out| Ok(serde_json::to_writer(out, &Note { summary, record })?))?;
    Ok(file)
}

/// The oldest first. A report quotes its folder, so one of a folder outside the roots is left out.
pub fn recall(folder: &Path, roots: &Roots) -> Vec<(Summary, PathBuf)> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let reports = files.filter(|file| file.extension().is_some_and(|it| it == "json"));
    let noted = |report: PathBuf| {
        let warn = |error: &_| tracing::warn!("the run of {} is not listed: {error:#}", report.display());
        let summary: Summary = read_note(&report).inspect_err(warn).ok()??;
        Some((summary, report))
    };
    let mut runs: Vec<_> = reports.filter_map(noted).collect();
    runs.retain(|(summary, _)| roots.hold(summary.subject.folder.as_ref()));
    runs.sort_by(|(a, _), (b, _)| a.started.cmp(&b.started));
    runs
}

/// A report that a command saved has none.
fn read_note<T: DeserializeOwned>(report: &Path) -> Result<Option<T>> {
    let note = Some(report.with_extension(NOTE_EXTENSION)).filter(|note| note.exists());
    note.map(|note| Ok(serde_json::from_str(&read_text(&note)?)?)).transpose()
}
