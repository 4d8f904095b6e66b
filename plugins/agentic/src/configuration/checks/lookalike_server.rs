//! Finds a package whose name imitates that of a well-known server or of its publisher.

use agentsec_sdk::{Confidence, Severity};
use strsim::osa_distance;

use crate::configuration::launch::{Launch, Registry};
use crate::configuration::report::{Check, Report, SUPPLY_CHAIN};
use crate::configuration::settings::Settings;
use crate::typos::{is_typo_of, without_separators};

pub const CHECK: Check = Check {
    id: "agentic.config.lookalike-server",
    title: "MCP server's name imitates a well-known one",
    severity: Severity::High,
    help: "Anyone can publish a package under a name that is one typo away from a trusted one, and the agent runs it \
           with the user's rights and tokens. Copy the name from the publisher's own documentation.",
    cwe: "CWE-1357",
    owasp: SUPPLY_CHAIN,
    properties: &[],
};

/// Publishers' scopes and names on npm. Short ones are left out, since many honest names are one edit away.
const SCOPES: &str = "modelcontextprotocol anthropic-ai anthropic anthropics playwright microsoft cloudflare supabase \
                      notionhq browserbasehq wonderwhy-er executeautomation salesforce azure-devops";
/// Well-known servers with no scope.
const NPM: &str = "mcp-remote firecrawl-mcp tavily-mcp exa-mcp-server chrome-devtools-mcp mongodb-mcp-server \
                   figma-developer-mcp supergateway task-master-ai";
const PYPI: &str = "mcp-server-fetch mcp-server-git mcp-server-time mcp-server-sqlite mcp-atlassian markitdown-mcp \
                    postgres-mcp blender-mcp";
/// The reference servers, which their publisher puts on PyPI alone.
const PYPI_ONLY: &[&str] = &["mcp-server-fetch", "mcp-server-git", "mcp-server-time"];
/// From this length, a name two edits away also counts.
const LONG: usize = 16;

pub fn check(settings: &Settings, report: &mut Report) {
    for (_, run) in settings.server_runs() {
        for launch in run.script.commands().into_iter().filter_map(Launch::of) {
            let name = launch.name_and_version().0;
            if let Some(original) = imitated(launch.registry, &name.to_ascii_lowercase()) {
                let message = format!("This package's name imitates {original}. Check who publishes it.");
                let place = report.locate(run.part_with(launch.package), name);
                report.add_with(&CHECK, place, message, |finding| finding.confidence(Confidence::Medium));
            }
        }
    }
}

fn imitated(registry: Registry, name: &str) -> Option<String> {
    match (registry, name.strip_prefix('@').and_then(|name| name.split_once('/'))) {
        (Registry::Container, _) => None,
        (Registry::Npm, Some((scope, _))) => nearest(SCOPES, scope, is_near_scope).map(|it| format!("`@{it}`")),
        (Registry::Npm, None) if PYPI_ONLY.contains(&name) => Some(format!("`{name}`, which is on PyPI and not npm")),
        (Registry::Npm, None) if name.starts_with("modelcontextprotocol-server-") => {
            Some("`@modelcontextprotocol`".to_owned())
        }
        (Registry::Npm, None) => nearest(NPM, name, is_near_name).map(|it| format!("`{it}`")),
        // To PyPI, all separators are the same.
        (Registry::PyPi, _) => nearest(PYPI, &name.replace(['_', '.'], "-"), is_near_name).map(|it| format!("`{it}`")),
    }
}

fn nearest(list: &'static str, name: &str, is_near: fn(&str, &str) -> bool) -> Option<&'static str> {
    let mut others = list.split(' ').filter(|known| known.len().abs_diff(name.len()) <= 2);
    if others.clone().any(|known| known == name) { None } else { others.find(|known| is_near(known, name)) }
}

fn is_near_scope(known: &str, scope: &str) -> bool {
    osa_distance(known, scope) <= if known.len() >= LONG { 2 } else { 1 }
}

fn is_near_name(known: &str, name: &str) -> bool {
    without_separators(known) == without_separators(name) || is_typo_of(known, name, &["mcp"])
}
