//! Reads `Gemfile.lock`, in which only the `GEM` sections come from a registry.

use agentsec_sdk::File;

use super::{Lock, Package, lines, range_in};
use crate::tree::SyntaxError;

/// Of a locked gem. What it requires is indented further.
const GEM_INDENT: usize = 4;

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let (mut lock, mut section) = (Lock::default(), None);
    for (offset, line) in lines(file.text).filter(|(_, line)| !line.starts_with('#')) {
        let content = line.trim_start();
        match (line.len() - content.len(), section) {
            (0, _) if line.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b' ') => section = Some(line),
            (0, _) | (_, None) => return Err(SyntaxError::new(offset, "expected a section, such as `GEM`")),
            (GEM_INDENT, Some("GEM")) => match content.strip_suffix(')').and_then(|gem| gem.split_once(" (")) {
                Some((name, version_and_platform)) => {
                    let version = version_and_platform.split('-').next();
                    lock.packages.push(Package::new(name, version, range_in(file.text, content)));
                }
                None => lock.unread.push(offset),
            },
            (GEM_INDENT, Some("GIT")) => lock.remote.extend(content.split(' ').next().map(str::to_owned)),
            (..GEM_INDENT, Some("GEM")) if !content.contains(':') => lock.unread.push(offset),
            _ => {}
        }
    }
    Ok(lock)
}
