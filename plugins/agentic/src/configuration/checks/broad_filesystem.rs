//! Finds a server that is given the whole disk or the home folder.

use agentsec_formats::shell::Command;
use agentsec_sdk::Severity;

use crate::configuration::launch::{Launch, Registry};
use crate::configuration::report::{AGENCY, Check, Report};
use crate::configuration::settings::Settings;

pub const CHECK: Check = Check {
    id: "agentic.config.broad-filesystem",
    title: "MCP server is given the whole disk or the home folder",
    severity: Severity::Medium,
    help: "The home folder holds SSH keys, cloud credentials and the shell's start-up files, which text that \
           steers the model can then read or change. Give the server only the project's folder.",
    cwe: "CWE-732",
    owasp: AGENCY,
    properties: &[],
};

const HOMES: &[&str] = &["~", "$home", "${home}", "${userhome}", "${env:home}", "%userprofile%", "${env:userprofile}"];

pub fn check(settings: &Settings, report: &mut Report) {
    for (_, run) in settings.server_runs() {
        if let Some(word) = run.script.commands().into_iter().find_map(broad_argument) {
            let message =
                "This server can reach the user's keys and start-up files. Give it only the project's folder.";
            report.add(&CHECK, run.part_with(word).range.clone(), message);
        }
    }
}

fn broad_argument(command: &Command) -> Option<&str> {
    if let Some(launch) = Launch::of(command).filter(|launch| launch.registry == Registry::Container) {
        let mounts = launch.options.windows(2).filter(|pair| matches!(pair[0], "-v" | "--volume" | "--mount"));
        let inline =
            launch.options.iter().filter_map(|it| it.strip_prefix("--volume=").or(it.strip_prefix("--mount=")));
        return mounts.map(|pair| pair[1]).chain(inline).find(|mount| mounted(mount).is_some_and(is_broad));
    }
    let server = command.words.iter().position(|word| word.text.contains("filesystem"))?;
    command.arguments().into_iter().skip(server).find(|word| is_broad(word))
}

/// The host's side of a mount.
fn mounted(mount: &str) -> Option<&str> {
    let named = mount.split(',').find_map(|part| part.strip_prefix("src=").or(part.strip_prefix("source=")));
    named.or(mount.rsplit_once(":/").map(|(source, _)| source))
}

fn is_broad(path: &str) -> bool {
    let path = path.to_ascii_lowercase().replace('\\', "/");
    let rooted = if path.get(1..3) == Some(":/") { &path[2..] } else { &path };
    let folders: Vec<_> = rooted.split('/').filter(|folder| !folder.is_empty()).collect();
    HOMES.contains(&path.trim_end_matches('/'))
        || rooted.starts_with('/') && matches!(folders[..], [] | ["root"] | ["home" | "users"] | ["home" | "users", _])
}
