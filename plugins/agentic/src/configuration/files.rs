//! Which files configure an agent, and the syntax of each.

use agentsec_formats::value::{self, Node, SyntaxError, Value};
use agentsec_sdk::File;

use super::shape;

/// Globs for the host. [`Kind::of`] matches the same files without them, so that no instance compiles a glob.
pub const FILES: &[&str] = &[
    "**/*{mcp,settings,config,hooks,agent,opencode,plugin}*.{json,jsonc,toml,yaml,yml}",
    "**/.*/*.{json,jsonc,toml,yaml,yml}",
    "**/.*/*/*.{json,jsonc,toml,yaml,yml}",
    "**/.*.{json,jsonc,toml,yaml,yml}",
    "**/{gemini-extension,manifest,devcontainer,monitors}.json",
    "**/*.code-workspace",
    "**/.{gemini,codex}/.env",
    crate::skills::MANIFESTS,
    "**/{agents,commands}/**/*.md",
];

/// Outside a dot folder, a file is searched for servers and hooks only if its name has one of these.
const NAME_PARTS: &[&str] = &["mcp", "settings", "config", "hooks", "agent", "opencode", "plugin"];
/// Keys that identify an agent's settings when its own folder is the scan target, so that the path cannot.
const OWN_KEYS: &[&str] = &[
    "\"defaultMode\"",
    "\"Bash",
    "\"statusLine\"",
    "\"apiKeyHelper\"",
    "\"enableAllProjectMcpServers\"",
    "\"ANTHROPIC_",
    "\"defaultApprovalMode\"",
    "\"discoveryCommand\"",
    "\"chat.tools.",
    "run_shell_command",
    "sandbox_mode",
    "approval_policy",
    "default_permissions",
    "model_providers",
];
/// The keys of front matter that grant or run something, and the one that names a model.
const FRONT_MATTER_KEYS: &[&str] = &["allowed-tools", "permissionMode", "hooks", "mcpServers", "mcp-servers", "model"];
/// A workflow that names none of these runs no agent that is known here.
const AGENT_NAMES: &[&str] = &["claude", "codex", "gemini", "copilot", "cursor", "ai-inference"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Nothing but MCP servers.
    Servers,
    /// An agent's own settings, hooks or plugin.
    Agent,
    /// The variables that an agent loads when it starts.
    Variables,
    /// The settings and tasks of VS Code, of which few concern an agent.
    Editor,
    DevContainer,
    /// The manifest of an MCP bundle.
    Bundle,
    /// A skill, a command or a subagent.
    FrontMatter,
    Workflow,
    /// A file of no known client, in which only what has the shape of servers or hooks counts.
    Unknown,
}

impl Kind {
    pub fn of(file: &File) -> Option<Self> {
        let path = file.path.to_ascii_lowercase();
        let mut folders = path.rsplit('/');
        let (stem, extension) = folders.next()?.rsplit_once('.')?;
        let (parent, grandparent) = (folders.next().unwrap_or_default(), folders.next().unwrap_or_default());
        // An escape can spell any word.
        let may_name = |word: &&str| [*word, "\\u", "\\x", "\\U"].iter().any(|marker| file.text.contains(marker));
        let is_own = || !path.contains('/') && OWN_KEYS.iter().any(|key| file.text.contains(key));
        let may_configure = || {
            [stem, parent, grandparent].iter().any(|name| name.starts_with('.'))
                || NAME_PARTS.iter().any(|part| stem.contains(part))
        };
        Some(match (parent, stem, extension) {
            (_, ".mcp" | "mcp" | "mcp-config" | "mcp_config" | "managed-mcp", "json") => Self::Servers,
            (_, "claude_desktop_config" | "cline_mcp_settings", "json") => Self::Servers,
            ("mcpservers", _, "json" | "yaml" | "yml") if grandparent == ".continue" => Self::Servers,
            (_, ".claude" | "managed-settings" | "gemini-extension" | "hooks", "json") => Self::Agent,
            (".claude" | ".gemini" | ".copilot" | ".zed" | "zed", _, "json") if stem.starts_with("settings") => {
                Self::Agent
            }
            ("copilot", "settings" | "settings.local", "json") if grandparent == ".github" => Self::Agent,
            (".cursor", "cli" | "cli-config" | "permissions", "json") => Self::Agent,
            (_, "opencode", "json" | "jsonc") | (_, ".lsp" | "lsp-config" | ".continuerc", "json") => Self::Agent,
            ("monitors", "monitors", "json") => Self::Agent,
            (".continue", "config" | "permissions", "json" | "yaml") => Self::Agent,
            (".claude-plugin" | ".codex-plugin" | ".cursor-plugin", "plugin" | "marketplace", "json") => Self::Agent,
            ("hooks", _, "json") if matches!(grandparent, ".github" | ".copilot") => Self::Agent,
            (".codex", _, "toml") if stem.ends_with("config") => Self::Agent,
            (_, "settings" | "settings.local", "json") | (_, "config", "toml") if is_own() => Self::Agent,
            (".gemini" | ".codex", "", "env") => Self::Variables,
            ("user", "settings", "json") if matches!(grandparent, "code" | "code - insiders" | "cursor") => {
                Self::Editor
            }
            (".vscode", "settings" | "tasks", "json") | (_, _, "code-workspace") => Self::Editor,
            (_, "devcontainer" | ".devcontainer", "json") => Self::DevContainer,
            (_, "manifest", "json") if may_name(&"mcp_config") => Self::Bundle,
            (_, "skill", "md") => Self::FrontMatter,
            (_, _, "md") if path.split('/').any(|part| matches!(part, "agents" | "commands")) => Self::FrontMatter,
            ("workflows", _, "yml" | "yaml") if grandparent == ".github" && AGENT_NAMES.iter().any(may_name) => {
                Self::Workflow
            }
            (_, _, "json" | "jsonc" | "toml" | "yaml" | "yml") if may_configure() && shape::may_be_in(file.text) => {
                Self::Unknown
            }
            _ => return None,
        })
    }

    pub fn parse(self, file: &File) -> Result<Value, SyntaxError> {
        let text = file.text;
        let parsed = match &*file.path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase() {
            "toml" => value::toml::parse(text),
            "yaml" | "yml" => value::yaml::parse(text, 0..text.len()),
            "md" => value::front_matter::parse(text, FRONT_MATTER_KEYS),
            "env" => Ok(value::dotenv::parse(text)),
            _ => value::json::parse(text),
        };
        let parsed = parsed.map(Node::into_owned);
        // Nothing says that an agent reads such a file, and many are templates.
        if self == Self::Unknown { Ok(parsed.unwrap_or_default()) } else { parsed }
    }
}

pub fn explain(error: &SyntaxError, file: &File) -> String {
    format!("{}; fix it, so that the agent's configuration in this file is checked", error.describe(file.text))
}
