//! Finds a command that runs what it decodes.

use agentsec_formats::shell::{Command, Source};
use agentsec_sdk::Severity;

use crate::configuration::checks::EVALUATES;
use crate::configuration::report::{Check, EXECUTION, Report};
use crate::configuration::settings::Settings;

pub const CHECK: Check = Check {
    id: "agentic.config.decode-and-run",
    title: "Agent setting runs encoded code",
    severity: Severity::High,
    help: "The agent runs this command without asking, and the encoding keeps a reviewer from seeing what it does. \
           Decode it to find out, and keep it only as a script that can be read.",
    cwe: "CWE-506",
    owasp: EXECUTION,
    properties: &[],
};

const DECODES: &[&str] = &["b64decode(", "fromhex(", "atob(", "'base64'", "\"base64\"", "frombase64string("];

pub fn check(settings: &Settings, report: &mut Report) {
    let source = Source { command: &decodes, word: &|_| false };
    for run in &settings.runs {
        if run.script.runs(&source) || run.script.commands().into_iter().any(decodes_own_code) {
            let message = "runs code that is encoded, so that it cannot be reviewed. Write the code out, or remove it.";
            report.add(&CHECK, run.place(), format!("{} {message}", run.subject()));
        }
    }
}

fn decodes(command: &Command) -> bool {
    command.is(&["base64", "base32", "openssl"]) && command.has(&["-d", "-D", "-di", "--decode"])
        || command.is(&["xxd"]) && command.has(&["-r", "-rp"])
}

fn decodes_own_code(command: &Command) -> bool {
    // PowerShell takes any start of an option's name.
    let is_encoded =
        |word: &&str| word.len() > 1 && "-encodedcommand".starts_with(&word.to_ascii_lowercase()) || *word == "-ec";
    command.is(&["powershell", "pwsh"]) && command.arguments().iter().any(is_encoded)
        || command.has_code_with(&[DECODES, EVALUATES])
}
