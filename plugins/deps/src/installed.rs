//! Recognizes the lock files that came with an installed package. No installer reads them.

use agentsec_sdk::files;

/// A folder that a package manager fills, and the files beside it that show that the project's own lock file lists what
/// is in it. `PACKAGE` is the first folder below it.
const INSTALLED: &[(&str, &[&str])] = &[
    ("vendor/", &["vendor/modules.txt", "go.mod"]),
    ("vendor/", &["vendor/composer/installed.json", "composer.lock"]),
    ("vendor/", &["vendor/PACKAGE/.cargo-checksum.json", "Cargo.lock"]),
    ("vendor/bundle/", &["Gemfile.lock"]),
    ("node_modules/", &["package-lock.json"]),
    ("node_modules/", &["npm-shrinkwrap.json"]),
    ("node_modules/", &["pnpm-lock.yaml"]),
    ("node_modules/", &["yarn.lock"]),
    ("node_modules/", &["bun.lock"]),
];

pub fn contains(path: &str) -> bool {
    INSTALLED.iter().any(|(folder, signs)| {
        path.match_indices(folder).any(|(at, _)| {
            let (root, inner) = (&path[..at], &path[at + folder.len()..]);
            let Some((package, _)) = inner.split_once('/') else { return false };
            let exists =
                |sign: &&str| files::read_bytes(&format!("{root}{}", sign.replace("PACKAGE", package))).is_ok();
            (root.is_empty() || root.ends_with('/')) && signs.iter().all(exists)
        })
    })
}
