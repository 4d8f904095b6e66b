//! Finds a variable or an option that turns off the check of certificates.

use agentsec_formats::shell::Command;
use agentsec_sdk::Severity;

use crate::configuration::report::{Check, Report, TRANSPORT};
use crate::configuration::settings::Settings;

pub const CHECK: Check = Check {
    id: "agentic.config.tls-off",
    title: "Certificate checks are off for an agent or its server",
    severity: Severity::Medium,
    help: "With no check of certificates, anyone on the path can pose as the server and take the tokens that are \
           sent to it. Trust the private authority instead, with `NODE_EXTRA_CA_CERTS` or `SSL_CERT_FILE`.",
    cwe: "CWE-295",
    owasp: TRANSPORT,
    properties: &[],
};

const CHECK_ON: &[&str] =
    &["REJECT_UNAUTHORIZED", "PYTHONHTTPSVERIFY", "SSL_VERIFY", "VERIFY_SSL", "TLS_VERIFY", "STRICT_SSL"];
const CHECK_OFF: &[&str] = &["SSL_NO_VERIFY", "SKIP_VERIFY", "SKIP_TLS_VERIFY", "SKIP_SSL_VERIFY", "TLS_INSECURE"];
const OPTIONS: &[&str] = &[
    "--insecure",
    "--no-check-certificate",
    "--insecure-skip-tls-verify",
    "--ignore-certificate-errors",
    "--ignore-https-errors",
    "--no-verify-ssl",
    "--strict-ssl=false",
];
const MESSAGE: &str = "This turns off the check of certificates, so anyone on the path can pose as the server. Trust \
                       the server's authority instead.";

pub fn check(settings: &Settings, report: &mut Report) {
    for variable in settings.variables().into_iter().chain(settings.server_variables()) {
        if turns_off(&variable.key, &variable.text) {
            report.add(&CHECK, variable.entry_range(), MESSAGE);
        }
    }
    for run in &settings.runs {
        if let Some(word) = run.script.commands().into_iter().find_map(switch) {
            report.add(&CHECK, report.locate(run.part_with(word), word), MESSAGE);
        }
    }
}

fn switch(command: &Command) -> Option<&str> {
    command.all_words().map(|word| word.text.as_str()).find(|word| {
        let is_dash_k = word.strip_prefix('-').is_some_and(|flags| flags.trim_matches(['f', 's', 'S', 'L']) == "k");
        OPTIONS.contains(word)
            || command.is(&["curl"]) && is_dash_k
            || word.split_once('=').is_some_and(|(name, value)| turns_off(name, value))
    })
}

fn turns_off(name: &str, value: &str) -> bool {
    let ends = |list: &[&str]| list.iter().any(|end| name.to_ascii_uppercase().ends_with(end));
    match &*value.to_ascii_lowercase() {
        "0" | "false" => ends(CHECK_ON) && !ends(CHECK_OFF),
        "1" | "true" => ends(CHECK_OFF),
        _ => false,
    }
}
