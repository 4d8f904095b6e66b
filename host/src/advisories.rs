//! Downloads the advisory database. Only `agentsec db update` does, and never a scan.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use reqwest::{Client, redirect};

use crate::config::Update;
use crate::net;

const ARCHIVE: &str = "all.zip";
const MAX_BYTES: u64 = 4 << 30;
const SILENCE: Duration = Duration::from_secs(60);

pub struct Downloader {
    pub update: Update,
    client: Client,
}

/// What is now on disk for one ecosystem.
pub struct Stored {
    pub advisories: u64,
    pub bytes: u64,
}

impl Downloader {
    pub fn new(update: Update) -> Result<Self> {
        let Update { url, folder, offline, .. } = &update;
        ensure!(matches!(url.scheme(), "http" | "https"), "`--url` must start with https:// or http://");
        ensure!(
            !offline || net::is_loopback(url),
            "`--offline` allows no download; run `agentsec db update` on a connected machine, and carry its folder here"
        );
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}; check `--osv-db`", folder.display()))?;
        let redirects = if *offline { redirect::Policy::none() } else { redirect::Policy::default() };
        let client = net::client(url, update.ca_file.as_deref(), |client| {
            client.redirect(redirects).https_only(url.scheme() == "https").read_timeout(SILENCE)
        })?;
        Ok(Self { update, client })
    }

    /// The archive that was there stays until a whole one has arrived.
    pub async fn download(&self, ecosystem: &str) -> Result<Stored> {
        let mut url = self.update.url.clone();
        url.set_path(&format!("{}/{ecosystem}/{ARCHIVE}", url.path().trim_end_matches('/')));
        // A mirror's address may hold a credential.
        let mut response = self.client.get(url).send().await.map_err(reqwest::Error::without_url)?;
        ensure!(response.status().is_success(), "the server answered {}; check `--url`", response.status());

        let folder = self.update.folder.join(ecosystem);
        std::fs::create_dir_all(&folder)?;
        let mut partial = tempfile::Builder::new()
            .prefix(".partial")
            .make_in(&folder, |path| std::fs::File::options().read(true).write(true).create_new(true).open(path))?;
        let mut bytes = 0;
        while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
            bytes += chunk.len() as u64;
            ensure!(bytes <= MAX_BYTES, "it is over {}", ByteSize(MAX_BYTES));
            partial.write_all(&chunk)?;
        }
        partial.as_file().sync_all()?;

        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = rawzip::ZipArchive::from_file(partial.as_file().try_clone()?, &mut buffer).ok();
        let advisories = archive.map(|archive| archive.entries_hint()).filter(|&entries| entries > 0);
        let advisories = advisories.context("the server sent no zip of advisories; check `--url`")?;
        partial.persist(folder.join(ARCHIVE))?;
        Ok(Stored { advisories, bytes })
    }
}
