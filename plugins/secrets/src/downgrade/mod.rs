//! Downgrades a finding whose secret is probably not live, and says why.
//!
//! ```text
//! .env.production       DB_PASSWORD=<random>    none       high
//! compose.yml           DB_PASSWORD=shop        Default    medium
//! compose.dev.yml       DB_PASSWORD=shop        Dummy      low confidence
//! ```
//!
//! A downgrade is applied last, so it changes neither what is masked nor which rule reports a secret.

mod ambiguity;
mod context;
mod file_role;
mod format;
mod host;
mod name;
mod surroundings;
mod value;

use std::cell::OnceCell;

use agentsec_sdk::{Confidence, File, Finding, Setup, Severity};

use self::file_role::FileRole;
use crate::context::dialect::Dialect;

/// Why a secret may not be live. The reasons that leave a finding listed come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Downgrade {
    /// A password that anyone could guess, or that ships for its users to replace.
    Default,
    /// A strong value among settings for development, CI or tests.
    Development,
    /// A strong value in documentation or in a data set.
    Example,
    /// A value on a line that is commented out.
    CommentedOut,
    /// A hash or ciphertext.
    HashedOrEncrypted,
    /// An identifier, or a key that may be made for browsers.
    MaybePublic,
    /// A name that may have another meaning, or be part of some other syntax.
    Ambiguous,
    /// A value that was made up for a test, an example or a developer's machine.
    Dummy,
    /// Code, a label, a nonce, a package coordinate or a public identifier.
    NotASecret,
}

impl Downgrade {
    pub fn apply(self, mut finding: Finding) -> Finding {
        let (confidence, reason) = match self {
            Self::Default => (Confidence::Medium, "It looks like a default, so check that no deployment keeps it."),
            Self::Development => (Confidence::Medium, "It seems to serve only for development or tests."),
            Self::Example => (Confidence::Medium, "It is in an example or in data, so it may not be live."),
            Self::CommentedOut => (Confidence::Medium, "It is commented out, so check whether it was ever live."),
            Self::HashedOrEncrypted => (Confidence::Medium, "It seems to be hashed or encrypted."),
            Self::MaybePublic => (Confidence::Medium, "It may be public by design, so check what it grants."),
            Self::Ambiguous => (Confidence::Medium, "Its name may mean something else here."),
            Self::Dummy => (Confidence::Low, "It seems to be made up for a test, an example or development."),
            Self::NotASecret => (Confidence::Low, "It is probably not a credential."),
        };
        finding.confidence = finding.confidence.min(confidence);
        finding.message = format!("{} {reason}", finding.message);
        finding.at_most(Severity::Medium)
    }
}

/// Chooses the downgrades for the secrets of one text. It reads the file only once there is a secret.
pub struct Downgrader<'a> {
    setup: &'a Setup,
    file: &'a File<'a>,
    /// Decoded text is read without assuming the file's syntax.
    is_decoded: bool,
    role: OnceCell<FileRole>,
    triple_quotes: OnceCell<Vec<usize>>,
    test_module: OnceCell<Option<usize>>,
}

impl<'a> Downgrader<'a> {
    pub fn new(setup: &'a Setup, file: &'a File<'a>, is_decoded: bool) -> Self {
        Self {
            setup,
            file,
            is_decoded,
            role: OnceCell::new(),
            triple_quotes: OnceCell::new(),
            test_module: OnceCell::new(),
        }
    }

    fn dialect(&self) -> Dialect {
        if self.is_decoded { Dialect::Unknown } else { Dialect::of(self.file) }
    }

    fn is_sample_file(&self) -> bool {
        matches!(self.role(), FileRole::DocsOrTest | FileRole::Sample | FileRole::Data)
    }

    fn role(&self) -> FileRole {
        *self.role.get_or_init(|| FileRole::of(self.file))
    }
}
