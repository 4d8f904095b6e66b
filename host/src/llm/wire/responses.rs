//! OpenAI's Responses format, which Azure speaks too. Current models need it to combine tools with reasoning.

use serde_json::{Value, json};

use super::{Events, Form, Options, Wire, add_pictures, call, has_text, items, reply, sum};
use crate::llm::{Conversation, Ending, Entry, Reply, Usage};

/// A model that does not reason rejects a request for its reasoning.
pub const WIRE: Wire = Wire {
    path: |_| "responses".to_owned(),
    query: None,
    headers: &[],
    context_window: None,
    request,
    fallback_cue: Some("encrypted content"),
    assemble,
    parse,
};

fn request(options: &Options, conversation: &Conversation, form: Form) -> Value {
    let mut input = Vec::new();
    for entry in &conversation.entries {
        match entry {
            Entry::User(text) => input.push(json!({"role": "user", "content": text})),
            Entry::Assistant(output) => input.extend(items(output).cloned()),
            Entry::Results(results) => input.extend(
                results
                    .iter()
                    .map(|it| json!({"type": "function_call_output", "call_id": it.call_id, "output": it.text()})),
            ),
        }
    }
    add_pictures(
        &mut input[0]["content"],
        conversation,
        |it| json!({"type": "input_image", "image_url": it.data_url(), "detail": "high"}),
        |text| json!({"type": "input_text", "text": text}),
    );
    // A strict schema can have no optional field.
    let tools = conversation.tools.iter().map(|it| {
        json!({"type": "function", "name": it.name, "description": it.description, "parameters": it.parameters, "strict": false})
    });
    let mut body = json!({
        "model": options.model,
        "instructions": conversation.system,
        "input": input,
        "tools": tools.collect::<Value>(),
        "max_output_tokens": form.max_output_tokens,
        "stream": form.is_streamed,
        // Otherwise the provider keeps the source code.
        "store": false,
    });
    if !form.is_fallback {
        body["include"] = json!(["reasoning.encrypted_content"]);
    }
    if let Some(effort) = &options.reasoning_effort {
        body["reasoning"] = json!({"effort": effort});
    }
    body
}

/// The last event holds the whole answer, though some servers leave out of it the items that they have sent.
fn assemble(events: Events) -> Option<Value> {
    let mut sent = Vec::new();
    for event in events {
        match event["type"].as_str() {
            Some("response.output_item.done") => sent.push(event["item"].clone()),
            Some("response.completed" | "response.incomplete") => {
                let mut answer = Value::Object(event["response"].as_object()?.clone());
                if items(&answer["output"]).next().is_none() {
                    answer["output"] = sent.into();
                }
                return Some(answer);
            }
            _ => {}
        }
    }
    None
}

fn parse(answer: &Value) -> Option<Reply> {
    let output = Some(&answer["output"]).filter(|output| output.is_array())?;
    let parts = || items(output).filter(|item| item["type"] == "message").flat_map(|item| items(&item["content"]));
    let ending =
        if answer["incomplete_details"]["reason"] == "content_filter" || parts().any(|it| it["type"] == "refusal") {
            Ending::Refused
        } else if answer["incomplete_details"].is_object()
            || items(output).chain([answer]).any(|it| it["status"] == "incomplete")
        {
            Ending::CutOff
        } else {
            let calls = items(output).filter(|item| item["type"] == "function_call");
            Ending::Whole(calls.map(|it| call(&it["call_id"], &it["name"], &it["arguments"])).collect())
        };
    let count = |pointer| sum(&answer["usage"], &[pointer]);
    let usage = Usage {
        input: count("/input_tokens"),
        output: count("/output_tokens"),
        cache_read: count("/input_tokens_details/cached_tokens"),
        cache_write: count("/input_tokens_details/cache_write_tokens"),
    };
    Some(reply(ending, output, parts().any(|part| has_text(&part["text"])), usage))
}
