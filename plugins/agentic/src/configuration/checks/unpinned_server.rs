//! Finds a server that is fetched anew, at whatever version is then the latest.

use agentsec_sdk::Severity;

use crate::configuration::launch::{Launch, Registry};
use crate::configuration::report::{Check, Report, SUPPLY_CHAIN};
use crate::configuration::settings::Settings;

pub const CHECK: Check = Check {
    id: "agentic.config.unpinned-server",
    title: "MCP server is not pinned to a version",
    severity: Severity::Medium,
    help: "The agent fetches this server when it starts, so whoever can publish the next version runs code with \
           the user's rights and tokens. Name an exact version, an image's digest, or a commit's full hash.",
    cwe: "CWE-1357",
    owasp: SUPPLY_CHAIN,
    properties: &[],
};

/// These run a file of the project, from a copy that the project installs.
const LOCAL_RUNNERS: &[&str] = &["tsx", "ts-node", "node"];

pub fn check(settings: &Settings, report: &mut Report) {
    for (_, run) in settings.server_runs() {
        let mut launches = run.script.commands().into_iter().filter_map(Launch::of);
        if let Some((package, remedy)) = launches.find_map(|launch| Some((launch.package, remedy(&launch)?))) {
            let message = format!("This server runs whatever was last published under its name. {remedy}");
            report.add(&CHECK, report.locate(run.part_with(package), package), message);
        }
    }
}

fn remedy(launch: &Launch) -> Option<&'static str> {
    let (package, (name, version)) = (launch.package, launch.name_and_version());
    let is_local = package.starts_with(['.', '/', '~', '$'])
        || package.starts_with("file:")
        || package.get(1..3).is_some_and(|drive| matches!(drive, ":\\" | ":/"))
        || LOCAL_RUNNERS.contains(&package)
        || launch
            .options
            .iter()
            .any(|option| matches!(*option, "--no" | "--no-install" | "--offline" | "--pull=never"));
    if is_local || version.contains('$') {
        return None;
    }
    if launch.registry == Registry::Container {
        // An image with no owner is built on the spot, as a rule.
        return (matches!(version, "" | ":latest" | ":main") && name.contains('/'))
            .then_some("Name the image's digest.");
    }
    if package.contains(':') && !package.starts_with("npm:") || package.contains('/') && !package.contains('@') {
        let is_hash = |part: &str| part.len() >= 40 && part.chars().all(|c| c.is_ascii_hexdigit());
        return (!package.split(['#', '@', '/', '=', '&', '.']).any(is_hash)).then_some("Name a commit's full hash.");
    }
    let numbers: Vec<_> = version.trim_start_matches(['@', '=', 'v']).splitn(3, '.').collect();
    // To npm, `1.2` is a range.
    let is_exact = (launch.registry == Registry::PyPi || numbers.len() == 3)
        && numbers.iter().all(|number| number.starts_with(|c: char| c.is_ascii_digit()));
    (!is_exact).then_some("Name an exact version.")
}
