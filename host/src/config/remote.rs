//! A target that is named by a URL, the limits on fetching it, and what was fetched.

use std::fmt;
use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gix::ObjectId;
use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::Settings;

const DEFAULT_MAX_DOWNLOAD_SIZE: u64 = 512 << 20;
const DEFAULT_DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(600);

/// The HTTPS address of a git repository or an archive. It prints without its user, password and query.
#[derive(Clone)]
pub struct Remote(Url);

/// How a URL is fetched.
#[derive(Debug, Clone)]
pub struct Fetching {
    pub max_bytes: u64,
    pub timeout: Duration,
    pub ca_file: Option<PathBuf>,
}

/// What a server sent. None of it has been checked.
#[derive(Debug)]
pub enum Download {
    /// A temporary file with no name, so that nothing is left behind.
    Archive(File),
    Commit {
        id: ObjectId,
        pack: Vec<u8>,
    },
}

/// Whether it is meant as an address, even if as one that cannot be fetched.
pub fn is_url(text: &str) -> bool {
    let is_scheme = |scheme: &str| scheme.len() > 1 && scheme.chars().all(|it| it.is_ascii_alphabetic() || it == '+');
    let text = text.trim();
    text.split_once("://").is_some_and(|(scheme, _)| is_scheme(scheme))
        || text.starts_with("git@") && text.contains(':')
}

impl Remote {
    /// The errors do not repeat the text, which may hold a credential.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let text = text.strip_prefix("git+").unwrap_or(text);
        ensure!(
            text.get(.."https://".len()).is_some_and(|scheme| scheme.eq_ignore_ascii_case("https://")),
            "only an https:// URL can be fetched; give that address, or download the code and name its path"
        );
        // An unescaped `#` in a password would turn the rest of it into a fragment, which is shown.
        let url = Url::parse(text).ok().filter(|url| !url.fragment().is_some_and(|it| it.contains('@')));
        url.map(Self).context(
            "the URL is not valid; write it like https://example.com/team/project.git, and percent-encode any password",
        )
    }

    /// Without its user, password and fragment. Its query may still hold a credential.
    pub fn address(&self) -> Url {
        let mut url = self.0.clone();
        // These fail only for a URL with no host.
        let _ = (url.set_username(""), url.set_password(None));
        url.set_fragment(None);
        url
    }

    /// The user and the password.
    pub fn login(&self) -> Option<(String, String)> {
        let (user, password) = (self.0.username(), self.0.password().unwrap_or_default());
        (!user.is_empty() || !password.is_empty()).then(|| (decoded(user), decoded(password)))
    }

    /// The branch, tag or commit after `#`.
    pub fn revision(&self) -> Option<String> {
        self.0.fragment().filter(|it| !it.is_empty()).map(decoded)
    }

    /// The last name in its path, or else its host.
    pub fn name(&self) -> &str {
        let last = self.0.path().rsplit('/').map(|it| it.trim_end_matches(".git")).find(|it| !it.is_empty());
        last.or(self.0.host_str()).unwrap_or_default()
    }

    /// Refuses the settings that cannot go with a URL.
    pub(super) fn admit(&self, settings: &Settings) -> Result<()> {
        ensure!(!settings.offline, "`--offline` allows no download; fetch {self} yourself, and name its path");
        ensure!(settings.untrusted, "{self} is someone else's code; pass `--untrusted` to fetch and scan it");
        for (is_set, flag) in [
            (settings.diff.is_some(), "--diff"),
            (settings.staged, "--staged"),
            (settings.git_history, "--git-history"),
            (settings.config_from.is_some(), "--config-from"),
            (settings.tracking, "--tracking"),
            (!settings.files.is_empty(), "--files"),
        ] {
            ensure!(!is_set, "`{flag}` needs files on this machine, and not a URL; clone it, and scan the folder");
        }
        Ok(())
    }
}

impl fmt::Display for Remote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "https://{}", &self.0[Position::BeforeHost..Position::AfterPath])?;
        self.0.fragment().filter(|it| !it.is_empty()).map_or(Ok(()), |it| write!(formatter, "#{it}"))
    }
}

impl fmt::Debug for Remote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Fetching {
    pub(super) fn resolve(settings: &Settings) -> Self {
        Self {
            max_bytes: settings.max_download_size.map_or(DEFAULT_MAX_DOWNLOAD_SIZE, |size| size.0),
            timeout: settings.download_timeout.map_or(DEFAULT_DOWNLOAD_TIMEOUT, |time| time.0),
            ca_file: settings.ca_file.clone(),
        }
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_shown_and_named_without_its_credentials() {
        for (text, shown, name) in [
            (" git+https://me:hush@example.com/a/shop.git#v1 ", "https://example.com/a/shop.git#v1", "shop"),
            ("HTTPS://hush@example.com:8443/shop/.git/", "https://example.com:8443/shop/.git/", "shop"),
            ("https://example.com/shop.tgz?signature=hush", "https://example.com/shop.tgz", "shop.tgz"),
            ("https://example.com#", "https://example.com/", "example.com"),
        ] {
            let remote = Remote::parse(text).unwrap();
            assert!(is_url(text));
            assert_eq!((format!("{remote:?}").as_str(), remote.name()), (shown, name));
        }
    }

    #[test]
    fn a_path_is_no_url() {
        assert!(!["src", "C://code", "./https://x", "git@home", "a/b://c"].into_iter().any(is_url));
    }
}
