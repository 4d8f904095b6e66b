//! The source of a crate from a registry, out of `vendor` or Cargo's cache.

use agentsec_formats::value::toml;
use agentsec_sdk::files;

use crate::paths::{self, glob_of};

/// The data grant for `registry/src` in Cargo's home.
pub const CRATES_GRANT: &str = "cargo-registry";
const NOT_BUILT: [&str; 3] = ["benches/", "examples/", "tests/"];

/// The texts of the files that a dependent builds. `None` unless there are some, and all can be read.
pub fn load(lock: &str, name: &str, version: &str, has_registry: bool) -> Option<Vec<String>> {
    let is_built = |within: &str| !NOT_BUILT.iter().any(|folder| within.starts_with(folder));
    let is_release = |folder: &String| {
        let text = files::read_text(&format!("{folder}Cargo.toml")).unwrap_or_default();
        toml::parse(&text).is_ok_and(|root| root.get("package").and_then(|it| it.get_text("version")) == Some(version))
    };
    let release = format!("{name}-{version}");
    let mut vendored = [&release, name].into_iter().map(|it| format!("{}vendor/{it}/", paths::folder(lock)));
    let texts: Option<Vec<_>> = if let Some(folder) = vendored.find(is_release) {
        let built = paths::find(&folder, "**/*.rs").into_iter().filter(|path| is_built(&path[folder.len()..]));
        built.map(|path| files::read_text(&path).ok()).collect()
    } else if has_registry {
        let listed = files::glob_data(CRATES_GRANT, &format!("**/{}/**/*.rs", glob_of(&release))).ok()?;
        let folder = format!("{release}/");
        let built = listed.iter().filter(|(path, _)| path.split_once(&folder).is_some_and(|it| is_built(it.1)));
        built.map(|(path, _)| files::read_data_text(CRATES_GRANT, path).ok()).collect()
    } else {
        None
    };
    texts.filter(|texts| !texts.is_empty())
}
