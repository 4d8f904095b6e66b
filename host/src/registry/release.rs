//! Versions, and how they agree with the names and tags of a registry.

use anyhow::{Result, ensure};
use oci_client::Reference;
use semver::Version;

use crate::findings::About;

/// Reads `v1.2` as 1.2.0. A word such as `latest` is no version.
pub fn version(text: &str) -> Option<Version> {
    let text = text.strip_prefix('v').unwrap_or(text);
    let (numbers, rest) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let missing = 2_usize.checked_sub(numbers.matches('.').count())?;
    Version::parse(&format!("{numbers}{}{rest}", ".0".repeat(missing))).ok()
}

/// Whether it has the name of an earlier release, such as `licences@1.2.0`, and no lower version.
pub fn follows(about: &About, earlier: &str) -> bool {
    let Some(old) = version_of(about, earlier) else { return false };
    version(&about.version).zip(version(old)).is_none_or(|(new, old)| new.cmp_precedence(&old).is_ge())
}

/// The version of a release, if that has the same name.
pub fn version_of<'a>(about: &About, release: &'a str) -> Option<&'a str> {
    release.strip_prefix(&about.name)?.strip_prefix('@')
}

pub fn names_version(reference: &Reference) -> bool {
    reference.tag().and_then(version).is_some()
}

/// A registry can serve anything under any name, so what is signed must be what was asked for.
pub fn check_reference(reference: &Reference, About { name, version: own, .. }: &About) -> Result<()> {
    let last = reference.repository().rsplit('/').next().unwrap_or_default();
    ensure!(last.eq_ignore_ascii_case(name), "it is `{name}`, and a signed one's reference must end in that name");
    if let Some(tag) = reference.tag().filter(|_| names_version(reference)) {
        let is_start = own.trim_start_matches('v').starts_with(&format!("{}.", tag.trim_start_matches('v')));
        let is_same = version(tag).zip(version(own)).is_some_and(|(tag, own)| tag.cmp_precedence(&own).is_eq());
        ensure!(is_same || is_start, "it is version {own}, and a signed one's tag must agree with that, unlike {tag}");
    }
    Ok(())
}

/// The highest release among the tags, if it is above the current one.
pub fn newest<'a>(current: &str, tags: &'a [String]) -> Option<&'a String> {
    let own = version(current)?;
    // A tag that is only a number may be a date or a commit.
    let releases = tags.iter().filter(|tag| tag.contains('.') || !current.contains('.'));
    let releases = releases.filter_map(|tag| Some((version(tag).filter(|it| it.pre.is_empty() && *it > own)?, tag)));
    releases.max().map(|(_, tag)| tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_tag_is_the_highest_release() {
        for (current, tags, expected) in [
            ("1.9.0", "1.9.0 1.10.0 1.2.0 latest", Some("1.10.0")),
            ("v1.0", "v1.0.1 2.0.0-rc.1 20270101", Some("v1.0.1")),
            ("2.0.0-rc.1", "1.0.0 2.0.0", Some("2.0.0")),
            ("1", "1 2", Some("2")),
            ("1.0", "0.9 1.0.0", None),
            ("latest", "1.0.0", None),
        ] {
            let tags: Vec<_> = tags.split(' ').map(str::to_owned).collect();
            assert_eq!(newest(current, &tags).map(String::as_str), expected, "{current}");
        }
    }
}
