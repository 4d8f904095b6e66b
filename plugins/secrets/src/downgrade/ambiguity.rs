//! Recognises `pass`, `key` and `token` in their other meanings, and values that are syntax and not secrets.

use super::name;
use crate::context::{in_list, is_random, words};

/// Ambiguous last words, each with the preceding words that select another meaning.
const OTHER_MEANINGS: &[(&str, &str)] = &[
    (
        "pass",
        "alpha analysis backward band bloom blur codegen color colour compiler compute depth draw encode encoding \
        fail fastcgi filter final first forward geometry grpc high inline layout lighting lint low lowering multi \
        next opaque opt optimization optimizer prev previous render rendering second shader shadow single sub third \
        transform two uwsgi",
    ),
    ("pw pwd", "cwd dir directory pulse shell working"),
    (
        "key",
        "accelerator animation asset chord chroma color colour dict dictionary frame hot keyboard luma modifier \
        prefab shortcut sprite texture zobrist",
    ),
    (
        "token",
        "ast bos cancellation close closing cls comment delimiter design eof eos grammar keyword lex lexer lookahead \
        mask operator pad padding parser punctuation sep separator syntax unk",
    ),
    ("auth", "book commit copyright"),
];
/// Words that make a name unambiguously about a credential.
const UNAMBIGUOUS: &str = "account admin api database db email ftp login mail password secret smtp ssh user";

/// Whether it ends in a word that need not mean a credential.
pub fn is_ambiguous(name: &str) -> bool {
    words(name).last().is_some_and(|last| OTHER_MEANINGS.iter().any(|(ambiguous, _)| in_list(ambiguous, last)))
        && !words(name).any(|word| in_list(UNAMBIGUOUS, word))
        && !name::names_issuer(name)
}

/// Whether it is a name such as `shadowPass` or `eos_token`.
pub fn has_other_meaning(name: &str) -> bool {
    let all: Vec<_> = words(name).collect();
    let [.., owner, last] = all[..] else { return false };
    is_ambiguous(name)
        && OTHER_MEANINGS.iter().any(|(ambiguous, owners)| in_list(ambiguous, last) && in_list(owners, owner))
}

/// Whether the text before a name makes that name the value of another, as in `on_end=pass`.
pub fn is_value_of_another_name(line_before: &str) -> bool {
    let Some(before) = line_before.strip_suffix('=') else { return false };
    let outer = before.rsplit(|it: char| !it.is_ascii_alphanumeric() && !"-_.".contains(it)).next().unwrap_or_default();
    // Programs take whole settings as an option's value, as in `--env=NAME=value` and `passin=pass:value`.
    let takes_setting = outer.starts_with('-') || names_secret(outer) || words(outer).any(|it| in_list("arg env", it));
    !outer.is_empty() && !takes_setting
}

/// Whether the text before a value makes it part of an AWS ARN.
pub fn is_in_resource_name(line_before: &str) -> bool {
    let word = line_before.rsplit([' ', '"', '\'', '=', ',']).next().unwrap_or_default();
    word.starts_with("arn:") && word.ends_with(':')
}

/// Whether it is a digest in a table of types such as `"Cloud::Gateway::ApiKey"`.
pub fn is_digest_of_type(line_before: &str, value: &str) -> bool {
    let key = line_before.strip_suffix("\": \"").and_then(|it| it.rsplit('"').next()).unwrap_or_default();
    key.matches("::").count() >= 2
        && key.split("::").all(|it| it.starts_with(char::is_uppercase))
        && value.bytes().all(|it| it.is_ascii_hexdigit())
}

/// Whether it is a list of options, a format, a selector or a query.
pub fn is_syntax(value: &str) -> bool {
    // A single pair could be a password that contains `=`.
    options(value).is_some_and(|count| count >= 2) || is_format(value) || is_query(value)
}

/// How many pairs a list such as `w=640:h=480` has, unless one of them could hold a secret.
pub fn options(value: &str) -> Option<usize> {
    let is_name = |text: &str| {
        text.starts_with(|it: char| it.is_ascii_lowercase())
            && text.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || b"-_.".contains(&it))
    };
    let is_setting = |text: &str| {
        !text.is_empty()
            && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_./*+(){}%".contains(&it))
            && !is_random(text)
    };
    let mut count = 0;
    for piece in value.split([':', ',', ';', '&', '|', ' ']).filter(|it| !it.is_empty()) {
        match piece.rsplit_once('=') {
            Some((names, setting)) if names.split('=').all(is_name) && !names_secret(names) && is_setting(setting) => {
                count += 1;
            }
            // A password may lead the options of its connection.
            None if count > 0 && is_setting(piece) => {}
            _ => return None,
        }
    }
    Some(count)
}

fn names_secret(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["auth", "cred", "key", "pass", "pw", "secret", "sig", "token"].iter().any(|it| name.contains(it))
}

/// Nothing but conversions such as `%02x` or `%Y`, and what separates them.
fn is_format(value: &str) -> bool {
    let is_separator = |it: char| "-_:/.,= ".contains(it);
    let is_conversion = |text: &str| {
        let letters = text.trim_end_matches(is_separator).trim_start_matches(|it: char| "0123456789.-+#".contains(it));
        letters.len() == 1 && letters.bytes().all(|it| it.is_ascii_alphabetic())
    };
    value.matches('%').count() >= 2 && value.strip_prefix('%').is_some_and(|it| it.split('%').all(is_conversion))
}

/// A selector in CSS, XPath or JSONPath, a filter in LDAP, or a regular expression's group.
fn is_query(value: &str) -> bool {
    const MARKERS: &[&str] =
        &["[@class", "[@id", "[@name", "[@type", "[data-", "[id=", "[name=", "[type=", ":nth-child(", "(objectClass="];
    let is_json_path = value.strip_prefix("$.").is_some_and(|rest| {
        rest.bytes().all(|it| it.is_ascii_alphanumeric() || b"_.[]*".contains(&it)) && rest.contains(['.', '['])
    });
    let has_group = ["(?i)", "(?:", "(?P<"].iter().any(|it| value.contains(it));
    is_json_path || has_group || MARKERS.iter().any(|marker| value.contains(marker))
}
