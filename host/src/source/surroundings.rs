//! Lists the project's files that a scan leaves out, whose secrets and settings count all the same.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::git::Tracked;
use super::{Class, Entry, Excludes, FileKind, Listing, ReadError, Source, entries, walk};
use crate::config::Config;
use crate::findings::{Scope, SkipReason};

/// Outside a repository the root may be a home folder, so no folder is entered once this many files are listed.
const MAX_NEARBY: usize = 2_000;
const GITLEAKS_FILE: &str = ".gitleaks.toml";
const GITLEAKS_IGNORE_FILE: &str = ".gitleaksignore";
/// The two that gitleaks loads, and one more, by which a cycle shows.
const MAX_EXTENDED: usize = 3;

impl Source {
    /// What is excluded, what lies beside the scanned paths, and the settings that git ignores, such as `.env`.
    /// Under `--staged`, also the working tree's version of each file.
    pub fn surroundings(&self, config: &Config) -> Result<Self> {
        let mut files = Vec::new();
        if config.artifacts.is_none() {
            let is_excluded = |(_, why): &(_, ReadError)| why.is_skip(SkipReason::Excluded);
            let is_listed = config.scope == Scope::WorkingTree && self.changes.is_none();
            let paths = if is_listed && !self.missed.left_out.iter().any(is_excluded) {
                ignored_settings(&self.missed.left_out)
            } else {
                let (listing, named) = walk::list(&self.root, config, &Excludes::nothing(&self.root, config)?)?;
                files.extend(listing.files.into_iter().chain(named));
                ignored_settings(&listing.missed.left_out)
            };
            files.extend(paths.into_iter().chain(self.beside(config)).filter_map(|path| self.regular_file(path)));
        }
        files.retain(|entry| config.scope == Scope::Staged || self.find(&entry.path).is_none());
        Self::new(&self.root, config, Listing { files, ..Listing::default() }, None)
    }

    /// The files at the root that tune a plugin, and those that they extend. It may read them as it prepares, whatever
    /// paths are scanned.
    pub fn root_settings(&self, config: &Config) -> Result<Self> {
        let mut files = Vec::from_iter(self.setting(config, GITLEAKS_IGNORE_FILE)?);
        let mut next = Some(GITLEAKS_FILE.to_owned());
        for _ in 0..=MAX_EXTENDED {
            let Some(path) = next.filter(|path| files.iter().all(|entry| entry.path != *path)) else { break };
            let Some(entry) = self.setting(config, &path)? else { break };
            next = entry.text(&self.root, self.max_file_size).ok().and_then(|text| extended_path(&text));
            files.push(entry);
        }
        Self::new(&self.root, config, Listing { files, ..Listing::default() }, None)
    }

    fn setting(&self, config: &Config, path: &str) -> Result<Option<Entry>> {
        Ok(match &config.target.revision {
            _ if config.untrusted => None,
            Some(revision) if revision.has_file(Path::new(path)) => {
                let bytes = revision.read(Path::new(path))?;
                Some(Entry::in_memory(path.to_owned(), bytes.as_slice().into(), bytes.len() as u64))
            }
            Some(_) => None,
            None => self.regular_file(path.into()),
        })
    }

    fn regular_file(&self, path: PathBuf) -> Option<Entry> {
        let metadata = self.root.symlink_metadata(&path).ok().filter(|metadata| metadata.is_file())?;
        Some(Entry::on_disk(path, metadata.len()))
    }

    /// In a repository, what it tracks and what stands in the folders above the scanned paths.
    fn beside(&self, config: &Config) -> BTreeSet<PathBuf> {
        let target = &config.target;
        let (is_repository, mut paths) = (target.root.join(".git").exists(), BTreeSet::new());
        // The folder that a download lies in is not its project.
        if target.is_home || target.contains(&target.root) || (config.untrusted && !is_repository) {
            return paths;
        }
        let above = target.paths.iter().flat_map(|path| path.ancestors().skip(1));
        let above: BTreeSet<_> = above.filter_map(|folder| folder.strip_prefix(&target.root).ok()).collect();
        let mut pending: VecDeque<_> = above.iter().map(|&folder| folder.to_owned()).collect();
        while let Some(folder) = pending.pop_front().filter(|_| paths.len() < MAX_NEARBY) {
            let mut found = entries(&self.root, &folder).unwrap_or_default();
            found.sort_by(|a, b| a.0.cmp(&b.0));
            for (path, metadata) in found {
                let is_folder = metadata.is_ok_and(|metadata| metadata.is_dir());
                if is_folder && !is_repository && !above.contains(path.as_path()) && !path.ends_with(".git") {
                    pending.push_back(path.clone());
                }
                paths.insert(path);
            }
        }
        if is_repository && !config.untrusted {
            paths.extend(Tracked::read(&target.root).unwrap_or_default().files().map(Path::to_owned));
        }
        paths.retain(|path| !target.contains(&target.root.join(path)));
        paths
    }
}

/// A gitleaks configuration's `extend.path`, from the root. It must be a TOML file, or the target could open any file
/// that is left out of the scan, such as `.env`, to the plugins.
fn extended_path(text: &str) -> Option<String> {
    fn get<'a>(table: &'a toml::Table, key: &str) -> Option<&'a toml::Value> {
        table.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }
    let document: toml::Table = text.trim_start_matches('\u{feff}').parse().ok()?;
    let path = get(get(&document, "extend")?.as_table()?, "path")?.as_str()?;
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop()?,
            _ => names.push(name),
        }
    }
    (path.ends_with(".toml") && !path.starts_with(['/', '\\']) && !path.contains(':')).then(|| names.join("/"))
}

fn ignored_settings(left_out: &[(String, ReadError)]) -> Vec<PathBuf> {
    let ignored = left_out.iter().filter(|(_, why)| matches!(why, ReadError::Skipped(SkipReason::Ignored)));
    ignored.filter(|(path, _)| Class::of(path, "").kind == FileKind::Settings).map(|(path, _)| path.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_toml_file_in_the_target_is_extended() {
        for (path, expected) in [
            (r".\ci\..\base.toml", Some("base.toml")),
            ("ci//base.toml", Some("ci/base.toml")),
            (".env", None),
            ("../base.toml", None),
            ("/base.toml", None),
            ("C:/base.toml", None),
        ] {
            assert_eq!(extended_path(&format!("\u{feff}[Extend]\r\nPath = '{path}'\r\n")).as_deref(), expected);
        }
    }
}
