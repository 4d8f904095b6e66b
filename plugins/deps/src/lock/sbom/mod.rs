//! Reads a bill of materials, which another tool made of a container image or a build.

mod cyclonedx;
mod spdx;

use std::ops::Range;

use agentsec_formats::value::{Node, SyntaxError, json, xml};
use agentsec_sdk::File;

use super::gomod::{STANDARD_LIBRARY, release_of_go};
use super::{Lock, Package};
use crate::ecosystem::Ecosystem;
use crate::purl::Purl;

pub const NAMES: &[&str] = &[
    "*.cdx.json",
    "*.cdx.xml",
    "*cyclonedx.json",
    "*cyclonedx.xml",
    "*spdx.json",
    "*.spdx",
    "*bom.json",
    "*bom.xml",
    "sbom*.json",
    "sbom*.xml",
];
const NEITHER: &str = "it is neither CycloneDX nor SPDX 2";
const DEBIAN_RELEASES: [(&str, &str); 5] =
    [("buster", "10"), ("bullseye", "11"), ("bookworm", "12"), ("trixie", "13"), ("forky", "14")];

/// One entry of either format.
struct Component<'a> {
    key: &'a str,
    name: &'a str,
    version: Option<&'a str>,
    purl: &'a str,
    /// Of the package URL.
    range: Range<usize>,
    /// The name and the version of a system package's source, where they stand outside the URL.
    source: Option<(&'a str, Option<String>)>,
    is_development: Option<bool>,
}

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let text = file.text;
    let opens_with = |first| text.trim_start().starts_with(first);
    let is_named =
        [".cdx.", "cyclonedx", "spdx", "sbom"].iter().any(|marker| file.name().to_lowercase().contains(marker));
    if opens_with('<') && text.contains("cyclonedx.org/schema/bom") {
        let root = xml::parse(text)?;
        Ok(cyclonedx::read(document(&root, |node| node.key == "bom")?))
    } else if opens_with('{') && text.contains("\"bomFormat\"") {
        let root = json::parse_object(text)?;
        Ok(cyclonedx::read(document(&root, |node| node.get("bomFormat").is_some())?))
    } else if opens_with('{') && text.contains("\"spdxVersion\"") {
        let root = json::parse_object(text)?;
        Ok(spdx::read_json(document(&root, |node| node.get("spdxVersion").is_some())?))
    } else if !opens_with('{') && text.contains("SPDXVersion:") {
        Ok(spdx::read_tags(text))
    } else if ["\"pkg:", ">pkg:", "\"payloadType\""].iter().any(|marker| text.contains(marker))
        || (is_named && text.contains("pkg:"))
    {
        Err(SyntaxError::new(0, NEITHER))
    } else if text.trim().is_empty() && file.name().contains("dx") {
        Err(SyntaxError::new(0, "it is empty"))
    } else {
        // Maven and electronics have bills of materials too.
        Ok(Lock::default())
    }
}

/// An attestation, or an answer of GitHub's API, wraps the document.
fn document<'a>(root: &'a Node<'a>, is_document: fn(&Node) -> bool) -> Result<&'a Node<'a>, SyntaxError> {
    let mut documents = root.descendants().filter(|node| is_document(node));
    match (documents.next(), documents.find(|_| !is_document(root))) {
        (Some(only), None) => Ok(only),
        (Some(_), Some(other)) => Err(SyntaxError::new(other.range.start, "it holds more than one bill of materials")),
        (None, _) => Err(SyntaxError::new(0, NEITHER)),
    }
}

impl Component<'_> {
    fn add_to(self, lock: &mut Lock) {
        match Purl::parse(self.purl) {
            None => lock.unread.push(self.range.start),
            // The image itself.
            Some(purl) if matches!(&*purl.kind, "oci" | "docker") => {}
            Some(purl) => match self.package(&purl) {
                Some(package) => lock.packages.push(package.keyed(self.key).development(self.is_development)),
                None => lock.unsupported.push(format!("{} ({})", self.name, purl.kind)),
            },
        }
    }

    fn package(&self, purl: &Purl) -> Option<Package> {
        let ecosystem = purl.ecosystem()?;
        let (mut name, mut version) =
            (purl.package(ecosystem), purl.version.clone().or(self.version.map(str::to_owned)));
        let mut system = None;
        match ecosystem {
            Ecosystem::Go if name == STANDARD_LIBRARY => {
                version = version.map(|it| release_of_go(it.trim_start_matches('v')))
            }
            // A URL has a module's path in lower case, and some tools cut it short.
            Ecosystem::Go if self.name.to_lowercase().starts_with(&name.to_lowercase()) => {
                self.name.clone_into(&mut name)
            }
            Ecosystem::Alpine | Ecosystem::Debian | Ecosystem::Ubuntu => {
                system = Some(release(ecosystem, purl.qualifier("distro")?)?);
                version = version.map(|it| purl.qualifier("epoch").map_or(it.clone(), |epoch| format!("{epoch}:{it}")));
                // Advisories are about the source that a package is built from.
                let upstream = purl.qualifier("upstream").map(|it| {
                    it.split_once('@').map_or((it, None), |(name, version)| (name, Some(version.to_owned())))
                });
                if let Some((source, own_version)) = upstream.or(self.source.clone()) {
                    (name, version) = (source.to_owned(), own_version.or(version));
                }
            }
            _ => {}
        }
        Some(Package { system, ..Package::new(ecosystem, &name, version.as_deref(), self.range.clone()) })
    }
}

/// From a distribution such as `debian-12.5`, `bookworm` or `3.19.1`.
fn release(ecosystem: Ecosystem, distribution: &str) -> Option<String> {
    let named = DEBIAN_RELEASES.iter().find(|(name, _)| distribution.contains(name)).map(|(_, number)| *number);
    let mut numbers =
        named.or_else(|| Some(&distribution[distribution.find(|c: char| c.is_ascii_digit())?..]))?.split(['.', '_']);
    let major = numbers.next()?;
    Some(match ecosystem {
        Ecosystem::Alpine => format!("v{major}.{}", numbers.next()?),
        Ecosystem::Ubuntu => format!("{major}.{}", numbers.next()?),
        _ => major.to_owned(),
    })
}
