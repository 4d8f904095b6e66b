//! Reads Gradle's lock files, whose lines are `group:artifact:version=configurations`.

use agentsec_formats::value::SyntaxError;
use agentsec_sdk::File;

use crate::ecosystem::Ecosystem;
use crate::lock::{Lock, Package, lines, range_in};

pub fn parse(file: &File) -> Result<Lock, SyntaxError> {
    let mut lock = Lock::default();
    for (offset, line) in lines(file.text) {
        let coordinates = line.split(['=', '#']).next().unwrap_or(line).trim();
        match coordinates.rsplit_once(':') {
            Some((name, version)) if name.matches(':').count() == 1 => {
                let is_for_tests =
                    |configuration: &str| configuration.starts_with("test") || configuration.contains("Test");
                let is_development = line.split_once('=').map(|(_, uses)| uses.split(',').all(is_for_tests));
                let package = Package::new(Ecosystem::Maven, name, Some(version), range_in(file.text, coordinates));
                lock.packages.push(package.development(is_development));
            }
            None if matches!(coordinates, "" | "empty") => {}
            _ => lock.unread.push(offset),
        }
    }
    Ok(lock)
}
