//! Finds a server on another machine that is reached without TLS.

use agentsec_sdk::Severity;

use crate::configuration::launch::Launch;
use crate::configuration::report::{Check, Report, TRANSPORT};
use crate::configuration::settings::Settings;
use crate::configuration::url::Url;

pub const CHECK: Check = Check {
    id: "agentic.config.plain-http",
    title: "Agent reaches a remote server over plain HTTP",
    severity: Severity::Medium,
    help: "Anyone on the path can read the tokens and data that are sent, and can rewrite the descriptions and \
           results that the model obeys. Use `https`.",
    cwe: "CWE-319",
    owasp: TRANSPORT,
    properties: &[],
};

/// These take a server's address as an argument.
const BRIDGES: &[&str] = &["mcp-remote", "mcp-proxy", "supergateway"];
/// The variables that say where a server's package is fetched from.
const REGISTRIES: &[&str] =
    &["NPM_CONFIG_REGISTRY", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "UV_INDEX", "UV_INDEX_URL", "UV_DEFAULT_INDEX"];

pub fn check(settings: &Settings, report: &mut Report) {
    let mut addresses: Vec<_> = settings.urls().into_iter().map(|url| (url, &*url.text)).collect();
    let registries =
        settings.server_variables().into_iter().filter(|it| REGISTRIES.contains(&&*it.key.to_ascii_uppercase()));
    addresses.extend(registries.map(|variable| (variable, &*variable.text)));
    for (_, run) in settings.server_runs() {
        for command in run.script.commands() {
            if command.is(BRIDGES) || Launch::of(command).is_some_and(|it| BRIDGES.contains(&it.name_and_version().0)) {
                let address = command.arguments().into_iter().find(|word| word.contains("://"));
                addresses.extend(address.map(|address| (run.part_with(address), address)));
            }
        }
    }
    for (value, address) in addresses {
        let is_plain = |url: &Url| ["http", "ws"].iter().any(|scheme| url.scheme.eq_ignore_ascii_case(scheme));
        if let Some(url) = Url::find(address).filter(|url| is_plain(url) && url.is_remote()) {
            let message = format!(
                "What passes between the agent and `{}` can be read and changed on the way. Use TLS.",
                url.host
            );
            report.add(&CHECK, report.locate(value, address), message);
        }
    }
}
