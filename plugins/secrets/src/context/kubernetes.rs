//! The values of Kubernetes Secrets in YAML, whatever their names.

use super::cursor::Cursor;
use super::kind::Kind;
use super::value::{Expect, Verdict, judge};
use super::words::{listed, words};
use super::{Candidate, lines, name};
use crate::encoded;

/// Last words of the entries that go with a secret, and are not one.
const COMPANIONS: &str =
    "ca cert crt database db email endpoint host id name namespace port pub region url user username";

/// The entries under `data` and `stringData`, in each document that is a Secret.
pub fn secrets(text: &str) -> Vec<Candidate> {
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
                let value = Cursor::new(text, start + line.len() - rest.trim_start().len());
                entries.extend(entry(text, key, value, is_encoded));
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

fn entry(text: &str, key: &str, mut cursor: Cursor, is_encoded: bool) -> Option<Candidate> {
    let range = cursor.string().or_else(|| cursor.bare(b"")).filter(|_| cursor.ends_line())?;
    if words(key).last().is_some_and(|word| listed(COMPANIONS, word)) {
        return None;
    }
    let expect = name::meaning(key).map_or(Expect::Mixed, |(_, expect)| expect.min(Expect::Mixed));
    let mut candidate = Candidate::new(Kind::Kubernetes, range.clone(), expect);
    if let Some(decoded) = encoded::base64_text(&text[range]).filter(|_| is_encoded) {
        candidate.verdict = Some(judge(decoded.trim(), expect).unwrap_or(Verdict::Mask));
    }
    Some(candidate)
}
