//! Reads `yarn.lock`. Yarn 1 has a syntax of its own and later versions write YAML, but the lines are alike.

use agentsec_formats::value::SyntaxError;
use agentsec_sdk::File;

use super::{alias, manifest, split_name};
use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package, lines, range_in, url, with_version};

#[derive(Default)]
struct Entry<'a> {
    header: &'a str,
    /// The lines that are indented once.
    fields: Vec<&'a str>,
    /// The lines below its `dependencies`.
    required: Vec<&'a str>,
}

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    let has_manifest = manifest::each_beside(file.path, |entry, is_development| {
        lock.graph.root(descriptor(&entry.key, &entry.text), is_development);
    });
    for entry in entries(file.text)?.iter().filter(|entry| entry.header != "__metadata") {
        let first = entry.header.split(',').next().unwrap_or_default().trim_matches('"');
        let Some((name, source)) = split_name(entry.value("resolution").unwrap_or(first)) else {
            lock.unread.push(range_in(file.text, entry.header).start);
            continue;
        };
        if source.starts_with("workspace:") {
            entry.requirements().filter(|_| !has_manifest).for_each(|key| lock.graph.root(key, false));
            continue;
        }
        lock.graph.add(entry.header, name, entry.requirements());
        for (name, range) in entry.header.split(',').filter_map(|it| split_name(it.trim().trim_matches('"'))) {
            lock.graph.alias(&descriptor(name, range), entry.header);
        }
        // What a patch applies to has an entry of its own.
        if source.starts_with("patch:") {
            continue;
        }
        let (source, parameters) =
            source.split_once("::").filter(|_| source.starts_with("npm:")).unwrap_or((source, ""));
        let name = alias(source).map_or(name, |(real, _)| real);
        let version_range = entry.field("version").map(|field| range_in(file.text, field));
        let range = with_version(file, range_in(file.text, entry.header), version_range);
        let stated = Package::new(Ecosystem::Npm, name, entry.value("version"), range).keyed(entry.header);
        // Yarn 2 and later fetch what `resolution` says: `npm:VERSION`, and perhaps `::__archiveUrl=URL`.
        match entry.value("resolution").and(source.strip_prefix("npm:")) {
            Some(reference) => {
                let version = split_name(reference).map_or(reference, |(_, version)| version);
                let archive = parameters.split('&').find_map(|parameter| parameter.strip_prefix("__archiveUrl="));
                let fetched = Package { version: Some(version.to_owned()), ..stated.clone() };
                lock.packages.extend(Some(stated).filter(|it| it.version.is_some() && it.version != fetched.version));
                super::add(&mut lock, fetched, &[&url::decode(archive.unwrap_or_default())]);
            }
            None => super::add(&mut lock, stated, &[entry.value("resolved").unwrap_or_default(), source]),
        }
    }
    Ok(lock)
}

/// Yarn 2 and later write `npm:` before a range, and `package.json` does not.
fn descriptor(name: &str, range: &str) -> String {
    format!("{name}@{}", range.trim_start_matches("npm:"))
}

fn entries(text: &str) -> Result<Vec<Entry<'_>>, SyntaxError> {
    let mut entries = Vec::<Entry>::new();
    for (offset, line) in lines(text).filter(|(_, line)| !line.trim_start().starts_with('#')) {
        let content = line.trim_start();
        match (line.len() - content.len(), entries.last_mut()) {
            // YAML writes a very long key as `? key`, and then its first field as `: field`.
            (0, _) if line.starts_with("? ") => entries.push(Entry { header: &line[2..], ..Entry::default() }),
            (0, Some(entry)) if line.starts_with(": ") => entry.fields.push(&line[2..]),
            (0, _) if line.ends_with(':') => {
                entries.push(Entry { header: &line[..line.len() - 1], ..Entry::default() })
            }
            (1..=2, Some(entry)) => entry.fields.push(content),
            (3.., Some(entry)) if matches!(entry.fields.last(), Some(&("dependencies:" | "optionalDependencies:"))) => {
                entry.required.push(content);
            }
            (3.., Some(_)) => {}
            _ => return Err(SyntaxError::new(offset, "expected a package and a colon")),
        }
    }
    Ok(entries)
}

impl<'a> Entry<'a> {
    fn requirements(&self) -> impl Iterator<Item = String> {
        let pairs = self.required.iter().filter_map(|line| line.split_once(' '));
        pairs.map(|(name, range)| descriptor(name.trim_matches(['"', ':']), range.trim().trim_matches('"')))
    }

    fn field(&self, key: &str) -> Option<&'a str> {
        self.fields
            .iter()
            .copied()
            .find(|field| field.trim_start_matches('"').split([' ', ':', '"']).next() == Some(key))
    }

    fn value(&self, key: &str) -> Option<&'a str> {
        Some(self.field(key)?.split_once(' ')?.1.trim().trim_matches('"'))
    }
}
