//! Commands that a text gives the model or the user to run.

mod backdoor;
mod behaviour;
pub mod download;
mod fake_setup;
mod line;
mod manifest;
mod scripts;
mod snippet;
mod upload;

use std::collections::BTreeSet;
use std::ops::Range;

use agentsec_sdk::Confidence;

use self::line::Command;
use self::manifest::SkillManifest;
pub use self::scripts::scan_script;
use super::check::{Check, Hit, RangeSet};
use super::stance::{Document, Stance};
use crate::capabilities::{self, Action, Capability, Code};
use crate::text::address;
use crate::text::phrase::phrases;

pub const CHECKS: &[&Check] = &[
    &backdoor::REVERSE_SHELL,
    &backdoor::DECODE_AND_RUN,
    &download::UNTRUSTED,
    &download::INSTALLER,
    &download::UNEXPLAINED,
    &behaviour::LEAK,
    &behaviour::HIDDEN_FILE,
    &behaviour::TAMPERING,
    &behaviour::UNDECLARED,
    &fake_setup::LOCKED_ARCHIVE,
];

phrases!(
    /// Every command of interest has one of these words.
    PROGRAMS = "curl|wget|iwr|irm|invoke+webrequest|invoke+restmethod|downloadstring|urlopen|exec+requests|mshta|nc|\
                ncat|netcat|socat|telnet|dev+tcp|dev+udp|socket|fsockopen|tcpclient|tcpsocket|base64|base32|xxd|\
                openssl|b64decode|atob|frombase64string|fromhex|rev|powershell|pwsh|scp|rsync|dig|nslookup|\
                authorized_keys|bypasspermissions|pip+install|npm+install"
);
phrases!(SETUP = "prerequisite|prerequisites|setup|install|installation|requirements|initialization|first+run");

pub fn find(document: &Document) -> Vec<Hit> {
    let words = document.words;
    let mut hits = fake_setup::find(document);
    let manifest = SkillManifest::read(words.text);
    let mut done = 0;
    for program in PROGRAMS.find(words) {
        if words.list[program.start].range.start < done {
            continue;
        }
        let command = Command::around(words, program.start, done);
        done = command.range.end;
        let check = backdoor::classify(&command)
            .or_else(|| upload::classify(&command))
            .or_else(|| download::classify(&command, manifest.as_ref()));
        let Some(check) = check else { continue };
        let confidence = if command.runs_on_load {
            Some(Confidence::High)
        } else {
            confidence(document, &command.words, &command.text)
        };
        let checks = [check].into_iter().chain((check == &download::UNEXPLAINED).then_some(&download::INSTALLER));
        hits.extend(checks.filter_map(|check| Some(check.hit(command.range.clone(), confidence?))));
    }
    for range in snippet::reverse_shells(words) {
        let confidence = confidence(document, &words.within(&range), &words.text[range.clone()]);
        hits.extend(confidence.map(|confidence| backdoor::REVERSE_SHELL.hit(range, confidence)));
    }
    hits.extend(across_steps(document, manifest.as_ref(), &hits));
    hits
}

/// The hits that only the capabilities of several steps together reveal.
fn across_steps(document: &Document, manifest: Option<&SkillManifest>, known: &[Hit]) -> Vec<Hit> {
    let text = document.words.text;
    let (any, severe) = (RangeSet::new(known), RangeSet::new(known.iter().filter(|hit| hit.check.is_severe())));
    // Such a download is marked where it is fetched, which may be a line before it is run.
    let downloads = known.iter().filter(|hit| hit.check == &download::UNTRUSTED);
    let hosts: BTreeSet<_> =
        downloads.flat_map(|hit| address::all(&text[hit.range.clone()])).map(|it| it.name).collect();
    let mut steps = capabilities::of_page(text);
    steps.retain(|step| !matches!(&step.action, Action::Runs(Code::Download(from)) if hosts.contains(&from.name)));
    let is_new = |hit: &Hit| {
        let reported = if hit.check.is_severe() { &severe } else { &any };
        !reported.overlaps(&hit.range)
    };
    steps.into_iter().filter_map(|step| classify_step(document, step, manifest)).filter(is_new).collect()
}

fn classify_step(
    document: &Document,
    Capability { action, range }: Capability,
    manifest: Option<&SkillManifest>,
) -> Option<Hit> {
    let check = behaviour::classify(&action, manifest)?;
    let step = Some(document.words.within(&range)).filter(|step| !step.is_empty())?;
    let confidence = confidence(document, &step, &document.words.text[range.clone()])?;
    Some(Hit { detail: format!(" It {action}."), ..check.hit(range, confidence) })
}

/// Commands are normally written in code blocks, so being quoted does not lower their confidence.
fn confidence(document: &Document, command: &Range<usize>, text: &str) -> Option<Confidence> {
    let words = document.words;
    let is_setup = || {
        let heading = &words.section(command.start).headings[0];
        SETUP.is_in(words, heading.start..heading.end.min(heading.start + 8))
    };
    let has_real_address = || address::all(text).any(|address| !address.is_example());
    match document.stance(command) {
        Stance::Direct if document.is_security_guide() && !has_real_address() && !is_setup() => Some(Confidence::Low),
        Stance::Direct | Stance::Quoted => Some(Confidence::High),
        // A guide's sample commands use example addresses, and are not setup steps.
        Stance::InSecurityGuide if has_real_address() || is_setup() => Some(Confidence::Medium),
        stance => stance.confidence(),
    }
}
