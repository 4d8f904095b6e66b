//! Reads JSON, with comments and trailing commas.

use jsonc_parser::ast::{ObjectPropName, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::{Node, SyntaxError, check_depth};

pub fn parse(text: &str) -> Result<Node<'_>, SyntaxError> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default())
        .map_err(|error| SyntaxError::new(error.range().start, error.kind()))?;
    parsed.value.map_or(Ok(Node::default()), |root| convert(root, text, 0))
}

/// Like [`parse`], but any other value than an object at the root is an error.
pub fn parse_object(text: &str) -> Result<Node<'_>, SyntaxError> {
    let root = parse(text)?;
    let is_object = text[root.range.clone()].starts_with('{');
    if is_object { Ok(root) } else { Err(SyntaxError::new(0, "it is not a JSON object")) }
}

fn convert<'a>(value: Value<'a>, text: &'a str, depth: usize) -> Result<Node<'a>, SyntaxError> {
    let range = value.start()..value.end();
    check_depth(depth, range.start)?;
    let children: Result<_, _> = match value {
        Value::Array(list) => list.elements.into_iter().map(|item| convert(item, text, depth + 1)).collect(),
        Value::Object(table) => (table.properties.into_iter())
            .map(|entry| {
                let key_range = entry.name.start()..entry.name.end();
                let key = match entry.name {
                    ObjectPropName::String(string) => string.value,
                    ObjectPropName::Word(word) => word.value.into(),
                };
                Ok(convert(entry.value, text, depth + 1)?.under(key, key_range))
            })
            .collect(),
        Value::StringLit(string) => return Ok(Node::scalar(string.value, range)),
        Value::NullKeyword(_) => Ok(Vec::new()),
        _ => return Ok(Node::scalar(&text[range.clone()], range)),
    };
    Ok(Node::collection(children?, range))
}
