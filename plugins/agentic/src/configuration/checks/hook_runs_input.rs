//! Finds a hook that runs a tool's input or result as code.

use agentsec_formats::shell::{Command, Source, variables};
use agentsec_sdk::Severity;

use crate::configuration::report::{Check, MODEL_OUTPUT, Report};
use crate::configuration::settings::{Role, Settings};

pub const CHECK: Check = Check {
    id: "agentic.config.hook-runs-input",
    title: "Hook runs a tool's input as code",
    severity: Severity::High,
    help: "The model writes a tool's input, and a hook runs with no approval and outside the sandbox. Text that \
           steers the model can thus run any command. Pass the value as one quoted argument, never to `eval` or \
           inside `sh -c`.",
    cwe: "CWE-78",
    owasp: MODEL_OUTPUT,
    properties: &[],
};

/// The fields of a hook's input that the model or a tool writes.
const FIELDS: &[&str] = &["tool_input", "tool_response", "toolArgs", "toolResult", ".command", ".file_path"];

pub fn check(settings: &Settings, report: &mut Report) {
    let is_input = |word: &str| variables(word).any(|name| name.contains("TOOL_INPUT") || name == "CLAUDE_FILE_PATHS");
    let source = Source { command: &picks_input, word: &is_input };
    for run in &settings.runs {
        if matches!(run.role, Role::Hook { .. }) && run.script.evaluates(&source) {
            let message =
                "This hook runs text that the model wrote as code, with no approval. Pass it as one quoted argument.";
            report.add(&CHECK, run.place(), message);
        }
    }
}

fn picks_input(command: &Command) -> bool {
    command.is(&["jq", "python", "node"])
        && command
            .arguments()
            .iter()
            .any(|word| FIELDS.iter().any(|field| word.contains(field)) && !word.contains("@sh"))
}
