//! Finds a credential that is written out in a variable, a header, an argument or a URL.

use agentsec_formats::value::Value;
use agentsec_sdk::{Confidence, Severity};

use crate::configuration::report::{Check, DISCLOSURE, Report};
use crate::configuration::settings::Settings;
use crate::configuration::url::Url;

pub const CHECK: Check = Check {
    id: "agentic.config.literal-token",
    title: "Credential written in an agent's configuration",
    severity: Severity::High,
    help: "Everyone who can read this file can use the credential, and so can an agent that is told to read it. \
           Replace the credential, and refer to an environment variable in its place.",
    cwe: "CWE-798",
    owasp: DISCLOSURE,
    properties: &[],
};

const TABLES: &[&str] = &["headers/*", "http_headers/*", "auth/*", "oauth/*", "platform_overrides/*/env/*"];
const FIELDS: &[&str] = &["bearer_token", "authorization_token"];
const PROVIDERS: &[&str] = &[
    "model_providers/*/experimental_bearer_token",
    "model_providers/*/http_headers/*",
    "provider/*/options/apiKey",
    "models/*/apiKey",
];
/// The ends of the names of credentials, in lower case and with no separators.
const NAME_ENDS: &[&str] = &["token", "secret", "password", "passwd", "key", "authorization", "auth", "cookie"];
const PUBLIC_NAMES: &[&str] = &["public", "publishable", "anon", "projectkey", "spacekey"];
const PLACEHOLDERS: &[&str] = &[
    "your",
    "example",
    "xxxx",
    "changeme",
    "replace",
    "placeholder",
    "dummy",
    "sample",
    "here",
    "redacted",
    "123456",
    "...",
];
const MIN_TOKEN_LEN: usize = 16;
const MIN_PASSWORD_LEN: usize = 8;

pub fn check(settings: &Settings, report: &mut Report) {
    let named = [
        settings.variables(),
        settings.server_variables(),
        settings.in_endpoints(TABLES),
        settings.in_endpoints(FIELDS),
        settings.at(PROVIDERS),
    ];
    for value in named.into_iter().flatten().chain(settings.urls()) {
        add(report, value, tokens(&value.key, &value.text));
    }
    for run in &settings.runs {
        let mut found = Vec::new();
        for command in run.script.commands() {
            let mut flag = "";
            for word in command.all_words().map(|word| word.text.as_str()) {
                found.extend(tokens(flag, word));
                flag = if word.starts_with('-') && !word.contains('=') { word } else { "" };
            }
        }
        found.into_iter().for_each(|token| add(report, run.part_with(token), vec![token]));
    }
}

fn add(report: &mut Report, value: &Value, tokens: Vec<&str>) {
    for token in tokens {
        let place = report.locate(value, token);
        let (secret, message) = (
            report.span(place.clone()),
            "This credential is written out. Replace it, and refer to a variable instead.",
        );
        let confidence = if token.len() < MIN_TOKEN_LEN { Confidence::Medium } else { Confidence::High };
        report.add_with(&CHECK, place, message, |finding| finding.secret(secret).confidence(confidence));
    }
}

/// The credentials in a text that is given under a name.
fn tokens<'a>(name: &str, text: &'a str) -> Vec<&'a str> {
    if let Some(url) = Url::find(text) {
        let parameters = url.query.split('&').filter_map(|pair| pair.split_once('='));
        let login = if url.password.is_empty() { ("token", url.user) } else { ("password", url.password) };
        let named = parameters.chain(url.is_remote().then_some(login));
        return named.filter_map(|(name, value)| token(name, value)).collect();
    }
    // Such as `--token=...`, `Authorization: Bearer ...` and headers in JSON.
    let pairs = text.split([',', ';']).filter_map(|pair| pair.split_once([':', '=']));
    let inner = pairs.filter_map(|(name, value)| token(name, value.trim_matches([' ', '"', '\'', '}']))).collect();
    token(name, text).map_or(inner, |token| vec![token])
}

fn token<'a>(name: &str, value: &'a str) -> Option<&'a str> {
    let name = name.to_ascii_lowercase();
    let is_pat = name.ends_with("_pat");
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let is_secret = is_pat || NAME_ENDS.iter().any(|end| name.ends_with(end));
    if !is_secret || PUBLIC_NAMES.iter().any(|word| name.contains(word)) {
        return None;
    }
    let is_scheme = |word: &str| ["bearer", "basic", "token"].iter().any(|scheme| word.eq_ignore_ascii_case(scheme));
    let value = value.split_once(' ').filter(|(scheme, _)| is_scheme(scheme)).map_or(value, |(_, rest)| rest).trim();
    let lower = value.to_ascii_lowercase();
    let is_reference = value.contains(['<', '{', '[', '(', ' ', '*', '\\'])
        || value.starts_with(['$', '%', '/', '.', '~'])
        || [".json", ".pem", ".key", ".txt"].iter().any(|end| lower.ends_with(end))
        || value.contains('_') && !value.contains(|c: char| c.is_ascii_lowercase());
    let is_mixed = value.contains(|c: char| c.is_ascii_digit()) && value.contains(|c: char| c.is_ascii_alphabetic());
    let is_long = value.len() >= if name.contains("passw") { MIN_PASSWORD_LEN } else { MIN_TOKEN_LEN };
    let is_words = value
        .split(['-', '_', '.'])
        .all(|part| part.len() < MIN_PASSWORD_LEN || part.chars().all(|c| c.is_ascii_lowercase()));
    (is_long && is_mixed && !is_words && !is_reference && !PLACEHOLDERS.iter().any(|word| lower.contains(word)))
        .then_some(value)
}
