//! The routes. `docs/serve.md` describes them.

use std::path::PathBuf;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::error::{Answer, Refusal};
use super::page::{self, Download};
use super::run::{Kept, Run};
use super::{App, folders};
use crate::config::Format;
use crate::config::threat_args::ThreatOptions;
use crate::findings::Kind;
use crate::render;
use crate::scan::mask_message;
use crate::workflow::{Job, Modeller, Verifier};

/// Besides a report's own policy. It gets an origin of its own, which the guard refuses.
const REPORT_POLICY: &str = "sandbox allow-scripts allow-forms; frame-ancestors 'self'";

type Shared = State<Arc<App>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Order {
    #[serde(alias = "directory_path")]
    folder: PathBuf,
    /// `false` keeps a scan from the model that the server was started with.
    review: Option<bool>,
}

#[derive(Deserialize)]
struct FolderQuery {
    path: Option<PathBuf>,
}

#[derive(Deserialize)]
struct ReportQuery {
    format: Option<Format>,
}

pub fn routes() -> Router<Arc<App>> {
    let starter = |kind| post(move |app, body| start(kind, app, body));
    Router::new()
        .route("/", get(async |State(app): Shared| page::respond(app.served.model.as_deref())))
        .route("/api/health", get(async || Json(json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")}))))
        .route("/api/folders", get(list_folders))
        .route("/api/scan", starter(Kind::Scan))
        .route("/api/verify", starter(Kind::Verification))
        .route("/api/threat-model", starter(Kind::ThreatModel))
        .route("/api/runs", get(list_runs))
        .route("/api/runs/{id}/events", get(follow))
        .route("/api/runs/{id}/cancel", post(cancel))
        .route("/api/runs/{id}/report", get(report))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such route"))
}

async fn list_folders(State(app): Shared, query: Result<Query<FolderQuery>, QueryRejection>) -> Answer<Response> {
    let Query(FolderQuery { path }) = query.map_err(Refusal::bad_request)?;
    let listing = spawn_blocking(move || folders::list(&app.served.roots, path.as_deref())).await??;
    Ok(Json(listing).into_response())
}

async fn start(kind: Kind, State(app): Shared, body: Bytes) -> Answer<Response> {
    let Order { folder, review } = serde_json::from_slice(&body)
        .map_err(|error| Refusal::bad_request(format!(r#"the body must be JSON like {{"folder": "."}}: {error}"#)))?;
    let run = spawn_blocking(move || {
        let folder = folders::locate(&app.served.roots, &folder)?;
        let config = app.served.config(kind, &folder, review.unwrap_or(true));
        let config = config.map_err(|error| Refusal::bad_request(mask_message(&format!("{error:#}"))))?;
        let job = match kind {
            Kind::Verification => Job::Verification(Verifier::new(&config.pack_examples(), None)?),
            Kind::ThreatModel => Job::ThreatModel(Modeller::new(ThreatOptions::default())),
            _ => Job::Scan,
        };
        Answer::Ok(app.runs.start(config, job))
    });
    Ok(events(run.await??))
}

async fn list_runs(State(app): Shared) -> Json<Value> {
    Json(json!({"runs": app.runs.newest_first().iter().map(Run::summary).collect::<Vec<_>>()}))
}

async fn follow(State(app): Shared, Path(id): Path<String>) -> Answer<Response> {
    Ok(events(find(&app, &id)?))
}

async fn cancel(State(app): Shared, Path(id): Path<String>) -> Answer<StatusCode> {
    find(&app, &id)?.cancel();
    Ok(StatusCode::ACCEPTED)
}

async fn report(
    State(app): Shared,
    Path(id): Path<String>,
    query: Result<Query<ReportQuery>, QueryRejection>,
) -> Answer<Response> {
    let format = query.map_err(Refusal::bad_request)?.format.unwrap_or(Format::Json);
    let kept = find(&app, &id)?.report();
    let kept = kept.ok_or_else(|| Refusal::new(StatusCode::CONFLICT, "this run has no report; see its status"))?;
    let body = spawn_blocking(move || {
        let mut body = Vec::new();
        render::write_plain(&*kept.read()?, format, &mut body)?;
        anyhow::Ok(body)
    });
    let headers =
        [(header::CONTENT_TYPE, Download::of(format).content_type), (header::CONTENT_SECURITY_POLICY, REPORT_POLICY)];
    Ok((headers, body.await??).into_response())
}

fn find(app: &App, id: &str) -> Answer<Run> {
    app.runs.find(id).ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such run"))
}

/// `started`, then what `--progress json` prints, then `finished`.
fn events(run: Run) -> Response {
    let data = |value: Value| anyhow::Ok(sse::Event::default().data(value.to_string()));
    let started = stream::iter([data(json!({"event": "started", "run": run.summary()}))]);
    let progress = run.events().map(move |event| data(json!(event)));
    let finished = stream::once(async move {
        let last = spawn_blocking(move || {
            let report = run.report().map(Kept::read).transpose()?;
            data(json!({"event": "finished", "run": run.summary(), "report": report.as_deref()}))
        });
        last.await?
    });
    Sse::new(started.chain(progress).chain(finished)).keep_alive(KeepAlive::new()).into_response()
}
