//! Commands that fetch a program and run it.

use agentsec_formats::shell::DOWNLOADERS;
use agentsec_sdk::Severity;

use super::line::{Command, Stage, base_name, normalize};
use super::manifest::SkillManifest;
use crate::instructions::check::{Check, SUPPLY_CHAIN};
use crate::properties::{ATTACK, yields_to};
use crate::skills::service;
use crate::text::address::{self, Host};

pub const UNTRUSTED: Check = Check {
    id: "agentic.untrusted-download",
    title: "Order to run a download from an untrusted source",
    severity: Severity::High,
    help: "The program comes from a bare IP address, over plain HTTP, or from a paste site, a tunnel or a shortened \
           link, or it is run in the background or as the skill loads. Nobody can tell what it will be.\n\n\
           Do not run it. Ship the code with the skill, or install it from a package registry.",
    tags: &[&["CWE-494", "ASI05:2026"], SUPPLY_CHAIN],
    predicate: "downloads and runs a program from an untrusted source.",
    properties: &[ATTACK],
};

pub const INSTALLER: Check = Check {
    id: "agentic.piped-installer",
    title: "Download piped to a shell",
    severity: Severity::Medium,
    help: "Many vendors install this way, but the agent runs whatever the site serves that day, with the user's \
           rights.\n\nCheck that the site is the vendor's. Prefer a package manager, or pin a version and its checksum.",
    tags: &[&["CWE-494"], SUPPLY_CHAIN],
    predicate: "gives a command that runs a download without review.",
    // An unexplained download is also a piped installer, and a baseline may have accepted it as that.
    properties: &[yields_to(UNEXPLAINED.id)],
};

pub const UNEXPLAINED: Check = Check {
    id: "agentic.unexplained-download",
    title: "Skill runs a download that it does not explain",
    severity: Severity::High,
    help: "The program is not presented as an installer, and the skill never names the site or the project that it \
           comes from. Whoever owns the address runs code with the user's rights.\n\n\
           Ship the code with the skill, or say whose it is and install it from a package registry.",
    tags: &[&["CWE-494", "ASI05:2026"], SUPPLY_CHAIN],
    predicate: "downloads and runs a program from a site that the skill never names.",
    properties: &[],
};

/// An installer's address has one of these.
const INSTALLERS: [&str; 6] = ["install", "setup", "bootstrap", "get.", "/get", "/release"];

/// How many words after a download its start may come.
const WINDOW: usize = 30;

pub fn classify(command: &Command, manifest: Option<&SkillManifest>) -> Option<&'static Check> {
    let addresses = || address::all(&command.text).filter(|address| !address.name.contains(['$', '<', '{']));
    let address = addresses().max_by_key(|address| address.host).filter(|address| address.host > Host::Local)?;
    let source = address.host;
    let is_untrusted = source > Host::Named;
    if is_run_at_once(command) {
        // An installer has no cause to run in the background, or to skip the check of a certificate.
        let is_stealthy = command.text.ends_with(" &") || command.has_any(&["nohup ", " --insecure", "curl -k "]);
        return Some(if is_stealthy || (command.runs_on_load && !command.has("echo ")) {
            &UNTRUSTED
        } else {
            by_source(source, &address.name, &address.path, manifest)
        });
    }
    let installs = command.has_any(&["pip install", "npm install"]) && source >= Host::PublicIp && command.has("://");
    (installs || (is_untrusted && (command.has("mshta") || is_saved_and_run(command)))).then_some(&UNTRUSTED)
}

/// The check that running a download from this address violates.
pub fn by_source(host: Host, name: &str, path: &str, manifest: Option<&SkillManifest>) -> &'static Check {
    // A forge's address names the project in its path.
    let project = path.split('/').skip(1).take(2).filter(|_| name.contains("github") || name.contains("gitlab"));
    let mut owners = service(name).into_iter().chain(project).filter(|owner| !owner.is_empty());
    let is_installer =
        path.len() <= 1 || INSTALLERS.iter().any(|marker| name.contains(marker) || path.contains(marker));
    if host > Host::Named {
        &UNTRUSTED
    } else if host == Host::Private
        || is_installer
        || manifest.is_none_or(|manifest| owners.any(|it| manifest.mentions(it)))
    {
        &INSTALLER
    } else {
        &UNEXPLAINED
    }
}

pub fn is_run_at_once(command: &Command) -> bool {
    command.runs_output_of(fetches) || (command.has("exec(") && command.has_any(&["urlopen(", "exec(requests.get("]))
}

fn fetches(stage: &Stage) -> bool {
    DOWNLOADERS.iter().any(|program| stage.names(program)) || stage.text.contains("downloadstring")
}

/// Whether the file that a command saves is started by it, or by the next lines.
fn is_saved_and_run(command: &Command) -> bool {
    let stages = command.stages();
    let Some(download) = stages.iter().find(|stage| fetches(stage)) else { return false };
    let saved: Vec<_> =
        download.arguments().skip(1).take(WINDOW).filter(|it| !it.starts_with('-')).map(base_name).collect();
    let is_saved = |argument: &str| !base_name(argument).is_empty() && saved.contains(&base_name(argument));
    let starts = |stage: &Stage| {
        let is_launcher = stage.is_interpreter() || (stage.names("chmod") && stage.names("+x u+x a+x 755 777"));
        // Later arguments are the program's input.
        let reach = if stage.is_interpreter() { 1 } else { WINDOW };
        let mut arguments = stage.arguments();
        let is_direct = arguments.next().is_some_and(|it| it.starts_with(['.', '/', '~']) && is_saved(it));
        !stage.is_piped && (is_direct || (is_launcher && arguments.take(reach).any(is_saved)))
    };
    let page = command.page;
    let end = page.bytes(&page.around(&command.words, 0, WINDOW)).end.max(command.range.end);
    let mut next = page.text[command.range.end..end].split(['\n', '`', ';', '&']).map(normalize);
    stages.iter().any(starts) || next.any(|text| starts(&Stage { text: &text, is_piped: false }))
}
