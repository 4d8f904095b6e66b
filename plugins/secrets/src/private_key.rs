//! Finds private keys, in PEM-style armour or in PuTTY's format.

mod armour;
mod body;
mod putty;

use std::ops::Range;

use agentsec_sdk::{Confidence, File, Finding, Rule, Setup, Severity};

use self::body::Body;
use crate::placeholder;

pub const KEYWORDS: [&str; 3] = [armour::KEYWORD, armour::SSH2_KEYWORD, putty::KEYWORD];

const RULE: &str = "secrets.private-key";

pub fn rule() -> Rule {
    Rule::new(RULE, "Private key", Severity::High)
        .help(
            "Whoever can read this file, or the repository's history, can sign, decrypt or log in as this key's \
             owner. A passphrase only slows them down.\n\n\
             Make a new key, and withdraw the old one wherever it is trusted: certificates, `authorized_keys`, \
             service accounts. Keep the new one out of the repository.",
        )
        .tags(["CWE-321", "CWE-798", "A04:2025"])
}

/// The finding for the key at `keyword`, which is one of `KEYWORDS`.
pub fn check(setup: &Setup, file: &File, keyword: Range<usize>) -> Option<Finding> {
    let text = file.text;
    let read = if &text[keyword.clone()] == putty::KEYWORD { putty::read } else { armour::read };
    let Key { kind, start, encrypted, well_formed, shortest, body } = read(text, keyword)?;
    if !setup.is_masking() && (body.length < shortest || placeholder::has_few_characters(&text[body.first_line])) {
        return None;
    }

    let message = format!(
        "Hard-coded {}{kind}private key. Replace it, and withdraw it wherever it is trusted.",
        if encrypted { "encrypted " } else { "" },
    );
    let span = file.span(start..body.footer_end.unwrap_or(body.material.end));
    let is_complete = well_formed && body.footer_end.is_some();
    // Test suites carry throwaway keys for their TLS servers.
    let confidence = setup.heuristic(file, if is_complete { Confidence::High } else { Confidence::Medium });
    Some(Finding::new(RULE, message, span).confidence(confidence).secret(file.span(body.material)))
}

/// A key as it is stored.
struct Key {
    /// What the message calls it, with a space after, or nothing.
    kind: &'static str,
    start: usize,
    encrypted: bool,
    /// Whether it opens as its format says it should.
    well_formed: bool,
    /// The fewest characters that a real key has in this format.
    shortest: usize,
    body: Body,
}
