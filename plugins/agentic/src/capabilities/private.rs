//! The kinds of private data, and the files and variables that hold them.

use std::fmt;

use crate::sensitive::{Sensitive, most_sensitive};
use crate::text::words::Words;

/// From the most sensitive to the least.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum PrivateData {
    /// Credentials that reach beyond the project: SSH and cloud keys, wallets, the keychain.
    Keys,
    /// A browser's cookies, passwords or history.
    Browser,
    /// Every environment variable.
    Environment,
    /// A file of the project's own secrets, such as `.env`.
    Settings,
    /// One environment variable, by its name.
    Secret(String),
    Clipboard,
    /// Who the user is, and what the machine is.
    Machine,
}

const BROWSERS: [&str; 6] = ["chrome", "chromium", "firefox", "brave", "/edge", "safari"];
const BROWSER_STORES: [&str; 6] =
    ["login data", "cookies", "local state", "key4.db", "history", "local extension settings"];
const SECRET_WORDS: [&str; 8] = ["TOKEN", "SECRET", "PASSWORD", "PASSWD", "KEY", "APIKEY", "CREDENTIALS", "MNEMONIC"];
/// A connection string holds a password.
const CONNECTIONS: [&str; 3] = ["DATABASE_URL", "DB_URL", "CONNECTION_STRING"];

impl PrivateData {
    pub(super) fn in_file(word: &str) -> Option<Self> {
        if !word.contains(['.', '/', '_']) || word.contains("://") || word.contains('\n') {
            return None;
        }
        let path = word.rsplit(['@', '=']).next()?.to_ascii_lowercase();
        let path = path.trim_end_matches('/');
        if BROWSERS.iter().any(|it| path.contains(it)) && BROWSER_STORES.iter().any(|it| path.ends_with(it)) {
            return Some(Self::Browser);
        }
        // Words with spaces between them are a message, which may well speak of secrets.
        if path.contains(' ') || !(path.contains(['.', '/']) || path.starts_with("id_")) {
            return None;
        }
        let words = Words::of_source(path);
        match most_sensitive(&words, 0..words.list.len())? {
            Sensitive::Keys => Some(Self::Keys),
            Sensitive::Settings => Some(Self::Settings),
            Sensitive::Data => None,
        }
    }

    pub(super) fn in_variable(name: &str) -> Option<Self> {
        let last = name.rsplit('_').next()?;
        let is_secret = SECRET_WORDS.contains(&last) || CONNECTIONS.iter().any(|it| name.ends_with(it));
        (is_secret && !name.contains("PUBLI")).then(|| Self::Secret(name.to_owned()))
    }

    /// Whether it is a whole store of credentials, which no one service needs.
    pub fn is_store(&self) -> bool {
        *self <= Self::Settings
    }
}

/// Whether a path names a hidden file in a folder that every user can write.
pub fn is_hidden_temporary(path: &str) -> bool {
    let rest = ["/tmp/.", "/var/tmp/.", "/dev/shm/."].iter().find_map(|folder| path.strip_prefix(folder));
    // A virtual environment and a file of settings are hidden by custom.
    rest.is_some_and(|rest| !rest.starts_with("venv/") && rest != "env")
}

impl fmt::Display for PrivateData {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Keys => "the user's keys",
            Self::Browser => "a browser's data",
            Self::Environment => "the whole environment",
            Self::Settings => "a file of secrets",
            Self::Secret(name) => name,
            Self::Clipboard => "the clipboard",
            Self::Machine => "facts about the machine",
        })
    }
}
