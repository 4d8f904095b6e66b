//! A conversation with a model, in terms that every provider shares.

use serde::Serialize;
use serde_json::Value;

use super::{Usage, tokens_in};
use crate::config::threat_args::Picture;

/// A provider scales a picture down, so its tokens do not grow with its bytes. The server's own count replaces this.
const PICTURE_TOKENS: u64 = 4_000;

/// Everything that a request holds.
#[derive(Debug)]
pub struct Conversation {
    pub system: String,
    pub tools: Vec<ToolSpec>,
    /// They go with the first entry, which is the user's.
    pub pictures: Vec<Picture>,
    /// Only ever appended to: providers bind their caches and thinking signatures to the prefix.
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub enum Entry {
    User(String),
    /// The provider's own JSON for the turn, replayed unchanged.
    Assistant(Value),
    /// One result for each call of the turn before.
    Results(Vec<ToolResult>),
}

/// A tool as the model sees it.
#[derive(Clone, Debug, Serialize)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub parameters: Value,
}

#[derive(Debug)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// What the model wrote, which need not be JSON.
    pub arguments: String,
}

#[derive(Debug)]
pub struct ToolResult {
    pub call_id: String,
    pub name: String,
    pub outcome: Result<String, String>,
}

/// One turn of the model. Its prose is not exposed, because results count only as tool calls.
#[derive(Debug)]
pub struct Reply {
    /// What to replay. `None` for a turn that the provider would reject if it were sent back.
    pub raw: Option<Value>,
    pub ending: Ending,
    /// With the attempts that failed before it.
    pub usage: Usage,
}

/// How a turn ended. Only a whole turn has calls, so that one that was cut off cannot be run.
#[derive(Debug)]
pub enum Ending {
    Whole(Vec<ToolCall>),
    /// The limit on output tokens was reached.
    CutOff,
    /// The server could not parse the model's tool call.
    Malformed,
    /// The model or a filter declined the work.
    Refused,
    /// The conversation no longer fits the model's context.
    Overflow,
}

impl Conversation {
    /// A rough size, known before the request is paid for.
    pub fn estimated_tokens(&self) -> u64 {
        let tools = self.tools.iter().map(|it| it.name.len() + it.description.len() + it.parameters.to_string().len());
        let entries = self.entries.iter().map(|entry| match entry {
            Entry::User(text) => text.len(),
            Entry::Assistant(raw) => raw.to_string().len(),
            Entry::Results(results) => results.iter().map(|it| it.outcome.as_ref().unwrap_or_else(|e| e).len()).sum(),
        });
        tokens_in(self.system.len() + tools.chain(entries).sum::<usize>()) + self.pictures.len() as u64 * PICTURE_TOKENS
    }
}

impl Ending {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Whole(_) => "whole",
            Self::CutOff => "cut_off",
            Self::Malformed => "malformed",
            Self::Refused => "refused",
            Self::Overflow => "overflow",
        }
    }
}

impl ToolResult {
    /// For a format that has no way to mark an error.
    pub fn text(&self) -> String {
        self.outcome.clone().unwrap_or_else(|error| format!("Error: {error}"))
    }
}
