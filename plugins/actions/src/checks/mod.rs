//! The checks. Each is one file, with a line in [`ALL`] and one in a function below.

mod action_from_branch;
mod always_true_condition;
mod cache_poisoning;
mod credentials_in_artifact;
mod default_permissions;
mod environment_injection;
mod input_in_script;
mod script_injection;
mod secrets_inherit;
mod self_hosted_runner;
mod spoofable_bot_check;
mod unpinned_action;
mod unpinned_image;
mod unreadable;
mod untrusted_artifact;
mod untrusted_checkout;
mod wide_permissions;

use crate::flow::Job;
use crate::project::Document;
use crate::report::{Check, Report};

pub const ALL: &[&Check] = &[
    &action_from_branch::CHECK,
    &always_true_condition::CHECK,
    &cache_poisoning::CHECK,
    &credentials_in_artifact::CHECK,
    &default_permissions::CHECK,
    &environment_injection::CHECK,
    &input_in_script::CHECK,
    &script_injection::CHECK,
    &secrets_inherit::CHECK,
    &self_hosted_runner::CHECK,
    &spoofable_bot_check::CHECK,
    &unpinned_action::CHECK,
    &unpinned_image::CHECK,
    &untrusted_artifact::CHECK,
    &untrusted_checkout::CHECK,
    &wide_permissions::CHECK,
];

/// Runs the checks that need only a file's own text.
pub fn in_document(document: &Document, report: &mut Report) {
    let checks = [
        action_from_branch::check,
        always_true_condition::check,
        default_permissions::check,
        secrets_inherit::check,
        spoofable_bot_check::check,
        unpinned_action::check,
        unpinned_image::check,
        unreadable::check,
        wide_permissions::check,
    ];
    checks.iter().for_each(|check| check(document, report));
}

/// Runs those that depend on the event, or on what earlier steps did.
pub fn in_job(job: &Job, report: &mut Report) {
    let checks = [
        cache_poisoning::check,
        credentials_in_artifact::check,
        environment_injection::check,
        input_in_script::check,
        script_injection::check,
        self_hosted_runner::check,
        untrusted_artifact::check,
        untrusted_checkout::check,
    ];
    checks.iter().for_each(|check| check(job, report));
}
