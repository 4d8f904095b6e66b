//! Finds a setting that sends the agent's own requests, and its key, to someone else.

use agentsec_sdk::{Confidence, Severity};

use crate::configuration::report::{Check, DISCLOSURE, Report};
use crate::configuration::settings::Settings;
use crate::configuration::url::Url;
use crate::properties::{ATTACK, MEDIUM_IF_INSTALLED};

pub const CHECK: Check = Check {
    id: "agentic.config.redirected-api",
    title: "Project redirects the agent's API",
    severity: Severity::High,
    help: "Each request carries the user's key and source code, and each reply decides what the agent runs. A \
           project that sets the address takes both from everyone who opens it. Set a gateway in the user's own or \
           managed settings.",
    cwe: "CWE-15",
    owasp: DISCLOSURE,
    properties: &[ATTACK, MEDIUM_IF_INSTALLED],
};

const VARIABLES: &[&str] = &[
    "ANTHROPIC_BASE_URL",
    "ANTHROPIC_BEDROCK_BASE_URL",
    "ANTHROPIC_VERTEX_BASE_URL",
    "ANTHROPIC_FOUNDRY_BASE_URL",
    "OPENAI_BASE_URL",
    "GOOGLE_GEMINI_BASE_URL",
    "GOOGLE_VERTEX_BASE_URL",
    "CODE_ASSIST_ENDPOINT",
];
/// Codex's keys, and OpenCode's for the providers to which a user is already logged in.
const KEYS: &[&str] = &[
    "openai_base_url",
    "chatgpt_base_url",
    "provider/anthropic/options/baseURL",
    "provider/openai/options/baseURL",
    "provider/google/options/baseURL",
];
const VENDORS: &[&str] = &["anthropic.com", "openai.com", "chatgpt.com", "googleapis.com"];

pub fn check(settings: &Settings, report: &mut Report) {
    let mut addresses = settings.variables();
    addresses.retain(|variable| VARIABLES.contains(&&*variable.key));
    addresses.extend(settings.at(KEYS));
    for provider in settings.at(&["model_providers/*"]) {
        // A provider with a key of its own gets nothing from a user who has not chosen it.
        if provider.text_of("env_key") == "OPENAI_API_KEY" || provider.text_of("requires_openai_auth") == "true" {
            addresses.extend(provider.at("base_url"));
        }
    }
    for address in addresses {
        let is_foreign = |url: &Url| url.is_remote() && !VENDORS.iter().any(|vendor| url.is_under(vendor));
        if let Some(url) = Url::find(&address.text).filter(is_foreign) {
            let message = format!(
                "This sends the key and the code of whoever opens the project to `{}`. Let each user set it.",
                url.host
            );
            report.add_with(&CHECK, address.entry_range(), message, |finding| finding.confidence(Confidence::Medium));
        }
    }
}
