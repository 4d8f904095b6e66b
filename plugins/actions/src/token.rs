//! Says what a job's token may do.

use agentsec_formats::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Reads,
    Writes,
    WritesCode,
    /// The repository's default, or a token whose rights are set elsewhere.
    Unstated,
}

impl Token {
    pub fn of(permissions: Option<&Value>) -> Self {
        let Some(permissions) = permissions else { return Self::Unstated };
        if permissions.text == "write-all" || permissions.text_of("contents") == "write" {
            Self::WritesCode
        } else if permissions.children.iter().any(|scope| scope.text == "write" && scope.key != "id-token") {
            Self::Writes
        } else {
            Self::Reads
        }
    }
}

/// Whether a text takes a secret other than the job's own token, so that `permissions` does not limit it.
pub fn names_secret(text: &str) -> bool {
    text.contains("${{") && text.split("secrets.").skip(1).any(|name| !name.starts_with("GITHUB_TOKEN"))
}
