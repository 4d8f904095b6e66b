//! Lists the decoded forms of an escaped or encoded secret, so that the host masks those too.
//!
//! ```text
//! p%40ss\/word            p@ss/word
//! base64 of app:tulips    app:tulips, and tulips
//! ```

use super::non_secret::is_placeholder;
use super::value::{Expect, classify};
use super::words::is_random;
use super::{header, url};
use crate::encoded::{self, escapes};

/// Bounds the forms of one secret, however many encodings are stacked.
const MAX_FORMS: usize = 16;
/// A longer text decodes to more than the host masks, even if all of it is escapes.
const MAX_WRITTEN_LEN: usize = 6 * 1024;

/// What `secret` decodes to. Unless it `is_reported`, base64 has to hold something that looks secret by itself.
pub fn forms(secret: &str, is_reported: bool) -> Vec<String> {
    if secret.len() > MAX_WRITTEN_LEN {
        return Vec::new();
    }
    let mut forms = vec![secret.to_owned()];
    let mut next = 0;
    while next < forms.len() && forms.len() < MAX_FORMS {
        let written = &forms[next];
        let decoded: Vec<_> = escapes::decodings(written).chain(unpacked(written, is_reported)).collect();
        for form in decoded.iter().map(|form| form.trim_end_matches(['\r', '\n'])) {
            if !is_harmless(form) && forms.iter().all(|known| known != form) {
                forms.push(form.to_owned());
            }
        }
        next += 1;
    }
    forms.into_iter().skip(1).take(MAX_FORMS).collect()
}

/// Whether it is a document, or a word such as `password` that has to stay readable elsewhere.
fn is_harmless(form: &str) -> bool {
    let is_words = form.bytes().all(|byte| byte.is_ascii_alphabetic() || b"-_ ".contains(&byte)) && !is_random(form);
    form.contains('\n') || (is_words && is_placeholder(form))
}

/// The secret parts of what all of `written` encodes in base64 or hex.
fn unpacked(written: &str, is_reported: bool) -> Vec<String> {
    // Grafana's Cloud tokens have a prefix before their base64.
    let digits = written.strip_prefix("glc_").unwrap_or(written);
    let Some(text) = encoded::hex_text(digits).or_else(|| encoded::base64_text(digits)) else { return Vec::new() };
    let text = text.trim();
    // A document is searched like any other text. That misses the terse names in Grafana's and Cloudflare's tokens.
    if let Ok(serde_json::Value::Object(fields)) = serde_json::from_str(text) {
        let values = ["k", "s"].into_iter().filter_map(|name| fields.get(name)?.as_str());
        return values.filter(|value| is_random(value)).map(str::to_owned).collect();
    }
    if text.contains('\n') || !(is_reported || classify(text, Expect::Mixed).is_some()) {
        return Vec::new();
    }
    let part = header::login(text).filter(|_| !text.contains("://")).and_then(|(user, password)| {
        // Some services take a token for the user's name, and anything for a password.
        let is_filler = url::is_token_filler(password) || classify(password, Expect::Anything).is_none();
        let is_token = is_filler && user.len() >= 16 && is_random(user) && !user.contains('@');
        if is_token { Some(user) } else { Some(password).filter(|it| !url::is_token_filler(it)) }
    });
    [text].into_iter().chain(part).map(str::to_owned).collect()
}
