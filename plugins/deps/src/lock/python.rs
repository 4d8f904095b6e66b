//! How Python's indexes name the files of a release.

use super::{Lock, Package, url};
use crate::ecosystem::Ecosystem;

const SOURCE_ARCHIVES: [&str; 4] = [".tar.gz", ".zip", ".tar.bz2", ".tgz"];

/// Whether a location is on another machine, or is left to a variable.
pub fn is_remote(location: &str) -> bool {
    let scheme = location.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
    // One letter is a Windows drive.
    location.starts_with("${") || scheme.is_some_and(|scheme| scheme.len() > 1 && !scheme.ends_with("file"))
}

/// The name and the version of the wheel or the source archive at a URL.
pub fn release_at(url: &str) -> Option<(String, String)> {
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
pub fn add<'a>(lock: &mut Lock, stated: Package, urls: impl IntoIterator<Item = &'a str>) {
    let releases: Vec<_> = urls.into_iter().map(release_at).collect();
    lock.add_downloaded(Ecosystem::PyPi, stated, releases);
}
