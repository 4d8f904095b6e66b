//! Downgrades a secret that was found by its format, if it is an example, a test key or a public identifier.

use agentsec_sdk::{Confidence, Finding, Severity};

use super::file_role::{self, FileRole};
use super::surroundings::Surroundings;
use super::{Downgrade, Downgrader, value};
use crate::context::{dialect, is_random};
use crate::detection::range;
use crate::format::{Class, Format};
use crate::shape::BASE64;

impl Downgrader<'_> {
    /// `format` is `None` for a private key.
    pub fn by_format(&self, finding: &Finding, format: Option<&Format>) -> Option<Downgrade> {
        if self.setup.is_masking() || finding.confidence == Confidence::Low {
            return None;
        }
        let around = Surroundings::new(self.file.text, range(&finding.span));
        match format {
            Some(format) => self.by_class(format, &around).or_else(|| self.of_unverified(format, &around)),
            None if self.setup.is_untrusted() => None,
            None => self.of_private_key(&around, finding.span.start as usize),
        }
    }

    /// Downgrades a token in prose or in a digest, unless its checksum is valid: writers make such tokens up.
    fn of_unverified(&self, format: &Format, around: &Surroundings) -> Option<Downgrade> {
        if self.setup.is_untrusted() {
            return None;
        }
        let downgrade = if around.is_in_digest() {
            Downgrade::NotASecret
        } else {
            file_role::is_prose(self.file).then_some(Downgrade::Example)?
        };
        (!format.has_valid_checksum(around.value())).then_some(downgrade)
    }

    fn by_class(&self, format: &Format, around: &Surroundings) -> Option<Downgrade> {
        match format.class {
            Class::KeyId { secret_len } => self.of_key_id(around, secret_len),
            Class::GoogleApiKey => self.of_google_key(around),
            // In an untrusted target, a path is no evidence that a key is a dummy.
            _ if self.setup.is_untrusted() => None,
            Class::WebToken if value::has_made_up_claims(around.value()) => Some(Downgrade::Dummy),
            // Projects generate tokens of these formats for their own tests.
            _ if format.heuristic => self.of_self_issued(format, around),
            _ => self.is_documented_example(around).then_some(Downgrade::Example),
        }
    }

    fn of_self_issued(&self, format: &Format, around: &Surroundings) -> Option<Downgrade> {
        let downgrade = if self.is_sample_file() || self.is_example(around) {
            Downgrade::Example
        } else if self.stage(around) == FileRole::Development && !file_role::is_local_dotenv(self.file) {
            Downgrade::Development
        } else {
            return None;
        };
        Some(if format.severity > Severity::Medium { downgrade } else { Downgrade::Dummy })
    }

    /// Real tokens get pasted into documents too, so the text has to call it an example.
    fn is_documented_example(&self, around: &Surroundings) -> bool {
        let is_documentation = dialect::is_document(self.file) || self.is_example(around);
        around.is_called_example()
            || file_role::is_api_description(self.file)
            || (is_documentation && around.is_introduced_as("example examples sample"))
    }

    fn of_key_id(&self, around: &Surroundings, secret_length: usize) -> Option<Downgrade> {
        let mut runs = around.neighbours().split(|it: char| !it.is_ascii() || !BASE64.has(it as u8));
        let is_signed = around.follows_any(&["Credential=", "Credential%3D"]);
        if is_signed || (around.is_in_query() && (around.follows_any(&["Id="]) || self.is_sample_file())) {
            let has_secret =
                around.mentions(&["secretaccesskey", "secret_access_key", "secret_key", "accesskeysecret"]);
            (!has_secret).then_some(Downgrade::NotASecret)
        } else {
            let is_alone = self.is_sample_file() && !runs.any(|run| run.len() == secret_length && is_random(run));
            is_alone.then_some(Downgrade::MaybePublic)
        }
    }

    fn of_google_key(&self, around: &Surroundings) -> Option<Downgrade> {
        if self.is_sample_file() && file_role::is_page(self.file) {
            return Some(Downgrade::NotASecret);
        }
        let is_for_clients = file_role::configures_mobile_app(self.file)
            || around.configures_browser_client()
            || around.mentions(&["maps/api/js", "maps/embed", "maps/api/staticmap", "firebaseconfig", "youtubei/"]);
        is_for_clients.then_some(Downgrade::MaybePublic)
    }

    fn of_private_key(&self, around: &Surroundings, start: usize) -> Option<Downgrade> {
        let header = around.value().lines().next()?;
        let is_in_test = || dialect::inline_tests(self.file).is_some_and(|tests| tests < start);
        // A cloud issues the key of a service account, so it works wherever it is kept.
        let is_issued = around.mentions(&["private_key_id", "gserviceaccount"]);
        let is_local = || {
            self.stage(around) == FileRole::Development
                || file_role::holds_local_key(self.file)
                || around.is_introduced_as("demo dev development dummy fake insecure localhost mock test testing")
                || around.introduction().to_ascii_lowercase().contains("self-signed")
        };
        match self.role() {
            FileRole::Sample | FileRole::DocsOrTest if file_role::is_sample(self.file) => Some(Downgrade::Dummy),
            // Sigstore's keys are encrypted so that they can be committed.
            _ if header.contains("ENCRYPTED COSIGN") || header.contains("ENCRYPTED SIGSTORE") => {
                Some(Downgrade::HashedOrEncrypted)
            }
            _ if self.is_sample_file() || self.is_example(around) || is_in_test() => Some(Downgrade::Example),
            FileRole::Production => None,
            _ if around.is_introduced_as("prod production staging") && self.role() != FileRole::Development => None,
            _ => (!is_issued && is_local()).then_some(Downgrade::Development),
        }
    }
}
