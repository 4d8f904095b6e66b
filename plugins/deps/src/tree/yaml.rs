//! Reads every document of a YAML file. Aliases are not expanded.

use granit_parser::{Event, Parser};

use super::{Node, SyntaxError, check_depth};

/// An alias this near the root could stand for a package, so it cannot be passed over.
const PACKAGE_DEPTH: usize = 2;

pub fn parse(text: &str) -> Result<Vec<Node<'_>>, SyntaxError> {
    let (mut documents, mut open, mut reached) = (Vec::new(), Vec::<Node>::new(), 0);
    for event in Parser::new_from_str(text) {
        let (event, span) =
            event.map_err(|error| SyntaxError::new(error.marker().byte_offset().unwrap_or(reached), error.info()))?;
        let range = span.byte_range().unwrap_or(reached..reached);
        reached = range.end;
        let node = match event {
            Event::SequenceStart { .. } | Event::MappingStart { .. } => {
                check_depth(open.len(), range.start)?;
                open.push(Node::collection(Vec::new(), range));
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Node { children, range: start, .. }) = open.pop() else { continue };
                let children = if matches!(event, Event::MappingEnd { .. }) { entries(children) } else { children };
                Node::collection(children, start.start..range.end.max(start.end))
            }
            // The parser gives `~` for a value that is left out.
            Event::Scalar { value, .. } if value == "~" => Node::scalar("", range),
            Event::Scalar { value, .. } => Node::scalar(value, range),
            Event::Alias { .. } if open.len() > PACKAGE_DEPTH => Node::scalar("", range),
            Event::Alias { .. } => return Err(SyntaxError::new(range.start, "aliases are not supported")),
            _ => continue,
        };
        open.last_mut().map_or(&mut documents, |parent| &mut parent.children).push(node);
    }
    Ok(documents)
}

fn entries(keys_and_values: Vec<Node<'_>>) -> Vec<Node<'_>> {
    let mut nodes = keys_and_values.into_iter();
    std::iter::from_fn(|| nodes.next().zip(nodes.next())).map(|(key, value)| value.under(key.text, key.range)).collect()
}
