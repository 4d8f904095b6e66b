//! Finds what the tools of a Go, Rust, Java, Kotlin or C# server say to a model: descriptions, and fixed results.
//!
//! Their SDKs all put the text in a string after a recognisable name, so no parser is needed:
//!
//! ```text
//! mcp.WithDescription("...")     #[tool(description = "...")]     [Description("...")]     Content::text("...")
//! ```

mod literals;

use std::collections::BTreeSet;
use std::ops::Range;

use agentsec_sdk::File;

use super::TextKind;

pub const FILES: &str = "**/*.{go,rs,java,kt,cs}";

/// One of these is in any file that declares a tool.
const MARKERS: [&str; 13] = [
    "modelcontextprotocol",
    "ModelContextProtocol",
    "mcp-go",
    "mcp-golang",
    "mcp.Tool",
    "mcp.NewTool",
    "rmcp",
    "#[tool",
    "mcp_tool",
    "McpServerTool",
    "KernelFunction",
    "@McpTool",
    "@Tool",
];
/// The endings of names that are assigned a description.
const KEYS: [&str; 3] = ["description", "instructions", "desc"];
/// These take a description alone, or after the tool's name. So does a project's own helper that ends with `tool`.
const DECLARERS: [&str; 4] = ["newtoolwithrawschema", "tool::new", "p", "toolparam"];
const RESULTS: [&str; 8] = [
    "newtoolresulttext",
    "newtoolresulterror",
    "newtextcontent",
    "textcontent",
    "addtextcontent",
    "content::text",
    "text",
    "return",
];
/// Calls that only convert, format or translate a string.
const WRAPPERS: [&str; 9] =
    ["some", "ptr", "sprintf", "format", "string::from", "cow::borrowed", "indoc", "concat", "t"];

pub fn find(file: &File) -> Vec<(Range<usize>, TextKind)> {
    let text = file.text;
    let extension = file.name().rsplit_once('.').map_or("", |(_, it)| it);
    let has = |marker: &str| memchr::memmem::find(text.as_bytes(), marker.as_bytes()).is_some();
    if !matches!(extension, "go" | "rs" | "java" | "kt" | "cs") || !MARKERS.into_iter().any(has) {
        return Vec::new();
    }
    let literals = literals::all(text);
    let constants = constants(text);
    let mut found = if extension == "rs" { doc_comments(text) } else { Vec::new() };
    let mut previous = String::new();
    for literal in literals {
        let code = &text[literal.code_start..literal.range.start];
        // The second argument of a call belongs to it as the first does.
        let receiver = if code.trim() == "," { std::mem::take(&mut previous) } else { receiver(code) };
        let content = &text[literal.range.clone()];
        let is_schema = content.contains("jsonschema:") || content.contains("\"description");
        let is_description = is_schema || constants.contains(&receiver);
        let text_kind = text_kind(&receiver).or(is_description.then_some(TextKind::ToolDescription));
        found.extend(text_kind.map(|it| (literal.range, it)));
        if code.trim() != "," {
            previous = receiver;
        }
    }
    found
}

fn text_kind(receiver: &str) -> Option<TextKind> {
    if KEYS.iter().any(|key| receiver.ends_with(key)) || receiver.ends_with("tool") || DECLARERS.contains(&receiver) {
        Some(TextKind::ToolDescription)
    } else {
        RESULTS.contains(&receiver).then_some(TextKind::ToolResult)
    }
}

/// The name, in lower case, of the key, the call or the variable that takes what follows some code.
fn receiver(code: &str) -> String {
    let mut code = code.trim_end_matches(['#', '@', '$']);
    code = code.strip_suffix('r').filter(|it| !it.ends_with(is_in_name)).unwrap_or(code);
    loop {
        code = code.trim_end_matches(|it: char| it.is_whitespace() || "(=:!&".contains(it));
        let before = code.trim_end_matches(|it| is_in_name(it) || it == ':');
        let name = code[before.len()..].to_ascii_lowercase();
        // A Rust constant has its type between its name and its value.
        if !WRAPPERS.contains(&name.as_str()) && name != "str" {
            return name;
        }
        code = before.strip_suffix('.').map_or(before, |it| it.trim_end_matches(is_in_name));
        code = code.strip_suffix("'static ").unwrap_or(code);
    }
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The names that stand where a description would, as in `Description: help`.
fn constants(text: &str) -> BTreeSet<String> {
    let values = text.match_indices("escription").filter_map(|(at, key)| {
        let value = text[at + key.len()..].trim_start_matches(' ').strip_prefix([':', '=', '('])?.trim_start();
        let (name, rest) = value.split_at(value.find(|it| !is_in_name(it))?);
        (!name.is_empty() && rest.starts_with([',', ')', '}', '\n'])).then(|| name.to_ascii_lowercase())
    });
    values.collect()
}

/// Rust's macros take a tool's description from its doc comment, and an argument's from that of its field.
fn doc_comments(text: &str) -> Vec<(Range<usize>, TextKind)> {
    let mut found = Vec::new();
    let (mut comment, mut in_schema, mut is_tool, mut start) = (None::<Range<usize>>, false, false, 0);
    for line in text.split_inclusive('\n') {
        let code = line.trim();
        if code.starts_with("///") {
            comment = Some(comment.map_or(start, |it| it.start)..start + line.len());
        } else if code.starts_with("#[") {
            in_schema |= code.contains("JsonSchema");
            is_tool |= code.starts_with("#[tool") || code.starts_with("#[rmcp::tool");
        } else {
            found.extend(comment.take().filter(|_| is_tool || in_schema).map(|it| (it, TextKind::ToolDescription)));
            is_tool = false;
            in_schema &= code != "}" && !code.ends_with(';');
        }
        start += line.len();
    }
    found
}
