//! Lists the servers and models of a file, with what the well-known servers can reach.

use agentsec_sdk::File;

use super::files::Kind;
use super::launch::Launch;
use super::settings::Settings;
use super::url::Url;

const GITHUB: &[&str] = &["network", "read-messages", "send-messages"];
const BROWSER: &[&str] = &["any-url", "code", "network"];
/// Packages, images and hosts.
const KNOWN: &[(&[&str], &[&str])] = &[
    (&["@modelcontextprotocol/server-filesystem", "mcp/filesystem"], &["read-files", "write-files"]),
    (&["mcp-server-git", "mcp/git"], &["read-files", "write-files"]),
    (&["@modelcontextprotocol/server-gdrive"], &["network", "read-files"]),
    (&["mcp-server-fetch", "mcp/fetch", "firecrawl-mcp"], &["any-url", "network"]),
    (&["@playwright/mcp", "@modelcontextprotocol/server-puppeteer", "chrome-devtools-mcp", "mcp/playwright"], BROWSER),
    (&["@modelcontextprotocol/server-postgres", "mcp-server-sqlite", "mcp/postgres", "mcp/sqlite"], &["database"]),
    (&["postgres-mcp", "mongodb-mcp-server", "@supabase/mcp-server-supabase", "mcp.supabase.com"], &["database"]),
    (&["@modelcontextprotocol/server-brave-search", "@brave/brave-search-mcp-server"], &["network", "web-search"]),
    (&["tavily-mcp", "mcp.tavily.com", "exa-mcp-server", "mcp.exa.ai"], &["network", "web-search"]),
    (&["@modelcontextprotocol/server-github", "ghcr.io/github/github-mcp-server", "api.githubcopilot.com"], GITHUB),
    (&["@modelcontextprotocol/server-slack", "mcp.slack.com"], &["network", "read-messages", "send-messages"]),
    (&["@wonderwhy-er/desktop-commander"], &["read-files", "shell", "write-files"]),
    (&["mcp-server-commands", "mcp-shell-server"], &["shell"]),
];
const MODELS: &[&str] = &["model", "model/name", "model/modelId", "review_model", "env/ANTHROPIC_MODEL"];

/// A server or a model. It holds no variable, header, argument or URL, since those may contain credentials.
pub struct Listed {
    pub kind: &'static str,
    pub name: String,
    pub offset: usize,
    pub reaches: Option<&'static [&'static str]>,
}

/// What a file configures, in the order in which it is written, or why it cannot be read.
pub fn list(file: &File) -> Result<Vec<Listed>, String> {
    let Some(kind) = Kind::of(file).filter(|&kind| kind != Kind::Workflow) else { return Ok(Vec::new()) };
    let document = kind.parse(file).map_err(|error| super::files::explain(&error, file))?;
    let settings = Settings::read(kind, &document);
    let known = |name: &str| KNOWN.iter().find(|(names, _)| names.contains(&name)).map(|&(_, reaches)| reaches);
    let known_host = |text: &str| known(Url::find(text)?.host);

    let servers = settings.servers.iter().map(|server| Listed {
        kind: "server",
        name: server.name.to_owned(),
        offset: server.table.name_range().start,
        reaches: server.urls().into_iter().find_map(|url| known_host(&url.text)),
    });
    let mut listed: Vec<_> = servers.collect();
    for (index, run) in settings.server_runs() {
        let launches = run.script.commands().into_iter().filter_map(Launch::of);
        let reaches = launches.filter_map(|launch| known(launch.name_and_version().0)).next();
        listed[index].reaches = reaches.or(listed[index].reaches);
    }
    let models = settings.at(MODELS).into_iter().filter(|model| !matches!(&*model.text, "" | "inherit" | "default"));
    listed.extend(models.map(|it| Listed {
        kind: "model",
        name: it.text.to_string(),
        offset: it.range.start,
        reaches: None,
    }));
    listed.sort_by_key(|item| item.offset);
    Ok(listed)
}
