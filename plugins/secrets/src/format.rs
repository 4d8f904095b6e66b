//! The types that describe one token format in the catalog.

use agentsec_sdk::{Rule, Severity};

use crate::shape::Part;
use crate::structure::Structure;

/// The words that mark most providers' secrets in a name.
pub const SECRET: &[&str] = &["auth", "key", "password", "secret", "token"];
/// For a keyword that says by itself that the value is a secret.
pub const ANY: &[&str] = &[];

/// One kind of token.
pub struct Format {
    /// The rule's id, without `secrets.`.
    pub id: &'static str,
    pub title: &'static str,
    /// The ways it is written. Of those that share a keyword, the first that fits counts.
    pub forms: &'static [Form],
    pub severity: Severity,
    /// Whether tests and examples often hold harmless tokens of this format.
    pub heuristic: bool,
    pub class: Class,
}

/// What a token is by itself, which decides when its finding is downgraded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Secret,
    /// It names a key, and grants nothing without a secret of this length.
    KeyId {
        secret_len: usize,
    },
    /// Google's one format for both server and browser keys.
    GoogleApiKey,
    /// A JSON Web Token, whose claims can be read.
    WebToken,
}

/// One way that a token is written, such as its provider's old one.
pub struct Form {
    pub keywords: &'static [&'static str],
    pub anchor: Anchor,
    /// What follows the keyword, or the whole value if the keyword is in a name.
    pub shape: &'static [Part],
    /// Checks what a shape can't, given the whole token.
    pub structure: fn(&str) -> Structure,
}

/// How a keyword relates to its token.
#[derive(Clone, Copy)]
pub enum Anchor {
    /// The token starts with it.
    Prefix,
    /// The token holds it, after this part.
    Infix(Part),
    /// The name that the token is assigned to holds it, and one of these words, in any letter case.
    Name(&'static [&'static str]),
}

/// A token that starts with one of `keywords`.
pub const fn prefix(keywords: &'static [&'static str], shape: &'static [Part]) -> Form {
    Form { keywords, anchor: Anchor::Prefix, shape, structure: |_| Structure::Valid }
}

/// A token that holds one of `keywords` between `head` and `tail`.
pub const fn infix(head: Part, keywords: &'static [&'static str], tail: &'static [Part]) -> Form {
    Form { anchor: Anchor::Infix(head), ..prefix(keywords, tail) }
}

/// A token that is assigned to a name with one of `keywords` and one of `words` in it. Both are in lower case.
pub const fn named(keywords: &'static [&'static str], words: &'static [&'static str], shape: &'static [Part]) -> Form {
    Form { anchor: Anchor::Name(words), ..prefix(keywords, shape) }
}

impl Form {
    pub const fn checked(self, structure: fn(&str) -> Structure) -> Self {
        Self { structure, ..self }
    }
}

impl Format {
    /// A format of high severity.
    pub const fn new(id: &'static str, title: &'static str, forms: &'static [Form]) -> Self {
        Self { id, title, forms, severity: Severity::High, heuristic: false, class: Class::Secret }
    }

    pub const fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub const fn class(self, class: Class) -> Self {
        Self { class, ..self }
    }

    pub const fn heuristic(self) -> Self {
        Self { heuristic: true, ..self }
    }

    /// The keywords of all its forms, once each.
    pub fn keywords(&self) -> Vec<&'static str> {
        let mut keywords: Vec<_> = self.forms.iter().flat_map(|form| form.keywords).copied().collect();
        keywords.sort_unstable();
        keywords.dedup();
        keywords
    }

    pub fn has_valid_checksum(&self, token: &str) -> bool {
        let mut forms = self.forms.iter().filter(|form| form.keywords.iter().any(|it| token.starts_with(it)));
        forms.any(|form| matches!((form.structure)(token), Structure::ValidChecksum))
    }

    pub fn rule_id(&self) -> String {
        format!("secrets.{}", self.id)
    }

    pub fn rule(&self) -> Rule {
        Rule::new(self.rule_id(), self.title, self.severity)
            .help(format!(
                "Whoever can read this file, or the repository's history, can use this {}.\n\n\
                 Revoke it first: deleting the line leaves it in the history and in every clone. Then read its \
                 replacement from the environment or a secret manager, and check the provider's logs for use \
                 that was not yours.",
                self.title
            ))
            .tags(["CWE-798", "A07:2025"])
    }
}
