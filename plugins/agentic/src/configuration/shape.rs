//! Recognises server lists, hook tables and commands by their structure, whichever client reads them.

use agentsec_formats::value::Value;

pub const URL_KEYS: &[&str] = &["url", "httpUrl", "serverUrl", "uri"];
pub const COMMAND_KEYS: &[&str] = &["command", "cmd"];
/// The ends of the keys that hold MCP servers, as [`plain`] writes them.
const SERVER_LISTS: &[&str] = &["mcpservers", "contextservers", "contextprotocolservers"];
/// Parts of the names of the events that only an agent has.
const EVENTS: &[&str] = &["tooluse", "beforetool", "aftertool", "sessionstart", "promptsubmit", "agentspawn"];
/// A file with none of these has neither shape, and is not parsed. An escape can spell any of the others.
const MARKERS: &[&str] = &["mcp", "context_servers", "contextservers", "contextprotocol", "stdio", "hooks", "\\u00"];

pub fn may_be_in(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    MARKERS.iter().any(|marker| text.contains(marker))
}

/// The entries of every list of servers, and every command that is said to speak over `stdio`.
pub fn servers(root: &Value) -> Vec<&Value> {
    let mut found = Vec::new();
    for table in root.descendants().filter(|table| !table.children.is_empty()) {
        let key = plain(&table.key);
        if table.key.rsplit('.').next() == Some("mcp") || SERVER_LISTS.iter().any(|end| key.ends_with(end)) {
            found.extend(table.at_any(&["*", "servers/*"]).into_iter().filter(|entry| is_server(entry)));
        } else if table.text_of("type") == "stdio" && has_command(table) {
            found.push(table);
        }
    }
    found
}

/// Whether a table of hooks is an agent's, and not that of Git or of a deployment.
pub fn is_agent_hooks(hooks: &Value) -> bool {
    hooks.descendants().any(|value| {
        let name = plain(if value.key == "event" { &value.text } else { &value.key });
        EVENTS.iter().any(|event| name.contains(event))
    })
}

/// Whether a table has a command line, as a string or a list of words.
pub fn has_command(table: &Value) -> bool {
    let is_word = |word: &Value| !word.text.is_empty();
    let is_line = |it: &Value| is_word(it) || it.children.first().is_some_and(|it| it.key.is_empty() && is_word(it));
    table.at_any(COMMAND_KEYS).into_iter().any(is_line)
}

fn is_server(table: &Value) -> bool {
    has_command(table)
        || !table.at("command/path").is_empty()
        || table.at_any(URL_KEYS).iter().any(|url| url.text.contains("://"))
}

/// A key in lower case, with no separators.
fn plain(key: &str) -> String {
    key.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
