//! Accounts for links and submodules, whose content is scanned under another name or not at all.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::{Class, Entry, FileId, FileKind, ReadError, Source, portable};
use crate::config::Config;
use crate::findings::{Problem, SkipReason};

/// Links to large folders could otherwise multiply a target.
const MAX_ALIASES: usize = 10_000;
/// As on Linux.
const MAX_HOPS: usize = 40;

/// What each link says, by its path. A target that starts with `/` starts at the root.
#[derive(Debug, Default)]
pub struct Links(BTreeMap<String, String>);

impl Links {
    /// `root` is absolute.
    pub fn add(&mut self, path: String, target: &Path, root: &Path) {
        let target = if target.has_root() {
            let real = target.canonicalize().unwrap_or_else(|_| target.to_owned());
            format!("/{}", real.strip_prefix(root).map_or("..".to_owned(), portable))
        } else {
            portable(target)
        };
        self.0.insert(path, target);
    }

    /// `None` if it leads out of the root, or round in a circle.
    fn resolve(&self, path: &str) -> Option<String> {
        let (mut place, mut pending, mut hops) = (Vec::new(), Vec::from_iter(path.rsplit('/')), 0..MAX_HOPS);
        while let Some(name) = pending.pop() {
            match name {
                "" | "." => {}
                ".." => drop(place.pop()?),
                _ => place.push(name),
            }
            if let Some(target) = self.0.get(&place.join("/")) {
                hops.next()?;
                place.truncate(if target.starts_with('/') { 0 } else { place.len() - 1 });
                pending.extend(target.rsplit('/'));
            }
        }
        Some(place.join("/"))
    }
}

impl Source {
    /// Plugins judge a file by its path, so one that a link gives a more telling path is listed under that too.
    pub(super) fn add_aliases(&mut self) {
        let mut room = MAX_ALIASES;
        // Files come first, since a linked folder may hold links.
        for is_for_folders in [false, true] {
            let mut aliases = Vec::new();
            for link in self.links.0.keys() {
                let Some(real) = self.links.resolve(link) else { continue };
                let files = match self.find(&real) {
                    Some(file) if !is_for_folders => vec![file],
                    None if is_for_folders && hides_more(link, &real) => self.in_folder(&real).collect(),
                    _ => continue,
                };
                let alias = |file: FileId| {
                    let within = self.path(file)[real.len()..].trim_start_matches('/');
                    let path = if within.is_empty() { link.clone() } else { format!("{link}/{within}") };
                    self.is_judged_otherwise(file, &path).then(|| self.files[file.0].alias(path))
                };
                let own: Vec<Entry> = files.into_iter().filter_map(alias).take(room + 1).collect();
                let Some(left) = room.checked_sub(own.len()) else {
                    let reason = format!("links lead to over {MAX_ALIASES} files, and the rest were not followed");
                    self.missed.gaps.push(Problem::new(reason).blocking(true));
                    break;
                };
                room = left;
                aliases.extend(own);
            }
            if !aliases.is_empty() {
                self.files.append(&mut aliases);
                self.sort();
            }
        }
    }

    /// Code is known by its extension, and settings and lock files by their names and their hidden folders.
    fn is_judged_otherwise(&self, file: FileId, alias: &str) -> bool {
        let (path, head) = (self.path(file), self.head(file));
        let kind = Class::of(alias, &head).kind;
        let is_known_by_name = matches!(kind, FileKind::Lock | FileKind::Settings) && !alias.ends_with(".md");
        let is_named_alike = || Path::new(alias).file_name() == Path::new(path).file_name() && !hides_more(alias, path);
        kind.is_source() && (kind != Class::of(path, &head).kind || (is_known_by_name && !is_named_alike()))
    }
}

/// Whether a path has a hidden name, such as `.claude`, that another lacks.
fn hides_more(path: &str, other: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.') && other.split('/').all(|own| own != name))
}

/// What is scanned under no name is a skip, unless a change has brought it and code could be behind it.
pub fn account(source: &mut Source, config: &Config) {
    let (mut skips, mut gaps) = (Vec::new(), Vec::new());
    for link in source.links.0.keys() {
        let real = source.links.resolve(link);
        let is_scanned = |real: &String| {
            (config.target.remote.is_some() || config.target.contains(&config.target.root.join(real)))
                && (source.find(real).is_some() || source.in_folder(real).next().is_some())
        };
        if real.as_ref().is_some_and(is_scanned) {
            continue;
        }
        let is_as_in =
            |base: &Source| base.links.0.get(link) == source.links.0.get(link) && base.links.resolve(link) == real;
        let is_changed = source.base().is_some_and(|base| !is_as_in(base));
        let may_be_folder = Path::new(link).extension().is_none();
        if is_changed && (may_be_folder || Class::of(link, "").kind.is_source()) {
            gaps.push(lost(link, SkipReason::Symlink));
        } else if is_changed || source.changes.is_none() {
            skips.push((link.clone(), SkipReason::Symlink.into()));
        }
    }

    let absent = if config.untrusted { absent_submodules(source) } else { Vec::new() };
    skips.extend(absent.into_iter().map(|path| (path, SkipReason::Submodule.into())));
    let lacks = |base: &Source, path| !submodules(base).any(|old| old == path);
    for path in submodules(source) {
        gaps.extend(source.base().is_some_and(|base| lacks(base, path)).then(|| lost(path, SkipReason::Submodule)));
    }
    source.missed.left_out.append(&mut skips);
    source.missed.gaps.append(&mut gaps);
}

fn submodules(source: &Source) -> impl Iterator<Item = &String> {
    source.missed.left_out.iter().filter(|(_, why)| why.is_skip(SkipReason::Submodule)).map(|(path, _)| path)
}

fn lost(path: &str, reason: SkipReason) -> Problem {
    Problem::new(ReadError::from(reason).to_string()).path(path).blocking(true)
}

/// An untrusted target's git is not read, and a download has none, so this goes by `.gitmodules`.
fn absent_submodules(source: &Source) -> Vec<String> {
    let mut paths = Vec::new();
    for file in source.files() {
        let Some(folder) = source.path(file).strip_suffix(".gitmodules") else { continue };
        let text = source.read_text(file).unwrap_or_default();
        let values = text.lines().filter_map(|line| line.split_once('=')).filter(|(key, _)| key.trim() == "path");
        paths.extend(values.map(|(_, path)| format!("{folder}{}", path.trim().trim_matches('"'))));
    }
    let known: HashSet<_> = submodules(source).collect();
    paths.retain(|path| source.in_folder(path).next().is_none() && !known.contains(path));
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_followed_through_others_and_never_out_of_the_root() {
        let mut links = Links::default();
        for (path, target) in
            [("a/b", "../c"), ("d", "a/b/e.py"), ("up", "a/../.."), ("loop", "loop"), ("x", "/root/c"), ("y", "/etc")]
        {
            links.add(path.to_owned(), Path::new(target), Path::new("/root"));
        }
        let resolved = ["a/b", "d", "up", "loop", "x", "y"].map(|path| links.resolve(path).unwrap_or("-".to_owned()));
        assert_eq!(resolved, ["c", "c/e.py", "-", "-", "c", "-"]);
    }
}
