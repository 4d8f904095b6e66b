//! JavaScript's lock files, and how all of them name packages and their sources.

pub mod bun;
pub mod deno;
mod manifest;
pub mod npm;
pub mod pnpm;
pub mod yarn;

use super::{Lock, Package, url};
use crate::ecosystem::Ecosystem;

const LOCAL_SOURCES: [&str; 7] = ["file:", "link:", "portal:", "workspace:", "exec:", "./", "../"];
const GIT_SOURCES: [&str; 8] =
    ["git:", "git+", "git@", "ssh:", "github:", "gitlab:", "bitbucket:", "https://codeload.github.com/"];

/// Adds a package by its `sources`: the versions, ranges and URLs that the file gives for it, the decisive one first.
fn add(lock: &mut Lock, mut stated: Package, sources: &[&str]) {
    // A remote source counts whatever else is said of the package, since that is what gets installed.
    let remote = sources.iter().copied().find(|source| is_git(source) || url::segments(source).is_some());
    let (release, is_git, download) =
        (remote.and_then(release_at), remote.is_some_and(is_git), remote.and_then(url::segments));
    if release.is_some() {
        stated.version.take_if(|version| Ecosystem::Npm.version(version).is_none());
        lock.add_downloaded(stated, [release]);
    } else if sources.iter().any(|source| is_local(source)) {
        lock.remote.extend(remote.map(|_| stated.name));
    } else if is_git {
        lock.remote.push(stated.name);
    } else if download.is_some_and(|path| !is_filed_as(&path, &stated)) {
        lock.add_downloaded(stated, [None]);
    } else {
        lock.packages.push(stated);
    }
}

fn is_local(source: &str) -> bool {
    LOCAL_SOURCES.iter().any(|prefix| source.starts_with(prefix))
}

fn is_git(source: &str) -> bool {
    GIT_SOURCES.iter().any(|prefix| source.starts_with(prefix))
        || [".git#", "#commit="].iter().any(|marker| source.contains(marker))
}

/// The name and the version of a registry's tarball, as in `…/@wood/owl/-/owl-1.0.0.tgz`.
fn release_at(url: &str) -> Option<(String, String)> {
    let segments = url::segments(url)?;
    let segments: Vec<_> = segments.iter().map(String::as_str).collect();
    let (before, name, file) = match &segments[..] {
        // Some registries repeat the scope.
        [before @ .., name, "-" | "download", scope, file] if scope.starts_with('@') => (before, name, file),
        [before @ .., name, "-" | "download", file] => (before, name, file),
        _ => return None,
    };
    let version = file.strip_prefix(name)?.strip_prefix('-')?.strip_suffix(".tgz")?;
    let scope = before.last().filter(|scope| scope.starts_with('@'));
    let name = scope.map_or_else(|| (*name).to_owned(), |scope| format!("{scope}/{name}"));
    Ecosystem::Npm.version(version).map(|_| (name, version.to_owned()))
}

/// Some registries file a tarball as `NAME/VERSION/DIGEST` or `NAME/VERSION.tgz`.
fn is_filed_as(path: &[String], package: &Package) -> bool {
    let name = package.name.rsplit('/').next().unwrap_or_default();
    let is_version = |part: &str| Some(part.trim_end_matches(".tgz")) == package.version.as_deref();
    path.windows(2).any(|pair| pair[0] == name && is_version(&pair[1]))
}

/// Splits `name@rest`, where the name may start with `@`.
fn split_name(descriptor: &str) -> Option<(&str, &str)> {
    let (at, _) = descriptor.match_indices('@').find(|(at, _)| *at > 0)?;
    Some((&descriptor[..at], &descriptor[at + 1..]))
}

/// The real name and the version of an alias, which is `npm:name@version`.
fn alias(specifier: &str) -> Option<(&str, &str)> {
    split_name(specifier.strip_prefix("npm:")?)
}

/// A path, and then each folder above it, down to the empty one.
fn and_above(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| path.rsplit_once('/').map_or("", |it| it.0)))
}
