//! Reads TOML, in which a duplicate key is an error.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Node, SyntaxError, check_depth};

pub fn parse(text: &str) -> Result<Node<'_>, SyntaxError> {
    let root = DeTable::parse(text)
        .map_err(|error| SyntaxError::new(error.span().map_or(0, |span| span.start), error.message()))?;
    convert(Spanned::new(0..text.len(), DeValue::Table(root.into_inner())), text, 0)
}

fn convert<'a>(value: Spanned<DeValue<'a>>, text: &'a str, depth: usize) -> Result<Node<'a>, SyntaxError> {
    let range = value.span();
    check_depth(depth, range.start)?;
    let children: Result<_, _> = match value.into_inner() {
        DeValue::Array(list) => list.into_iter().map(|item| convert(item, text, depth + 1)).collect(),
        DeValue::Table(table) => (table.into_iter())
            .map(|(key, value)| {
                let key_range = key.span();
                Ok(convert(value, text, depth + 1)?.under(key.into_inner(), key_range))
            })
            .collect(),
        DeValue::String(string) => return Ok(Node::scalar(string, range)),
        _ => return Ok(Node::scalar(&text[range.clone()], range)),
    };
    Ok(Node::collection(children?, range))
}
