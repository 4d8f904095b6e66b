//! Imports between the engine's layers point one way.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may import from its own row and from those before it.
const LAYERS: &[&[&str]] = &[
    &["allocator", "budget", "charging", "encoding", "hash"],
    &["syntax"],
    &["semantics"],
    &["matching"],
    &["rule"],
    &["facts"],
    &["index"],
    &["link"],
    &["access", "taint"],
    &["report"],
    &["explore", "terraform"],
    &["linker", "scanner", "whole_program"],
    &["pack", "testing"],
    &["lib"],
];

/// Of the module that a path starts with.
fn rank(path: &str) -> Option<usize> {
    let module = path.split(|character: char| !character.is_alphanumeric() && character != '_').next()?;
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// The paths of a group such as `{a, b::C};`, or else the one path.
fn members(import: &str) -> Vec<&str> {
    match import.strip_prefix('{').and_then(|group| group.strip_suffix("};")) {
        Some(group) => group.split(", ").collect(),
        None => vec![import],
    }
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then_some(path)),
    }
}

#[test]
fn no_import_points_up() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut offenders = Vec::new();
    for path in sources(root.clone()) {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
        let own = rank(name).unwrap_or_else(|| panic!("{name} is in no layer: add its module to `LAYERS`"));
        for (number, line) in (1..).zip(fs::read_to_string(&path).unwrap().lines()) {
            let points_up = |import| rank(import).is_none_or(|other| other > own);
            if !line.trim_start().starts_with("//") && line.split("crate::").skip(1).flat_map(members).any(points_up) {
                offenders.push(format!("{name}:{number}: {}", line.trim()));
            }
        }
    }
    assert!(offenders.is_empty(), "these name a later layer, or none; move what they need down: {offenders:#?}");
}
