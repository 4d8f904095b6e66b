//! Says which built-in rules do the work of a default rule of gitleaks.

use agentsec_sdk::Rule;

use crate::context::Kind;

const GENERIC: &str = "generic-api-key";

/// Default rules of gitleaks, and the built-in rules that do their work under another name.
const COUNTERPARTS: &[(&str, &str)] = &[
    ("aws-access-token", "aws-access-key-id"),
    ("curl-auth-header", "authorization-header"),
    ("curl-auth-user", "command-password"),
    ("gcp-api-key", "google-api-key"),
    ("github-fine-grained-pat", "github-fine-grained-token"),
    ("github-pat", "github-token"),
    ("gitlab-pat", "gitlab-token"),
    ("hashicorp-tf-password", "password"),
    ("kubernetes-secret-yaml", "kubernetes-secret"),
    ("npm-access-token", "npm-token"),
    ("openai-api-key", "openai-key"),
    ("slack-webhook-url", "slack-webhook"),
    ("stripe-access-token", "stripe-key"),
    ("stripe-access-token", "stripe-test-key"),
];

/// How an id of gitleaks starts, and how the ids of the same provider's formats start here, where the two differ.
const PROVIDERS: &[(&str, &str)] = &[
    ("1password-", "onepassword-"),
    ("aws-amazon-bedrock-", "bedrock-"),
    ("flyio-", "fly-"),
    ("hashicorp-tf-api-", "terraform-"),
    ("jfrog-", "artifactory-"),
    ("microsoft-teams-", "teams-"),
    ("new-relic-", "newrelic-"),
    ("openai-", "openai-"),
    ("sendinblue-", "brevo-"),
    ("sidekiq-", "url-"),
    ("sonar-", "sonarqube-"),
    ("travisci-", "travis-"),
];

/// Formats besides the counterparts that gitleaks reports by a rule of their own, and so never by its generic one.
const NEVER_GENERIC: &[&str] = &["private-key", "jwt", "slack-bot-token", "slack-user-token", "anthropic-key"];

/// The rules that a setting for `id` is meant for. It may be a built-in rule's own id.
pub fn of_setting(id: &str, builtin: &[Rule]) -> Vec<String> {
    if id == GENERIC {
        return [Kind::Key, Kind::Password].map(|kind| kind.rule_id().to_owned()).into();
    }
    let renamed = COUNTERPARTS.iter().filter(|(theirs, _)| *theirs == id).map(|(_, ours)| *ours);
    let ids = renamed.chain([id.trim_start_matches("secrets.")]).map(|id| format!("secrets.{id}"));
    ids.filter(|id| builtin.iter().any(|rule| rule.id == *id)).collect()
}

/// The rules that may report a secret which gitleaks reports under `id`. There are more than for a setting, since the
/// catalogs differ: what one scanner knows by its format, the other may know by its context alone.
pub fn of_finding(id: &str, builtin: &[Rule]) -> Vec<String> {
    let exact = of_setting(id, builtin);
    let is_context = |ours: &str| Kind::ALL.iter().any(|kind| name(kind.rule_id()) == ours);
    let has_own_rule = |ours: &str| {
        !is_context(ours) && (NEVER_GENERIC.contains(&ours) || COUNTERPARTS.iter().any(|(_, it)| *it == ours))
    };
    let renamed = PROVIDERS.iter().find(|(theirs, _)| id.starts_with(theirs)).map(|(_, ours)| *ours);
    let provider = renamed.or_else(|| id.split_inclusive('-').next()).unwrap_or(id);
    let fits = |ours: &str| match &exact[..] {
        // These rules find a value by what stands beside it, whatever its format.
        [first, ..] if is_context(name(first)) => !has_own_rule(ours),
        [_, ..] if renamed.is_none() => false,
        _ if ours.starts_with(provider) || ours == provider.trim_end_matches('-') => true,
        _ => is_context(ours) && exact.is_empty(),
    };
    builtin.iter().map(|rule| &rule.id).filter(|own| exact.contains(own) || fits(name(own))).cloned().collect()
}

fn name(rule_id: &str) -> &str {
    rule_id.trim_start_matches("secrets.")
}
