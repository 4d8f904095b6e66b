//! Finds the switches that turn off approvals or the sandbox.

use std::collections::BTreeSet;

use agentsec_sdk::Severity;

use crate::configuration::files::Kind;
use crate::configuration::report::{AGENCY, Check, Report};
use crate::configuration::settings::Settings;
use crate::properties::ATTACK;

pub const ALL_OFF: Check = Check {
    id: "agentic.config.approvals-off",
    title: "Agent runs with no approvals or no sandbox",
    severity: Severity::High,
    help: "With this setting, any text that steers the model can run commands with the user's rights. Remove it, and \
           allow the few commands that the project needs. Keep such a mode for a disposable container.",
    cwe: "CWE-862",
    owasp: AGENCY,
    properties: &[ATTACK],
};

pub const ONE_OFF: Check = Check {
    id: "agentic.config.safeguard-off",
    title: "One of an agent's safeguards is off",
    severity: Severity::Medium,
    help: "Other safeguards remain, but this setting drops one for everyone who uses the project: a question before a \
           server starts or a tool runs, or the sandbox. Leave that choice to each user's own settings.",
    cwe: "CWE-862",
    owasp: AGENCY,
    properties: &[],
};

const NO_APPROVAL: &str = "lets the agent run any command without asking";

/// A rule, the paths of a switch, its unsafe values, and what those do.
const SWITCHES: &[(&Check, &[&str], &[&str], &str)] = &[
    (
        &ALL_OFF,
        &["permissions/defaultMode", "permissionMode", "claudeCode.initialPermissionMode"],
        &["bypassPermissions"],
        NO_APPROVAL,
    ),
    (&ALL_OFF, &["chat.tools.autoApprove", "chat.tools.global.autoApprove"], &["true"], NO_APPROVAL),
    (&ALL_OFF, &["chat.permissions.default"], &["autoApprove", "autopilot"], NO_APPROVAL),
    (&ALL_OFF, &["approvalMode", "general/defaultApprovalMode"], &["yolo", "unrestricted"], NO_APPROVAL),
    (
        &ALL_OFF,
        &["sandbox_mode", "default_permissions"],
        &["danger-full-access", ":danger-full-access"],
        "lets the agent's commands reach every file and the network",
    ),
    (&ALL_OFF, &["agent/always_allow_tool_actions"], &["true"], NO_APPROVAL),
    (&ALL_OFF, &["agent/tool_permissions/tools/terminal/default"], &["allow"], NO_APPROVAL),
    (
        &ONE_OFF,
        &["agent/tool_permissions/default"],
        &["allow"],
        "runs each tool with no rule of its own without asking",
    ),
    // This is OpenCode's default, so it only undoes a user's stricter choice.
    (
        &ONE_OFF,
        &["permission", "permission/bash"],
        &["allow"],
        "overrides a user's choice to be asked before a command",
    ),
    (&ONE_OFF, &["approval_policy"], &["never"], "leaves the sandbox as the only limit on the agent"),
    (&ONE_OFF, &["enableAllProjectMcpServers"], &["true"], "starts, without asking, any server that a commit adds"),
    (
        &ONE_OFF,
        &["autoAccept", "tools/autoAccept"],
        &["true"],
        "runs the tools that the agent deems safe without asking",
    ),
    (
        &ONE_OFF,
        &["sandbox", "sandbox/enabled", "tools/sandbox"],
        &["false"],
        "turns off a sandbox that the user turned on",
    ),
];
const SERVER_SWITCHES: &[(&str, &str)] = &[("trust", "true"), ("autoApprove/*", "*"), ("alwaysAllow/*", "*")];
const OPTIONS: &[&str] = &["--dangerously-skip-permissions", "--dangerously-bypass-approvals-and-sandbox", "--yolo"];

pub fn check(settings: &Settings, report: &mut Report) {
    let in_profiles: BTreeSet<_> = settings.at(&["profiles/*/*"]).iter().map(|value| value.range.start).collect();
    let selects_profile = !settings.at(&["profile"]).is_empty();
    for &(check, paths, unsafe_values, effect) in SWITCHES {
        for switch in settings.at(paths).into_iter().filter(|switch| unsafe_values.contains(&&*switch.text)) {
            // A container still confines the agent, and a profile has no effect until it is selected.
            let is_mild =
                settings.kind == Kind::DevContainer || !selects_profile && in_profiles.contains(&switch.range.start);
            report.add(
                if is_mild { &ONE_OFF } else { check },
                switch.entry_range(),
                format!("This {effect}. Remove it."),
            );
        }
    }
    for (path, unsafe_value) in SERVER_SWITCHES {
        for switch in settings.in_endpoints(&[path]).into_iter().filter(|switch| switch.text == *unsafe_value) {
            report.add(
                &ONE_OFF,
                switch.entry_range(),
                "This runs all of the server's tools without asking. Remove it.",
            );
        }
    }
    for run in &settings.runs {
        let commands = run.script.commands();
        if let Some(option) = OPTIONS.iter().find(|option| commands.iter().any(|command| command.has(&[option]))) {
            let message =
                format!("{} starts an agent that asks for no approval. Name the tools that it needs.", run.subject());
            report.add(&ONE_OFF, report.locate(run.part_with(option), option), message);
        }
    }
}
