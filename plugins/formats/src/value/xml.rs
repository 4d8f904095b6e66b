//! Reads XML. An element's key is its local name, and its attributes come first among its children.

use std::borrow::Cow;

use roxmltree::{Document, ParsingOptions};

use super::{Node, SyntaxError, check_depth};

const PREDEFINED: [&str; 5] = ["amp", "apos", "gt", "lt", "quot"];

pub fn parse(text: &str) -> Result<Node<'static>, SyntaxError> {
    // XML allows nothing before its declaration.
    let xml = without_html_entities(text.trim_start());
    let skipped = text.len() - xml.len();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&xml, options).map_err(|error| {
        let before = xml.split_inclusive('\n').take(error.pos().row as usize - 1);
        SyntaxError::new(skipped + before.map(str::len).sum::<usize>(), error)
    })?;
    convert(document.root_element(), skipped, 0)
}

/// Maven accepts HTML's entities, such as `&copy;`. They stand only in prose, so each becomes text of the same length.
fn without_html_entities(xml: &str) -> Cow<'_, str> {
    let declared: Vec<_> = xml.split("<!ENTITY").skip(1).filter_map(|rest| rest.split_whitespace().next()).collect();
    let mut kept = Cow::Borrowed(xml);
    for (at, _) in xml.match_indices('&') {
        let rest = &xml[at + 1..];
        let (name, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        if !name.is_empty() && after.starts_with(';') && !PREDEFINED.contains(&name) && !declared.contains(&name) {
            kept.to_mut().replace_range(at..=at, "_");
        }
    }
    kept
}

fn convert(element: roxmltree::Node, skipped: usize, depth: usize) -> Result<Node<'static>, SyntaxError> {
    let shifted = |range: std::ops::Range<usize>| skipped + range.start..skipped + range.end;
    let range = shifted(element.range());
    check_depth(depth, range.start)?;
    let attributes = element.attributes().map(|attribute| {
        let range = shifted(attribute.range());
        let node = Node { is_attribute: true, ..Node::scalar(attribute.value().trim().to_owned(), range.clone()) };
        Ok(node.under(attribute.name().to_owned(), range))
    });
    let elements = element.children().filter(roxmltree::Node::is_element);
    let children = attributes.chain(elements.map(|child| convert(child, skipped, depth + 1)));
    let text: String = element.children().filter(roxmltree::Node::is_text).filter_map(|part| part.text()).collect();
    let node =
        Node { children: children.collect::<Result<_, _>>()?, ..Node::scalar(text.trim().to_owned(), range.clone()) };
    Ok(node.under(element.tag_name().name().to_owned(), range))
}
