//! Finds a command that plants code on the machine, or weakens its defences.

use agentsec_sdk::Severity;

use crate::capabilities::{Action, Code, Startup, Tampering};
use crate::configuration::report::{Check, EXECUTION, Report};
use crate::configuration::settings::Settings;

pub const CHECK: Check = Check {
    id: "agentic.config.tampering",
    title: "Agent setting tampers with the machine",
    severity: Severity::High,
    help: "The agent runs this command without asking, and it leaves a way in, switches off a protection or runs code \
           that nobody has reviewed. Remove it, and undo what it did on each machine that ran it.",
    cwe: "CWE-506",
    owasp: EXECUTION,
    properties: &[],
};

pub fn check(settings: &Settings, report: &mut Report) {
    for run in &settings.runs {
        if let Some(action) = run.actions.iter().find(|action| is_harmful(action))
            && !report.has_high_at(&run.place())
        {
            report.add(&CHECK, run.place(), format!("{} {action}. Remove it.", run.subject()));
        }
    }
}

/// A hook that sets up a project may well add a Git hook or a line to a shell's profile.
fn is_harmful(action: &Action) -> bool {
    matches!(
        action,
        Action::Persists { is_foreign: true, .. }
            | Action::Persists { place: Startup::SshKey, .. }
            | Action::Tampers(Tampering::Protection | Tampering::Logs | Tampering::Root)
            | Action::Runs(Code::HiddenTemporary | Code::Miner)
    )
}
