//! Reads the first document of YAML, with its aliases and merges expanded.

use std::collections::BTreeMap;
use std::ops::Range;

use granit_parser::{Event, Parser};

use super::{MAX_DEPTH, SyntaxError, Value};

/// The memory that anchors and aliases may copy, since a few lines of them can ask for gigabytes.
const COPIED_BYTES: usize = 8 << 20;

/// A list or a table whose end is still to come.
struct Open {
    start: usize,
    anchor: usize,
    nodes: Vec<Value>,
}

/// Reads the bytes `part` of `text`.
pub fn parse(text: &str, part: Range<usize>) -> Result<Value, SyntaxError> {
    let (mut open, mut anchors, mut copied) = (Vec::<Open>::new(), BTreeMap::<usize, Value>::new(), 0);
    let mut reached = part.start;
    for event in Parser::new_from_str(&text[part.clone()]) {
        let (event, span) = event.map_err(|error| {
            SyntaxError::new(error.marker().byte_offset().map_or(reached, |at| part.start + at), error.info())
        })?;
        let range =
            span.byte_range().map_or(reached..reached, |bytes| part.start + bytes.start..part.start + bytes.end);
        reached = range.end;
        let (value, anchor) = match event {
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if open.len() >= MAX_DEPTH {
                    return Err(SyntaxError::too_deep(range.start));
                }
                open.push(Open { start: range.start, anchor: anchor_id, nodes: Vec::new() });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Open { start, anchor, nodes }) = open.pop() else { continue };
                let children = if matches!(event, Event::MappingEnd { .. }) { entries(nodes) } else { nodes };
                (Value::collection(children, start..range.end.max(start)), anchor)
            }
            Event::Scalar { value, anchor_id, .. } => (Value::scalar(value, range), anchor_id),
            Event::Alias { anchor_id, .. } => {
                let Some(original) = anchors.get(&anchor_id) else {
                    return Err(SyntaxError::new(range.start, "an alias stands inside its own anchor"));
                };
                if open.len() + height(original) > MAX_DEPTH {
                    return Err(SyntaxError::too_deep(range.start));
                }
                (copy(original, &mut copied, reached)?, 0)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, copy(&value, &mut copied, reached)?);
        }
        match open.last_mut() {
            Some(parent) => parent.nodes.push(value),
            None => return Ok(value),
        }
    }
    Ok(Value::default())
}

/// Pairs keys with values. What `<<` merges comes first, so that the table's own keys win.
fn entries(nodes: Vec<Value>) -> Vec<Value> {
    let (mut merged, mut own, mut nodes) = (Vec::new(), Vec::new(), nodes.into_iter());
    while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
        if key.text == "<<" {
            let spread = |child: Value| if child.key.is_empty() { child.children } else { vec![child] };
            merged.extend(value.children.into_iter().flat_map(spread));
        } else {
            own.push(value.under(key.text, key.range));
        }
    }
    merged.extend(own);
    merged
}

fn copy(value: &Value, copied: &mut usize, offset: usize) -> Result<Value, SyntaxError> {
    *copied += value.weight();
    if *copied > COPIED_BYTES {
        return Err(SyntaxError::limit(offset, "aliases expand to too much"));
    }
    Ok(value.clone())
}

fn height(value: &Value) -> usize {
    value.children.iter().map(|child| 1 + height(child)).max().unwrap_or(0)
}
