//! Chat Completions, as spoken by llama.cpp, vLLM, LM Studio, Groq, OpenRouter and others.

use serde_json::{Value, json};

use super::{Events, Form, Options, Wire, add_pictures, call, deltas, has_text, items, reply, sum};
use crate::llm::{Conversation, Ending, Entry, Reply, ToolCall, ToolResult, Usage};

/// Most servers know only the old name of the output limit. The others ask for this one when they reject it.
const NEW_LIMIT: &str = "max_completion_tokens";

pub const WIRE: Wire = Wire {
    path: |_| "chat/completions".to_owned(),
    query: None,
    headers: &[],
    context_window: None,
    request,
    fallback_cue: Some(NEW_LIMIT),
    assemble,
    parse,
};

fn request(options: &Options, conversation: &Conversation, form: Form) -> Value {
    let result = |it: &ToolResult| json!({"role": "tool", "tool_call_id": it.call_id, "content": it.text()});
    let mut body = chat(options, conversation, result);
    add_pictures(
        &mut body["messages"][1]["content"],
        conversation,
        |it| json!({"type": "image_url", "image_url": {"url": it.data_url()}}),
        |text| json!({"type": "text", "text": text}),
    );
    body[if form.is_fallback { NEW_LIMIT } else { "max_tokens" }] = form.max_output_tokens.into();
    if form.is_streamed {
        body["stream"] = true.into();
        body["stream_options"] = json!({"include_usage": true});
    }
    if let Some(effort) = &options.reasoning_effort {
        body["reasoning_effort"] = effort.as_str().into();
    }
    body
}

/// The part of a request that Ollama's own format shares.
pub fn chat(options: &Options, conversation: &Conversation, result: fn(&ToolResult) -> Value) -> Value {
    let mut messages = vec![json!({"role": "system", "content": conversation.system})];
    for entry in &conversation.entries {
        match entry {
            Entry::User(text) => messages.push(json!({"role": "user", "content": text})),
            Entry::Assistant(raw) => messages.push(raw.clone()),
            Entry::Results(results) => messages.extend(results.iter().map(result)),
        }
    }
    let tools = conversation.tools.iter().map(|tool| json!({"type": "function", "function": tool}));
    json!({"model": options.model, "messages": messages, "tools": tools.collect::<Value>()})
}

pub fn calls(message: &Value) -> Vec<ToolCall> {
    let read = |it: &Value| call(&it["id"], &it["function"]["name"], &it["function"]["arguments"]);
    items(&message["tool_calls"]).map(read).collect()
}

fn assemble(events: Events) -> Option<Value> {
    let mut message = json!({"role": "assistant", "content": null});
    let (mut reason, mut usage) = (None, None);
    for event in events {
        // Copilot's models put a turn's words in one choice, and its calls in those after it.
        for choice in items(&event["choices"]) {
            if choice["delta"].is_object() {
                deltas::join(&mut message, choice["delta"].clone());
            }
            if has_text(&choice["finish_reason"]) && reason.as_ref().is_none_or(|it| it == "stop" || it == "tool_calls")
            {
                reason = Some(choice["finish_reason"].clone());
            }
        }
        usage = [&event["usage"], &event["x_groq"]["usage"]].into_iter().find(|it| it.is_object()).cloned().or(usage);
    }
    // Strict servers reject these traces of the stream when the turn is sent back.
    let fields = message.as_object_mut()?;
    fields.retain(|name, value| name == "content" || !(value.is_null() || *value == json!([])));
    for call in fields.get_mut("tool_calls").and_then(Value::as_array_mut).into_iter().flatten() {
        call.as_object_mut()?.remove("index");
    }
    let reason = reason.filter(|reason| reason != "error")?;
    Some(json!({"choices": [{"message": message, "finish_reason": reason}], "usage": usage}))
}

fn parse(answer: &Value) -> Option<Reply> {
    let choice = &answer["choices"][0];
    let mut message = choice["message"].clone();
    // Copilot puts a turn's words in one choice, and its calls in those after it.
    let later: Vec<_> = items(&answer["choices"]).skip(1).flat_map(|it| items(&it["message"]["tool_calls"])).collect();
    if !later.is_empty() && message.is_object() {
        message["tool_calls"] = items(&message["tool_calls"]).chain(later).cloned().collect();
    }
    let ending = match choice["finish_reason"].as_str() {
        Some("content_filter" | "refusal") => Ending::Refused,
        _ if has_text(&message["refusal"]) => Ending::Refused,
        _ if items(&answer["choices"]).any(|it| it["finish_reason"] == "length") => Ending::CutOff,
        _ if !message.is_object() => return None,
        _ => Ending::Whole(calls(&message)),
    };
    let count = |pointer| sum(&answer["usage"], &[pointer]);
    let usage = Usage {
        input: count("/prompt_tokens"),
        output: count("/completion_tokens"),
        cache_read: count("/prompt_tokens_details/cached_tokens"),
        cache_write: count("/prompt_tokens_details/cache_write_tokens"),
    };
    Some(reply(ending, &message, has_text(&message["content"]), usage))
}
