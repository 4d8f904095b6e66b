//! Joins the fragments of a streamed message, without knowing which fields a server has added to it.
//!
//! ```text
//!   {"tool_calls": [{"index": 0, "id": "a", "function": {"name": "grep", "arguments": "{"}}]}
//! + {"tool_calls": [{"index": 0, "function": {"arguments": "}"}}]}
//! = {"tool_calls": [{"index": 0, "id": "a", "function": {"name": "grep", "arguments": "{}"}}]}
//! ```

use serde_json::Value;

use super::has_text;

/// These come whole, and some servers repeat them in every fragment.
const LABELS: [&str; 5] = ["format", "id", "name", "role", "type"];

pub fn join(whole: &mut Value, delta: Value) {
    match (whole, delta) {
        (_, Value::Null) => {}
        (Value::String(whole), Value::String(more)) => whole.push_str(&more),
        (Value::Object(whole), Value::Object(fields)) => {
            for (name, delta) in fields {
                let is_label = LABELS.contains(&name.as_str());
                let field = whole.entry(name).or_insert(Value::Null);
                if !(is_label && has_text(field)) {
                    join(field, delta);
                }
            }
        }
        (Value::Array(whole), Value::Array(entries)) => {
            for entry in entries {
                let last = whole.iter_mut().rfind(|it| it["index"] == entry["index"]);
                match last.filter(|last| continues(last, &entry)) {
                    Some(last) => join(last, entry),
                    None => whole.push(entry),
                }
            }
        }
        // An empty text must not replace a list of parts.
        (Value::Array(_), Value::String(more)) if more.is_empty() => {}
        (whole, delta) => *whole = delta,
    }
}

/// Some servers give every entry the same index, or none. Others give every fragment of a call a new id.
fn continues(last: &Value, entry: &Value) -> bool {
    let differs = |field: &str| has_text(&last[field]) && has_text(&entry[field]) && last[field] != entry[field];
    let is_nameless_call = entry["function"].is_object() && !has_text(&entry["function"]["name"]);
    entry.is_object() && (is_nameless_call || !(differs("id") || differs("type")))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn fragments_are_joined_however_a_server_labels_them() {
        let check = |fragments: &[Value], expected: Value| {
            let mut whole = json!([]);
            fragments.iter().for_each(|fragment| join(&mut whole, json!([fragment])));
            assert_eq!(whole, expected);
        };
        let call = |index: u8, id: &str, name: &str, arguments: &str| {
            let function = json!({"name": name, "arguments": arguments});
            json!({"index": index, "id": id, "function": function})
        };
        let interleaved =
            [call(0, "a", "f", "{"), call(1, "b", "g", "["), call(0, "", "", "}"), call(1, "b", "g", "]")];
        check(&interleaved, json!([call(0, "a", "f", "{}"), call(1, "b", "g", "[]")]));
        let same_index = [call(0, "a", "f", "{}"), call(0, "b", "f", "{}")];
        check(&same_index, json!(same_index));
        check(&[call(0, "a", "f", "{"), call(0, "b", "", "}")], json!([call(0, "a", "f", "{}")]));
        let part = |kind: &str, text: &str| json!({"type": kind, "text": text});
        check(&[part("a", "1"), part("a", "2"), part("b", "3")], json!([part("a", "12"), part("b", "3")]));
    }
}
