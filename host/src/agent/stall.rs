//! Detects a model that makes no progress.

use std::collections::HashSet;

use serde_json::Value;

use crate::llm::ToolCall;

const NUDGES: u32 = 3;

/// The calls and the stalled turns of one conversation.
#[derive(Default)]
pub struct StallDetector {
    calls: HashSet<(String, String)>,
    nudges: u32,
}

/// A turn that did nothing new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    NoCall,
    CutOff,
    Malformed,
    Repeat,
    /// Every call was rejected.
    Invalid,
}

impl StallDetector {
    /// Remembers the call. Every tool gives the same answer to the same call, so a repeat is never of use.
    pub fn is_repeat(&mut self, call: &ToolCall) -> bool {
        let arguments = serde_json::from_str::<Value>(&call.arguments).map(|mut value| {
            value.sort_all_objects();
            value.to_string()
        });
        !self.calls.insert((call.name.clone(), arguments.unwrap_or_else(|_| call.arguments.clone())))
    }

    /// Counts a stall. False when the conversation should be dropped.
    pub fn may_nudge(&mut self) -> bool {
        self.nudges += 1;
        self.nudges <= NUDGES
    }

    /// Progress resets the count. The limit on turns stops one that stalls every other turn.
    pub fn progressed(&mut self) {
        self.nudges = 0;
    }
}

impl Stall {
    /// What to tell the model. `None` where the results of its calls have said it.
    pub fn nudge(self, conclusion: &str) -> Option<String> {
        let problem = match self {
            Self::NoCall => "Only tool calls are read.",
            Self::CutOff => "Your last reply was too long, so none of it was run. Be briefer.",
            Self::Malformed => "Your last tool call could not be parsed, so it was not run.",
            Self::Repeat | Self::Invalid => return None,
        };
        Some(format!("{problem} Call a tool to go on, or call `{conclusion}` if you are done."))
    }

    /// Completes "the model ...", for the user.
    pub fn description(self) -> &'static str {
        match self {
            Self::NoCall => "kept answering without a tool call; name a model that can call tools",
            Self::CutOff => "kept being cut off; raise --max-output-tokens",
            Self::Malformed | Self::Invalid => "kept making invalid tool calls; name a more capable model",
            Self::Repeat => "kept repeating a tool call; name a more capable model",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_and_order_do_not_make_a_call_new() {
        let mut watch = StallDetector::default();
        let mut check = |name: &str, arguments: &str| {
            watch.is_repeat(&ToolCall { id: String::new(), name: name.into(), arguments: arguments.into() })
        };
        assert!(!check("grep", r#"{"a":1,"b":2}"#));
        assert!(check("grep", r#"{ "b": 2, "a": 1 }"#));
        assert!(!check("grep", r#"{"a":1,"b":3}"#));
        assert!(!check("read_file", r#"{"a":1,"b":2}"#));
    }
}
