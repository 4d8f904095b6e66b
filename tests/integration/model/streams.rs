//! Turns a whole answer of each format into the events that its server would stream. The last event ends the turn.

use serde_json::{Value, json};

use super::server::Answer;
use super::text;

/// Ollama sends a line for each event, and the others send server-sent events.
pub fn body(provider: &str, events: &[Value]) -> Answer {
    let (content_type, before, after) = match provider {
        "ollama" => ("application/x-ndjson", "", "\n"),
        _ => ("text/event-stream; charset=utf-8", ": alive\r\n\r\nevent: e\r\ndata: ", "\r\n\r\n"),
    };
    let lines: Vec<_> = events.iter().map(|event| format!("{before}{event}{after}")).collect();
    Answer::new(200).insert_header("retry-after-ms", "0").set_body_raw(lines.concat(), content_type)
}

fn halves(whole: &str) -> [&str; 2] {
    whole.split_at(whole.len() / 2).into()
}

pub fn chat_completions(answer: &Value) -> Vec<Value> {
    let choice = &answer["choices"][0];
    let call = &choice["message"]["tool_calls"][0];
    let event = |delta| json!({"choices": [{"index": 0, "delta": delta, "finish_reason": null}], "usage": null});
    let reasoning = text(&choice["message"]["reasoning"]);
    let mut events = halves(&reasoning).map(|half| event(json!({"role": "assistant", "reasoning": half}))).to_vec();
    let opening =
        json!({"index": 0, "id": call["id"], "type": "function", "function": {"name": call["function"]["name"]}});
    events.push(event(json!({"tool_calls": [opening]})));
    for half in halves(&text(&call["function"]["arguments"])) {
        events.push(event(json!({"tool_calls": [{"index": 0, "function": {"arguments": half}}]})));
    }
    events
        .push(json!({"choices": [{"delta": {}, "finish_reason": choice["finish_reason"]}], "usage": answer["usage"]}));
    events
}

pub fn responses(answer: &Value) -> Vec<Value> {
    let items = answer["output"].as_array().unwrap().iter();
    let end = if answer["incomplete_details"].is_null() { "response.completed" } else { "response.incomplete" };
    let mut events = vec![json!({"type": "response.created", "response": {"output": [], "error": null}})];
    events.extend(items.map(|item| json!({"type": "response.output_item.done", "item": item})));
    events.push(json!({"type": end, "response": answer}));
    events
}

pub fn messages(answer: &Value) -> Vec<Value> {
    let start = |index: u8, block| json!({"type": "content_block_start", "index": index, "content_block": block});
    let delta = |index: u8, delta| json!({"type": "content_block_delta", "index": index, "delta": delta});
    let (mut call, mut usage) = (answer["content"][1].clone(), answer["usage"].clone());
    let input = std::mem::replace(&mut call["input"], json!({})).to_string();
    let output = std::mem::replace(&mut usage["output_tokens"], json!(1));
    let mut events = vec![
        json!({"type": "message_start", "message": {"usage": usage}}),
        start(0, json!({"type": "thinking", "thinking": ""})),
        delta(0, json!({"type": "signature_delta", "signature": answer["content"][0]["signature"]})),
        start(1, json!({"type": "text", "text": ""})),
        start(2, call),
    ];
    events.extend(halves(&input).map(|half| delta(2, json!({"type": "input_json_delta", "partial_json": half}))));
    let usage = json!({"input_tokens": null, "output_tokens": output});
    events.push(json!({"type": "message_delta", "delta": {"stop_reason": answer["stop_reason"]}, "usage": usage}));
    events
}

pub fn gemini(answer: &Value) -> Vec<Value> {
    let mut last = answer.clone();
    let content = std::mem::replace(&mut last["candidates"][0]["content"], json!({"parts": [{"text": ""}]}));
    vec![json!({"candidates": [{"content": content}], "usageMetadata": {"promptTokenCount": 1}}), last]
}

pub fn ollama(answer: &Value) -> Vec<Value> {
    let mut last = answer.clone();
    let mut message = std::mem::replace(&mut last["message"], json!({"role": "assistant", "content": ""}));
    let thinking = text(&message["thinking"].take());
    let thoughts = halves(&thinking).map(|half| json!({"role": "assistant", "content": "", "thinking": half}));
    thoughts
        .into_iter()
        .chain([message])
        .map(|message| json!({"message": message, "done": false}))
        .chain([last])
        .collect()
}
