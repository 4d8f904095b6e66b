//! Which files configure an agent, and the syntax of each.

use agentsec_sdk::File;

use super::value::{self, SyntaxError, Value};

/// Globs for the host. [`Kind::of`] knows the same files without them, so that no instance compiles a glob.
pub const FILES: &[&str] = &[
    "**/{.mcp,mcp,mcp-config,mcp_config,managed-mcp,claude_desktop_config}.json",
    "**/{.claude,managed-settings,gemini-extension,hooks,manifest,devcontainer,.devcontainer}.json",
    "**/.{claude,gemini,vscode}/settings*.json",
    "**/.cursor/{cli,cli-config}.json",
    "**/.{claude,codex,cursor}-plugin/{plugin,marketplace}.json",
    "**/.github/hooks/*.json",
    "**/*.code-workspace",
    "**/.codex/config.toml",
    crate::skills::CARDS,
    "**/{agents,commands}/**/*.md",
    "**/.github/workflows/*.{yml,yaml}",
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
    Codex,
    /// The settings of VS Code, of which few concern an agent.
    Editor,
    DevContainer,
    /// The manifest of an MCP bundle.
    Bundle,
    /// A skill, a command or a subagent.
    FrontMatter,
    Workflow,
}

impl Kind {
    pub fn of(file: &File) -> Option<Self> {
        let path = file.path.to_ascii_lowercase();
        let mut folders = path.rsplit('/');
        let (stem, extension) = folders.next()?.rsplit_once('.')?;
        let (parent, grandparent) = (folders.next().unwrap_or_default(), folders.next().unwrap_or_default());
        // An escape can spell any word.
        let may_name = |word: &&str| [*word, "\\u", "\\x", "\\U"].iter().any(|sign| file.text.contains(sign));
        Some(match (parent, stem, extension) {
            (_, ".mcp" | "mcp" | "mcp-config" | "mcp_config" | "managed-mcp", "json") => Self::Servers,
            (_, "claude_desktop_config", "json") => Self::Servers,
            (_, ".claude" | "managed-settings" | "gemini-extension" | "hooks", "json") => Self::Agent,
            (".claude" | ".gemini", _, "json") if stem.starts_with("settings") => Self::Agent,
            (".cursor", "cli" | "cli-config", "json") => Self::Agent,
            (".claude-plugin" | ".codex-plugin" | ".cursor-plugin", "plugin" | "marketplace", "json") => Self::Agent,
            ("hooks", _, "json") if grandparent == ".github" => Self::Agent,
            (".codex", "config", "toml") => Self::Codex,
            (".vscode", "settings", "json") | (_, _, "code-workspace") => Self::Editor,
            (_, "devcontainer" | ".devcontainer", "json") => Self::DevContainer,
            (_, "manifest", "json") if may_name(&"mcp_config") => Self::Bundle,
            (_, "skill", "md") => Self::FrontMatter,
            (_, _, "md") if path.split('/').any(|part| matches!(part, "agents" | "commands")) => Self::FrontMatter,
            ("workflows", _, "yml" | "yaml") if grandparent == ".github" && AGENT_NAMES.iter().any(may_name) => {
                Self::Workflow
            }
            _ => return None,
        })
    }

    pub fn parse(self, text: &str) -> Result<Value, SyntaxError> {
        match self {
            Self::Codex => value::toml::parse(text),
            Self::Workflow => value::yaml::parse(text, 0..text.len()),
            Self::FrontMatter => value::front_matter::parse(text, FRONT_MATTER_KEYS),
            Self::Servers | Self::Agent | Self::Editor | Self::DevContainer | Self::Bundle => value::json::parse(text),
        }
    }
}
