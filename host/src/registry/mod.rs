//! Installs, pins and publishes plugins. Only `agentsec plugin` comes here, and never a scan.

mod add;
mod address;
mod document;
mod oci;
mod vendor;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::{Stream, TryStreamExt, stream};
use url::Url;

pub use self::add::{Addition, default_grant};
use self::address::Address;
use crate::config::{self, Installation, PluginSource, PluginSpec};
use crate::findings::sha256_hex;
use crate::net;
use crate::sandbox::{COMPONENT_BYTES, Cancel, Component, Instance, Sandbox, read_component, wit};

const SILENCE: Duration = Duration::from_secs(60);

pub struct Registry<'a> {
    setup: &'a Installation,
    sandbox: Sandbox,
}

/// A component on this machine that has been compiled, and has said what it is.
pub struct Candidate {
    pub path: PathBuf,
    pub component: Component,
    /// Its own words, unchecked.
    pub manifest: wit::Manifest,
}

impl<'a> Registry<'a> {
    pub fn new(setup: &'a Installation) -> Result<Self> {
        Ok(Self { setup, sandbox: Sandbox::new(setup.config.cache_dir.clone())? })
    }

    /// Downloads what a path, a URL or an OCI reference names, if it must, and asks it what it is.
    pub async fn examine(&self, source: &str, sha256: Option<&str>) -> Result<Candidate> {
        let path = match Address::parse(source)? {
            Address::File(path) => path,
            remote => self.download(&remote, sha256).await?,
        };
        let spec = PluginSpec { sha256: sha256.map(str::to_owned), ..PluginSpec::of_file("plugin", &path)? };
        tokio::task::block_in_place(|| {
            let component = self.sandbox.load(&spec, || {})?;
            let described = Instance::new(&component, Arc::default(), spec.limits, Cancel::default())
                .and_then(|mut instance| instance.describe());
            let manifest = described.with_context(|| format!("{source} does not say what it is; tell its author"))?;
            Ok(Candidate { path, component, manifest })
        })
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

    /// Gives the reference as `plugin add` takes it.
    pub async fn publish(&self, candidate: &Candidate, reference: &str) -> Result<String> {
        let reference = &address::reference(reference)?;
        let address = Address::Oci(reference.clone());
        self.check_reachable(&address)?;
        let pushed = async { oci::Client::new(reference, self.setup.ca_file.as_deref())?.push(candidate).await };
        pushed.await.with_context(|| format!("cannot publish to {address}"))?;
        Ok(address.to_string())
    }

    /// Into the cache. Nothing is kept unless it has the digest that was asked for.
    async fn download(&self, address: &Address, pinned: Option<&str>) -> Result<PathBuf> {
        self.check_reachable(address)?;
        let cache = self.setup.config.cache_dir.as_ref().context("a download needs a cache; pass `--cache-dir`")?;
        let ca_file = self.setup.ca_file.as_deref();
        let bytes = match address {
            Address::File(path) => read_component(path),
            Address::Web(url) => get(url, ca_file).await,
            Address::Oci(reference) => async { oci::Client::new(reference, ca_file)?.pull(pinned).await }.await,
        };
        let bytes = bytes.with_context(|| format!("cannot download {address}"))?;
        let sha256 = sha256_hex(&bytes);
        if let Some(pinned) = pinned.filter(|pinned| !pinned.eq_ignore_ascii_case(&sha256)) {
            return Err(anyhow!(
                "{address} has the digest {sha256}, not {pinned}; if you trust what it is now, run `agentsec plugin add --replace`"
            ));
        }
        ensure!(bytes.starts_with(b"\0asm"), "{address} is not a WebAssembly component; name the .wasm file itself");
        let path = config::download(cache, &sha256);
        config::create_private(&path.with_file_name(""))
            .and_then(|()| replace(&path, &bytes))
            .with_context(|| format!("cannot write to the cache {}; pass `--cache-dir`", cache.display()))?;
        Ok(path)
    }

    fn check_reachable(&self, address: &Address) -> Result<()> {
        ensure!(!self.setup.config.offline || address.is_local(), "`--offline` allows no connection to {address}");
        Ok(())
    }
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
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Ok(earlier) = path.metadata() {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
