//! A Go import is a module's path from a `go.mod`, and then a folder.

use super::{Locator, folder, folders_above, join, manifests, nearness};
use crate::link::FileId;

/// Each module's path, and its folder.
pub struct Manifests(Vec<(String, String)>);

impl Manifests {
    pub fn read() -> Self {
        let module = |(path, text): (String, String)| {
            let name = text.lines().find_map(|line| line.trim().strip_prefix("module"))?.split_whitespace().next()?;
            Some((name.trim_matches('"').to_owned(), folder(&path).to_owned()))
        };
        Self(manifests("**/go.mod").filter_map(module).collect())
    }

    /// The first file of the package.
    pub fn locate(&self, locator: &Locator, from: &str, import: &str) -> Option<FileId> {
        let first_in = |root: &str, inside: &str| {
            let path = join(root, inside)?;
            locator.within(&if path.is_empty() { path } else { path + "/" }).next()
        };
        let fitting = self.0.iter().filter_map(|(module, root)| {
            Some((module, root, import.strip_prefix(module).filter(|rest| rest.is_empty() || rest.starts_with('/'))?))
        });
        match fitting.max_by_key(|(module, root, _)| (module.len(), nearness(root, from))) {
            Some((_, root, inside)) => first_in(root, inside),
            // The scan covers only part of a module, with no `go.mod`, so match a suffix of the import to a folder.
            None if !folders_above(from).any(|above| self.0.iter().any(|(_, root)| root == above)) => {
                let is_standard = !import.split('/').next()?.contains('.');
                import.match_indices('/').filter(|_| !is_standard).find_map(|(at, _)| first_in("", &import[at..]))
            }
            None => None,
        }
    }
}
