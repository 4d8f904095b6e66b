//! Which files coding agents load as instructions, and how each is to be read.

use agentsec_sdk::File;

use super::TextKind;

/// Globs of the files that may hold instructions. Any folder can be a skill's, so [`text_kind`] decides.
pub const FILES: &[&str] = &[
    "**/*.{md,MD,mdc,mdx,markdown,txt,text,rst,adoc,prompt,prompty,tmpl,tpl,template,j2,jinja,jinja2,hbs,mustache}",
    "**/*.{json,jsonc,jsonl,yaml,yml,toml,ini,cfg,conf,csv,tsv,html,htm,xml,svg}",
    "**/*.{sh,bash,zsh,ps1,bat,cmd,rb,pl,php,lua}",
    "**/.{cursorrules,windsurfrules,clinerules,roorules,goosehints,rules}",
    "**/.{clinerules,roo}/**",
    "**/skills/**",
];

pub const NAMES: &str = "agent.md agents.md agents.override.md claude.md claude.local.md gemini.md qwen.md \
                     warp.md soul.md copilot-instructions.md .cursorrules .windsurfrules .clinerules .roorules \
                     .goosehints .rules";
const ENDINGS: [&str; 6] = [".instructions.md", ".prompt.md", ".agent.md", ".chatmode.md", ".mdc", ".prompty"];
/// All the Markdown under these is for an agent.
pub const FOLDERS: &str = ".agent .agents .amazonq .augment .claude .clinerules .codex .continue .cursor .gemini \
                           .junie .kilocode .kiro .opencode .openhands .roo .trae .windsurf skills";
/// A plugin keeps its subagents and commands in these, but so do many manuals. Front matter tells them apart.
const PLUGIN_FOLDERS: &str = "agents commands subagents prompts";
const DATA: &str = "json jsonc jsonl yaml yml toml ini cfg conf csv tsv html htm xml svg";
const SCRIPTS: &str = "py pyi js mjs cjs jsx ts mts cts tsx sh bash zsh ps1 bat cmd rb pl php lua go rs java kt cs c h \
                       cpp swift css scss sql";

/// How a file reaches a model, if it does.
pub fn text_kind(file: &File, is_in_skill: bool) -> Option<TextKind> {
    let name = file.name().to_ascii_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_one_of = |list: &str, item: &str| list.split(' ').any(|known| known == item);
    let is_under = |list| file.path.split('/').rev().skip(1).any(|folder| is_one_of(list, folder));
    let is_for_agents = match extension {
        "md" => is_under(FOLDERS) || (file.text.starts_with("---") && is_under(PLUGIN_FOLDERS)),
        "toml" => is_under(".gemini .codex") && is_under("commands agents"),
        "txt" | "" => is_under(".clinerules .roo"),
        _ => false,
    };
    let is_named = name == "skill.md" || is_one_of(NAMES, &name) || ENDINGS.iter().any(|it| name.ends_with(it));
    if !(is_in_skill || is_for_agents || is_named) {
        None
    } else if is_one_of(SCRIPTS, extension) || (extension.is_empty() && file.text.starts_with("#!")) {
        Some(TextKind::Script)
    } else if is_one_of(DATA, extension) {
        Some(TextKind::Data)
    } else {
        Some(TextKind::InstructionFile)
    }
}
