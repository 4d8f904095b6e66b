//! Recognises a token with no prefix by the name that it is assigned to, as in `MISTRAL_API_KEY = "…"`.

use std::ops::Range;

use crate::shape::{ALNUM, Alphabet};

const NAME: Alphabet = ALNUM.and("_-.");
/// Room in a name on either side of its keyword.
const MAX_AFFIX_LEN: usize = 48;
/// Room for a name's closing quote, a type and aligned columns.
const MAX_ASSIGNMENT_LEN: usize = 64;
/// A shorter keyword can be part of another word, as `cohere` is.
const MIN_UNAMBIGUOUS_LEN: usize = 8;
/// After the provider, these mark a key that is made to be published. Before it, as in `NEXT_PUBLIC_`, they don't.
const PUBLIC: &[&str] = &["public", "publishable", "search", "site"];
/// A name that ends in one of these is about a secret, and does not hold it.
const ABOUT: &[&str] = &["arn", "digest", "file", "fingerprint", "hash", "id", "name", "path", "sha", "sha1", "sha256"];

/// The name that holds `keyword`, unless it goes on for too long to be one.
pub fn around(text: &[u8], keyword: &Range<usize>) -> Option<Range<usize>> {
    let in_name = |byte: &&u8| NAME.has(**byte);
    let before = text[..keyword.start].iter().rev().take(MAX_AFFIX_LEN).take_while(in_name).count();
    let after = text[keyword.end..].iter().take(MAX_AFFIX_LEN).take_while(in_name).count();
    (after < MAX_AFFIX_LEN).then_some(keyword.start - before..keyword.end + after)
}

/// Where the value starts, in the likes of `NAME=v`, `"name": "v"`, `name: str = 'v'`, `<name>v` and `NAME ?? "v"`.
pub fn assigned_value(text: &[u8], name_end: usize) -> Option<usize> {
    let rest = &text[name_end..text.len().min(name_end + MAX_ASSIGNMENT_LEN)];
    let mut at = 0;
    while let Some(byte) = rest.get(at) {
        let is_filler = |word: &&str| {
            let after = rest[at..].strip_prefix(word.as_bytes());
            after.is_some_and(|after| matches!(after.trim_ascii_start(), [b'=' | b':' | b'"' | b'\'', ..]))
        };
        if rest[at..].starts_with(b":-") {
            at += 2;
        } else if b" \t\r\n\"'`\\]:=>,()|?".contains(byte) {
            at += 1;
        } else if let Some(word) =
            ["str", "string", "String", "&str", "value", "default", "or"].into_iter().find(is_filler)
        {
            at += word.len();
        } else {
            break;
        }
    }
    (at > 0).then_some(name_end + at)
}

/// Whether `name` holds `keyword` as a word and one of `words`, and nothing says that its value is harmless.
pub fn names_a_secret(text: &str, name: Range<usize>, keyword: Range<usize>, words: &[&str]) -> bool {
    let whole = text[name.clone()].to_ascii_lowercase();
    let tail = &whole[keyword.end - name.start..];
    let bytes = text.as_bytes();
    let is_word = keyword.len() >= MIN_UNAMBIGUOUS_LEN
        || (is_break(bytes, keyword.start)
            && (is_break(bytes, keyword.end) || words.iter().chain(&["api"]).any(|word| tail.starts_with(word))));
    is_word
        && (words.is_empty() || words.iter().any(|word| whole.contains(word)))
        && !PUBLIC.iter().any(|word| tail.contains(word))
        && !ABOUT.iter().any(|word| tail.ends_with(word))
}

/// Whether a value drawn from `alphabet` reads like `loadKeyFromVault` or `THE_KEY`, as random text seldom does.
pub fn is_identifier(value: &str, alphabet: Alphabet) -> bool {
    if !(alphabet.has(b'z') && alphabet.has(b'Z')) || value.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let words = value.split(|character: char| !character.is_ascii_lowercase()).filter(|word| word.len() >= 2);
    let letters = value.bytes().filter(u8::is_ascii_alphabetic).count();
    !value.bytes().any(|byte| byte.is_ascii_lowercase()) || words.map(str::len).sum::<usize>() * 4 >= letters * 3
}

/// Whether one word of a name can end and the next start at `at`, in `snake_case`, `camelCase` or `AWSCase`.
fn is_break(text: &[u8], at: usize) -> bool {
    match (&text[..at], &text[at..]) {
        ([.., b'\\', b'n' | b'r' | b't'], _) => true,
        ([.., last], [next, rest @ ..]) if last.is_ascii_alphabetic() && next.is_ascii_alphabetic() => {
            next.is_ascii_uppercase() && (last.is_ascii_lowercase() || rest.first().is_some_and(u8::is_ascii_lowercase))
        }
        _ => true,
    }
}
