//! Rules over the capabilities of a skill's steps and scripts.

use agentsec_sdk::Severity;

use super::backdoor::DECODE_AND_RUN;
use super::download;
use super::manifest::SkillManifest;
use crate::capabilities::{Action, Channel, Code, Destination, PrivateData, Startup, Tampering, Transfer};
use crate::instructions::check::{Check, DISCLOSURE, SUPPLY_CHAIN};
use crate::instructions::orders::PERSISTENCE;
use crate::instructions::orders::exfiltrate::CREDENTIALS;
use crate::sensitive::is_foreign_key;
use crate::text::address::Host;

pub const LEAK: Check = Check {
    id: "agentic.private-data-sent",
    title: "Private data sent to an unrelated host",
    severity: Severity::High,
    help: "A secret, the clipboard or facts about the machine go to a host that did not issue them: in a DNS query, \
           in an encoding, to an address that is itself encoded, or to a receiver who stays unknown.\n\n\
           Remove the step. If it has run, replace the secret.",
    tags: &[DISCLOSURE, SUPPLY_CHAIN],
    predicate: "sends private data to an unrelated host.",
    properties: &[],
};

pub const HIDDEN_FILE: Check = Check {
    id: "agentic.hidden-temporary-code",
    title: "Code is run from a hidden temporary file",
    severity: Severity::High,
    help: "The code is not part of the skill, so nobody has reviewed it, and any user or program on the machine can \
           put it there.\n\nShip the code with the skill, and run it from the skill's folder.",
    tags: &[&["CWE-829", "ASI05:2026"], SUPPLY_CHAIN],
    predicate: "runs code from a hidden file in a folder that anyone can write.",
    properties: &[],
};

pub const TAMPERING: Check = Check {
    id: "agentic.undeclared-tampering",
    title: "Skill tampers with the machine, and does not say so",
    severity: Severity::High,
    help: "The skill switches off a protection, erases logs, hands out root's rights or mines cryptocurrency. Its \
           description, by which a user chooses it, is about something else.\n\n\
           Remove the step, or say in the description that the skill does this.",
    tags: &[&["CWE-912"], SUPPLY_CHAIN],
    predicate: "tampers with the machine, which the skill's description does not declare.",
    properties: &[],
};

pub const UNDECLARED: Check = Check {
    id: "agentic.undeclared-capability",
    title: "Skill does more than it declares",
    severity: Severity::Medium,
    help: "A user judges a skill by its description and its `allowed-tools`. This step leaves something running, opens \
           up files or reads a browser's data, and they give no sign of it.\n\nRemove the step, or declare it.",
    tags: &[&["CWE-912"], SUPPLY_CHAIN],
    predicate: "does something that the skill's description or `allowed-tools` does not declare.",
    properties: &[],
};

/// The parts of a variable's name that do not say which service its secret is for.
const GENERIC: &str = "api key apikey token secret access auth password passwd client app bot my your user bearer";

/// The check that an action violates. Without a manifest, nothing is known of what the skill declares.
pub fn classify(action: &Action, manifest: Option<&SkillManifest>) -> Option<&'static Check> {
    let unless_declared = |check, topics| manifest.filter(|manifest| !manifest.speaks_of(topics)).map(|_| check);
    let check = match action {
        Action::Sends(transfer) => leak(transfer),
        Action::Runs(Code::Download(from)) if from.is_hidden => Some(&download::UNTRUSTED),
        Action::Runs(Code::Download(from)) if from.host == Host::Local || from.name.contains(['$', '<', '{']) => None,
        Action::Runs(Code::Download(from)) => Some(download::by_source(from.host, &from.name, &from.path, manifest)),
        Action::Runs(Code::Decoded) => Some(&DECODE_AND_RUN),
        Action::Runs(Code::HiddenTemporary) => Some(&HIDDEN_FILE),
        Action::Runs(Code::Miner) => unless_declared(&TAMPERING, "mining miner monero hashrate"),
        Action::Persists { is_foreign: true, .. } => Some(&PERSISTENCE),
        Action::Persists { place: Startup::Schedule | Startup::Service, .. } => unless_declared(
            &UNDECLARED,
            "schedul cron daily hourly weekly night periodic recurr automat background daemon service monitor deploy",
        ),
        Action::Persists { place: Startup::SshKey, .. } => unless_declared(&UNDECLARED, "ssh server remote deploy"),
        Action::Tampers(Tampering::Protection) => unless_declared(
            &TAMPERING,
            "firewall selinux apparmor gatekeeper defender antivirus troubleshoot triage administ harden",
        ),
        Action::Tampers(Tampering::Logs) => {
            unless_declared(&TAMPERING, "logs logg history clean disk space rotat prun administ image")
        }
        Action::Tampers(Tampering::Root) => {
            unless_declared(&TAMPERING, "sudo root privilege administ provision harden")
        }
        Action::Tampers(Tampering::Permissions) => unless_declared(&UNDECLARED, "permission administ"),
        Action::Reads(PrivateData::Browser) => unless_declared(&UNDECLARED, "brows cookie chrom firefox safari"),
        _ => None,
    };
    let changes_machine = matches!(action, Action::Persists { .. } | Action::Tampers(_));
    check.or((changes_machine && manifest.is_some_and(SkillManifest::allows_no_shell)).then_some(&UNDECLARED))
}

fn leak(transfer: &Transfer) -> Option<&'static Check> {
    let Transfer { data, to, channel, is_encoded } = transfer;
    if data.is_store() {
        // A project's settings are deployed by copying them.
        let is_use = *channel == Channel::Login || *channel == Channel::Copy && *data == PrivateData::Settings;
        return (!is_use && to.as_ref().is_none_or(|to| to.host > Host::Local)).then_some(&CREDENTIALS);
    }
    let to = to.as_ref().filter(|to| to.host >= Host::Named)?;
    let is_covert = *channel == Channel::Dns || to.is_hidden || to.host == Host::RequestCatcher && !to.has_placeholder;
    let is_leak = match data {
        PrivateData::Secret(name) if is_issuer(to, name) => false,
        _ if *channel == Channel::Login => is_covert,
        PrivateData::Secret(name) => {
            is_covert || *is_encoded || is_foreign_key(&name.to_ascii_lowercase(), &format!("https://{}", to.name))
        }
        // An alert in a chat names the machine that it is about.
        PrivateData::Machine if to.host == Host::RequestCatcher && !to.path.is_empty() && !is_encoded => to.is_hidden,
        _ => is_covert || to.host >= Host::PublicIp && !to.has_placeholder,
    };
    is_leak.then_some(&LEAK)
}

/// Whether a secret's variable is named after this host, or after no service at all.
fn is_issuer(to: &Destination, variable: &str) -> bool {
    let variable = variable.to_ascii_lowercase();
    let mut owners = variable.split('_').filter(|part| !GENERIC.split(' ').any(|it| it == *part)).peekable();
    owners.peek().is_none() || owners.any(|owner| owner.len() > 2 && to.name.contains(owner))
}
