//! The checks of an agent's settings, one to a file.

mod approvals_off;
mod broad_filesystem;
mod decode_and_run;
mod download_and_run;
mod encoded_address;
mod exfiltration;
mod hook_approves_all;
mod hook_runs_input;
mod literal_token;
mod lookalike_server;
mod not_a_server;
mod plain_http;
mod preloaded_code;
mod privileged_container;
mod redirected_api;
mod reverse_shell;
mod tampering;
mod tls_off;
mod unpinned_server;
mod wildcard_permission;

use super::report::{Check, Report};
use super::settings::Settings;

pub const ALL: &[&Check] = &[
    &approvals_off::ALL_OFF,
    &approvals_off::ONE_OFF,
    &broad_filesystem::CHECK,
    &decode_and_run::CHECK,
    &download_and_run::CHECK,
    &encoded_address::CHECK,
    &exfiltration::CHECK,
    &hook_approves_all::CHECK,
    &hook_runs_input::CHECK,
    &literal_token::CHECK,
    &lookalike_server::CHECK,
    &not_a_server::CHECK,
    &plain_http::CHECK,
    &preloaded_code::CHECK,
    &privileged_container::CHECK,
    &redirected_api::CHECK,
    &reverse_shell::CHECK,
    &tampering::CHECK,
    &tls_off::CHECK,
    &unpinned_server::CHECK,
    &wildcard_permission::ANY_COMMAND,
    &wildcard_permission::ANY_ARGUMENTS,
    &wildcard_permission::IN_SKILL,
];

/// What runs a string as code, in the languages of one-line scripts.
const EVALUATES: &[&str] = &["exec(", "eval(", "execsync(", "function(", "system(", "iex", "invoke-expression"];

pub fn run(settings: &Settings, report: &mut Report) {
    let checks = [
        approvals_off::check,
        broad_filesystem::check,
        decode_and_run::check,
        download_and_run::check,
        exfiltration::check,
        hook_approves_all::check,
        hook_runs_input::check,
        literal_token::check,
        lookalike_server::check,
        plain_http::check,
        preloaded_code::check,
        privileged_container::check,
        redirected_api::check,
        reverse_shell::check,
        tls_off::check,
        unpinned_server::check,
        wildcard_permission::check,
        // These skip a command that is already reported.
        tampering::check,
        not_a_server::check,
        encoded_address::check,
    ];
    checks.iter().for_each(|check| check(settings, report));
    if let Some(run) = settings.runs.iter().find(|run| run.script.is_too_deep) {
        report.too_deep(run.parts[0]);
    }
}
