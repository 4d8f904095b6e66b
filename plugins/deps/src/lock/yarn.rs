//! Reads `yarn.lock`. Yarn 1 has a syntax of its own and later versions write YAML, but the lines are alike.

use agentsec_sdk::File;

use super::javascript::{alias, is_local_or_git, split_name};
use super::{Lock, Package, lines, range_in, reach};
use crate::tree::SyntaxError;

struct Entry<'a> {
    header: &'a str,
    /// The lines that are indented once.
    fields: Vec<&'a str>,
}

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for entry in entries(file.text)?.iter().filter(|entry| entry.header != "__metadata") {
        let first = entry.header.split(',').next().unwrap_or_default().trim_matches('"');
        let Some((name, source)) = split_name(entry.value("resolution").unwrap_or(first)) else {
            lock.unread.push(range_in(file.text, entry.header).start);
            continue;
        };
        // What a patch applies to has an entry of its own.
        if source.starts_with("patch:")
            || is_local_or_git(source)
            || entry.value("resolved").is_some_and(is_local_or_git)
        {
            continue;
        }
        let name = alias(source).map_or(name, |(real, _)| real);
        let version_range = entry.field("version").map(|field| range_in(file.text, field));
        let range = reach(file, range_in(file.text, entry.header), version_range);
        lock.packages.push(Package::new(name, entry.value("version"), range));
    }
    Ok(lock)
}

fn entries(text: &str) -> Result<Vec<Entry<'_>>, SyntaxError> {
    let mut entries = Vec::<Entry>::new();
    for (offset, line) in lines(text).filter(|(_, line)| !line.trim_start().starts_with('#')) {
        let content = line.trim_start();
        match (line.len() - content.len(), entries.last_mut()) {
            // YAML writes a very long key as `? key`, and then its first field as `: field`.
            (0, _) if line.starts_with("? ") => entries.push(Entry { header: &line[2..], fields: Vec::new() }),
            (0, Some(entry)) if line.starts_with(": ") => entry.fields.push(&line[2..]),
            (0, _) if line.ends_with(':') => {
                entries.push(Entry { header: &line[..line.len() - 1], fields: Vec::new() })
            }
            (1..=2, Some(entry)) => entry.fields.push(content),
            (3.., Some(_)) => {}
            _ => return Err(SyntaxError::new(offset, "expected a package and a colon")),
        }
    }
    Ok(entries)
}

impl<'a> Entry<'a> {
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
