//! Signs with a minisign key, and gets the signature of what is to be installed.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use minisign::{PublicKey, SecretKey, SecretKeyBox};

use super::address::Address;
use super::{Candidate, Registry, get, release};
use crate::config::{self, is_name};
use crate::findings::Provenance;

const PASSWORD: &str = "AGENTSEC_KEY_PASSWORD";
const SUFFIX: &str = ".minisig";
const MAX_SIGNATURE_BYTES: usize = 16 << 10;

/// Gives the key, and a signature by it.
pub fn sign(candidate: &Candidate, key_file: &Path) -> Result<Provenance> {
    let about = &candidate.about;
    ensure!(
        is_name(&about.name) && release::version(&about.version).is_some(),
        "it cannot be signed unless its manifest has a plain name, and a version such as 1.0.0"
    );
    let secret = secret_key(key_file).with_context(|| format!("--sign {} cannot be used", key_file.display()))?;
    let (public, comment) = (PublicKey::from_secret_key(&secret)?, config::trusted_comment(&about.release()));
    let signature = minisign::sign(Some(&public), &secret, candidate.bytes(), Some(&comment), None)?.into_string();
    let (key, signed) = (Some(public.to_base64()), Some(about.release()));
    Ok(Provenance { origin: None, key, signed, signature: Some(signature) })
}

fn secret_key(file: &Path) -> Result<SecretKey> {
    let stored = SecretKeyBox::from_string(&config::read_text(file)?)?;
    if let Ok(key) = SecretKey::from_unencrypted_box(stored.clone()) {
        return Ok(key);
    }
    let password = std::env::var(PASSWORD).ok();
    ensure!(
        password.is_some() || std::io::stdin().is_terminal(),
        "it is no secret key of `minisign -G`, or it has a password; put that in {PASSWORD}"
    );
    Ok(SecretKey::from_box(stored, password)?)
}

/// Takes the key itself, or the path of its file.
pub fn public_key(typed: &str) -> Result<String> {
    let from_file = || PublicKey::from_base64(config::read_text(Path::new(typed)).ok()?.trim().lines().last()?).ok();
    let key = PublicKey::from_base64(typed).ok().or_else(from_file);
    Ok(key.context("`--key` is neither a minisign public key nor the file of one; ask the publisher")?.to_base64())
}

/// Where the signature of a file is kept.
pub fn beside(path: &Path) -> PathBuf {
    path.components().as_path().with_added_extension(&SUFFIX[1..])
}

impl Registry<'_> {
    /// Fails unless the key signed this content, as the release that it says it is and that the address names.
    pub async fn verify(&self, source: &str, candidate: &Candidate, key: String) -> Result<Provenance> {
        let address = Address::parse(source)?;
        let checked = async {
            let signature = self.signature(&address).await.context("a key is required, and it has no signature")?;
            ensure!(signature.len() <= MAX_SIGNATURE_BYTES, "its signature is over {} KiB", MAX_SIGNATURE_BYTES >> 10);
            let (signed, signature) = (Some(candidate.about.release()), Some(signature.replace("\r\n", "\n")));
            let provenance = Provenance { origin: None, key: Some(key), signed, signature };
            provenance.verify(candidate.bytes())?;
            if let Address::Oci(reference) = &address {
                release::check_reference(reference, &candidate.about)?;
            }
            Ok(provenance)
        };
        checked.await.with_context(|| format!("{address} is refused"))
    }

    async fn signature(&self, address: &Address) -> Result<String> {
        self.check_reachable(address)?;
        match address {
            Address::File(path) => config::read_text(&beside(path)),
            Address::Web(url) => {
                let mut url = url.clone();
                url.set_path(&format!("{}{SUFFIX}", url.path()));
                Ok(String::from_utf8(get(&url, self.setup.ca_file.as_deref()).await?)?)
            }
            Address::Oci(reference) => {
                let published = self.oci(reference)?.published().await?;
                published.and_then(|it| it.signature).context("ask its publisher to use `publish --sign`")
            }
        }
    }
}
