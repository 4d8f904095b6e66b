//! The wire formats. Each turns a conversation into a request, and an answer into a reply.
//!
//! None sends a temperature, a stop or a tool choice: some model rejects each of them.

mod chat_completions;
mod deltas;
mod gemini;
mod messages;
mod ollama;
mod responses;

use serde_json::Value;

pub use self::chat_completions::WIRE as CHAT_COMPLETIONS;
pub use self::gemini::WIRE as GEMINI;
pub use self::messages::WIRE as MESSAGES;
pub use self::ollama::WIRE as OLLAMA;
pub use self::responses::WIRE as RESPONSES;
use super::{Conversation, Ending, Entry, Reply, ToolCall, Usage};
use crate::config::threat_args::Picture;

pub struct Wire {
    /// Under the base URL.
    pub path: fn(&Options) -> String,
    pub query: Option<(&'static str, &'static str)>,
    pub headers: &'static [(&'static str, &'static str)],
    /// The context to ask for if the user names none, where a request sets it.
    pub context_window: Option<u64>,
    pub request: fn(&Options, &Conversation, Form) -> Value,
    /// A server that rejects a request with these words gets the fallback form from then on.
    pub fallback_cue: Option<&'static str>,
    /// The answer that a stream's events spell out. `None` if they stop before its end.
    pub assemble: fn(Events) -> Option<Value>,
    /// `None` if the answer is not of this format.
    pub parse: fn(&Value) -> Option<Reply>,
}

pub type Events<'a> = &'a mut dyn Iterator<Item = Value>;

/// What the user asked for.
#[derive(Debug)]
pub struct Options {
    pub model: String,
    pub max_output_tokens: Option<u32>,
    pub context_window: Option<u64>,
    pub reasoning_effort: Option<String>,
}

/// The parts of a request that are changed if a server rejects them.
#[derive(Clone, Copy)]
pub struct Form {
    pub max_output_tokens: u32,
    pub is_streamed: bool,
    pub is_fallback: bool,
}

/// Servers reject a history with an empty turn, or with a call whose arguments stop half way.
fn reply(ending: Ending, raw: &Value, has_text: bool, usage: Usage) -> Reply {
    let is_replayable = matches!(&ending, Ending::Whole(calls) if !calls.is_empty() || has_text);
    Reply { raw: is_replayable.then(|| raw.clone()), ending, usage }
}

/// Makes the content of the first message a list of its pictures and then its words, if it has any pictures.
fn add_pictures(
    content: &mut Value,
    conversation: &Conversation,
    picture: fn(&Picture) -> Value,
    text: fn(&str) -> Value,
) {
    if let ([Entry::User(words), ..], [_, ..]) = (&conversation.entries[..], &conversation.pictures[..]) {
        *content = conversation.pictures.iter().map(picture).chain([text(words)]).collect();
    }
}

/// The sum of the counts at these JSON pointers. One that is missing is 0.
fn sum(counts: &Value, pointers: &[&str]) -> u64 {
    pointers.iter().filter_map(|pointer| counts.pointer(pointer)?.as_u64()).fold(0, u64::saturating_add)
}

/// The arguments may be an object, or its text.
pub fn call(id: &Value, name: &Value, arguments: &Value) -> ToolCall {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let arguments = match arguments {
        Value::String(text) if !text.trim().is_empty() => text.clone(),
        Value::String(_) | Value::Null => "{}".to_owned(),
        other => other.to_string(),
    };
    ToolCall { id: text(id), name: text(name), arguments }
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn has_text(value: &Value) -> bool {
    value.as_str().is_some_and(|text| !text.trim().is_empty())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn arguments_are_read_in_each_form_that_servers_send() {
        let check = |arguments: Value| call(&Value::Null, &Value::Null, &arguments).arguments;
        assert_eq!(check(json!(r#"{"a":1}"#)), r#"{"a":1}"#);
        assert_eq!(check(json!({"a": 1})), r#"{"a":1}"#);
        assert_eq!(check(json!("")), "{}");
        assert_eq!(check(Value::Null), "{}");
    }

    #[test]
    fn an_answer_without_a_message_is_not_a_reply() {
        for wire in [CHAT_COMPLETIONS, GEMINI, MESSAGES, OLLAMA, RESPONSES] {
            for answer in [json!({}), json!([]), json!({"choices": []}), json!({"choices": [{"message": "hello"}]})] {
                assert!((wire.parse)(&answer).is_none(), "{answer}");
            }
        }
    }
}
