//! The extra headers that the user wants sent. Any value may be a credential, so no error quotes one.

use anyhow::{Context, Result};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};

/// Serves any provider, and comes before the provider's own.
pub const VARIABLE: &str = "AGENTSEC_HEADERS";
/// To hide shorter words would garble a message, and protect nothing.
const SHORTEST_SECRET: usize = 4;

/// A variable holds a header on each line. Of two with one name, the later counts.
pub fn read(variables: &[&str], settings: &[String]) -> Result<HeaderMap> {
    let mut headers = HeaderMap::new();
    let variables = variables.iter().filter_map(|&name| Some((name, std::env::var(name).ok()?)));
    for (origin, text) in variables.chain(settings.iter().map(|text| ("--header", text.clone()))) {
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let (name, value) = parse(line)
                .with_context(|| format!("{origin} holds an invalid header; write each as `Name: value`"))?;
            headers.insert(name, value);
        }
    }
    Ok(headers)
}

/// What to take out of a server's message. It may quote a token without the scheme before it.
pub fn secrets(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    let words = headers.values().filter_map(|value| value.to_str().ok()).flat_map(str::split_whitespace);
    words.filter(|word| word.len() >= SHORTEST_SECRET)
}

fn parse(line: &str) -> Option<(HeaderName, HeaderValue)> {
    let (name, value) = line.split_once(':').filter(|_| line.is_ascii())?;
    let mut value: HeaderValue = value.trim().parse().ok()?;
    value.set_sensitive(true);
    Some((name.trim().parse().ok()?, value))
}
