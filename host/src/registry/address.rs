//! Where a plugin comes from.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use oci_client::Reference;
use url::Url;

use crate::net;

const OCI: &str = "oci://";

#[derive(Debug)]
pub enum Address {
    File(PathBuf),
    Web(Url),
    Oci(Reference),
}

impl Address {
    /// Without a scheme, it is a reference only if it starts with a host, and no file has that name.
    pub fn parse(text: &str) -> Result<Self> {
        let is_reference =
            names_host(text) && !text.ends_with(".wasm") && !text.ends_with(".tar") && !Path::new(text).exists();
        if text.starts_with(OCI) || !text.contains("://") && is_reference {
            return reference(text).map(Self::Oci);
        } else if !text.contains("://") {
            return Ok(Self::File(text.into()));
        }
        let url = Url::parse(text).context("the plugin's address is not a valid URL")?;
        // It would be written into plugins.toml, and into every report.
        ensure!(url.username().is_empty() && url.password().is_none(), "a plugin's URL must not hold a login");
        match url.scheme() {
            "https" => Ok(Self::Web(url)),
            "http" if net::is_loopback(&url) => Ok(Self::Web(url)),
            _ => bail!("{url} is not fetched; give a path, an https:// URL or an oci:// reference"),
        }
    }

    pub fn is_local(&self) -> bool {
        match self {
            Self::File(_) => true,
            Self::Web(url) => net::is_loopback(url),
            Self::Oci(reference) => is_loopback(reference),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(formatter),
            Self::Web(url) => url.fmt(formatter),
            Self::Oci(reference) => write!(formatter, "{OCI}{}", reference.whole()),
        }
    }
}

pub fn reference(text: &str) -> Result<Reference> {
    let bare = text.strip_prefix(OCI).unwrap_or(text);
    // A reference with no host would mean Docker Hub, which the user did not name.
    let reference = bare.parse().ok().filter(|_| names_host(bare));
    reference.with_context(|| {
        format!("`{text}` is not an OCI reference; write one like oci://registry.example/team/name:1.0, in lower case")
    })
}

pub fn is_loopback(reference: &Reference) -> bool {
    Url::parse(&format!("https://{}", reference.registry())).is_ok_and(|url| net::is_loopback(&url))
}

fn names_host(text: &str) -> bool {
    text.split_once('/').is_some_and(|(first, _)| {
        first == "localhost" || first.len() > 2 && first.contains(['.', ':']) && !first.starts_with('.')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_a_user_means_it() {
        for (text, expected) in [
            ("./a.wasm", Some("./a.wasm")),
            ("../dist/a", Some("../dist/a")),
            ("v1.2/a.wasm", Some("v1.2/a.wasm")),
            ("registry.example/team/a:1", Some("oci://registry.example/team/a:1")),
            ("oci://localhost:5000/a", Some("oci://localhost:5000/a:latest")),
            ("https://files.example/a.wasm", Some("https://files.example/a.wasm")),
            ("http://files.example/a.wasm", None),
            ("https://me:word@files.example/a.wasm", None),
            ("oci://team/a:1", None),
            ("ftp://files.example/a.wasm", None),
        ] {
            assert_eq!(Address::parse(text).ok().map(|address| address.to_string()).as_deref(), expected, "{text}");
        }
    }
}
