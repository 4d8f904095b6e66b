//! Anthropic's Messages format.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::{Events, Form, Options, Wire, add_pictures, call, deltas, has_text, items, reply, sum};
use crate::llm::{Conversation, Ending, Entry, Reply, ToolResult, Usage};

/// Some models take an effort, but no adaptive thinking.
pub const WIRE: Wire = Wire {
    path: |_| "messages".to_owned(),
    query: None,
    headers: &[("anthropic-version", "2023-06-01")],
    context_window: None,
    request,
    fallback_cue: Some("adaptive"),
    assemble,
    parse,
};

fn request(options: &Options, conversation: &Conversation, form: Form) -> Value {
    let result = |it: &ToolResult| {
        let content = it.outcome.as_ref().unwrap_or_else(|error| error);
        json!({"type": "tool_result", "tool_use_id": it.call_id, "content": content, "is_error": it.outcome.is_err()})
    };
    let messages = conversation.entries.iter().map(|entry| match entry {
        Entry::User(text) => json!({"role": "user", "content": [{"type": "text", "text": text}]}),
        Entry::Assistant(content) => json!({"role": "assistant", "content": content}),
        Entry::Results(results) => json!({"role": "user", "content": results.iter().map(result).collect::<Value>()}),
    });
    let mut messages: Vec<_> = messages.collect();
    add_pictures(
        &mut messages[0]["content"],
        conversation,
        |it| json!({"type": "image", "source": {"type": "base64", "media_type": it.media_type, "data": *it.base64}}),
        |text| json!({"type": "text", "text": text}),
    );
    // One mark lets conversations share their instructions, and one at the end caches the history for the next turn.
    // The server looks back only some 20 blocks from a mark, so the end of the last request is marked as well.
    let cached = json!({"type": "ephemeral"});
    let last_turn = conversation.entries.iter().rposition(|entry| matches!(entry, Entry::Assistant(_)));
    for end in last_turn.into_iter().chain([messages.len()]).filter_map(|next| next.checked_sub(1)) {
        if let Some(last) = messages[end]["content"].as_array_mut().and_then(|blocks| blocks.last_mut()) {
            last["cache_control"] = cached.clone();
        }
    }
    let tools = conversation.tools.iter();
    let tools = tools.map(|it| json!({"name": it.name, "description": it.description, "input_schema": it.parameters}));
    let mut body = json!({
        "model": options.model,
        "system": [{"type": "text", "text": conversation.system, "cache_control": cached}],
        "messages": messages,
        "tools": tools.collect::<Value>(),
        "max_tokens": form.max_output_tokens,
        "stream": form.is_streamed,
    });
    if let Some(effort) = &options.reasoning_effort {
        body["output_config"] = json!({"effort": effort});
        if !form.is_fallback {
            body["thinking"] = json!({"type": "adaptive"});
        }
    }
    body
}

fn parse(answer: &Value) -> Option<Reply> {
    let content = Some(&answer["content"]).filter(|content| content.is_array())?;
    let calls = || items(content).filter(|block| block["type"] == "tool_use");
    let ending = match answer["stop_reason"].as_str() {
        Some("refusal") => Ending::Refused,
        Some("model_context_window_exceeded") => Ending::Overflow,
        Some("max_tokens") | None => Ending::CutOff,
        _ if calls().any(|block| !block["input"].is_object()) => Ending::Malformed,
        _ => Ending::Whole(calls().map(|it| call(&it["id"], &it["name"], &it["input"])).collect()),
    };
    let count = |pointer| sum(&answer["usage"], &[pointer]);
    let (cache_read, cache_write) = (count("/cache_read_input_tokens"), count("/cache_creation_input_tokens"));
    // Unlike the others, this format leaves the cached tokens out of its count.
    let input = count("/input_tokens").saturating_add(cache_read).saturating_add(cache_write);
    let usage = Usage { input, output: count("/output_tokens"), cache_read, cache_write };
    Some(reply(ending, content, items(content).any(|block| has_text(&block["text"])), usage))
}

fn assemble(events: Events) -> Option<Value> {
    let (mut blocks, mut counts, mut reason) = (BTreeMap::new(), Map::new(), None);
    for event in events {
        let index = event["index"].as_u64();
        match event["type"].as_str() {
            Some("content_block_start") => {
                blocks.insert(index, Value::Object(event["content_block"].as_object()?.clone()));
            }
            Some("content_block_delta") => {
                let block = blocks.get_mut(&index)?;
                for field in ["text", "thinking", "signature", "partial_json"] {
                    if let Some(more) = event["delta"].get(field) {
                        deltas::join(&mut block[field], more.clone());
                    }
                }
            }
            Some("message_delta") => reason = event["delta"]["stop_reason"].as_str().map(str::to_owned).or(reason),
            _ => {}
        }
        // A later count is a total, and replaces an earlier one.
        let reported = [&event["message"]["usage"], &event["usage"]].into_iter().filter_map(Value::as_object).flatten();
        counts.extend(reported.filter(|(_, count)| count.is_u64()).map(|(name, count)| (name.clone(), count.clone())));
    }
    for block in blocks.values_mut() {
        if let Some(input) = block.as_object_mut()?.remove("partial_json").filter(has_text) {
            block["input"] = serde_json::from_str(input.as_str()?).unwrap_or_default();
        }
    }
    // The server streams an empty text, but rejects one that is sent back.
    let content: Value = blocks.into_values().filter(|block| block["type"] != "text" || block["text"] != "").collect();
    Some(json!({"content": content, "stop_reason": reason?, "usage": counts}))
}
