//! The specs that a model proposed, and what each would change.

use serde_json::{Map, Value};

use super::{Citation, Finding, Problem};

/// Its strings are masked but untrusted.
#[derive(Debug)]
pub struct Proposals {
    pub model: String,
    pub rows: Vec<Proposal>,
    pub failures: Vec<Problem>,
    pub tokens: u64,
}

#[derive(Debug, Clone)]
pub struct Proposal {
    pub row: Map<String, Value>,
    pub reason: String,
    pub evidence: Citation,
    /// Against a scan with the rows before it. A finding whose severity changes is in both.
    pub added: Vec<Finding>,
    pub removed: Vec<Finding>,
}

/// One line of YAML. JSON is that, if it has no character that YAML takes for a line's end.
pub fn row_line(row: &Map<String, Value>) -> String {
    let is_plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_lowercase());
    let entries = row.iter().map(|(key, value)| {
        if is_plain(key) { format!("{key}: {value}") } else { format!("{}: {value}", Value::from(key.as_str())) }
    });
    format!("  - {{ {} }}", Vec::from_iter(entries).join(", "))
}
