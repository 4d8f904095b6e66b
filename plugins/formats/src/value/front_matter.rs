//! Reads the YAML at the top of a Markdown file.

use std::ops::Range;

use super::{Node, SyntaxError, yaml};

/// Agents forgive a stray colon in a description. So where the whole is not YAML, each of `keys` is read alone.
pub fn parse<'a>(text: &'a str, keys: &[&str]) -> Result<Node<'a>, SyntaxError> {
    let entries = entries(text);
    let (Some(first), Some(last)) = (entries.first(), entries.last()) else { return Ok(Node::default()) };
    let whole = first.start..last.end;
    yaml::parse(text, whole.clone()).or_else(|_| {
        let mut children = Vec::new();
        for entry in entries {
            let name = text[entry.clone()].split(':').next().unwrap_or_default();
            if keys.iter().any(|key| name.contains(key)) {
                children.extend(yaml::parse(text, entry)?.children);
            }
        }
        Ok(Node::collection(children, whole))
    })
}

/// Each unindented line between the fences, with the lines that continue it.
fn entries(text: &str) -> Vec<Range<usize>> {
    let mut lines = text.trim_start().split_inclusive('\n');
    let Some(fence) = lines.next().filter(|line| line.trim_end() == "---") else { return Vec::new() };
    let mut start = text.len() - text.trim_start().len() + fence.len();
    let mut entries = Vec::<Range<usize>>::new();
    for line in lines.take_while(|line| line.trim_end() != "---") {
        let end = start + line.len();
        match entries.last_mut() {
            Some(entry) if line.starts_with([' ', '\t', '\r', '\n', '-', '#', ']', '}']) => entry.end = end,
            _ => entries.push(start..end),
        }
        start = end;
    }
    entries
}

/// A description with a stray colon is not YAML, but agents take it.
pub fn description<'a>(text: &'a str, matter: &'a Node) -> Option<&'a str> {
    let as_written = || text[matter.range.clone()].lines().find_map(|line| line.strip_prefix("description:"));
    matter.get("description").map(|it| &*it.text).or_else(as_written)
}
