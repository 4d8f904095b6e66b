//! The rules for secrets that are known by their context.

use agentsec_sdk::{Rule, Severity};

/// What the context says that a secret is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Password,
    Key,
    Url,
    Header,
    Command,
    Stored,
    Kubernetes,
    Hash,
}

impl Kind {
    /// In order of precedence: where two match the same text, the earlier is more specific.
    pub const ALL: [Self; 8] =
        [Self::Hash, Self::Url, Self::Header, Self::Command, Self::Kubernetes, Self::Password, Self::Key, Self::Stored];

    pub fn rule_id(self) -> &'static str {
        self.describe().0
    }

    pub fn message(self) -> String {
        let advice = match self {
            Self::Hash => "It can be cracked offline: change the password, and keep the new hash out of the source.",
            _ => "Change it, and load its replacement at run time.",
        };
        format!("{}. {advice}", self.describe().1)
    }

    pub fn rule(self) -> Rule {
        let (id, title, cwe, remedy) = self.describe();
        let (severity, risk) = match self {
            Self::Hash => (Severity::Medium, "can guess at this password offline, with no limit on attempts"),
            _ => (Severity::High, "can use this credential"),
        };
        let help = format!(
            "Whoever can read this file, or the repository's history, {risk}.\n\n\
             Change it first: deleting the line leaves it in the history and in every clone. {remedy}"
        );
        Rule::new(id, title, severity).help(help).tags(["CWE-798"].into_iter().chain(cwe).chain(["A07:2025"]))
    }

    /// The id, the title, a narrower weakness and the remedy.
    fn describe(self) -> (&'static str, &'static str, Option<&'static str>, &'static str) {
        const LOAD: &str = "Then read its replacement from the environment or a secret manager, with no default.";
        match self {
            Self::Password => ("secrets.password", "Hard-coded password", Some("CWE-259"), LOAD),
            Self::Key => ("secrets.generic-key", "Hard-coded key or token", None, LOAD),
            Self::Url => (
                "secrets.url-credential",
                "Credential in a URL",
                Some("CWE-259"),
                "Then read the whole URL from the environment, or give the client its password separately.",
            ),
            Self::Header => ("secrets.authorization-header", "Credential in an authorization header", None, LOAD),
            Self::Command => (
                "secrets.command-password",
                "Credential on a command line",
                Some("CWE-214"),
                "Then pass it on standard input or in a file, since other users can list a process's arguments.",
            ),
            Self::Stored => (
                "secrets.credential-file",
                "Secret in a credential file",
                Some("CWE-256"),
                "Then remove the file from the repository, and list it in `.gitignore`.",
            ),
            Self::Kubernetes => (
                "secrets.kubernetes-secret",
                "Value in a Kubernetes Secret",
                Some("CWE-312"),
                "Base64 hides nothing: create the Secret when you deploy, or commit only an encrypted form of it.",
            ),
            Self::Hash => (
                "secrets.password-hash",
                "Password hash",
                Some("CWE-522"),
                "Then create the account when you deploy, from a password that is not in the repository.",
            ),
        }
    }
}
