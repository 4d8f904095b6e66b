//! Maven's and Gradle's files.

pub mod catalog;
pub mod gradle;
pub mod pom;
mod repository;

pub use self::repository::Poms;

/// `None` for a range, a moving version or a property that is not known. `[1.0]` is a range of one version.
fn pinned(version: &str) -> Option<&str> {
    let is_open = version.contains(['$', '@', ','])
        || version.ends_with('+')
        || version.starts_with("latest.")
        || matches!(version, "LATEST" | "RELEASE");
    (!is_open).then(|| version.trim_matches(['[', ']']))
}
