//! Works out what an agent in CI can do, from its options and settings.

use agentsec_formats::shell::Command;
use agentsec_formats::value::json;

use crate::configuration::launch::Launch;
use crate::configuration::permission::{self, Grant};

const EDIT_TOOLS: &[&str] =
    &["Edit", "Write", "MultiEdit", "acceptEdits", "write", "write_file", "replace", "auto_edit"];
/// Parts of the names of commands and tools that write to GitHub.
const WRITES: &[&str] = &[
    "comment",
    "edit",
    "create",
    "close",
    "merge",
    "push",
    "update",
    "add_",
    "_write",
    "review",
    "gh api",
    "gh:",
    "gh *",
    "gh issue:",
    "gh pr:",
    "git:",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Privilege {
    None,
    /// It changes the checkout.
    Edits,
    /// It has a few commands or tools that write.
    Tools,
    EditsAndTools,
    Shell,
}

/// What a command can do, if it is an agent.
pub fn privilege_of(command: &Command) -> Option<Privilege> {
    let launch = Launch::of(command);
    let arguments = command.arguments();
    // The words of a prompt grant nothing.
    let is_option = |at: usize| {
        arguments[at].starts_with('-') || at > 0 && !matches!(arguments[at - 1], "-p" | "--print" | "--prompt" | "exec")
    };
    let options =
        || (0..arguments.len()).filter(|&at| is_option(at)).map(|at| arguments[at]).collect::<Vec<_>>().join(" ");
    Some(match launch.as_ref().map_or(command.program.as_str(), |launch| launch.name_and_version().0) {
        "gemini" | "@google/gemini-cli"
            if arguments.iter().skip(launch.as_ref().map_or(0, |it| it.options.len())).any(|word| *word == "-y") =>
        {
            Privilege::Shell
        }
        "claude" | "@anthropic-ai/claude-code" | "gemini" | "@google/gemini-cli" | "copilot" | "@github/copilot" => {
            allowed_by(&options())
        }
        "codex" | "@openai/codex" => codex(&options(), Privilege::None),
        "cursor-agent" if command.has(&["-f", "--force", "--yolo"]) => Privilege::Shell,
        _ => return None,
    })
}

/// The privilege that command-line options, or JSON settings, grant.
pub fn allowed_by(options: &str) -> Privilege {
    let (mut edits, mut writes, mut is_granting) = (false, false, true);
    for word in permission::split(options) {
        match word {
            "--dangerously-skip-permissions"
            | "bypassPermissions"
            | "--yolo"
            | "yolo"
            | "--allow-all"
            | "--allow-all-tools" => {
                return Privilege::Shell;
            }
            "--allowedTools" | "--allowed-tools" | "--allow-tool" | "--permission-mode" | "--approval-mode"
            | "allow" => {
                is_granting = true;
            }
            _ if word.starts_with("--") || matches!(word, "deny" | "ask") => is_granting = false,
            _ if !is_granting => {}
            _ if matches!(permission::grant(word), Some(Grant::Shell | Grant::Interpreter)) => return Privilege::Shell,
            _ => {
                edits |= EDIT_TOOLS.contains(&word.split('(').next().unwrap_or(word));
                let is_tool = word.contains('(')
                    || word.starts_with("mcp__") && !word.contains("__get_") && !word.contains("__list_");
                writes |= is_tool && WRITES.iter().any(|part| word.contains(part)) || permission::grant(word).is_some();
            }
        }
    }
    match (edits, writes) {
        (true, true) => Privilege::EditsAndTools,
        (true, false) => Privilege::Edits,
        (false, true) => Privilege::Tools,
        (false, false) => Privilege::None,
    }
}

pub fn codex(options: &str, usual: Privilege) -> Privilege {
    let has = |words: &[&str]| permission::split(options).any(|word| words.contains(&word));
    if has(&["danger-full-access", "--dangerously-bypass-approvals-and-sandbox", "--yolo"]) {
        Privilege::Shell
    } else if has(&["read-only"]) {
        Privilege::None
    } else if has(&["workspace-write", "--full-auto"]) {
        Privilege::Edits
    } else {
        usual
    }
}

/// The action approves every call, so only a list of core tools limits it.
pub fn gemini_action(settings: &str) -> Privilege {
    let text = without_expressions(settings);
    let settings = json::parse(&text).unwrap_or_default();
    let lists = settings.at_any(&["tools/core", "coreTools"]);
    let excluded = settings.at_any(&["tools/exclude/*", "excludeTools/*"]);
    let has_shell = !excluded.iter().any(|tool| permission::grant(&tool.text) == Some(Grant::Shell));
    let tools: Vec<_> = lists.iter().flat_map(|list| list.items()).map(|tool| &*tool.text).collect();
    let served = if settings.at("mcpServers/*").is_empty() { Privilege::None } else { Privilege::Tools };
    match (lists.is_empty(), has_shell) {
        (true, true) => Privilege::Shell,
        (true, false) => served.max(Privilege::Edits),
        (false, _) => served.max(allowed_by(&tools.join(" "))),
    }
}

/// GitHub fills in `${{ ... }}` before the text is read as JSON.
fn without_expressions(text: &str) -> String {
    let mut parts = text.split("${{");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |filled, part| filled + "0" + part.split_once("}}").map_or(part, |(_, rest)| rest))
}
