//! Follows the events of a Copilot session through one turn of the model.
//!
//! The program has a tool loop of its own. It pauses at a call of one of our tools, and there the turn is handed to
//! ours. If it goes on by itself, as after an invalid call, it is stopped, since no budget would limit it.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::llm::wire::{call, items};
use crate::llm::{Ending, Reply, Usage};

#[derive(Debug, Default)]
pub struct Turn {
    /// For each call that the program has dealt with: the id of its request to us, or `None` if it answered it itself.
    pub calls: HashMap<String, Option<String>>,
    pub usage: Usage,
    /// A request has started, and its tokens have not been reported.
    pub is_unpaid: bool,
    /// The data of a `session.error`.
    pub error: Option<Value>,
    has_started: bool,
    is_stopping: bool,
    finish_reason: Option<String>,
    text: String,
    requests: Vec<Value>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Listen,
    /// Stop the session, and listen until it has stopped.
    Abort,
    Reply,
}

impl Turn {
    pub fn observe(&mut self, event: &Value) -> Next {
        let data = &event["data"];
        let text = |field: &str| data[field].as_str().map(str::to_owned);
        let kind = event["type"].as_str().unwrap_or_default();
        self.is_unpaid |= kind == "assistant.turn_start";
        match kind {
            "session.idle" => return Next::Reply,
            "assistant.usage" => {
                let count = |field: &str| data[field].as_u64().unwrap_or_default();
                self.usage += Usage {
                    input: count("inputTokens"),
                    output: count("outputTokens"),
                    cache_read: count("cacheReadTokens"),
                    cache_write: count("cacheWriteTokens"),
                };
                self.is_unpaid = count("inputTokens") == 0;
                if !self.is_stopping {
                    let is_filtered = data["contentFilterTriggered"] == true;
                    self.finish_reason = if is_filtered { Some("content_filter".into()) } else { text("finishReason") };
                }
            }
            _ if self.is_stopping => {}
            "session.error" => self.error = Some(data.clone()),
            "assistant.turn_start" => {
                if std::mem::replace(&mut self.has_started, true) {
                    return self.stop();
                }
                // Those so far are of the turn before, whose ids a server may use again.
                self.calls.clear();
            }
            "assistant.message" => {
                self.text.extend(text("content"));
                self.requests.extend(items(&data["toolRequests"]).cloned());
            }
            "tool.execution_complete" => self.calls.extend(text("toolCallId").map(|id| (id, None))),
            "external_tool.requested" => {
                self.calls.extend(text("toolCallId").map(|id| (id, text("requestId"))));
                return if self.bad_ending().is_some() { self.stop() } else { Next::Reply };
            }
            _ => {}
        }
        Next::Listen
    }

    /// Whether the model finished a turn, even if the program then found fault with it.
    pub fn was_answered(&self) -> bool {
        self.finish_reason.is_some()
    }

    /// The turn names its session, by which the next request finds it.
    pub fn reply(&self, session: &str) -> Reply {
        let ending = self.bad_ending().unwrap_or_else(|| {
            let calls = self.requests.iter().map(|it| call(&it["toolCallId"], &it["name"], &it["arguments"]));
            // The program empties arguments that it cannot parse, so a call that it has rejected must not be run.
            let calls: Vec<_> = calls.filter(|call| self.calls.get(&call.id) != Some(&None)).collect();
            let is_malformed = !self.requests.is_empty() && (self.is_stopping || calls.is_empty());
            if is_malformed { Ending::Malformed } else { Ending::Whole(calls) }
        });
        let raw = json!({"session": session, "content": self.text, "toolRequests": self.requests});
        Reply { raw: Some(raw), ending, usage: self.usage }
    }

    fn bad_ending(&self) -> Option<Ending> {
        match self.finish_reason.as_deref()? {
            "length" | "max_tokens" => Some(Ending::CutOff),
            "content_filter" | "refusal" => Some(Ending::Refused),
            _ => None,
        }
    }

    fn stop(&mut self) -> Next {
        self.is_stopping = true;
        Next::Abort
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The events are named by short words. Gives the ending with its calls, and whether the session was stopped.
    fn check(events: &str) -> (String, bool) {
        let request = |id| json!({"toolCallId": id, "name": "grep", "arguments": {}});
        let event = |word| match word {
            "start" => ("assistant.turn_start", json!({})),
            "calls" => ("assistant.message", json!({"toolRequests": [request("a"), request("b")]})),
            "prose" => ("assistant.message", json!({"content": "Hello."})),
            "rejects" => ("tool.execution_complete", json!({"toolCallId": "a"})),
            "asks" => ("external_tool.requested", json!({"toolCallId": "b", "requestId": "r"})),
            "idle" => ("session.idle", json!({})),
            reason => ("assistant.usage", json!({"finishReason": reason})),
        };
        let mut turn = Turn::default();
        let events = events.split(' ').map(event).map(|(kind, data)| json!({"type": kind, "data": data}));
        let steps: Vec<_> = events.map(|event| turn.observe(&event)).collect();
        assert_eq!(steps.iter().position(|next| *next == Next::Reply), Some(steps.len() - 1));
        let ending = match turn.reply("s").ending {
            Ending::Whole(calls) => calls.into_iter().map(|call| call.id).collect(),
            other => other.name().to_owned(),
        };
        (ending, steps.contains(&Next::Abort))
    }

    #[test]
    fn only_a_whole_turn_s_calls_are_run_and_the_program_never_goes_on_alone() {
        for (events, ending, is_stopped) in [
            ("start tool_calls calls asks", "ab", false),
            ("start tool_calls calls rejects asks", "b", false),
            ("rejects start tool_calls calls asks", "ab", false),
            ("start stop prose idle", "", false),
            ("start content_filter prose idle", "refused", false),
            ("start length calls asks idle", "cut_off", true),
            ("start length start tool_calls calls asks idle", "cut_off", true),
            ("start tool_calls calls rejects start idle", "malformed", true),
        ] {
            assert_eq!(check(events), (ending.to_owned(), is_stopped), "{events}");
        }
    }
}
