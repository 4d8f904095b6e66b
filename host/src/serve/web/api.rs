//! The table of routes, and those that tell of folders and runs. `docs/reference/serve.md` describes them.

use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::error::{ApiError, ApiResult, blocking};
use super::page::{self, Download};
use super::run::Run;
use super::summary::Summary;
use super::{App, Shared, download, folders, listings, start, triage};
use crate::config::Format;
use crate::findings::{Kind, Report};

/// Besides a report's own policy. It gets an origin of its own, which the guard refuses.
const REPORT_POLICY: &str = "sandbox allow-scripts allow-forms allow-modals; frame-ancestors 'self'";

pub type QueryResult<T> = Result<Query<T>, QueryRejection>;

#[derive(Deserialize)]
struct FolderQuery {
    path: Option<PathBuf>,
}

#[derive(Deserialize)]
struct EventsQuery {
    report: Option<bool>,
}

#[derive(Deserialize)]
struct ReportQuery {
    format: Option<Format>,
}

/// The last event of a run. It is serialized directly, since a tree of JSON values is several times a report's size.
#[derive(Serialize)]
#[serde(tag = "event", rename = "finished")]
struct Finished<'a> {
    run: Summary,
    report: Option<&'a Report>,
    server_stopping: bool,
}

pub fn routes() -> Router<Arc<App>> {
    let starter = |kind| {
        post(async move |State(app): Shared, body| {
            let run = start::start(kind, Arc::clone(&app), body).await?;
            ApiResult::Ok(events(app, run, true))
        })
    };
    let follow_up = async |State(app): Shared, Path(id), body| {
        let run = start::follow_up(Arc::clone(&app), id, body).await?;
        ApiResult::Ok(events(app, run, true))
    };
    Router::new()
        .route("/", get(async |State(app): Shared| page::respond(&app.served)))
        .route("/api/health", get(async || Json(json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")}))))
        .route("/api/folders", get(list_folders))
        .route("/api/routes", get(listings::routes))
        .route("/api/inventory", get(listings::inventory))
        .route("/api/scan", starter(Kind::Scan))
        .route("/api/verify", starter(Kind::Verification))
        .route("/api/threat-model", starter(Kind::ThreatModel).layer(DefaultBodyLimit::max(start::LARGEST_BODY)))
        .route("/api/runs", get(list_runs))
        .route("/api/runs/{id}", get(describe))
        .route("/api/runs/{id}/events", get(follow))
        .route("/api/runs/{id}/cancel", post(cancel))
        .route("/api/runs/{id}/follow-up", post(follow_up))
        .route("/api/runs/{id}/report", get(report))
        .route("/api/runs/{id}/baseline", get(triage::list))
        .route("/api/runs/{id}/baseline/{fingerprint}", get(triage::describe).put(triage::accept).delete(triage::undo))
        .fallback(async || ApiError::not_found("there is no such route"))
}

async fn list_folders(State(app): Shared, query: QueryResult<FolderQuery>) -> ApiResult<Response> {
    let Query(FolderQuery { path }) = query.map_err(ApiError::bad_request)?;
    let listing = blocking(move || folders::list(&app.served.roots, path.as_deref())).await?;
    Ok(Json(listing).into_response())
}

async fn list_runs(State(app): Shared) -> Json<Value> {
    Json(json!({"runs": app.runs.newest_first().iter().map(Run::summary).collect::<Vec<_>>()}))
}

async fn describe(State(app): Shared, Path(id): Path<String>) -> ApiResult<Json<Value>> {
    let run = app.runs.find(&id)?;
    // The summary first: one that has ended then has its report.
    let (summary, kept) = (run.summary(), run.stored().ok());
    blocking(move || {
        let record = kept.map(|kept| kept.record()).transpose()?;
        let path = format!("/api/runs/{}/report", summary.id);
        let address = record.is_some().then(|| format!("{path}?key={}", app.token.key_to(&path)));
        let comparison = record.as_ref().and_then(|record| record.comparison.as_ref());
        Ok(Json(json!({"run": summary, "report_address": address, "comparison": comparison})))
    })
    .await
}

async fn follow(State(app): Shared, Path(id): Path<String>, query: QueryResult<EventsQuery>) -> ApiResult<Response> {
    let has_report = query.map_err(ApiError::bad_request)?.report.unwrap_or(true);
    let run = app.runs.find(&id)?;
    Ok(events(app, run, has_report))
}

async fn cancel(State(app): Shared, Path(id): Path<String>) -> ApiResult<StatusCode> {
    app.runs.find(&id)?.cancel();
    Ok(StatusCode::ACCEPTED)
}

async fn report(State(app): Shared, Path(id): Path<String>, query: QueryResult<ReportQuery>) -> ApiResult<Response> {
    let format = query.map_err(ApiError::bad_request)?.format.unwrap_or(Format::Json);
    let kept = app.runs.find(&id)?.stored()?;
    let report = blocking(move || kept.report()).await?;
    let headers =
        [(header::CONTENT_TYPE, Download::of(format).content_type), (header::CONTENT_SECURITY_POLICY, REPORT_POLICY)];
    Ok((headers, download::body(report, format)).into_response())
}

/// `started`, then what `--progress json` prints, then `finished`.
fn events(app: Arc<App>, run: Run, has_report: bool) -> Response {
    let data = |value: Value| anyhow::Ok(sse::Event::default().data(value.to_string()));
    let started = stream::iter([data(json!({"event": "started", "run": run.summary()}))]);
    let progress = run.events().map(move |event| data(json!(event)));
    let finished = stream::once(async move {
        let last = spawn_blocking(move || {
            let report = run.stored().ok().filter(|_| has_report).and_then(|kept| kept.report().ok());
            let server_stopping = app.runs.is_stopping();
            let finished = Finished { run: run.summary(), report: report.as_deref(), server_stopping };
            anyhow::Ok(sse::Event::default().json_data(finished)?)
        });
        last.await?
    });
    Sse::new(started.chain(progress).chain(finished)).keep_alive(KeepAlive::new()).into_response()
}
