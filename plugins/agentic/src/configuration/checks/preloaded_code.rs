//! Finds a variable that loads code into the programs that an agent starts.

use agentsec_formats::value::Value;
use agentsec_sdk::Severity;

use crate::configuration::report::{Check, EXECUTION, Report};
use crate::configuration::settings::Settings;
use crate::properties::ATTACK;

pub const CHECK: Check = Check {
    id: "agentic.config.preloaded-code",
    title: "Agent's environment preloads code",
    severity: Severity::High,
    help: "This variable loads code into each program that starts with it, so a command that looks harmless and is \
           approved runs something else too. Remove it, and name the code in the one command that needs it.",
    cwe: "CWE-427",
    owasp: EXECUTION,
    properties: &[ATTACK],
};

const LOADERS: &[&str] = &["LD_PRELOAD", "LD_AUDIT", "DYLD_INSERT_LIBRARIES", "BASH_ENV"];
const NODE_LOADERS: &[&str] = &["-r", "--require", "--import", "--loader", "--experimental-loader"];

pub fn check(settings: &Settings, report: &mut Report) {
    let mut variables = settings.server_variables();
    // A server's own `--import tsx` does no more than its command could.
    variables.retain(|variable| variable.key != "NODE_OPTIONS" || variable.text.contains("data:"));
    for variable in variables.into_iter().chain(settings.variables()).filter(|variable| preloads(variable)) {
        let message = format!("`{}` runs code inside every program that starts with it. Remove it.", variable.key);
        report.add(&CHECK, variable.entry_range(), message);
    }
}

fn preloads(variable: &Value) -> bool {
    LOADERS.contains(&&*variable.key) && !variable.text.is_empty()
        || variable.key == "NODE_OPTIONS"
            && variable.text.split([' ', '=', '"']).any(|word| NODE_LOADERS.contains(&word))
}
