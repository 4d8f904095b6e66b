//! Password hashes that name their scheme, as `crypt`, Apache, LDAP and web frameworks write them.

use std::ops::Range;

use super::Candidate;
use super::cursor::Cursor;
use super::kind::Kind;
use super::value::Expect;

pub const PREFIXES: &[&str] = &[
    "$1$",
    "$2a$",
    "$2b$",
    "$2x$",
    "$2y$",
    "$5$",
    "$6$",
    "$7$",
    "$y$",
    "$gy$",
    "$apr1$",
    "$argon2",
    "$pbkdf2",
    "$scrypt$",
    "$P$",
    "$H$",
    "$S$",
    "{SHA}",
    "{SSHA}",
    "{SSHA256}",
    "{SSHA512}",
    "{SMD5}",
    "pbkdf2_sha256$",
    "pbkdf2_sha1$",
    "SCRAM-SHA-256$",
];

const MAX_LEN: usize = 256;
/// The length of an MD5 digest in `crypt`.
const MIN_DIGEST_LEN: usize = 22;

/// Whether the whole value is a password hash.
pub fn is_hash(value: &str) -> bool {
    let prefix = PREFIXES.iter().find(|prefix| value.starts_with(**prefix));
    prefix.and_then(|prefix| at(value, 0..prefix.len())).is_some_and(|hash| hash.range.end == value.len())
}

/// The hash that starts with `prefix`.
pub fn at(text: &str, prefix: Range<usize>) -> Option<Candidate> {
    let mut cursor = Cursor::new(text, prefix.end);
    let is_scram = text[prefix.clone()].starts_with("SCRAM");
    let mut fields = 0;
    let body = cursor.take(MAX_LEN, |byte| {
        fields += usize::from(byte == b'$');
        fields < 6 && (byte.is_ascii_alphanumeric() || b"./+=$,-".contains(&byte) || (is_scram && byte == b':'))
    });
    let body = body.trim_end_matches(',');
    let digest = body.rsplit('$').next()?;
    (digest.len() >= MIN_DIGEST_LEN && super::words::is_random(digest))
        .then(|| Candidate::new(Kind::Hash, prefix.start..prefix.end + body.len(), Expect::Random))
}
