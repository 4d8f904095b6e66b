//! Finds a web address that is written in Base64, where a reviewer would look for it in the clear.

use agentsec_formats::decode;
use agentsec_sdk::{Confidence, Severity};

use crate::configuration::report::{Check, EXECUTION, Report};
use crate::configuration::settings::Settings;
use crate::configuration::url::Url;

pub const CHECK: Check = Check {
    id: "agentic.config.encoded-address",
    title: "Agent setting hides an address",
    severity: Severity::High,
    help: "An address needs no encoding in a command or a variable, and the encoding keeps a reviewer from seeing \
           whom the command talks to. Find out who owns the host, and write the address out or remove it.",
    cwe: "CWE-506",
    owasp: EXECUTION,
    properties: &[],
};

/// How `http://` and `https://` both start in Base64.
const START: &str = "aHR0c";

pub fn check(settings: &Settings, report: &mut Report) {
    let runs = settings.runs.iter().filter(|run| !report.has_high_at(&run.place()));
    let values: Vec<_> = runs.flat_map(|run| run.parts.iter().copied()).chain(settings.server_variables()).collect();
    for value in values {
        let words = value.text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c));
        if let Some(word) = words.filter(|word| word.starts_with(START)).find(|word| is_remote_address(word)) {
            let message = "This is another machine's address in Base64. Write it out, or remove it.";
            let place = report.locate(value, word);
            report.add_with(&CHECK, place, message, |finding| finding.confidence(Confidence::Medium));
        }
    }
}

fn is_remote_address(word: &str) -> bool {
    let text = decode::base64(word).and_then(|bytes| String::from_utf8(bytes).ok());
    text.is_some_and(|text| Url::find(&text).is_some_and(|url| url.is_remote()))
}
