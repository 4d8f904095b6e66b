//! Finds a permission that allows any command, or a program that amounts to one.

use std::ops::Range;

use agentsec_sdk::Severity;

use crate::configuration::files::Kind;
use crate::configuration::permission::{self, Grant};
use crate::configuration::report::{AGENCY, Check, Report};
use crate::configuration::settings::Settings;
use crate::properties::ATTACK;

pub const ANY_COMMAND: Check = Check {
    id: "agentic.config.any-command",
    title: "Agent may run any command without asking",
    severity: Severity::High,
    help: "With every command allowed, any text that steers the model runs code with the user's rights. Allow the \
           few commands that the project needs, such as `Bash(npm test)`.",
    cwe: "CWE-250",
    owasp: AGENCY,
    properties: &[ATTACK],
};

pub const ANY_ARGUMENTS: Check = Check {
    id: "agentic.config.any-arguments",
    title: "Agent may run an interpreter or a network client with any arguments",
    severity: Severity::Medium,
    help: "An interpreter with any arguments runs any code, and `curl` sends any file anywhere, so the rule allows \
           far more than it seems to. Name the script or the whole command.",
    cwe: "CWE-250",
    owasp: AGENCY,
    properties: &[],
};

pub const IN_SKILL: Check = Check {
    id: "agentic.config.skill-allows-shell",
    title: "Skill or command allows itself the shell",
    severity: Severity::Low,
    help: "While this skill or command is in use, the agent runs what `allowed-tools` covers without asking. Name the \
           scripts that it needs, such as `Bash(python scripts/fill.py:*)`.",
    cwe: "CWE-250",
    owasp: AGENCY,
    properties: &[],
};

const LISTS: &[&str] = &["permissions/allow", "allowedTools", "allowed-tools", "tools/allowed", "allow"];
const TERMINAL_RULES: &[&str] = &["chat.tools.terminal.autoApprove/*", "chat.agent.terminal.allowList/*"];

pub fn check(settings: &Settings, report: &mut Report) {
    for item in settings.at(LISTS).into_iter().flat_map(|list| list.items()) {
        let grants = permission::split(&item.text).filter_map(|rule| Some((rule, permission::grant(rule)?)));
        if let Some((rule, grant)) = grants.min_by_key(|&(_, grant)| grant != Grant::Shell) {
            add(settings, report, report.locate(item, rule), grant);
        }
    }
    for prefix in settings.at(&["terminalAllowlist/*"]).into_iter().filter(|prefix| !prefix.text.is_empty()) {
        if let Some(grant) = permission::prefix_grant(prefix.text.trim_end_matches(['*', ':', ' '])) {
            add(settings, report, prefix.range.clone(), grant);
        }
    }
    for rule in settings.at(TERMINAL_RULES) {
        if (rule.text == "true" || rule.text_of("approve") == "true")
            && let Some(grant) = permission::prefix_grant(literal_start(&rule.key))
        {
            add(settings, report, rule.name_range(), grant);
        }
    }
}

/// A rule of VS Code is the start of a command, or a regular expression between slashes.
fn literal_start(rule: &str) -> &str {
    match rule.strip_prefix('/').and_then(|rest| rest.rsplit_once('/')) {
        Some((regex, flags)) if flags.len() <= 2 && flags != "sh" => match regex.trim_start_matches('^') {
            "." | ".+" | ".+$" => "",
            rest => rest.trim_end_matches(".*$").trim_end_matches(".*").trim_end_matches("\\b").trim_end(),
        },
        _ => rule,
    }
}

fn add(settings: &Settings, report: &mut Report, place: Range<usize>, grant: Grant) {
    let (check, effect) = match grant {
        Grant::Shell if settings.kind == Kind::DevContainer => (&ANY_ARGUMENTS, "run any command"),
        Grant::Shell => (&ANY_COMMAND, "run any command"),
        Grant::Interpreter => (&ANY_ARGUMENTS, "run any code"),
        Grant::Sender => (&ANY_ARGUMENTS, "send any file to any address"),
    };
    let check = if settings.kind == Kind::FrontMatter { &IN_SKILL } else { check };
    report.add(check, place, format!("This lets the agent {effect} without asking. Allow only the commands it needs."));
}
