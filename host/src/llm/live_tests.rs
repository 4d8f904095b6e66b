//! Has each adapter that Ollama can serve make a tool call, and hand back its result, with a real model.
//!
//!     AGENTSEC_LIVE_URL=http://127.0.0.1:11434 AGENTSEC_LIVE_MODEL=NAME cargo test live -- --ignored --test-threads 1

use std::time::Duration;

use serde_json::{Value, json};

use super::{Conversation, Ending, Entry, Model, Reply, ToolResult, ToolSpec};
use crate::config::{ModelConfig, ModelLimits};

/// A small model sometimes answers in prose.
const ATTEMPTS: usize = 4;

fn model(provider: &str) -> Model {
    let setting = |name| std::env::var(name).unwrap_or_else(|_| panic!("set {name}"));
    let request_timeout = Duration::from_secs(900);
    let config = ModelConfig {
        name: format!("{provider}/{}", setting("AGENTSEC_LIVE_MODEL")),
        base_url: Some(setting("AGENTSEC_LIVE_URL") + "/v1"),
        limits: ModelLimits {
            max_output_tokens: Some(80),
            context_window: Some(4096),
            request_timeout,
            ..Default::default()
        },
        ..ModelConfig::default()
    };
    Model::new(&config.name, &config, true).unwrap()
}

async fn check(provider: &str) {
    let parameters = json!({"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]});
    let mut conversation = Conversation {
        system: "Use the tools.".into(),
        tools: vec![ToolSpec { name: "read_file".into(), description: "Read a file.".into(), parameters }],
        pictures: Vec::new(),
        entries: vec![Entry::User("Read the file notes.txt.".into())],
    };
    let model = model(provider);
    for _ in 0..ATTEMPTS {
        let Reply { raw: Some(raw), ending: Ending::Whole(calls), usage } = model.reply(&conversation).await.unwrap()
        else {
            continue;
        };
        let Some(first) = calls.first() else { continue };
        assert_eq!(first.name, "read_file");
        // A small model invents a folder for it.
        let arguments: Value = serde_json::from_str(&first.arguments).unwrap();
        assert!(arguments["path"].as_str().unwrap().ends_with("notes.txt"), "{arguments}");

        let outcome = Ok("The meeting is on Tuesday.".to_owned());
        let results =
            calls.into_iter().map(|call| ToolResult { call_id: call.id, name: call.name, outcome: outcome.clone() });
        conversation.entries.extend([Entry::Assistant(raw), Entry::Results(results.collect())]);
        let next = model.reply(&conversation).await.unwrap();
        assert!(next.usage.input > usage.input, "the server did not read the result");
        return;
    }
    panic!("the model made no call");
}

#[tokio::test]
#[ignore = "needs a running Ollama"]
async fn chat_completions() {
    check("openai-compatible").await;
}

#[tokio::test]
#[ignore = "needs a running Ollama"]
async fn responses() {
    check("openai").await;
}

#[tokio::test]
#[ignore = "needs a running Ollama"]
async fn messages() {
    check("anthropic").await;
}

#[tokio::test]
#[ignore = "needs a running Ollama"]
async fn ollama() {
    check("ollama").await;
}
