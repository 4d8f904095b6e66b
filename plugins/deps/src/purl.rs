//! Package URLs, such as `pkg:npm/%40wood/owl@1.2.3`.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::ecosystem::Ecosystem;
use crate::lock::url::decode;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// With every part decoded.
pub struct Purl {
    pub kind: String,
    /// The namespace's parts, and then the name.
    path: Vec<String>,
    pub version: Option<String>,
    qualifiers: Vec<(String, String)>,
}

impl Purl {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix("pkg:")?.split('#').next()?.trim_start_matches('/');
        let (text, query) = text.split_once('?').unwrap_or((text, ""));
        let (kind, text) = text.split_once('/')?;
        // Some tools leave the `@` of npm's scopes as it is.
        let versioned = text.rsplit_once('@').filter(|(path, _)| !path.is_empty());
        let (path, version) = versioned.map_or((text, None), |(path, version)| (path, Some(decode(version))));
        let qualifiers = query.split('&').filter_map(|pair| pair.split_once('='));
        Some(Self {
            kind: kind.to_ascii_lowercase(),
            path: path.split('/').map(decode).collect(),
            version,
            qualifiers: qualifiers.map(|(key, value)| (key.to_owned(), decode(value))).collect(),
        })
    }

    pub fn ecosystem(&self) -> Option<Ecosystem> {
        let is_named =
            |ecosystem: &Ecosystem| !ecosystem.is_system() || ecosystem.name().eq_ignore_ascii_case(&self.path[0]);
        Ecosystem::ALL.into_iter().filter(is_named).find(|ecosystem| kind(*ecosystem) == self.kind)
    }

    /// Its name, as advisories spell it.
    pub fn package(&self, ecosystem: Ecosystem) -> String {
        match ecosystem {
            Ecosystem::Maven => self.path.join(":"),
            _ if ecosystem.is_system() => self.path[1..].join("/"),
            _ => self.path.join("/"),
        }
    }

    pub fn qualifier(&self, key: &str) -> Option<&str> {
        self.qualifiers.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }
}

/// Of a package from a language's registry.
pub fn of(ecosystem: Ecosystem, name: &str, version: Option<&str>) -> String {
    let name = if ecosystem == Ecosystem::PyPi { ecosystem.normalize(name) } else { name.into() };
    let encode = |part| utf8_percent_encode(part, ESCAPED).to_string();
    let path = Vec::from_iter(name.split(['/', ':']).map(encode)).join("/");
    format!("pkg:{}/{path}{}", kind(ecosystem), version.map(|it| format!("@{}", encode(it))).unwrap_or_default())
}

fn kind(ecosystem: Ecosystem) -> &'static str {
    match ecosystem {
        Ecosystem::Alpine => "apk",
        Ecosystem::Cargo => "cargo",
        Ecosystem::Debian | Ecosystem::Ubuntu => "deb",
        Ecosystem::Go => "golang",
        Ecosystem::Maven => "maven",
        Ecosystem::Npm => "npm",
        Ecosystem::NuGet => "nuget",
        Ecosystem::Packagist => "composer",
        Ecosystem::PyPi => "pypi",
        Ecosystem::RubyGems => "gem",
    }
}
