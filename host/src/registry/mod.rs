//! Installs, pins and publishes plugins and packs. Only `agentsec plugin` comes here, and never a scan.

mod add;
mod address;
mod candidate;
mod document;
mod oci;
mod publish;
mod release;
mod signing;
mod update;
mod vendor;

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::{Stream, TryStreamExt, stream};
use oci_client::Reference;
use url::Url;

pub use self::add::{Addition, default_grant};
use self::address::Address;
pub use self::candidate::{Candidate, Content, Described};
pub use self::publish::Publication;
pub use self::update::remove;
use crate::config::{self, Installation, PackFiles, PackSpec, PluginSource, PluginSpec};
use crate::findings::sha256_hex;
use crate::net;
use crate::sandbox::{COMPONENT_BYTES, Component, Sandbox, read_component};

const SILENCE: Duration = Duration::from_secs(60);

pub struct Registry<'a> {
    setup: &'a Installation,
    sandbox: Sandbox,
}

impl<'a> Registry<'a> {
    pub fn new(setup: &'a Installation) -> Result<Self> {
        Ok(Self { setup, sandbox: Sandbox::new(setup.config.cache_dir.clone())? })
    }

    /// Downloads a plugin unless the cache has it whole, and compiles it.
    pub async fn fetch(&self, spec: &PluginSpec) -> Result<Component> {
        if let (PluginSource::Remote { address, copy }, Some(sha256)) = (&spec.source, &spec.sha256)
            && !read_component(copy).is_ok_and(|bytes| sha256_hex(&bytes).eq_ignore_ascii_case(sha256))
        {
            self.download(&Address::parse(address)?, Some(sha256)).await?;
        }
        self.compile(spec)
    }

    pub fn compile(&self, spec: &PluginSpec) -> Result<Component> {
        tokio::task::block_in_place(|| self.sandbox.load(spec, || {}))
    }

    /// Downloads a pack unless the cache has it whole, and checks it.
    pub async fn fetch_pack(&self, spec: &PackSpec) -> Result<PackFiles> {
        let sha256 = spec.sha256.as_deref();
        if spec.is_archive && !PackFiles::read(&spec.folder).is_ok_and(|pack| Some(pack.sha256.as_str()) == sha256) {
            let downloaded = async { self.download(&Address::parse(&spec.source)?, sha256).await };
            downloaded.await.with_context(|| format!("pack `{}`", spec.name))?;
        }
        spec.clone().open(&self.setup.config.target)
    }

    fn oci<'r>(&self, reference: &'r Reference) -> Result<oci::Client<'r>> {
        oci::Client::new(reference, self.setup.ca_file.as_deref())
    }

    /// Into the cache, as a component's file or a pack's folder. Nothing is kept unless it has the digest that was asked for.
    async fn download(&self, address: &Address, pinned: Option<&str>) -> Result<PathBuf> {
        self.check_reachable(address)?;
        let cache = self.setup.config.cache_dir.as_ref().context("a download needs a cache; pass `--cache-dir`")?;
        let bytes = match address {
            Address::File(path) => read_archive(path),
            Address::Web(url) => get(url, self.setup.ca_file.as_deref()).await,
            Address::Oci(reference) => async { self.oci(reference)?.pull(pinned).await }.await,
        };
        let verb = if matches!(address, Address::File(_)) { "read" } else { "download" };
        let bytes = bytes.with_context(|| format!("cannot {verb} {address}"))?;
        let sha256 = sha256_hex(&bytes);
        if let Some(pinned) = pinned.filter(|pinned| !pinned.eq_ignore_ascii_case(&sha256)) {
            return Err(anyhow!(
                "{address} has the digest {sha256}, not {pinned}; if you trust what it is now, run `agentsec plugin add --replace`"
            ));
        }
        let is_component = bytes.starts_with(b"\0asm");
        ensure!(
            is_component || PackFiles::is_archive(&bytes),
            "{address} is not a WebAssembly component or a pack; name the .wasm or .tar file itself"
        );
        let pack = (!is_component).then(|| PackFiles::unpack(&bytes));
        let pack = pack.transpose().with_context(|| format!("{address} cannot be used as a pack"))?;
        let path = if is_component { config::download(cache, &sha256) } else { config::unpacked(cache, &sha256) };
        let store = |()| match &pack {
            // A scan may be reading a copy that is whole.
            Some(_) if PackFiles::read(&path).is_ok_and(|copy| copy.sha256 == sha256) => Ok(()),
            Some(pack) => replace_folder(&path, |staged| pack.write(staged)),
            None => replace(&path, &bytes),
        };
        config::create_private(&path.with_file_name(""))
            .and_then(store)
            .with_context(|| format!("cannot write to the cache {}; pass `--cache-dir`", cache.display()))?;
        Ok(path)
    }

    fn check_reachable(&self, address: &Address) -> Result<()> {
        ensure!(!self.setup.config.offline || address.is_local(), "`--offline` allows no connection to {address}");
        Ok(())
    }
}

fn read_archive(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.metadata()?.is_file(), "it is not a regular file");
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(COMPONENT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

async fn get(url: &Url, ca_file: Option<&Path>) -> Result<Vec<u8>> {
    // Releases are served through redirects, but none leads off this machine from it, or from HTTPS to HTTP.
    let is_local = net::is_loopback(url);
    let redirects = reqwest::redirect::Policy::custom(move |step| {
        let is_safe = if is_local { net::is_loopback(step.url()) } else { step.url().scheme() == "https" };
        if is_safe && step.previous().len() < 10 { step.follow() } else { step.stop() }
    });
    let client = net::client(url, ca_file, |client| client.redirect(redirects).read_timeout(SILENCE))?;
    let response = client.get(url.clone()).send().await?;
    ensure!(response.status().is_success(), "the server answered {}; check the address", response.status());
    let chunks = stream::try_unfold(response, async |mut response| {
        reqwest::Result::Ok(response.chunk().await?.map(|chunk| (chunk, response)))
    });
    gather(chunks).await
}

async fn gather<E>(chunks: impl Stream<Item = Result<impl AsRef<[u8]>, E>>) -> Result<Vec<u8>>
where
    E: std::error::Error + Send + Sync + 'static,
{
    let (mut chunks, mut bytes) = (std::pin::pin!(chunks), Vec::new());
    while let Some(chunk) = chunks.try_next().await? {
        bytes.extend_from_slice(chunk.as_ref());
        ensure!(bytes.len() as u64 <= COMPONENT_BYTES, "it is over {} MiB", COMPONENT_BYTES >> 20);
    }
    Ok(bytes)
}

/// Writes a file whole or not at all. A link of that name is replaced, and not followed.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = std::path::absolute(path)?.with_file_name("");
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(earlier) = path.metadata() {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Fills a new folder, and puts it in the place of an earlier one, so that a file that was deleted goes too.
fn replace_folder(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let parent = folder.parent().context("it has no folder")?;
    fs::create_dir_all(parent)?;
    let fresh = tempfile::tempdir_in(parent)?;
    let staged = fresh.path().join("new");
    fs::create_dir(&staged)?;
    fill(&staged)?;
    if folder.exists() {
        fs::rename(folder, fresh.path().join("earlier"))?;
    }
    Ok(fs::rename(staged, folder)?)
}
