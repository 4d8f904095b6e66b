//! Checks a publisher's minisign signature, whose trusted comment names the release. It needs no network.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use minisign::{PublicKey, SignatureBox};

use crate::findings::Provenance;

/// The trusted comment for a release, such as `licences@1.2.0`.
pub fn trusted_comment(release: &str) -> String {
    format!("agentsec {release}")
}

impl Provenance {
    /// Passes if no key is required.
    pub fn verify(&self, content: &[u8]) -> Result<()> {
        let Some(key) = &self.key else { return Ok(()) };
        let public =
            PublicKey::from_base64(key).ok().context("`public_key` is not a minisign public key; copy it again")?;
        let (release, signature) = self.signed.as_ref().zip(self.signature.as_ref()).context(
            "it has a `public_key`, but no `signed` and `signature`; `agentsec plugin add --replace` and `update` write them",
        )?;
        let signature = SignatureBox::from_string(signature.trim()).context("its signature cannot be read")?;
        ensure!(signature.keynum() == public.keynum(), "it is signed with another key than {key}; ask its publisher");
        let (is_quiet, prints_content, allows_legacy) = (true, false, false);
        let verified =
            minisign::verify(&public, &signature, Cursor::new(content), is_quiet, prints_content, allows_legacy);
        ensure!(verified.is_ok(), "its signature does not fit its content, so one was changed; get it again");
        let (comment, wanted) = (signature.trusted_comment()?, trusted_comment(release));
        ensure!(comment == wanted, "it is signed as `{comment}`, and not as `{wanted}`; ask its publisher");
        Ok(())
    }
}
