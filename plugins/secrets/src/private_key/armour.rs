//! Keys between `BEGIN` and `END` lines: PEM, OpenSSH, PGP, and ssh.com's variant with one dash fewer.

use std::ops::Range;

use super::Key;
use super::body::Body;

pub const KEYWORD: &str = "-----BEGIN ";
pub const SSH2_KEYWORD: &str = "---- BEGIN SSH2";

const DASHES: &str = "----";
const MAX_LABEL_LEN: usize = 40;
/// The smallest key there is, Ed25519 in PKCS #8, has 64 characters.
const MIN_KEY_LEN: usize = 60;
/// OpenSSH's magic, and a cipher whose name starts with `aes`.
const ENCRYPTED_OPENSSH: &str = "b3BlbnNzaC1rZXktdjEAAAAACmFlcz";

/// The key whose armour opens at `keyword`.
pub fn read(text: &str, keyword: Range<usize>) -> Option<Key> {
    let (label, body_start) = private_label(text, keyword.start + KEYWORD.len())?;
    let body = Body::read(text, body_start, DASHES, footer_end)?;
    let material = &text[body.material.clone()];
    let encrypted = label.starts_with("ENCRYPTED") || text[body_start..body.material.start].contains("ENCRYPTED");
    Some(Key {
        kind: kind(label),
        start: keyword.start,
        encrypted: encrypted || material.starts_with(ENCRYPTED_OPENSSH),
        well_formed: encrypted || starts_like_a_key(label, material),
        shortest: MIN_KEY_LEN,
        body,
    })
}

/// The label that starts at `start`, if it names a private key, and the end of its dashes.
fn private_label(text: &str, start: usize) -> Option<(&str, usize)> {
    let is_label = |byte: &u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || *byte == b' ';
    let end = start + text[start..].bytes().take(MAX_LABEL_LEN).take_while(is_label).count();
    let label = &text[start..end];
    let dashes = text[end..].bytes().take(DASHES.len() + 1).take_while(|&byte| byte == b'-').count();
    (label.contains("PRIVATE KEY") && dashes >= DASHES.len()).then_some((label, end + dashes))
}

fn kind(label: &str) -> &'static str {
    match label.split(' ').next() {
        Some("RSA") => "RSA ",
        Some("DSA") => "DSA ",
        Some("EC") => "elliptic-curve ",
        Some("OPENSSH") => "OpenSSH ",
        Some("PGP") => "PGP ",
        Some("SSH2") => "SSH2 ",
        _ => "",
    }
}

/// Whether the base64 opens with OpenSSH's or ssh.com's magic, a PGP secret-key packet or a DER sequence.
fn starts_like_a_key(label: &str, material: &str) -> bool {
    match label.split(' ').next() {
        Some("OPENSSH") => material.starts_with("b3BlbnNzaC1rZXktdjE"),
        Some("SSH2") => material.starts_with("P2/56w"),
        Some("PGP") => material.starts_with(['l', 'x']),
        _ => matches!(material.as_bytes(), [b'M', b'A'..=b'I', ..]),
    }
}

fn footer_end(text: &str, at: usize) -> Option<usize> {
    let rest = text.get(at..)?;
    let footer = ["-----END ", "---- END "].into_iter().find(|footer| rest.starts_with(footer))?;
    private_label(text, at + footer.len()).map(|(_, end)| end)
}
