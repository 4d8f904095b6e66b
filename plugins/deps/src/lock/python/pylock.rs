//! Reads `pylock.toml`, the lock file of PEP 751.

use agentsec_formats::value::{SyntaxError, toml};
use agentsec_sdk::File;

use super::{is_development, is_remote, key_of, pyproject};
use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (root, mut lock) = (toml::parse(file.text)?, Lock::default());
    root.require("lock-version")?;
    for table in root.children_of("packages")? {
        let groups = groups(table.get_text("marker").unwrap_or_default());
        let package = Package::from_table(Ecosystem::PyPi, file, table)?.development(is_development(groups));
        // PDM gives them in a table of its own.
        let required = table.children_at(&["dependencies"]).chain(table.children_at(&["tool", "pdm", "dependencies"]));
        let required = required.filter_map(|it| key_of(it.get_text("name").unwrap_or(&it.text)));
        lock.graph.add(&package.key, &package.name, required);
        let is_local_archive = table.get("archive").is_some_and(|it| !it.get_text("url").is_some_and(is_remote));
        if table.get("vcs").is_some() {
            lock.remote.push(package.name);
        } else if table.get("directory").is_none() && !is_local_archive {
            let downloads = ["archive", "sdist"].into_iter().filter_map(|key| table.get(key));
            let urls = downloads.chain(table.children_of("wheels")?).filter_map(|download| download.get_text("url"));
            super::add(&mut lock, package, urls.filter(|url| is_remote(url)));
        }
    }
    pyproject::add_roots(&mut lock.graph, file.path);
    Ok(lock)
}

/// Those that a marker such as `'dev' in dependency_groups or 'cli' in extras` names.
fn groups(marker: &str) -> impl Iterator<Item = &str> {
    let ends = [" in dependency_groups", " in extras"].into_iter().flat_map(|test| marker.match_indices(test));
    ends.filter_map(|(end, _)| marker[..end].rsplit(['"', '\'']).nth(1))
}
