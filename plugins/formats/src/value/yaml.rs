//! Reads YAML, with its aliases and merge keys expanded.

use std::collections::BTreeMap;
use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle};

use super::{Node, SyntaxError, check_depth};

/// The memory that anchors and aliases may copy, since a few lines of them can ask for gigabytes.
const MAX_COPIED_BYTES: usize = 8 << 20;

/// A list or a table whose end is still to come.
struct Open<'a> {
    start: usize,
    anchor: usize,
    nodes: Vec<Node<'a>>,
}

/// Reads the first document in the bytes `part` of `text`.
pub fn parse(text: &str, part: Range<usize>) -> Result<Node<'_>, SyntaxError> {
    Ok(read(text, part, 1)?.pop().unwrap_or_default())
}

/// Reads every document.
pub fn documents(text: &str) -> Result<Vec<Node<'_>>, SyntaxError> {
    read(text, 0..text.len(), usize::MAX)
}

fn read(text: &str, part: Range<usize>, max_documents: usize) -> Result<Vec<Node<'_>>, SyntaxError> {
    let (mut documents, mut open, mut anchors) = (Vec::new(), Vec::<Open>::new(), BTreeMap::<usize, Node>::new());
    let (mut reached, mut copied) = (part.start, 0);
    for event in Parser::new_from_str(&text[part.clone()]) {
        let (event, span) = event.map_err(|error| {
            SyntaxError::new(error.marker().byte_offset().map_or(reached, |at| part.start + at), error.info())
        })?;
        let range =
            span.byte_range().map_or(reached..reached, |bytes| part.start + bytes.start..part.start + bytes.end);
        reached = range.end;
        let (node, anchor) = match event {
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                check_depth(open.len() + 1, range.start)?;
                open.push(Open { start: range.start, anchor: anchor_id, nodes: Vec::new() });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Open { start, anchor, nodes }) = open.pop() else { continue };
                let children = if matches!(event, Event::MappingEnd { .. }) { entries(nodes) } else { nodes };
                (Node::collection(children, start..range.end.max(start)), anchor)
            }
            // Null. The parser also gives `~` for a value that is left out.
            Event::Scalar { value, style: ScalarStyle::Plain { .. }, anchor_id, .. } if value == "~" => {
                (Node::scalar("", range), anchor_id)
            }
            Event::Scalar { value, anchor_id, .. } => (Node::scalar(value, range), anchor_id),
            Event::Alias { anchor_id, .. } => {
                let Some(original) = anchors.get(&anchor_id) else {
                    return Err(SyntaxError::new(range.start, "an alias refers to its own anchor"));
                };
                check_depth(open.len() + height(original), range.start)?;
                (copy(original, &mut copied, reached)?, 0)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, copy(&node, &mut copied, reached)?);
        }
        open.last_mut().map_or(&mut documents, |parent| &mut parent.nodes).push(node);
        if documents.len() == max_documents {
            break;
        }
    }
    Ok(documents)
}

/// Pairs keys with values. What `<<` merges comes first, so that the table's own keys win.
fn entries<'a>(nodes: Vec<Node<'a>>) -> Vec<Node<'a>> {
    let (mut merged, mut own, mut nodes) = (Vec::new(), Vec::with_capacity(nodes.len() / 2), nodes.into_iter());
    while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
        if key.text == "<<" {
            let spread = |child: Node<'a>| if child.key.is_empty() { child.children } else { vec![child] };
            merged.extend(value.children.into_iter().flat_map(spread));
        } else {
            own.push(value.under(key.text, key.range));
        }
    }
    own.splice(..0, merged);
    own
}

fn copy<'a>(node: &Node<'a>, copied: &mut usize, offset: usize) -> Result<Node<'a>, SyntaxError> {
    *copied += node.weight();
    if *copied > MAX_COPIED_BYTES {
        return Err(SyntaxError::limit(offset, "aliases expand to too much"));
    }
    Ok(node.clone())
}

fn height(node: &Node) -> usize {
    node.children.iter().map(|child| 1 + height(child)).max().unwrap_or(0)
}
