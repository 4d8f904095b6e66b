//! Fetches a target that is named by a URL. It only downloads: `source` reads what came, and no program is run.

mod git;
mod https;
mod protocol;

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use self::https::Https;
use crate::config::{Config, Download, Fetching, Remote};
use crate::source;

/// Returns the configuration with its `download` filled in.
pub async fn fetch(remote: &Remote, config: &Config) -> Result<Config> {
    let limit = config.fetching.timeout;
    let download = tokio::time::timeout(limit, download(remote, &config.fetching)).await.unwrap_or_else(|_| {
        Err(anyhow!("it took over {}; raise `--download-timeout`", humantime::format_duration(limit)))
    });
    let download = download.with_context(|| format!("cannot fetch {remote}"))?;
    let mut config = config.clone();
    config.notes.push(match &download {
        Download::Archive(_) => format!("the target was fetched from {remote}"),
        Download::Commit { id, .. } => format!("the target is commit {id}, fetched from {remote}"),
    });
    Ok(Config { download: Some(Arc::new(download)), ..config })
}

/// Many URLs could be a repository or an archive, so the git protocol is tried first.
async fn download(remote: &Remote, fetching: &Fetching) -> Result<Download> {
    let (https, address) = (Https::new(remote, fetching), remote.address());
    let is_git = address.path().trim_end_matches('/').ends_with(".git");
    let is_archive = source::is_named_like_archive(address.path()) || address.query().is_some();
    if is_git || !is_archive {
        match git::Repository::discover(&https, &address).await? {
            Ok(repository) => return repository.commit(remote.revision().as_deref()).await,
            Err(why_not) if is_git => return Err(why_not),
            Err(_) => {}
        }
    }
    let response = https::successful(https.get(address, &[]).await?)?;
    let mut file = tempfile::tempfile().context("there is no temporary folder to keep it in; set TMPDIR")?;
    https.read(response, &mut file).await?;
    Ok(Download::Archive(file))
}
