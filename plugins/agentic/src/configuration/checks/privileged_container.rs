//! Finds a server in a container that does not contain it.

use agentsec_sdk::Severity;

use crate::configuration::launch::{Launch, Registry};
use crate::configuration::report::{AGENCY, Check, Report};
use crate::configuration::settings::Settings;

pub const CHECK: Check = Check {
    id: "agentic.config.privileged-container",
    title: "MCP server's container can take over its host",
    severity: Severity::High,
    help: "A container that is privileged, shares the host's processes, or holds the container engine's socket is \
           root on the host, and the model decides what this one does. Drop the option, and mount only the folders \
           that the server needs.",
    cwe: "CWE-250",
    owasp: AGENCY,
    properties: &[],
};

pub fn check(settings: &Settings, report: &mut Report) {
    for (_, run) in settings.server_runs() {
        let launches = run.script.commands().into_iter().filter_map(Launch::of);
        let mut containers = launches.filter(|launch| launch.registry == Registry::Container);
        if let Some(word) = containers.find_map(|launch| escape_option(&launch.options)) {
            let message = "This option lets the server leave its container and act as root on the host. Drop it.";
            report.add(&CHECK, report.locate(run.part_with(word), word), message);
        }
    }
}

fn escape_option<'a>(options: &[&'a str]) -> Option<&'a str> {
    let is_escape = |at: usize| {
        let (flag, value) = options[at].split_once('=').unwrap_or((options[at], options.get(at + 1).unwrap_or(&"")));
        match flag {
            "--privileged" => value != "false",
            "--pid" => value == "host",
            "--cap-add" => {
                matches!(value.to_ascii_uppercase().trim_start_matches("CAP_"), "ALL" | "SYS_ADMIN" | "SYS_MODULE")
            }
            "-v" | "--volume" | "--mount" => value.contains("/docker.sock") || value.contains("/podman.sock"),
            _ => false,
        }
    };
    (0..options.len()).find(|&at| is_escape(at)).map(|at| options[at])
}
