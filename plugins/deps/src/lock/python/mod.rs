//! Python's lock files, and how its indexes name the files of a release.

pub mod pdm;
pub mod pipenv;
pub mod poetry;
pub mod pylock;
mod pyproject;
pub mod requirements;
pub mod uv;

use super::graph::names_development;
use super::{Lock, Package, url};
use crate::ecosystem::Ecosystem;

const REPOSITORIES: [&str; 4] = ["git", "hg", "svn", "bzr"];
const SOURCE_ARCHIVES: [&str; 4] = [".tar.gz", ".zip", ".tar.bz2", ".tgz"];

/// Whether a location is on another machine, or is left to a variable.
fn is_remote(location: &str) -> bool {
    let scheme = location.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
    // One letter is a Windows drive.
    location.starts_with("${") || scheme.is_some_and(|scheme| scheme.len() > 1 && !scheme.ends_with("file"))
}

/// The name and the version of the wheel or the source archive at a URL.
fn release_at(url: &str) -> Option<(String, String)> {
    let segments = url::segments(url)?;
    let (file, folders) = segments.split_last()?;
    let (name, version) = match file.strip_suffix(".whl") {
        Some(wheel) => wheel.split('-').next().zip(wheel.split('-').nth(1))?,
        // A forge names the snapshot of a repository for its tag or branch.
        None if folders.iter().any(|folder| folder == "archive") => return None,
        None => SOURCE_ARCHIVES.iter().find_map(|ending| file.strip_suffix(ending))?.rsplit_once('-')?,
    };
    Ecosystem::PyPi.version(version).map(|_| (name.to_owned(), version.to_owned()))
}

/// Adds a package that is installed from one of `urls`, and each other release that they name.
fn add<'a>(lock: &mut Lock, stated: Package, urls: impl IntoIterator<Item = &'a str>) {
    let releases: Vec<_> = urls.into_iter().map(release_at).collect();
    lock.add_downloaded(stated, releases);
}

/// The name that a requirement starts with, and the rest.
fn split_name(requirement: &str) -> (&str, &str) {
    let end = requirement.find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
    requirement.split_at(end.unwrap_or(requirement.len()))
}

/// The node that a requirement such as `Snowy_Owl[fast]>=1` leads to.
fn key_of(requirement: &str) -> Option<String> {
    Some(Ecosystem::PyPi.normalize(split_name(requirement).0).into_owned()).filter(|key| !key.is_empty())
}

/// Of a package in these groups. `None` if the file names none.
fn is_development<'a>(groups: impl Iterator<Item = &'a str>) -> Option<bool> {
    groups.map(names_development).min()
}
