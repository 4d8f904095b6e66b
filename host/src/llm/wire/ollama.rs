//! Ollama's own format. Its compatible one cuts an overlong prompt, and says nothing.

use serde_json::{Value, json};

use super::chat_completions::{calls, chat};
use super::{Events, Form, Options, Wire, deltas, has_text, items, reply, sum};
use crate::llm::{Conversation, Ending, Reply, ToolResult, Usage};

/// Ollama's own default is too small for the tools and one page of code.
const CONTEXT_WINDOW: u64 = 32_768;

pub const WIRE: Wire = Wire {
    path: |_| "api/chat".to_owned(),
    query: None,
    headers: &[],
    context_window: Some(CONTEXT_WINDOW),
    request,
    fallback_cue: None,
    assemble,
    parse,
};

fn request(options: &Options, conversation: &Conversation, form: Form) -> Value {
    let result = |it: &ToolResult| json!({"role": "tool", "tool_name": it.name, "tool_call_id": it.call_id, "content": it.text()});
    let mut body = chat(options, conversation, result);
    if !conversation.pictures.is_empty() {
        body["messages"][1]["images"] = conversation.pictures.iter().map(|it| &*it.base64).collect();
    }
    body["stream"] = form.is_streamed.into();
    for switch in ["truncate", "shift"] {
        body[switch] = false.into();
    }
    let context = options.context_window.unwrap_or(CONTEXT_WINDOW);
    body["options"] = json!({"num_ctx": context, "num_predict": form.max_output_tokens});
    if let Some(effort) = options.reasoning_effort.as_deref() {
        body["think"] = if effort == "none" { false.into() } else { effort.into() };
    }
    body
}

/// Words come in fragments, but each call comes whole. The last event has the counts.
fn assemble(events: Events) -> Option<Value> {
    let (mut message, mut calls) = (json!({}), Vec::new());
    for mut event in events {
        let mut delta = event["message"].as_object().cloned().unwrap_or_default();
        calls.extend(items(&delta.remove("tool_calls").unwrap_or_default()).cloned());
        deltas::join(&mut message, delta.into());
        if event["done"] == true {
            if !calls.is_empty() {
                message["tool_calls"] = calls.into();
            }
            event["message"] = message;
            return Some(event);
        }
    }
    None
}

fn parse(answer: &Value) -> Option<Reply> {
    let message = Some(&answer["message"]).filter(|message| message.is_object())?;
    let is_cut_off = answer["done_reason"] == "length" || answer["done"] == false;
    let ending = if is_cut_off { Ending::CutOff } else { Ending::Whole(calls(message)) };
    let usage = Usage {
        input: sum(answer, &["/prompt_eval_count"]),
        output: sum(answer, &["/eval_count"]),
        ..Usage::default()
    };
    Some(reply(ending, message, has_text(&message["content"]), usage))
}
