//! Reads `Gemfile.lock`, in which only the `GEM` sections come from a registry.

use agentsec_formats::value::SyntaxError;
use agentsec_sdk::File;

use super::{Lock, Package, lines, range_in};
use crate::ecosystem::Ecosystem;

/// Of a locked gem, and of what it requires.
const GEM_INDENT: usize = 4;
const REQUIREMENT_INDENT: usize = 6;

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (mut lock, mut section, mut gem) = (Lock::default(), None, "");
    for (offset, line) in lines(file.text).filter(|(_, line)| !line.starts_with('#')) {
        let content = line.trim_start();
        let (indent, name) = (line.len() - content.len(), content.split([' ', '!']).next().unwrap_or_default());
        match (indent, section) {
            (1.., Some("DEPENDENCIES")) => lock.graph.root(name, false),
            (GEM_INDENT, _) => gem = name,
            (REQUIREMENT_INDENT, Some("PATH")) => lock.graph.root(name, false),
            (REQUIREMENT_INDENT, _) => lock.graph.add(gem, gem, [name.to_owned()]),
            _ => {}
        }
        match (indent, section) {
            (0, _) if line.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b' ') => section = Some(line),
            (0, _) | (_, None) => return Err(SyntaxError::new(offset, "expected a section, such as `GEM`")),
            (GEM_INDENT, Some("GEM")) => match content.strip_suffix(')').and_then(|gem| gem.split_once(" (")) {
                Some((name, version_and_platform)) => {
                    let version = version_and_platform.split('-').next();
                    lock.packages.push(Package::new(Ecosystem::RubyGems, name, version, range_in(file.text, content)));
                }
                None => lock.unread.push(offset),
            },
            (GEM_INDENT, Some("GIT")) => lock.remote.push(name.to_owned()),
            (..GEM_INDENT, Some("GEM")) if !content.contains(':') => lock.unread.push(offset),
            _ => {}
        }
    }
    Ok(lock)
}
