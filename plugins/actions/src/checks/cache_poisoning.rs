//! A cache that is restored in a job whose work is published.

use agentsec_formats::shell::Script;
use agentsec_formats::value::Value;
use agentsec_sdk::{Confidence, Severity, Span};

use crate::flow::{Job, Step};
use crate::report::{Check, Report};
use crate::uses::{self, Remote};

pub const CHECK: Check = Check {
    id: "actions.cache-poisoning",
    title: "Cache restored in a job that publishes",
    severity: Severity::Medium,
    help: "This job restores a cache, and its work is published. Any code that ran on the default branch may have \
           written that cache, and so can change the release. Switch caching off in this job.",
    tags: ["CWE-349", "A08:2025"],
};

const PUBLISHING_ACTIONS: &[&str] =
    &["publish", "gh-release", "release-action", "create-release", "upload-release", "goreleaser", "changesets/action"];
const PUBLISHING_COMMANDS: &[(&[&str], &[&str])] = &[
    (
        &["npm", "pnpm", "yarn", "bun", "cargo", "poetry", "uv", "hatch", "flit", "gradle", "gradlew", "vsce"],
        &["publish"],
    ),
    (&["twine"], &["upload"]),
    (&["mvn", "mvnw"], &["deploy"]),
    (&["docker", "gem", "nuget", "dotnet", "helm"], &["push", "--push"]),
    (&["goreleaser"], &["release"]),
];

pub fn check(job: &Job, report: &mut Report) {
    if job.trigger.event == "pull_request" || !job.steps.iter().any(restores) {
        return;
    }
    let Some((last, publisher)) = publisher(job) else { return };
    for step in job.steps[..=last].iter().filter(|step| restores(step)) {
        let finding = CHECK.at(step.span()).step(publisher.clone(), "this step publishes");
        report.add(finding.confidence(Confidence::Medium));
    }
}

/// The job's last step whose work is published, and the step that publishes it, which may be another job's.
fn publisher(job: &Job) -> Option<(usize, Span)> {
    if let Some(last) = job.steps.iter().rposition(|step| publishes(step.value)) {
        return Some((last, job.steps[last].span()));
    }
    let last = job.steps.iter().rposition(|step| uses::is(step.value, "actions/upload-artifact"))?;
    let name = fixed_start(uses::input_text(job.steps[last].value, "name"));
    let takes_it = |step: &Value| {
        let wanted = uses::input(step, "name").or(uses::input(step, "pattern")).map_or("", |it| fixed_start(&it.text));
        uses::is(step, "actions/download-artifact") && (name.starts_with(wanted) || wanted.starts_with(name))
    };
    let others = job.document.root.at("jobs/*").into_iter().filter(|other| other.get("needs").is_some());
    let step = others
        .flat_map(|other| other.at("steps/*").into_iter().skip_while(|it| !takes_it(it)))
        .find(|it| publishes(it))?;
    Some((last, job.document.entry(step.get("uses").or(step.get("run"))?)))
}

/// The part of an artifact's name before any wildcard or expression.
fn fixed_start(name: &str) -> &str {
    name.split(['*', '$', '{']).next().unwrap_or(name)
}

fn publishes(step: &Value) -> bool {
    let input = |name| uses::input_text(step, name);
    if let Some(Remote { name, .. }) = Remote::of(step) {
        let pushes = name.starts_with("docker/") && !["", "false"].contains(&input("push"));
        let is_trial = name.contains("test") || input("args").contains("--snapshot");
        return pushes
            || input("outputs").contains("push=true")
            || !is_trial && PUBLISHING_ACTIONS.iter().any(|part| name.contains(part));
    }
    Script::parse(step.text_of("run")).commands().into_iter().filter(|command| !command.has(&["--dry-run"])).any(
        |command| {
            PUBLISHING_COMMANDS.iter().any(|(programs, verbs)| command.is(programs) && command.has(verbs))
                || command.is(&["gh"]) && command.has(&["release"]) && command.has(&["create", "upload"])
        },
    )
}

fn restores(step: &Step) -> bool {
    let Some(action) = Remote::of(step.value) else { return false };
    let input = |name| uses::input_text(step.value, name);
    // An expression may well switch it off for a release.
    let is_on = |name| !["", "false"].contains(&input(name)) && !input(name).starts_with("${{");
    match &*action.name {
        "actions/cache" | "actions/cache/restore" | "swatinem/rust-cache" => input("lookup-only") != "true",
        "actions/setup-go" if input("cache").is_empty() => action.version().first().is_none_or(|&major| major >= 4),
        "astral-sh/setup-uv" if input("enable-cache").is_empty() => {
            action.version().first().is_none_or(|&major| major >= 5)
        }
        "gradle/actions/setup-gradle" => input("cache-disabled").is_empty() || input("cache-disabled") == "false",
        "docker/build-push-action" => input("cache-from").contains("type=gha"),
        name => name.contains("setup") && ["cache", "enable-cache", "bundler-cache"].into_iter().any(is_on),
    }
}
