//! What a Copilot session is created with: agentsec's instructions and tools, and nothing of the program's own.

use anyhow::Result;
use reqwest::header::HeaderMap;
use serde_json::{Map, Value, json};
use url::Url;

use crate::llm::Conversation;
use crate::llm::providers::parse_base;
use crate::llm::wire::Options;

pub const BASE_VARIABLE: &str = "COPILOT_PROVIDER_BASE_URL";
pub const HEADERS_VARIABLE: &str = "COPILOT_PROVIDER_HEADERS";

/// The server that the user has told the program to use in place of GitHub's.
///
/// As a server itself, the program ignores these variables, and would send the code to GitHub after all.
pub struct OwnProvider {
    pub base: Url,
    fields: Value,
}

impl OwnProvider {
    pub fn from_environment(headers: &HeaderMap) -> Result<Option<Self>> {
        let read = |name: &str| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        let Some(base) = read(BASE_VARIABLE) else { return Ok(None) };
        let headers = headers.iter().map(|(name, value)| (name.to_string(), json!(value.to_str().ok())));
        let mut fields = json!({"baseUrl": base, "headers": headers.collect::<Map<_, _>>()});
        for (field, variable) in [
            ("type", "TYPE"),
            ("wireApi", "WIRE_API"),
            ("apiKey", "API_KEY"),
            ("apiKeyCommand", "API_KEY_COMMAND"),
            ("bearerToken", "BEARER_TOKEN"),
        ] {
            if let Some(value) = read(&format!("COPILOT_PROVIDER_{variable}")) {
                fields[field] = value.into();
            }
        }
        Ok(Some(Self { base: parse_base(&base, BASE_VARIABLE)?, fields }))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        ["apiKey", "bearerToken"].into_iter().filter_map(|field| self.fields[field].as_str())
    }
}

/// The parameters of `session.create`.
pub fn session(options: &Options, conversation: &Conversation, provider: Option<&OwnProvider>, state: &str) -> Value {
    let tools = conversation.tools.iter().map(|tool| {
        json!({
            "name": tool.name, "description": tool.description, "parameters": tool.parameters,
            // The program has a `grep` of its own, which masks nothing.
            "overridesBuiltInTool": true, "skipPermission": true, "defer": "never",
        })
    });
    let available = conversation.tools.iter().map(|tool| format!("custom:{}", tool.name));
    let mut session = json!({
        "clientName": "agentsec",
        "model": options.model,
        "streaming": true,
        "systemMessage": {"mode": "replace", "content": conversation.system},
        "tools": tools.collect::<Value>(),
        "availableTools": available.collect::<Value>(),
        // In place of the user's folder, with its MCP servers, plugins and history.
        "configDir": state,
        "skipCustomInstructions": true,
        "skipEmbeddingRetrieval": true,
    });
    for switch in [
        "enableConfigDiscovery",
        "enableFileHooks",
        "enableHostGitOperations",
        "enableOnDemandInstructionDiscovery",
        "enableSessionStore",
        "enableSessionTelemetry",
        "enableSkills",
    ] {
        session[switch] = false.into();
    }
    // The tool loop compresses a history itself, and a result that was moved to a file could not be read.
    for feature in ["infiniteSessions", "largeOutput", "memory"] {
        session[feature] = json!({"enabled": false});
    }
    if let Some(effort) = &options.reasoning_effort {
        session["reasoningEffort"] = effort.as_str().into();
    }
    if let Some(provider) = provider {
        session["provider"] = provider.fields.clone();
    }
    match (options.max_output_tokens, provider) {
        (Some(limit), Some(_)) => session["provider"]["maxOutputTokens"] = limit.into(),
        (Some(limit), None) => session["modelCapabilities"] = json!({"limits": {"max_output_tokens": limit}}),
        (None, _) => {}
    }
    session
}
