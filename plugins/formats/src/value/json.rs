//! Reads JSON, with comments and trailing commas.

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};

use super::{MAX_DEPTH, SyntaxError, Value};

pub fn parse(text: &str) -> Result<Value, SyntaxError> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default())
        .map_err(|error| SyntaxError::new(error.range().start, error.kind()))?;
    parsed.value.map_or(Ok(Value::default()), |root| convert(&root, text, 0))
}

fn convert(node: &ast::Value, text: &str, depth: usize) -> Result<Value, SyntaxError> {
    let range = node.start()..node.end();
    if depth > MAX_DEPTH {
        return Err(SyntaxError::too_deep(range.start));
    }
    let child = |node| convert(node, text, depth + 1);
    let children: Result<_, _> = match node {
        ast::Value::Array(list) => list.elements.iter().map(child).collect(),
        ast::Value::Object(table) => (table.properties.iter())
            .map(|entry| Ok(child(&entry.value)?.under(entry.name.as_str(), entry.name.start()..entry.name.end())))
            .collect(),
        ast::Value::StringLit(string) => return Ok(Value::scalar(&*string.value, range)),
        ast::Value::NullKeyword(_) => Ok(Vec::new()),
        _ => return Ok(Value::scalar(&text[range.clone()], range)),
    };
    Ok(Value::collection(children?, range))
}
