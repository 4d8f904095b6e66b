//! Reads TOML, in which a duplicate key is an error.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{MAX_DEPTH, SyntaxError, Value};

pub fn parse(text: &str) -> Result<Value, SyntaxError> {
    let root = DeTable::parse(text)
        .map_err(|error| SyntaxError::new(error.span().map_or(0, |span| span.start), error.message()))?;
    Ok(Value::collection(entries(root.get_ref(), text, 0)?, 0..text.len()))
}

fn entries(table: &DeTable, text: &str, depth: usize) -> Result<Vec<Value>, SyntaxError> {
    table.iter().map(|(key, node)| Ok(convert(node, text, depth + 1)?.under(&**key.get_ref(), key.span()))).collect()
}

fn convert(node: &Spanned<DeValue>, text: &str, depth: usize) -> Result<Value, SyntaxError> {
    let range = node.span();
    if depth > MAX_DEPTH {
        return Err(SyntaxError::too_deep(range.start));
    }
    let children = match node.get_ref() {
        DeValue::Array(list) => list.iter().map(|item| convert(item, text, depth + 1)).collect(),
        DeValue::Table(table) => entries(table, text, depth),
        DeValue::String(string) => return Ok(Value::scalar(&**string, range)),
        _ => return Ok(Value::scalar(&text[range.clone()], range)),
    };
    Ok(Value::collection(children?, range))
}
