//! Where agents keep their settings, skills and plugins on this machine, for `--installed`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::{Settings, Target, UserFolders};

/// Below the home folder. An agent's own folder also holds its logins and its chats, so only parts of it are named.
const IN_HOME: &[(&str, &str)] = &[
    ("", ".claude.json .mcp.json"),
    (".agents", "skills"),
    (".claude", "CLAUDE.md agents commands hooks plugins/cache rules settings.json settings.local.json skills"),
    (".cline", "agents data/settings/cline_mcp_settings.json data/workflows hooks plugins rules skills"),
    (".codeium/windsurf", "global_workflows hooks.json mcp_config.json memories/global_rules.md skills"),
    (".codex", "AGENTS.md AGENTS.override.md config.toml hooks.json plugins prompts rules skills"),
    (".config/opencode", "AGENTS.md agent agents command commands opencode.json opencode.jsonc plugin plugins skills"),
    (".config/zed", "settings.json tasks.json"),
    (".continue", "config.json config.yaml mcpServers permissions.yaml rules"),
    (".copilot", "agents copilot-instructions.md hooks installed-plugins instructions lsp-config.json"),
    (".copilot", "mcp-config.json permissions-config.json settings.json skills"),
    (".cursor", "cli-config.json commands hooks hooks.json mcp.json permissions.json plugins rules skills"),
    (".gemini", ".env GEMINI.md agents commands extensions policies settings.json skills"),
    ("Documents/Cline", "Hooks Plugins Rules Workflows"),
];
/// Below the folder in which the system's applications keep their settings.
const IN_SETTINGS: &[(&str, &str)] = &[
    ("Claude", "claude_desktop_config.json"),
    ("Code/User", "mcp.json prompts settings.json tasks.json"),
    ("Code/User/globalStorage/saoudrizwan.claude-dev/settings", "cline_mcp_settings.json"),
    ("Zed", "settings.json"),
];
const SETTINGS_FOLDERS: [&str; 3] = [".config", "Library/Application Support", "AppData/Roaming"];

/// What a command that scans is pointed at.
#[derive(Debug, Args)]
pub struct Installed {
    /// Vet the agents' settings, skills and plugins in your home folder, as --untrusted does, in place of PATH
    #[arg(long, conflicts_with = "paths")]
    installed: bool,
}

impl Installed {
    /// For a command that can fetch its target.
    pub(super) fn or_url(&self, paths: &[PathBuf], flags: Settings) -> Result<(Target, Settings)> {
        if self.installed { self.or(paths, flags) } else { Ok((Target::of_paths_or_url(paths)?, flags)) }
    }

    /// The target, with the flags that go with it.
    pub(super) fn or(&self, paths: &[PathBuf], flags: Settings) -> Result<(Target, Settings)> {
        if !self.installed {
            return Ok((Target::resolve(paths)?, flags));
        }
        ensure!(
            flags.diff.is_none() && !flags.staged && !flags.git_history && flags.config_from.is_none(),
            "`--installed` reads no repository; leave out `--diff`, `--staged`, `--git-history` and `--config-from`"
        );
        let home = UserFolders::locate().context("`--installed` needs a home folder; set HOME")?.home;
        let bases =
            [(home.clone(), IN_HOME)].into_iter().chain(SETTINGS_FOLDERS.map(|it| (home.join(it), IN_SETTINGS)));
        let mut places = Vec::new();
        for (base, folders) in bases {
            for (folder, names) in folders {
                places.extend(names.split(' ').map(|name| base.join(folder).join(name)).filter(|path| path.exists()));
            }
        }
        ensure!(!places.is_empty(), "no agent keeps settings, skills or plugins in {}", home.display());
        Ok((Target::in_home(&home, &places)?, Settings { untrusted: true, ..flags }))
    }
}
