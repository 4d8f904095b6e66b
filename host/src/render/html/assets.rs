//! A page's style and script, and the policy that lets no other run, not even in an attribute.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

const STYLE: &str = include_str!("assets/page.css");
const SCRIPT: &str = include_str!("assets/page.js");

pub struct Assets {
    style: String,
    script: String,
}

impl Assets {
    /// The page's own style and script follow the shared ones.
    pub fn new(style: &str, script: &str) -> Self {
        // A browser hashes the text with its line endings made `\n`, and a checkout may have changed them.
        let joined = |shared: &str, own: &str| [shared, own].concat().replace("\r\n", "\n");
        Self { style: joined(STYLE, style), script: joined(SCRIPT, script) }
    }

    pub fn style(&self) -> &str {
        &self.style
    }

    pub fn script(&self) -> &str {
        &self.script
    }

    pub fn policy(&self) -> String {
        let [style, script] = [&self.style, &self.script].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
        format!(
            "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'sha256-{style}'; \
             script-src 'sha256-{script}'"
        )
    }
}
