//! The values of Kubernetes Secrets in YAML and JSON, whatever their names.

pub mod json;

use std::ops::Range;

use super::cursor::Cursor;
use super::kind::Kind;
use super::value::{Expect, Verdict, classify};
use super::words::{in_list, words};
use super::{Candidate, lines, name};
use crate::encoded;

/// The last words of keys that accompany a secret but are not secret.
const NON_SECRET_KEYS: &str = "ca cert crt email endpoint host id name namespace port pub region url user username";

/// Last words of an entry that is either the name of something or its password. Only a random value is the password.
const NAMES_OR_PASSWORDS: &str = "database db";

/// The entries under `data` and `stringData`, in each YAML document that is a Secret.
pub fn in_yaml(text: &str) -> Vec<Candidate> {
    let mut found = Vec::new();
    let mut entries = Vec::new();
    let mut is_secret = false;
    // Within a section of values, whether they are in base64.
    let mut section = None;
    for (start, line) in lines(text).chain([(text.len(), "---")]) {
        let content = line.trim_start();
        let indentation = line.len() - content.len();
        if line.starts_with("---") {
            found.extend(entries.drain(..).filter(|_| is_secret));
            (is_secret, section) = (false, None);
        }
        let Some((key, rest)) = content.split_once(':').filter(|_| !content.starts_with(['#', '{'])) else { continue };
        section = section.filter(|_| indentation > 0);
        match (section, key) {
            (Some(is_encoded), _) => {
                let mut cursor = Cursor::new(text, start + line.len() - rest.trim_start().len());
                let value = cursor.string().or_else(|| cursor.bare(b"")).filter(|_| cursor.ends_line());
                entries.extend(value.and_then(|value| entry(text, key, value, is_encoded)));
            }
            (None, "kind") if indentation == 0 => {
                is_secret =
                    rest.split_whitespace().next().is_some_and(|kind| kind.trim_matches(['"', '\'']) == "Secret")
            }
            (None, "data" | "stringData") if indentation == 0 => section = Some(key == "data"),
            _ => {}
        }
    }
    found
}

fn entry(text: &str, key: &str, range: Range<usize>, is_encoded: bool) -> Option<Candidate> {
    let (last, value) = (words(key).last().unwrap_or_default(), &text[range.clone()]);
    let decoded = encoded::base64_text(value).filter(|_| is_encoded);
    let is_random =
        || matches!(classify(decoded.as_deref().unwrap_or(value).trim(), Expect::Random), Some(Verdict::Report(_)));
    if in_list(NON_SECRET_KEYS, last) || (in_list(NAMES_OR_PASSWORDS, last) && !is_random()) {
        return None;
    }
    let expect = name::meaning(key).map_or(Expect::Mixed, |(_, expect)| expect.min(Expect::Mixed));
    let mut candidate = Candidate::new(Kind::Kubernetes, range, expect);
    if let Some(decoded) = decoded {
        candidate.verdict = Some(classify(decoded.trim(), expect).unwrap_or(Verdict::Mask));
    }
    Some(candidate)
}
