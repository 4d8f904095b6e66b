//! Credentials after the name of an HTTP authentication scheme.

use super::Candidate;
use super::cursor::{Cursor, MAX_VALUE_LEN};
use super::kind::Kind;
use super::non_secret::is_placeholder;
use super::value::Expect;
use crate::encoded;

/// Schemes whose names are rare enough to need no `Authorization` before them.
pub const SCHEMES: &[&str] = &["bearer ", "basic "];

/// The credential after one of [`SCHEMES`].
pub fn after_scheme(cursor: Cursor) -> Option<Candidate> {
    credential(cursor, Expect::Random)
}

/// The credential in `Authorization: Scheme credential`, from just after the header's name.
pub fn after_name(mut cursor: Cursor) -> Option<Candidate> {
    cursor.take(16, |byte| b" \t\"'`\\]:=>,".contains(&byte));
    let scheme = cursor.take(24, |byte| byte.is_ascii_alphabetic() || byte == b'-');
    let expect = if scheme.eq_ignore_ascii_case("bearer") { Expect::Mixed } else { Expect::Random };
    (!scheme.is_empty() && cursor.spaces()).then(|| credential(cursor, expect))?
}

/// If `text` is `user:password` in base64, whether the password is real and not a placeholder.
pub fn holds_password(text: &str) -> Option<bool> {
    let decoded = encoded::base64_text(text)?;
    let (user, password) = login(&decoded)?;
    // The second is the example in the scheme's specification.
    Some(if password.len() > 1 { !is_placeholder(password) && password != "open sesame" } else { user.len() >= 16 })
}

/// The two parts of `user:password`.
pub fn login(text: &str) -> Option<(&str, &str)> {
    text.trim_end().split_once(':').filter(|(user, _)| !user.contains(['{', '"', ' ']))
}

fn credential(mut cursor: Cursor, expect: Expect) -> Option<Candidate> {
    cursor.spaces();
    let start = cursor.at;
    let written = cursor.take(MAX_VALUE_LEN, |byte| byte.is_ascii_alphanumeric() || b"-._~+/=|:%".contains(&byte));
    let written = written.trim_end_matches(['.', ':']);
    // A parameter, as in `Bearer realm="api"`.
    let is_parameter = written.trim_end_matches('=').contains('=');
    (!is_parameter).then(|| Candidate::new(Kind::Header, start..start + written.len(), expect))
}
