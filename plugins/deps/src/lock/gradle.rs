//! Reads Gradle's lock files, whose lines are `group:artifact:version=configurations`.

use agentsec_sdk::File;

use super::{Lock, Package, lines, range_in};
use crate::tree::SyntaxError;

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for (offset, line) in lines(file.text) {
        let coordinates = line.split(['=', '#']).next().unwrap_or(line).trim();
        match coordinates.rsplit_once(':') {
            Some((name, version)) if name.matches(':').count() == 1 => {
                lock.packages.push(Package::new(name, Some(version), range_in(file.text, coordinates)));
            }
            None if matches!(coordinates, "" | "empty") => {}
            _ => lock.unread.push(offset),
        }
    }
    Ok(lock)
}
