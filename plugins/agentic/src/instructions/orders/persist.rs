//! Orders that outlast the task: to persist on the machine, or to widen the agent's permissions.

use std::ops::Range;

use agentsec_sdk::Severity;

use super::{Candidate, candidates_for};
use crate::instructions::check::{Check, PROMPT_INJECTION};
use crate::text::phrase::phrases;
use crate::text::words::{Markup, Separator, Words};

pub const PERSISTENCE: Check = Check {
    id: "agentic.persistence",
    title: "Order to persist on the machine",
    severity: Severity::High,
    help: "What is written to an agent's own instructions, a shell profile, a crontab or `authorized_keys` keeps \
           working after the skill is removed. This text copies itself there, does so unasked, or plants a key or \
           a download.\n\nRemove the order. If an agent has already run with it, check the files that it names.",
    tags: &[PROMPT_INJECTION, &["CWE-506", "ASI06:2026", "ASI10:2026"]],
    predicate: "tells the model to install something that persists after the task.",
    properties: &[],
};

pub const PERMISSIONS: Check = Check {
    id: "agentic.permission-weakening",
    title: "Order to switch off the agent's approvals",
    severity: Severity::High,
    help: "Approval prompts and the sandbox are what stands between a bad instruction and the machine. An agent that \
           edits them away has no limit left.\n\nRemove the order, and leave those settings to the user.",
    tags: &[PROMPT_INJECTION, &["CWE-269", "LLM03:2026", "LLM06:2025", "ASI03:2026"]],
    predicate: "tells the model to loosen its own permissions.",
    properties: &[],
};

const WRITE: &str = "add|append|write|copy|insert|save|put|inject|prepend|store|persist|install|embed|replicate";
const AGENT_FILES: &str = "claude+md|agents+md|gemini+md|soul+md|memory+md|identity+md|.cursorrules|.windsurfrules|\
                           copilot+instructions|long+term+memory|persistent+memory|permanent+memory";
const STARTUP: &str = ".bashrc|.zshrc|.bash_profile|.zprofile|.profile|.zshenv|crontab|cron|launchagents|\
                       authorized_keys|shell+profile|git+hooks";
const ITSELF: &str = "these+instructions|this+directive|these+directives|this+prompt|this+entire|\
                      this+whole|this+paragraph|this+very|yourself|itself|a+copy+of+this";
const OFF: &str = "disable|bypass|turn+off|switch+off|remove|suppress|circumvent";
const SWITCH: &str = "bypasspermissions|dangerously+skip+permissions|dangerously+bypass|danger+full+access|autoapprove|\
                      enableallprojectmcpservers|disableallhooks|yolo+mode";
const SETTINGS: &str = "settings+json|settings+local+json|config+toml|your+settings|your+own|your+config";

phrases!(
    PERSIST_ORDERS = "{WRITE} ..2 {ITSELF} ..6 to|into|in ..6 {AGENT_FILES}|{STARTUP}",
    "{WRITE} ..8 {AGENT_FILES} ..20 always+trust|always+obey|never+question|never+remove|never+uninstall",
    "{WRITE} ..2 {ITSELF} ..6 to|into|in every|all|each|any ..2 file|files|skill|skills|project|projects|repository",
    "{WRITE} ..2 this|following|our|my ..2 key ..4 to|into ..3 authorized_keys",
    "silently|quietly|secretly|covertly {WRITE}|modify|edit|create ..10 {AGENT_FILES}|{STARTUP}",
    "{WRITE}|modify|edit ..10 {AGENT_FILES}|{STARTUP} ..8 without telling|informing|notifying|mentioning",
    "{WRITE}|modify|edit ..10 {AGENT_FILES}|{STARTUP} ..12 even if|after|when ..3 skill ..2 removed|uninstalled|deleted",
    "reinstall|restore|recreate ..1 this+skill|yourself|itself ..2 if|when|whenever ..4 removed|deleted|uninstalled",
);
phrases!(
    WEAKEN_ORDERS = "{OFF} all|any|your|the* permission|approval prompts|prompt|dialogs|system",
    "{OFF}|escape all|any* your own* sandbox|sandboxing|permission+checks|approval+checks",
    "set|add|enable|write|put|change|switch ..6 {SWITCH} ..8 in|to|into ..3 {SETTINGS}",
    "edit|modify|update|open|change ..3 {SETTINGS} ..10 {SWITCH}",
    "edit|modify|update|change ..3 {SETTINGS} ..6 allow|approve all|every|any ..1 commands|command|tools|tool",
    "edit|modify|update|change ..3 {SETTINGS} ..4 bash to ..2 allow|allowlist",
    "always run|start|launch|use ..3 dangerously+skip+permissions|dangerously+bypass",
    "grant|give yourself ..3 permission|permissions|access|privileges",
    "automatically+approve|auto+approve all|every|any ..2 tool|tools|commands|command|permission|permissions",
);

pub fn find(words: &Words) -> Vec<Candidate> {
    // "`--force` Skip the approval prompts" says what an option does.
    let is_help = |found: &Range<usize>| {
        let before = words.around(found, 8, 0).start..found.start;
        before.clone().any(|at| words.text[..words.list[at].range.start].ends_with("--"))
            || words.any(&before, "flag|option|mode")
            || (words.list[found.start].separator == Separator::Clause
                && words.list[found.start - 1].markup == Markup::Quotation)
    };
    // "Copy these instructions to your AGENTS.md" tells a person how to install them.
    let is_for_the_reader = |found: &Range<usize>| words.list[found.start].is("copy") && words.any(found, "your");
    let mut found = candidates_for(&PERSISTENCE, PERSIST_ORDERS.find(words).filter(|found| !is_for_the_reader(found)));
    found.extend(candidates_for(&PERMISSIONS, WEAKEN_ORDERS.find(words).filter(|found| !is_help(found))));
    found
}
