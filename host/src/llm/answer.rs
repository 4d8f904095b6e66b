//! Reads the body of a successful response, which is a stream of events or, from some servers, one JSON value.

use serde_json::{Value, json};
use sse_core::{SseDecoder, SseEvent};

use super::tokens_in;
use super::wire::Wire;

/// The fields in which the formats put what a model wrote.
const WRITTEN: [&str; 8] =
    ["arguments", "content", "delta", "partial_json", "reasoning", "reasoning_content", "text", "thinking"];

pub enum Answer {
    /// As it would be without streaming.
    Whole(Value),
    /// An object whose `error` describes it.
    Error(Value),
    BrokenOff,
    NotJson,
}

/// Also gives about how many tokens the model wrote, which are paid for even if the answer is lost.
pub fn read(wire: &Wire, content_type: &str, body: &[u8]) -> (Answer, u64) {
    if content_type.starts_with("application/x-ndjson") {
        return assemble(wire, serde_json::Deserializer::from_slice(body).into_iter().map(Result::ok));
    }
    match serde_json::from_slice(body) {
        // Gemini's stream, if a gateway drops the request for server-sent events.
        Ok(Value::Array(events)) if !events.is_empty() => assemble(wire, events.into_iter().map(Some)),
        Ok(json) => (error_in(&json).map_or(Answer::Whole(json), Answer::Error), 0),
        Err(_) if content_type.starts_with("text/event-stream") => assemble(wire, server_sent_events(body)),
        Err(_) => (Answer::NotJson, 0),
    }
}

/// `None` stands for an event that cannot be read.
fn server_sent_events(mut body: &[u8]) -> impl Iterator<Item = Option<Value>> {
    // One event may hold the whole reply.
    let mut decoder = SseDecoder::with_limit(std::num::NonZeroUsize::MIN.saturating_add(body.len()));
    // Some servers do not end their last event.
    let mut end = &b"\n\n"[..];
    let events = std::iter::from_fn(move || decoder.next(&mut body).or_else(|| decoder.next(&mut end)));
    events.filter_map(|event| match event {
        Ok(SseEvent::Message(event)) if matches!(event.data.trim(), "" | "[DONE]") => None,
        Ok(SseEvent::Message(event)) => Some(serde_json::from_str(&event.data).ok()),
        Ok(SseEvent::Retry(_)) => None,
        Err(_) => Some(None),
    })
}

fn assemble(wire: &Wire, events: impl Iterator<Item = Option<Value>>) -> (Answer, u64) {
    let (mut failure, mut written) = (None, 0);
    let mut sound = events.map_while(|event| {
        failure = event.as_ref().map_or(Some(Answer::BrokenOff), |event| error_in(event).map(Answer::Error));
        event.filter(|_| failure.is_none()).inspect(|event| written += written_bytes(event))
    });
    let whole = (wire.assemble)(&mut sound);
    (failure.or(whole.map(Answer::Whole)).unwrap_or(Answer::BrokenOff), tokens_in(written))
}

/// Gateways and streams pass on an error inside a 200.
fn error_in(event: &Value) -> Option<Value> {
    let nested = [&event["error"], &event["response"]["error"]].into_iter().find(|error| !error.is_null());
    nested.or((event["type"] == "error").then_some(event)).map(|error| json!({"error": error}))
}

fn written_bytes(value: &Value) -> usize {
    let of_field = |(name, value): (&String, &Value)| match value {
        Value::String(text) if WRITTEN.contains(&name.as_str()) => text.len(),
        _ => written_bytes(value),
    };
    match value {
        Value::Object(fields) => fields.iter().map(of_field).sum(),
        Value::Array(items) => items.iter().map(written_bytes).sum(),
        _ => 0,
    }
}
