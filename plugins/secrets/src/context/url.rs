//! Credentials in URLs, and in the connection strings that are shaped like them.

use std::ops::Range;

use super::Candidate;
use super::cursor::Cursor;
use super::kind::Kind;
use super::value::Expect;

const MAX_AUTHORITY_LEN: usize = 1024;
const MAX_LOGIN_LEN: usize = 128;

/// `scheme://user:password@host` or `scheme://token@host`, from just after the slashes.
pub fn user_info(mut cursor: Cursor) -> Option<Candidate> {
    let start = cursor.at;
    let authority = cursor.take(MAX_AUTHORITY_LEN, |byte| !byte.is_ascii_whitespace() && !b"/\"'`\\".contains(&byte));
    let (login, host) = authority.rsplit_once('@')?;
    let host = host.split([':', '?', '#', ',', ')', '<', '>']).next()?.to_ascii_lowercase();
    let candidate = match login.split_once(':').filter(|(_, password)| !is_token_filler(password)) {
        // In `host:8080?to=a@b`, the colon is a port's.
        Some((user, password)) if user.contains('?') || starts_with_port(password) => return None,
        Some((user, _)) => Candidate::new(Kind::Url, start + user.len() + 1..start + login.len(), Expect::Anything),
        // The key in a Sentry DSN is public.
        None if host.contains("sentry") || login.contains(['?', '.']) => return None,
        None => Candidate::new(Kind::Url, start..start + login.split(':').next()?.len(), Expect::Random),
    };
    let is_docs_or_test = host.split('.').any(|label| label == "example") || ["host", "hostname"].contains(&&*host);
    (!host.is_empty() || cursor.sees(b"/")).then_some(candidate.unlikely_if(is_docs_or_test))
}

/// Oracle's `jdbc:oracle:thin:user/password@host`, from just after the driver's name.
pub fn oracle(mut cursor: Cursor) -> Option<Candidate> {
    (!cursor.word().is_empty() && cursor.eat("/")).then_some(())?;
    let password = cursor.string().or_else(|| cursor.bare(b"@\"'"))?;
    cursor.sees(b"@").then(|| Candidate::new(Kind::Url, password, Expect::Anything))
}

/// The Go driver for MySQL's `user:password@tcp(host)`, given its `@tcp(`.
pub fn before_network(text: &str, keyword: Range<usize>) -> Option<Candidate> {
    let before = &text[text.ceil_char_boundary(keyword.start.saturating_sub(MAX_LOGIN_LEN))..keyword.start];
    let login = before.rsplit([' ', '\n', '"', '\'', '`', '/', '(']).next()?;
    let (_, password) = login.split_once(':')?;
    Some(Candidate::new(Kind::Url, keyword.start - password.len()..keyword.start, Expect::Anything))
}

/// Whether the password is a dummy that goes with a token given as the user name.
pub fn is_token_filler(password: &str) -> bool {
    ["", "x", "X", "x-oauth-basic"].contains(&password)
}

fn starts_with_port(text: &str) -> bool {
    text.split_once(['?', '#', ',']).is_some_and(|(port, _)| port.parse::<u16>().is_ok())
}
