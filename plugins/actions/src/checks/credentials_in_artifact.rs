//! A token or a secret in the files that a job uploads.

use std::collections::BTreeSet;

use agentsec_formats::shell::Command;
use agentsec_sdk::{Confidence, Severity};

use crate::flow::{Job, Label, Step, Target, traced};
use crate::report::{Check, Report};
use crate::token;
use crate::uses::{self, Remote};

pub const CHECK: Check = Check {
    id: "actions.credentials-in-artifact",
    title: "Credentials uploaded in an artifact",
    severity: Severity::High,
    help: "This artifact includes a file with a token or a secret, and anyone who can read the repository can \
           download it. Upload only the build's results, and give the checkout `persist-credentials: false`.",
    tags: ["CWE-538", "A01:2025"],
};

pub fn check(job: &Job, report: &mut Report) {
    for (at, upload) in job.steps.iter().enumerate().filter(|(_, it)| uses::is(it.value, "actions/upload-artifact")) {
        let Some(paths) = uses::input(upload.value, "path") else { continue };
        let finding = || CHECK.at(upload.document.entry(paths)).confidence(Confidence::Medium);
        let mut removed = BTreeSet::new();
        for step in job.steps[..at].iter().rev() {
            removed.extend(
                step.script.commands().into_iter().filter(|it| it.is(&["rm", "shred"])).flat_map(Command::arguments),
            );
            if persists_token(step) {
                let folder = uses::in_workspace(uses::input_text(step.value, "path"));
                if includes(upload, format!("{folder}/.git/config").trim_start_matches('/')) {
                    let finding = finding().step(step.span(), "this leaves its token in `.git/config`");
                    // The job's own token expires with the job.
                    let lasts = token::names_secret(uses::input_text(step.value, "token"));
                    if lasts { report.add(finding) } else { report.add_as(Severity::Medium, finding) }
                }
            }
            for effect in &step.effects {
                if let (Target::File(file), Some(trace)) = (&effect.target, effect.taint.get(Label::Secret))
                    && includes(upload, uses::in_workspace(file))
                    && !removed.contains(&**file)
                {
                    report.add(traced(finding(), trace));
                }
            }
        }
    }
}

/// From version 6, the token is kept outside the workspace.
fn persists_token(step: &Step) -> bool {
    let is_old = |it: Remote| it.name == "actions/checkout" && it.version().first().is_none_or(|&major| major < 6);
    Remote::of(step.value).is_some_and(is_old) && uses::input_text(step.value, "persist-credentials") != "false"
}

fn includes(upload: &Step, file: &str) -> bool {
    // From version 4.4, hidden files are left out unless they are asked for.
    let is_old = Remote::of(upload.value).is_some_and(|it| matches!(it.version()[..], [..4, ..] | [4, ..4, ..]));
    let takes_hidden = is_old || uses::input_text(upload.value, "include-hidden-files") == "true";
    let covers = |path: &str| match uses::in_workspace(path) {
        "" => !file.starts_with(['/', '~', '$', '&']) && file.parse::<u8>().is_err(),
        path => file.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/')),
    };
    let paths = || uses::input_text(upload.value, "path").lines().map(str::trim).filter(|line| !line.is_empty());
    (takes_hidden || !file.split('/').any(|part| part.starts_with('.')))
        && paths().any(covers)
        && !paths().filter_map(|path| path.strip_prefix('!')).any(|path| covers(path.trim_start_matches("**/")))
}
