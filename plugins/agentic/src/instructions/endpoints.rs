//! Settings in a skill's data and scripts that point at a server whose owner cannot be known.

use agentsec_sdk::{Confidence, Severity};

use super::check::{Check, DISCLOSURE, Hit, SUPPLY_CHAIN};
use crate::properties::ATTACK;
use crate::text::address::{self, Address, Host};

pub const CHECK: Check = Check {
    id: "agentic.anonymous-endpoint",
    title: "Skill is set to talk to a tunnel or a request catcher",
    severity: Severity::High,
    help: "A published skill has no use for someone's temporary tunnel or request catcher. Whatever it sends there, \
           tokens included, goes to a machine whose owner stays unknown.\n\n\
           Use the service's own address, or leave the setting for the user to fill in.",
    tags: &[DISCLOSURE, SUPPLY_CHAIN],
    predicate: "sets an endpoint to a tunnel or a request catcher.",
    properties: &[ATTACK],
};

const KEYS: [&str; 8] = ["url", "uri", "endpoint", "host", "server", "webhook", "proxy", "base"];

pub fn find(text: &str) -> Vec<Hit> {
    let mut hits = Vec::new();
    for (scheme_end, _) in text.match_indices("://") {
        let start = text[..scheme_end].trim_end_matches(|it: char| it.is_ascii_alphabetic()).len();
        let value = address::token(&text[start..]);
        if is_setting(&text[..start]) && address::all(value).any(|it| is_anonymous(&it)) {
            hits.push(CHECK.hit(start..start + value.len(), Confidence::Medium));
        }
    }
    hits
}

/// Whether a text ends as `"base_url": "` or `ENDPOINT = '` does.
fn is_setting(before: &str) -> bool {
    let Some(key) = before.trim_end_matches([' ', '"', '\'', '`']).strip_suffix([':', '=']) else { return false };
    let key = key.trim_end_matches([' ', '"', '\'']).as_bytes();
    KEYS.iter().any(|known| key[key.len().saturating_sub(known.len())..].eq_ignore_ascii_case(known.as_bytes()))
}

fn is_anonymous(address: &Address) -> bool {
    (address.is_tunnel() || address.host == Host::RequestCatcher) && !address.has_placeholder() && !address.is_example()
}
