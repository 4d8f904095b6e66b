//! Publishes a component or a pack to a registry, or as a file for a web server. A version is never overwritten.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use oci_client::Reference;

use super::address::{self, Address};
use super::{Candidate, Content, Registry, release, replace, signing};
use crate::findings::Provenance;

pub struct Publication {
    /// As `plugin add` takes it.
    pub source: String,
    /// The digest of the OCI manifest.
    pub manifest: Option<String>,
    /// The public key that signed it.
    pub key: Option<String>,
}

impl Registry<'_> {
    pub async fn publish(&self, candidate: &Candidate, place: &str, key_file: Option<&Path>) -> Result<Publication> {
        let sign = || key_file.map(|file| signing::sign(candidate, file)).transpose().map(Option::unwrap_or_default);
        let extension = if matches!(candidate.content, Content::Pack(_)) { ".tar" } else { ".wasm" };
        if place.ends_with(extension) && !place.contains("://") {
            let signed = sign()?;
            write(candidate, Path::new(place), &signed).with_context(|| format!("cannot publish to {place}"))?;
            return Ok(Publication { source: place.to_owned(), manifest: None, key: signed.key });
        }
        let reference = address::reference(place)?;
        let address = Address::Oci(reference.clone());
        self.check_reachable(&address)?;
        let signed = sign()?;
        let pushed = self.push(candidate, &reference, &signed).await;
        let manifest = pushed.with_context(|| format!("cannot publish to {address}"))?;
        Ok(Publication { source: address.to_string(), manifest: Some(manifest), key: signed.key })
    }

    /// Gives the manifest's digest.
    async fn push(&self, candidate: &Candidate, reference: &Reference, signed: &Provenance) -> Result<String> {
        ensure!(reference.digest().is_none(), "a digest cannot be chosen; name a tag, such as `:1.0.0`");
        if signed.key.is_some() {
            release::check_reference(reference, &candidate.about)?;
        }
        let client = self.oci(reference)?;
        if let Some(earlier) = client.published().await? {
            if earlier.content.is_some_and(|digest| digest == format!("sha256:{}", candidate.sha256)) {
                // Only a new signature is worth a new manifest, and none is taken away.
                if (Provenance { signature: earlier.signature, ..signed.clone() }).verify(candidate.bytes()).is_ok() {
                    return Ok(earlier.manifest);
                }
            } else if release::names_version(reference) || earlier.version.as_ref() == Some(&candidate.about.version) {
                bail!("that version is already published, with other content; raise the version, and use a new tag");
            }
        }
        client.push(candidate, signed.signature.as_deref()).await
    }
}

fn write(candidate: &Candidate, path: &Path, signed: &Provenance) -> Result<()> {
    if path.exists() {
        ensure!(std::fs::read(path)? == candidate.bytes(), "it exists, with other content; name a new file");
    } else {
        replace(path, candidate.bytes())?;
    }
    signed.signature.iter().try_for_each(|signature| replace(&signing::beside(path), signature.as_bytes()))
}
