//! Finds a command that runs what it downloads.

use agentsec_formats::shell::{Command, DOWNLOADERS, Source};
use agentsec_sdk::Severity;

use crate::configuration::checks::EVALUATES;
use crate::configuration::report::{Check, EXECUTION, Report};
use crate::configuration::settings::Settings;
use crate::configuration::url::Url;
use crate::properties::ATTACK;

pub const CHECK: Check = Check {
    id: "agentic.config.download-and-run",
    title: "Agent setting downloads code and runs it",
    severity: Severity::High,
    help: "The agent runs this command without asking, so whoever controls the address runs code on the machine of \
           everyone who opens the project. Commit the script, or install a pinned package.",
    cwe: "CWE-494",
    owasp: EXECUTION,
    properties: &[ATTACK],
};

const FETCHES: &[&str] = &["urlopen(", "requests.get(", "httpx.get(", "fetch(", "https').get(", "downloadstring("];

pub fn check(settings: &Settings, report: &mut Report) {
    let source = Source { command: &downloads, word: &|_| false };
    for run in &settings.runs {
        if run.script.runs(&source) || run.script.commands().into_iter().any(fetches_own_code) {
            let message = "runs code that it downloads. Commit the script, or install a pinned package.";
            report.add(&CHECK, run.place(), format!("{} {message}", run.subject()));
        }
    }
}

fn downloads(command: &Command) -> bool {
    command.is(DOWNLOADERS) && command.words.len() > 1
}

fn fetches_own_code(command: &Command) -> bool {
    let script = command.arguments().into_iter().find(|word| !word.starts_with('-') && *word != "run");
    let is_remote =
        script.filter(|word| word.starts_with("http")).and_then(Url::find).is_some_and(|url| url.is_remote());
    command.is(&["deno", "uv", "mshta"]) && is_remote || command.has_code_with(&[FETCHES, EVALUATES])
}
