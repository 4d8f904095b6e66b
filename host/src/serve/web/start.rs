//! Turns a request to start a run into its target, its configuration and its job.

use std::path::PathBuf;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;

use super::body::{self, BodyResult};
use super::error::{ApiError, ApiResult, blocking};
use super::run::Run;
use super::summary::{Subject, Summary};
use super::{App, folders};
use crate::config::Config;
use crate::config::serve_args::Served;
use crate::config::threat_args::{Description, FollowUp, Picture, ThreatOptions};
use crate::findings::Kind;
use crate::scan::mask_message;
use crate::workflow::{Job, Modeller, Verifier};

/// Of a request for a threat model: the most pictures in base64, and a description in which every byte is escaped.
pub const LARGEST_BODY: usize = Picture::MOST * Picture::LARGEST.div_ceil(3) * 4 + 8 * Description::LARGEST;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RunRequest {
    #[serde(alias = "directory_path")]
    folder: Option<PathBuf>,
    url: Option<String>,
    description: Option<String>,
    #[serde(default)]
    images: Vec<Image>,
    /// `false` keeps a scan from the model that the server was started with.
    review: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Image {
    name: String,
    /// In base64.
    data: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    text: String,
}

pub async fn start(kind: Kind, app: Arc<App>, sent: BodyResult) -> ApiResult<Run> {
    blocking(move || {
        let RunRequest { folder, url, description, images, review } = body::parse(sent, r#"{"folder": "."}"#)?;
        let (served, uses_model) = (&app.served, review.unwrap_or(true));
        let has_design = description.is_some() || !images.is_empty();
        if has_design && kind != Kind::ThreatModel {
            return Err(ApiError::bad_request("only a threat model takes a `description` or `images`"));
        }
        let (subject, config) = match (folder, url, &description) {
            (Some(folder), None, None) => of_folder(served, kind, folder, uses_model)?,
            (None, Some(url), None) => of_url(served, kind, &url, uses_model)?,
            (None, None, _) if has_design => (Subject::design(&served.roots), of_design(served)?),
            _ => return Err(ApiError::bad_request("give one of `folder`, `url` and `description`")),
        };
        let job = match kind {
            Kind::Verification => Job::Verification(Verifier::new(&config.pack_examples(), None)?),
            Kind::ThreatModel => Job::ThreatModel(Modeller::new(design(description, &images)?)),
            _ => Job::Scan,
        };
        app.runs.start(Summary::new(kind, subject, None), config, job)
    })
    .await
}

/// Revises a run's threat model in a new run, and leaves the first as it is.
pub async fn follow_up(app: Arc<App>, id: String, sent: BodyResult) -> ApiResult<Run> {
    blocking(move || {
        let (served, earlier) = (&app.served, app.runs.find(&id)?);
        let Question { text } = body::parse(sent, r#"{"text": "The queue is internal."}"#)?;
        let follow_up = FollowUp::new(&*earlier.stored()?.report()?, &text).map_err(ApiError::from_user_error)?;
        let subject = earlier.summary().subject;
        let config = match &subject.url {
            _ if subject.design.is_some() || !follow_up.reads_code() => of_design(served)?,
            Some(url) => of_url(served, Kind::ThreatModel, url, true)?.1,
            None => of_folder(served, Kind::ThreatModel, subject.folder.clone().into(), true)?.1,
        };
        let job = Job::ThreatModel(Modeller::new(ThreatOptions { follow_up: Some(follow_up), ..Default::default() }));
        app.runs.start(Summary::new(Kind::ThreatModel, subject, Some(id)), config, job)
    })
    .await
}

fn of_folder(served: &Served, kind: Kind, typed: PathBuf, uses_model: bool) -> ApiResult<(Subject, Config)> {
    let folder = folders::locate(&served.roots, &typed)?;
    Ok((Subject::folder(&folder), served.config(kind, &folder, uses_model).map_err(ApiError::from_user_error)?))
}

fn of_url(served: &Served, kind: Kind, url: &str, uses_model: bool) -> ApiResult<(Subject, Config)> {
    if !served.allows_urls {
        return Err(ApiError::forbidden("to have a URL fetched, start the server with `--allow-urls`").of_field("url"));
    }
    if kind == Kind::Verification {
        return Err(ApiError::bad_request("a verification needs a folder"));
    }
    let config =
        served.for_url(kind, url.trim(), uses_model).map_err(|it| ApiError::from_user_error(it).of_field("url"))?;
    let url = config.target.remote.as_ref().map(|remote| mask_message(&remote.to_string()));
    Ok((Subject { url, ..Subject::folder(&served.roots.all()[0]) }, config))
}

fn of_design(served: &Served) -> ApiResult<Config> {
    served.for_design().map_err(ApiError::from_user_error)
}

fn design(description: Option<String>, images: &[Image]) -> ApiResult<ThreatOptions> {
    let at_fault = |field| move |error| ApiError::from_user_error(error).of_field(field);
    if images.len() > Picture::MOST {
        return Err(ApiError::bad_request(format!("give at most {} pictures", Picture::MOST)).of_field("images"));
    }
    let picture = |Image { name, data }: &Image| {
        let bytes = BASE64_STANDARD.decode(data).map_err(|_| anyhow::anyhow!("a picture's `data` must be base64"))?;
        Picture::new(name, &bytes)
    };
    let pictures = images.iter().map(picture).collect::<Result<_, _>>().map_err(at_fault("images"))?;
    // A form sends its blank field along with a picture.
    let text = description.filter(|text| images.is_empty() || !text.trim().is_empty());
    let description = text.map(|text| Description::new("description", &text)).transpose();
    Ok(ThreatOptions { description: description.map_err(at_fault("description"))?, pictures, ..Default::default() })
}
