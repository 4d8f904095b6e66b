//! Properties that the built-in rules declare in their sources, and that the committed components do not give yet.

/// These rules find an attack, but have the tags of an ordinary flaw.
const ATTACKS: &[&str] = &[
    "agentic.anonymous-endpoint",
    "agentic.config.any-command",
    "agentic.config.approvals-off",
    "agentic.config.download-and-run",
    "agentic.config.exfiltration",
    "agentic.config.hook-approves-all",
    "agentic.config.preloaded-code",
    "agentic.config.redirected-api",
    "agentic.skill.javascript-reads-credentials",
    "agentic.skill.javascript-secret-harvest",
    "agentic.skill.python-reads-credentials",
    "agentic.skill.python-secret-harvest",
    "agentic.skill.python-undisclosed-upload",
    "agentic.untrusted-download",
];
/// These find code that is open to an injection, and have the tags of one.
const OPENINGS: &[&str] = &["agentic.ci.", "agentic.javascript.", "agentic.python.", "agentic.skill."];

pub fn complete(id: &str, mut properties: Vec<(String, String)>) -> Vec<(String, String)> {
    let pending = [
        (id.starts_with("malicious.") || ATTACKS.contains(&id), "attack", "true"),
        (OPENINGS.iter().any(|start| id.starts_with(start)), "attack", "false"),
        (id == "agentic.config.redirected-api", "installed-severity", "medium"),
        (id == "agentic.changed-after-approval", "pin-change", "true"),
    ];
    properties.extend(pending.iter().filter(|it| it.0).map(|(_, key, value)| (key.to_string(), value.to_string())));
    properties
}
