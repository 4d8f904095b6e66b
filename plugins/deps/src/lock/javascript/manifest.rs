//! What a project requires itself, by its `package.json` files or a lock file's copy of them.

use agentsec_formats::value::{Node, json};
use agentsec_sdk::files;

use crate::paths;

const KINDS: [&str; 4] = ["dependencies", "optionalDependencies", "peerDependencies", "devDependencies"];

/// Each entry is a name with its range or version, and comes with whether it is for development.
pub fn requirements<'a>(manifest: &'a Node<'a>) -> impl Iterator<Item = (&'a Node<'a>, bool)> {
    KINDS
        .into_iter()
        .flat_map(|kind| manifest.children_at(&[kind]).map(move |entry| (entry, kind == "devDependencies")))
}

/// Visits the requirements of the `package.json` beside a lock file, and of its workspaces. Says whether there is one.
pub fn each_beside(lock: &str, mut visit: impl FnMut(&Node, bool)) -> bool {
    let Some(text) = paths::read_beside(lock, "package.json") else { return false };
    let root = json::parse_object(&text).unwrap_or_default();
    let globs = root.children_at(&["workspaces"]).chain(root.children_at(&["workspaces", "packages"]));
    let globs = globs.map(|glob| glob.text.trim_start_matches("./").trim_end_matches('/'));
    let members = globs.filter(|glob| !glob.is_empty() && !glob.starts_with('!'));
    let members = members.flat_map(|glob| paths::find(paths::folder(lock), &format!("{glob}/package.json")));
    let members =
        members.filter(|path| !path.contains("node_modules/")).filter_map(|path| files::read_text(&path).ok());
    for text in members.chain([text.clone()]) {
        requirements(&json::parse_object(&text).unwrap_or_default())
            .for_each(|(entry, is_development)| visit(entry, is_development));
    }
    true
}
