//! Google's `streamGenerateContent` format.

use serde_json::{Value, json};

use super::{Events, Form, Options, Wire, add_pictures, call, has_text, items, reply, sum};
use crate::llm::{Conversation, Ending, Entry, Reply, ToolResult, Usage};

const REJECTED_KEYWORDS: [&str; 5] = ["$schema", "allOf", "const", "maxLength", "pattern"];

pub const WIRE: Wire = Wire {
    path: |options| format!("models/{}:streamGenerateContent", options.model.trim_start_matches("models/")),
    query: Some(("alt", "sse")),
    headers: &[],
    context_window: None,
    request,
    fallback_cue: None,
    assemble,
    parse,
};

fn request(options: &Options, conversation: &Conversation, form: Form) -> Value {
    let contents = conversation.entries.iter().map(|entry| match entry {
        Entry::User(text) => json!({"role": "user", "parts": [{"text": text}]}),
        Entry::Assistant(content) => content.clone(),
        Entry::Results(results) => json!({"role": "user", "parts": results.iter().map(result).collect::<Value>()}),
    });
    let tools = conversation.tools.iter().map(|tool| {
        let mut schema = tool.parameters.clone();
        simplify(&mut schema);
        json!({"name": tool.name, "description": tool.description, "parametersJsonSchema": schema})
    });
    let mut body = json!({
        "systemInstruction": {"parts": [{"text": conversation.system}]},
        "contents": contents.collect::<Value>(),
        "tools": [{"functionDeclarations": tools.collect::<Value>()}],
        "generationConfig": {"maxOutputTokens": form.max_output_tokens},
    });
    add_pictures(
        &mut body["contents"][0]["parts"],
        conversation,
        |it| json!({"inlineData": {"mimeType": it.media_type, "data": *it.base64}}),
        |text| json!({"text": text}),
    );
    if let Some(effort) = &options.reasoning_effort {
        body["generationConfig"]["thinkingConfig"] = json!({"thinkingLevel": effort});
    }
    body
}

fn result(result: &ToolResult) -> Value {
    let response = result.outcome.as_ref().map_or_else(|it| json!({"error": it}), |it| json!({"output": it}));
    let mut part = json!({"name": result.name, "response": response});
    if !result.call_id.is_empty() {
        part["id"] = result.call_id.as_str().into();
    }
    json!({"functionResponse": part})
}

/// A property may be named like a keyword, and stays.
fn simplify(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|keyword, _| !REJECTED_KEYWORDS.contains(&keyword.as_str()));
    for (keyword, value) in keywords {
        match (keyword.as_str(), value) {
            ("properties" | "$defs", Value::Object(named)) => named.values_mut().for_each(simplify),
            ("anyOf" | "oneOf", Value::Array(choices)) => choices.iter_mut().for_each(simplify),
            ("items" | "additionalProperties", inner) => simplify(inner),
            _ => {}
        }
    }
}

/// Parts are never joined, since a signature belongs to the part that it came with.
fn assemble(events: Events) -> Option<Value> {
    let (mut parts, mut reason, mut feedback, mut usage) = (Vec::new(), None, None, None);
    for event in events {
        let candidate = &event["candidates"][0];
        parts.extend(items(&candidate["content"]["parts"]).filter(|part| **part != json!({"text": ""})).cloned());
        reason = candidate.get("finishReason").filter(|it| has_text(it)).cloned().or(reason);
        feedback = event.get("promptFeedback").filter(|it| has_text(&it["blockReason"])).cloned().or(feedback);
        usage = event.get("usageMetadata").cloned().or(usage);
    }
    let candidate = json!({"content": {"role": "model", "parts": parts}, "finishReason": reason});
    let answer = json!({"candidates": [candidate], "promptFeedback": feedback, "usageMetadata": usage});
    (reason.is_some() || feedback.is_some()).then_some(answer)
}

fn parse(answer: &Value) -> Option<Reply> {
    let candidate = &answer["candidates"][0];
    let parts = || items(&candidate["content"]["parts"]);
    let ending = match candidate["finishReason"].as_str() {
        _ if has_text(&answer["promptFeedback"]["blockReason"]) => Ending::Refused,
        _ if !candidate.is_object() => return None,
        Some("MAX_TOKENS") => Ending::CutOff,
        Some("MALFORMED_FUNCTION_CALL" | "UNEXPECTED_TOOL_CALL" | "TOO_MANY_TOOL_CALLS" | "OTHER") => Ending::Malformed,
        Some("STOP") | None => {
            let calls = parts().filter_map(|part| part.get("functionCall"));
            Ending::Whole(calls.map(|it| call(&it["id"], &it["name"], &it["args"])).collect())
        }
        // Safety, recitation, a blocklist, and whatever filter comes next.
        Some(_) => Ending::Refused,
    };
    let counts = &answer["usageMetadata"];
    let usage = Usage {
        input: sum(counts, &["/promptTokenCount"]),
        output: sum(counts, &["/candidatesTokenCount", "/thoughtsTokenCount"]),
        cache_read: sum(counts, &["/cachedContentTokenCount"]),
        cache_write: 0,
    };
    Some(reply(ending, &candidate["content"], parts().any(|part| has_text(&part["text"])), usage))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rejected_keywords_go_and_properties_of_their_names_stay() {
        let mut schema =
            json!({"properties": {"pattern": {"items": {"type": "string", "pattern": "a", "maxLength": 1}}}});
        simplify(&mut schema);
        assert_eq!(schema, json!({"properties": {"pattern": {"items": {"type": "string"}}}}));
    }
}
