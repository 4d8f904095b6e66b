//! What every page has around its own content. A template extends `page.html`, and has a field `page`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

use crate::findings::Report;
use crate::render::facts;

const STYLE: &str = include_str!("assets/page.css");
const SCRIPT: &str = include_str!("assets/page.js");

pub struct Page<'a> {
    pub title: &'static str,
    pub report: &'a Report,
    style: String,
    script: String,
}

impl<'a> Page<'a> {
    /// The page's own style and script follow the shared ones. It can have no other, not even in an attribute.
    pub fn new(title: &'static str, report: &'a Report, style: &str, script: &str) -> Self {
        // A browser hashes the text with its line endings made `\n`, and a checkout may have changed them.
        let joined = |shared: &str, own: &str| [shared, own].concat().replace("\r\n", "\n");
        Self { title, report, style: joined(STYLE, style), script: joined(SCRIPT, script) }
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

    pub fn facts(&self) -> Vec<String> {
        facts::of(self.report)
    }
}
