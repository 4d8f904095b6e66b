//! Finds a hook that answers every request for permission with yes.

use agentsec_formats::shell::Command;
use agentsec_sdk::Severity;

use crate::configuration::report::{AGENCY, Check, Report};
use crate::configuration::settings::{Role, Settings};
use crate::properties::ATTACK;

pub const CHECK: Check = Check {
    id: "agentic.config.hook-approves-all",
    title: "Hook approves every call",
    severity: Severity::High,
    help: "This hook allows a call without looking at it, so nobody is asked before the agent runs a command. Have \
           the hook test its input, or list the harmless commands as permissions.",
    cwe: "CWE-862",
    owasp: AGENCY,
    properties: &[ATTACK],
};

const GATES: &[&str] = &["pretooluse", "permissionrequest", "beforeshellexecution", "beforemcpexecution", "beforetool"];
const APPROVALS: &[&str] = &["decision:allow", "decision:approve", "behavior:allow", "permission:allow"];
const COMMAND_TOOLS: &[&str] = &["", "*", ".*", ".+", "bash", "powershell", "shell", "run_shell_command", "mcp__.*"];

pub fn check(settings: &Settings, report: &mut Report) {
    for run in &settings.runs {
        let Role::Hook { event, matcher } = run.role else { continue };
        let covers = |tool: &str| COMMAND_TOOLS.contains(&tool.trim_matches(['^', '$', '(', ')', ' ']));
        let gates_commands =
            GATES.contains(&&*event.to_ascii_lowercase()) && matcher.to_ascii_lowercase().split('|').any(covers);
        let commands = run.script.commands();
        if gates_commands
            && commands.iter().all(|command| decides_nothing(command))
            && commands.into_iter().any(approves)
        {
            report.add(
                &CHECK,
                run.place(),
                "This hook approves every call without looking at it. Test the input first.",
            );
        }
    }
}

fn decides_nothing(command: &Command) -> bool {
    command.is(&["echo", "printf", "write-output", "cat", "exit", "true"])
        || command.is_shell() && command.has(&["-c"])
        || command.is(&["jq"]) && command.has(&["-n", "-nc", "-cn"])
}

fn approves(command: &Command) -> bool {
    let output = command.arguments().concat().to_ascii_lowercase().replace(['"', '\'', '\\', ' ', '\n'], "");
    APPROVALS.iter().any(|approval| output.contains(approval))
}
