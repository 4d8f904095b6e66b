//! How npm, pnpm and Yarn all name packages and their sources.

const OWN_SOURCES: &[&str] = &[
    "file:",
    "link:",
    "portal:",
    "workspace:",
    "exec:",
    "git:",
    "git+",
    "git@",
    "ssh:",
    "github:",
    "gitlab:",
    "bitbucket:",
    "https://codeload.github.com/",
    "./",
    "../",
];

/// Whether a version, range or URL stands for a folder, a file or a git repository.
pub fn is_local_or_git(source: &str) -> bool {
    OWN_SOURCES.iter().any(|prefix| source.starts_with(prefix))
        || [".git#", "#commit="].iter().any(|sign| source.contains(sign))
}

/// Splits `name@rest`, where the name may start with `@`.
pub fn split_name(descriptor: &str) -> Option<(&str, &str)> {
    let (at, _) = descriptor.match_indices('@').find(|(at, _)| *at > 0)?;
    Some((&descriptor[..at], &descriptor[at + 1..]))
}

/// The real name and the version of an alias, which is `npm:name@version`.
pub fn alias(specifier: &str) -> Option<(&str, &str)> {
    split_name(specifier.strip_prefix("npm:")?)
}
