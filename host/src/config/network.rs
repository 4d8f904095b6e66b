//! The entries of a plugin's `network` grant.

use std::num::NonZeroU16;

use anyhow::{Context, Result, ensure};
use url::Host;

/// Gives an entry as the sandbox compares it: `host` or `host:port`, with the host spelt as a parsed URL spells it.
pub fn check(entry: &str) -> Result<String> {
    normalise(entry).with_context(|| format!("`{entry}` cannot be granted in `network`"))
}

fn normalise(entry: &str) -> Result<String> {
    ensure!(!entry.contains("://"), "it has a scheme; write only the host, like `api.example.com`");
    ensure!(!entry.contains('*'), "it has a wildcard; list each host");
    ensure!(!entry.contains(['/', '?', '#']), "it has a path, but a grant covers a whole host; write only the host");
    ensure!(!entry.contains('@'), "it has a user name; write only the host");
    let (host, port) = match entry.rsplit_once(':') {
        Some((host, port)) if !entry.ends_with(']') => (host, Some(port)),
        _ => (entry, None),
    };
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
    };
    let host = Host::parse(host).ok().filter(|host| match host {
        Host::Domain(name) => name.split('.').all(is_label),
        Host::Ipv4(_) | Host::Ipv6(_) => true,
    });
    let host = host.context("it is not a host; write one like `api.example.com`, `localhost:8080` or `[::1]`")?;
    let Some(port) = port else { return Ok(host.to_string()) };
    let port: NonZeroU16 = port.parse().ok().context("its port is not valid; write a number from 1 to 65535")?;
    Ok(format!("{host}:{port}"))
}
