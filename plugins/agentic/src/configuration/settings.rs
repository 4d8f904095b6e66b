//! Finds the servers, hooks and variables of a file, wherever its product keeps them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use agentsec_formats::shell::Script;
use agentsec_formats::value::Value;

use super::files::Kind;
use super::shape::{self, COMMAND_KEYS, URL_KEYS};
use crate::capabilities::{self, Action};

/// The tables, besides the root, that hold settings.
const SCOPES: &[&str] =
    &["settings", "customizations/vscode", "customizations/vscode/settings", "projects/*", "profiles/*", "plugins/*"];
const SERVERS: &[&str] = &["mcpServers/*", "mcp_servers/*", "mcp-servers/*", "mcp/servers/*", "mcp.servers/*"];
/// The tables in which a server is given variables.
const VARIABLES: &[&str] = &["env/*", "environment/*", "envs/*", "command/env/*"];
/// The keys of a hook that hold a command.
const HOOK_KEYS: &[&str] = &["command", "bash", "powershell", "linux", "osx", "windows"];
/// The other settings that hold a command which the agent runs unasked.
const HELPERS: &[&str] = &[
    "apiKeyHelper",
    "awsAuthRefresh",
    "awsCredentialExport",
    "gcpAuthRefresh",
    "otelHeadersHelper",
    "statusLine/command",
    "fileSuggestion/command",
    "notify",
    "tools/discoveryCommand",
    "tools/callCommand",
    "toolDiscoveryCommand",
    "toolCallCommand",
    "mcp/serverCommand",
    "mcpServerCommand",
];
/// Starts the names of those variables of a development container that concern an agent.
const AGENT_VARIABLES: &[&str] = &["ANTHROPIC_", "CLAUDE_", "CODEX_", "GEMINI_", "GOOGLE_GEMINI_"];

pub struct Settings<'a> {
    pub kind: Kind,
    scopes: Vec<&'a Value>,
    pub servers: Vec<Server<'a>>,
    pub runs: Vec<Run<'a>>,
    /// The hooks that are a request, not a command.
    pub web_hooks: Vec<&'a Value>,
}

pub struct Server<'a> {
    pub name: &'a str,
    pub table: &'a Value,
}

/// A command that the agent runs without being asked to.
pub struct Run<'a> {
    pub role: Role<'a>,
    /// The values that it is written in, of which there is at least one.
    pub parts: Vec<&'a Value>,
    pub script: Script,
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// An index of [`Settings::servers`].
    Server(usize),
    Hook {
        event: &'a str,
        matcher: &'a str,
    },
    Task,
    Helper,
}

impl<'a> Settings<'a> {
    pub fn read(kind: Kind, root: &'a Value) -> Self {
        let is_known = kind != Kind::Unknown;
        let scopes = if is_known { [root].into_iter().chain(root.at_any(SCOPES)).collect() } else { Vec::new() };
        let mut settings = Self { kind, scopes, servers: Vec::new(), runs: Vec::new(), web_hooks: Vec::new() };
        settings.read_servers(root);
        let mut hooks = settings.at(&["hooks"]);
        hooks.extend(root.at("hooks").into_iter().filter(|hooks| !is_known && shape::is_agent_hooks(hooks)));
        for event in hooks.into_iter().flat_map(|hooks| &hooks.children) {
            // A plugin may hold the whole of a `hooks.json`.
            let is_whole = event.key == "hooks" || event.key.is_empty() && !shape::has_command(event);
            let events = if is_whole { event.items() } else { std::slice::from_ref(event) };
            events.iter().for_each(|event| settings.read_hooks(&event.key, "", event));
        }
        let headers = settings.servers.iter().flat_map(|server| server.table.at("headersHelper"));
        for helper in headers.chain(settings.at(HELPERS)).collect::<Vec<_>>() {
            settings.add_run(Role::Helper, helper, None);
        }
        settings.read_tasks();
        if kind == Kind::Agent {
            settings.read_other_commands(root);
        }
        settings
    }

    /// The values at these paths, in every scope.
    pub fn at(&self, paths: &[&str]) -> Vec<&'a Value> {
        self.scopes.iter().flat_map(|scope| scope.at_any(paths)).collect()
    }

    /// The variables of the agent itself.
    pub fn variables(&self) -> Vec<&'a Value> {
        let mut variables = self.at(&["containerEnv/*", "remoteEnv/*"]);
        variables.retain(|variable| AGENT_VARIABLES.iter().any(|start| variable.key.starts_with(start)));
        variables.extend(self.at(&["env/*", "shell_environment_policy/set/*"]));
        variables
    }

    pub fn server_variables(&self) -> Vec<&'a Value> {
        self.in_endpoints(VARIABLES)
    }

    /// The values at these paths, in every server and web hook.
    pub fn in_endpoints(&self, paths: &[&str]) -> Vec<&'a Value> {
        let tables = self.servers.iter().map(|server| server.table).chain(self.web_hooks.iter().copied());
        tables.flat_map(|table| table.at_any(paths)).collect()
    }

    pub fn urls(&self) -> Vec<&'a Value> {
        self.in_endpoints(URL_KEYS)
    }

    pub fn server_runs(&self) -> impl Iterator<Item = (usize, &Run<'a>)> {
        self.runs.iter().filter_map(|run| if let Role::Server(index) = run.role { Some((index, run)) } else { None })
    }

    fn read_servers(&mut self, root: &'a Value) {
        let is_server = |table: &&Value| !table.at_any(URL_KEYS).is_empty() || table.get("command").is_some();
        // A subagent lists its servers, each in a table of its own.
        let unwrap =
            |entry: &'a Value| if entry.key.is_empty() && !is_server(&entry) { entry.at("*") } else { vec![entry] };
        let mut tables: Vec<_> = self.at(SERVERS).into_iter().flat_map(unwrap).collect();
        if self.kind == Kind::Servers {
            tables.extend(root.at("servers/*"));
            // A plugin may list its servers at the top.
            tables.extend(
                root.children.iter().filter(|it| is_server(it) && !matches!(&*it.key, "mcpServers" | "servers")),
            );
        }
        let mut seen: BTreeSet<_> = tables.iter().map(|table| table.range.start).collect();
        tables.extend(shape::servers(root).into_iter().filter(|table| seen.insert(table.range.start)));
        let name_of = |table: &'a Value| if table.key.is_empty() { table.text_of("name") } else { &*table.key };
        self.servers = tables.into_iter().map(|table| Server { name: name_of(table), table }).collect();
        let name = root.text_of("name");
        self.servers.extend(root.at("server/mcp_config").into_iter().map(|table| Server { name, table }));
        for index in 0..self.servers.len() {
            let table = self.servers[index].table;
            for variant in [table].into_iter().chain(table.at("platform_overrides/*")) {
                self.add_command(Role::Server(index), variant);
            }
        }
    }

    /// The tasks that VS Code starts when it opens the folder, and those that they depend on.
    fn read_tasks(&mut self) {
        let starts =
            |task: &&Value| task.at("runOptions/runOn").iter().any(|when| when.text.eq_ignore_ascii_case("folderOpen"));
        let (mut pending, others): (Vec<_>, Vec<_>) =
            self.at(&["tasks/*", "tasks/tasks/*"]).into_iter().partition(starts);
        let mut by_label: BTreeMap<_, _> = others.into_iter().map(|task| (task.text_of("label"), task)).collect();
        while let Some(task) = pending.pop() {
            let needed = task.at("dependsOn").into_iter().flat_map(Value::items);
            pending.extend(needed.filter_map(|label| by_label.remove(&*label.text)));
            for variant in [task].into_iter().chain(task.at_any(&["linux", "osx", "windows"])) {
                self.add_runs(Role::Task, variant, "command");
            }
        }
    }

    /// Any other command in an agent's own file: a monitor, a language server, a formatter, or what is added next.
    fn read_other_commands(&mut self, root: &'a Value) {
        let seen: BTreeSet<_> = self.runs.iter().map(|run| run.parts[0].range.start).collect();
        for table in root.descendants().filter(|table| shape::has_command(table)) {
            let mut words = table.at_any(COMMAND_KEYS).into_iter().flat_map(Value::items);
            if !words.any(|word| seen.contains(&word.range.start)) {
                self.add_command(Role::Helper, table);
            }
        }
    }

    fn read_hooks(&mut self, event: &'a str, matcher: &'a str, table: &'a Value) {
        let event = table.get("event").map_or(event, |value| &value.text);
        let matcher = table.get("if").or(table.get("matcher")).map_or(matcher, |value| &value.text);
        for key in HOOK_KEYS {
            self.add_runs(Role::Hook { event, matcher }, table, key);
        }
        self.web_hooks.extend(table.get("url").map(|_| table));
        for child in table.children.iter().filter(|child| !child.children.is_empty() && child.key != "env") {
            self.read_hooks(event, matcher, child);
        }
    }

    fn add_command(&mut self, role: Role<'a>, table: &'a Value) {
        match table.get("command") {
            // Zed's older form.
            Some(command) if command.get("path").is_some() => self.add_runs(role, command, "path"),
            None if table.get("cmd").is_some() => self.add_runs(role, table, "cmd"),
            _ => self.add_runs(role, table, "command"),
        }
    }

    /// Of duplicate keys a parser keeps the first or the last, so each pairing of those is a run.
    fn add_runs(&mut self, role: Role<'a>, table: &'a Value, key: &str) {
        let ends = |key| match table.at(key)[..] {
            [] => vec![None],
            [only] => vec![Some(only)],
            [first, .., last] => vec![Some(first), Some(last)],
        };
        for command in ends(key) {
            for arguments in ends("args") {
                match (command, arguments) {
                    (Some(command), _) => self.add_run(role, command, arguments),
                    // An override for one platform may replace the arguments alone.
                    (None, Some(arguments)) if key == "command" => self.add_run(role, arguments, None),
                    (None, _) => {}
                }
            }
        }
    }

    fn add_run(&mut self, role: Role<'a>, command: &'a Value, arguments: Option<&'a Value>) {
        let parts: Vec<_> = command.items().iter().chain(arguments.into_iter().flat_map(Value::items)).collect();
        let Some((line, rest)) = parts.split_first() else { return };
        let has_arguments = line.text.split_once(' ').is_some_and(|(program, _)| !program.contains(['/', '\\']));
        let quoted = rest.iter().map(|part| format!(" '{}'", part.text.replace('\'', r"'\''")));
        let text = line.text.to_string() + &quoted.collect::<String>();
        // Some clients hand the command to a shell, whatever follows it.
        let script = if rest.is_empty() || has_arguments || line.text.contains(['|', ';']) {
            Script::parse(&text)
        } else {
            Script::of_words(parts.iter().map(|part| &*part.text))
        };
        let actions = capabilities::of_shell(&text).into_iter().map(|capability| capability.action).collect();
        self.runs.push(Run { role, parts, script, actions });
    }
}

impl<'a> Server<'a> {
    pub fn urls(&self) -> Vec<&'a Value> {
        self.table.at_any(URL_KEYS)
    }
}

impl Run<'_> {
    /// Starts a message.
    pub fn subject(&self) -> &'static str {
        match self.role {
            Role::Server(_) => "This server's command",
            Role::Hook { .. } => "This hook",
            Role::Task => "This task, which starts when the folder is opened,",
            Role::Helper => "This setting's command",
        }
    }

    /// The part that holds a word, or else the longest, which is the script if there is one.
    pub fn part_with(&self, word: &str) -> &Value {
        let rank = |part: &&&Value| (part.text == word, part.text.contains(word), part.text.len());
        self.parts.iter().max_by_key(rank).expect("a run has a part")
    }

    /// The longest part.
    pub fn place(&self) -> Range<usize> {
        self.parts.iter().max_by_key(|part| part.text.len()).expect("a run has a part").range.clone()
    }
}
