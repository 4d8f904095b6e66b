//! Accepts a finding of a run into its folder's baseline, and undoes that. A client only ever names the finding.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::slice;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::baseline_file::BaselineFile;
use super::body::BodyResult;
use super::error::{ApiError, ApiResult, blocking};
use super::history::Record;
use super::{App, Shared, body};
use crate::findings::{Date, Entry, Finding, FindingSummary, Kind, Report};
use crate::scan::mask_message;

/// In characters.
pub const LONGEST_REASON: usize = 1000;

/// The acceptances made since the server started. Its lock keeps two writes apart.
#[derive(Default)]
pub struct Decisions(Mutex<Changes>);

/// By file and fingerprint, the oldest first.
type Changes = HashMap<(PathBuf, String), Vec<Change>>;

/// A finding's entries. It had some before if they had expired, or accepted only some ways to it.
struct Change {
    before: Vec<Entry>,
    after: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Acceptance {
    reason: String,
    expires: Option<Date>,
}

#[derive(Serialize)]
struct Accepted<'a> {
    #[serde(flatten)]
    finding: &'a FindingSummary,
    reason: Option<String>,
    expires: Option<&'a Date>,
}

/// A finished scan of a folder, with the file in which its findings are accepted.
struct Triaged {
    file: BaselineFile,
    report: Arc<Report>,
    record: Arc<Record>,
    today: Date,
}

type Named = Path<(String, String)>;

/// Those of the run's findings that the baseline accepts now.
pub async fn list(State(app): Shared, Path(id): Path<String>) -> ApiResult<Json<Value>> {
    blocking(move || {
        let Triaged { file, report, record, today } = Triaged::open(&app, &id)?;
        let baseline = file.read()?;
        let (in_force, listed) = (baseline.by_fingerprint(&today), FindingSummary::all(&report));
        let since: HashSet<_> = baseline.accepted_among(&report.findings, &today).into_iter().collect();
        let findings = listed.iter().filter(|it| since.contains(&it.fingerprint)).chain(&record.unlisted);
        // Thousands of entries may share one reason, and masking is slow.
        let mut masked = HashMap::new();
        let accepted = findings.filter_map(|finding| {
            let Entry { reason, expires, .. } = finding.fingerprints().find_map(|print| in_force.get(print))?;
            let reason = reason.as_ref().map(|it| masked.entry(it).or_insert_with(|| mask_message(it)).clone());
            Some(Accepted { finding, reason, expires: expires.as_ref() })
        });
        Ok(Json(json!({"file": file.path().to_string_lossy(), "accepted": Vec::from_iter(accepted)})))
    })
    .await
}

/// What the user is shown before they decide, since the report's frame is not trusted to say it.
pub async fn describe(State(app): Shared, Path((id, fingerprint)): Named) -> ApiResult<Json<Value>> {
    blocking(move || {
        let triaged = Triaged::open(&app, &id)?;
        let finding = triaged.brief(&fingerprint)?;
        Ok(Json(json!({"file": triaged.file.path().to_string_lossy(), "finding": finding})))
    })
    .await
}

pub async fn accept(State(app): Shared, Path((id, fingerprint)): Named, sent: BodyResult) -> ApiResult<StatusCode> {
    blocking(move || {
        let triaged = Triaged::open(&app, &id)?;
        let terms: Acceptance = body::parse(sent, r#"{"reason": "Only in tests", "expires": "2030-01-31"}"#)?;
        let reason = terms.check(&triaged.today)?;
        let (finding, brief) = (triaged.listed(&fingerprint)?, triaged.brief(&fingerprint)?);
        if finding.is_pin_change {
            let reason = "a change after approval is accepted only by `agentsec baseline create --untrusted`";
            return Err(ApiError::conflict(reason));
        }

        let (mut decisions, key) = (app.decisions.lock(), (triaged.file.path(), fingerprint));
        let mut baseline = triaged.file.read()?;
        let now = baseline.entries_of(&brief);
        let was_accepted = !baseline.accepted_among(slice::from_ref(finding), &triaged.today).is_empty();
        baseline.accept(finding, reason, terms.expires.as_ref(), &triaged.today);
        triaged.file.write(&baseline)?;
        // To accept it again, as from a second tab, only changes the terms, and one undo takes back both.
        let changes = decisions.entry(key).or_default();
        let before = changes.pop_if(|it| was_accepted && it.after == now).map_or(now, |it| it.before);
        changes.push(Change { before, after: baseline.entries_of(&brief) });
        Ok(StatusCode::NO_CONTENT)
    })
    .await
}

/// Puts back what this server's acceptance replaced. Any other acceptance loses its entries.
pub async fn undo(State(app): Shared, Path((id, fingerprint)): Named) -> ApiResult<StatusCode> {
    blocking(move || {
        let triaged = Triaged::open(&app, &id)?;
        let brief = triaged.brief(&fingerprint)?;
        let (mut decisions, key) = (app.decisions.lock(), (triaged.file.path(), fingerprint));
        let mut baseline = triaged.file.read()?;
        let now = baseline.entries_of(&brief);
        if now.is_empty() {
            return Err(ApiError::conflict("the baseline has no entry for this finding, so there is nothing to undo"));
        }
        let changes = decisions.entry(key).or_default();
        let before = changes.last().filter(|it| it.after == now).map(|it| it.before.clone());
        baseline.replace_entries_of(&brief, before.unwrap_or_default());
        triaged.file.write(&baseline)?;
        changes.pop_if(|it| it.after == now);
        Ok(StatusCode::NO_CONTENT)
    })
    .await
}

impl Decisions {
    fn lock(&self) -> MutexGuard<'_, Changes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Acceptance {
    /// Gives the reason.
    fn check(&self, today: &Date) -> ApiResult<&str> {
        let reason = self.reason.trim();
        if reason.is_empty() || reason.chars().count() > LONGEST_REASON {
            let why = format!("give a reason, of at most {LONGEST_REASON} characters");
            return Err(ApiError::bad_request(why).of_field("reason"));
        }
        if self.expires.as_ref().is_some_and(|day| day < today) {
            return Err(
                ApiError::bad_request(format!("that expiry has passed; give {today} or later")).of_field("expires")
            );
        }
        Ok(reason)
    }
}

impl Triaged {
    fn open(app: &App, id: &str) -> ApiResult<Self> {
        if !app.served.allows_triage {
            return Err(ApiError::forbidden("to accept findings, start the server with `--allow-triage`"));
        }
        let run = app.runs.find(id)?;
        let (summary, kept) = (run.summary(), run.stored()?);
        if summary.kind != Kind::Scan || !summary.subject.is_folder() {
            return Err(ApiError::conflict("only the scan of a folder has a baseline"));
        }
        let file = BaselineFile::of(&app.served, summary.subject.folder.as_ref())?;
        Ok(Self { file, report: kept.report()?, record: kept.record()?, today: SystemTime::now().into() })
    }

    fn listed(&self, fingerprint: &str) -> ApiResult<&Finding> {
        let found = self.report.findings.iter().find(|it| it.fingerprint == fingerprint);
        found.ok_or_else(|| ApiError::not_found("this run's report lists no such finding"))
    }

    fn brief(&self, fingerprint: &str) -> ApiResult<FindingSummary> {
        match self.record.unlisted.iter().find(|it| it.fingerprint == fingerprint) {
            Some(unlisted) => Ok(unlisted.clone()),
            None => Ok(FindingSummary::of(self.listed(fingerprint)?, &self.report)),
        }
    }
}
