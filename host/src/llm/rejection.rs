//! Reads what a server means by an error. Each provider has its own codes, and many have only words.

use serde_json::Value;

use super::Error;

const QUOTA: &[&str] =
    &["insufficient_quota", "quota_exceeded", "spend limit", "spending limit", "credit balance", "usage limits"];
const BAD_KEY: &[&str] = &["api key not valid", "api key expired"];
const REFUSAL: &[&str] = &["bio_policy", "content_filter", "cyber_policy", "invalid_prompt"];
const MALFORMED_CALL: &[&str] = &["tool_use_failed", "error parsing tool call"];
const OVERFLOW: &[&str] = &[
    "context_length_exceeded",
    "max_prompt_tokens_exceeded",
    "request_too_large",
    "context length",
    "context limit",
    "context size",
    "context window",
    "input token count",
    "prompt is too long",
];

pub struct Rejection<'a> {
    pub url: &'a str,
    pub status: u16,
    /// `Null` if the body is not JSON.
    pub json: &'a Value,
    pub body: &'a str,
}

impl Rejection<'_> {
    /// `secrets` are what the request carried, and `remedy` is for a key that is rejected.
    pub fn into_error<'s>(self, secrets: impl Iterator<Item = &'s str>, remedy: String) -> Error {
        let Self { url, status, json, body } = self;
        let error = &json["error"];
        let message = error["message"].as_str().or(error.as_str()).or(json["message"].as_str()).unwrap_or(body);
        let signs = format!("{} {} {message}", error["code"], error["type"]).to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| signs.contains(phrase));
        // Servers quote the key that they reject.
        let mut secrets: Vec<_> = secrets.collect();
        // One may be a part of another.
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        let message = abridge(&secrets.iter().fold(message.to_owned(), |text, secret| text.replace(secret, "[key]")));
        let url = url.to_owned();
        match status {
            // Gemini tells a day's quota from a minute's only in the details.
            _ if says(QUOTA) || error["details"].to_string().contains("PerDay") => Error::Quota { url, message },
            429 => Error::Status { url, status, message },
            _ if says(REFUSAL) => Error::Refused,
            _ if says(MALFORMED_CALL) => Error::MalformedCall,
            _ if status == 413 || says(OVERFLOW) => Error::Overflow { message },
            _ if matches!(status, 401 | 403) || says(BAD_KEY) => Error::Unauthorized { url, status, message, remedy },
            _ => Error::Status { url, status, message },
        }
    }
}

/// One short line. It is cut between words, because half of a secret would not be recognised and masked.
fn abridge(message: &str) -> String {
    let mut length = 0;
    let fits = |word: &&str| {
        length += word.len() + 1;
        length <= 300
    };
    let words: Vec<_> = message.split_whitespace().take_while(fits).collect();
    if words.is_empty() { "no explanation".to_owned() } else { words.join(" ").trim_end_matches('.').to_owned() }
}
