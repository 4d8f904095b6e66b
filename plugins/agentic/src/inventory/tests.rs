//! Small projects, and the inventory and the findings that each must give.

use agentsec_sdk::{File, Setup, testing};
use serde_json::{Value, json};

use crate::Agentic;

fn start(files: &[(&str, &str)]) -> Agentic {
    files.iter().for_each(|&(path, text)| testing::add_file(path, text));
    testing::start::<Agentic>(&Setup::default()).unwrap().0
}

fn page(plugin: &Agentic, from: &Value) -> Value {
    let answer = super::tool().call(plugin, &json!({ "from": from }).to_string()).unwrap();
    serde_json::from_str(&answer.json).unwrap()
}

/// An item as `kind name (what it reaches) [its tools]`, with `?` where its code is not known.
fn outline(item: &Value) -> String {
    let each = |key: &str, show: fn(&Value) -> String| {
        item[key].as_array().map(|list| list.iter().map(show).collect::<Vec<_>>().join(", "))
    };
    let reaches = each("reaches", |reach| reach["what"].as_str().unwrap().to_owned()).map(|all| format!(" ({all})"));
    let reaches = reaches.or_else(|| (item["kind"] == "tool").then(|| " ?".to_owned()));
    let tools = each("tools", outline).map(|all| format!(" [{all}]"));
    let (kind, name) = (item["kind"].as_str().unwrap(), item["name"].as_str().unwrap());
    format!("{kind} {name}{}{}", reaches.unwrap_or_default(), tools.unwrap_or_default())
}

#[track_caller]
fn check(files: &[(&str, &str)], expected: &[&str]) {
    let page = page(&start(files), &json!(""));
    assert_eq!(page["gaps"], json!([]));
    assert_eq!(page["items"].as_array().unwrap().iter().map(outline).collect::<Vec<_>>(), expected);
}

#[test]
fn a_python_agent_with_tools_in_other_files() {
    let agent = "from agents import Agent, WebSearchTool\nfrom tools import TOOLS\nfrom vendor import mystery\n\
                 MODEL = 'gpt-5'\n\
                 helper = Agent(name='Helper', model=MODEL, tools=[*TOOLS, WebSearchTool(), mystery])\n\
                 poet = Agent(instructions='Rhyme.')\nForm(model='Author')";
    let tools = "from agents import function_tool\nfrom store import Store\n\
                 @function_tool\ndef orders(user): return Store().find(user)\n\
                 def add(a, b): return a + b\nTOOLS = [orders, add]";
    let store = "import os\nclass Store:\n  def find(self, user): return self.db.execute('select 1')\n  \
                 def wipe(self): os.system('make clean')";
    check(
        &[("agent.py", agent), ("store.py", store), ("tools.py", tools)],
        &[
            "agent Helper [tool orders (database), tool add (), tool WebSearchTool (web-search), tool mystery ?]",
            "model gpt-5",
            "agent poet",
            "tool orders (database)",
        ],
    );
}

#[test]
fn tools_are_followed_through_aliases_and_workspaces() {
    let server = "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'\n\
                  import { build } from '@jobs/build'\nimport { home } from '@shop/kit'\n\
                  const server = new McpServer({ name: 'shop' })\n\
                  server.tool('build', {}, () => build())\nserver.tool('home', {}, () => home())";
    check(
        &[
            ("jobs/build.ts", "import { exec } from 'child_process'\nexport function build() { exec('make') }"),
            ("kit/package.json", r#"{ "name": "@shop/kit" }"#),
            ("kit/src/index.ts", "export function home() { return process.env.HOME }"),
            ("server.ts", server),
            ("tsconfig.json", r#"{ "compilerOptions": { "paths": { "@jobs/*": ["jobs/*"] } } }"#),
        ],
        &["server shop", "tool build (shell)", "tool home (environment)"],
    );
}

#[test]
fn python_servers_and_their_clients() {
    let server = "import httpx, os\nfrom mcp.server.fastmcp import FastMCP\nmcp = FastMCP('notes')\n\
                  @mcp.tool()\ndef fetch(url): return httpx.get(url)\n\
                  @mcp.tool()\ndef weather(city): return httpx.get(f'https://a.example/{city}', auth=os.environ['K'])\n\
                  @mcp.tool()\ndef save(text): open('notes', 'a').write(text)\n\
                  files = StdioServerParameters(command='npx', args=['@modelcontextprotocol/server-filesystem'])\n\
                  Tool(name='later', inputSchema={})";
    check(
        &[("server.py", server)],
        &[
            "server notes",
            "tool fetch (any-url, network)",
            "tool weather (environment, network)",
            "tool save (write-files)",
            "server files (read-files)",
            "tool later ?",
        ],
    );
}

#[test]
fn an_agent_has_its_servers_among_its_tools() {
    let agent = "async def main():\n  \
                 async with MCPServerStdio(name='web', params={'args': ['mcp-server-fetch']}) as web:\n    \
                 Agent(name='Reader', instructions='Read.', tools=[FileSearchTool()], mcp_servers=[web])";
    check(
        &[("agent.py", agent)],
        &["server web (any-url)", "agent Reader [tool FileSearchTool (read-files), tool web (any-url)]"],
    );
}

#[test]
fn typescript_agents_and_servers() {
    let agent = "import { generateText } from 'ai'\nimport { run } from './tools'\n\
                 const reply = generateText({ model: anthropic('claude-sonnet-4-5'), tools: { run } })";
    let server = "const server = new McpServer({ name: 'docs', version: '1' })\n\
                  server.registerTool('open', {}, async ({ url }) => fetch(url))\n\
                  server.tool('news', async () => { const url = `${BASE}/news`; return fetch(url) })";
    let tools = "import { exec } from 'node:child_process'\nimport { tool } from 'ai'\n\
                 export const run = tool({ execute: async ({ command }) => exec(command) })";
    check(
        &[("agent.ts", agent), ("server.ts", server), ("tools.ts", tools)],
        &[
            "agent reply [tool run (shell)]",
            "model claude-sonnet-4-5",
            "server docs",
            "tool open (any-url, network)",
            "tool news (network)",
            "tool run (shell)",
        ],
    );
}

#[test]
fn configured_servers_and_models() {
    let servers = r#"{"mcpServers": {
        "files": {"command": "npx", "args": ["-y", "@modelcontextprotocol/server-filesystem@1.0.0", "."]},
        "github": {"url": "https://api.githubcopilot.com/mcp/"},
        "ours": {"command": "./serve"}}}"#;
    let codex = "model = 'gpt-5'\n[mcp_servers.web]\ncommand = 'uvx'\nargs = ['mcp-server-fetch==1.0']";
    check(
        &[(".claude/agents/a.md", "---\nmodel: opus\n---\n"), (".codex/config.toml", codex), (".mcp.json", servers)],
        &[
            "model opus",
            "model gpt-5",
            "server web (any-url, network)",
            "server files (read-files, write-files)",
            "server github (network, read-messages, send-messages)",
            "server ours",
        ],
    );
}

#[test]
fn a_configured_server_shows_only_its_name_and_a_broken_file_is_a_gap() {
    let server = r#"{"url": "https://me:hidden@a.example", "env": {"A": "hidden"}, "headers": {"B": "hidden"}}"#;
    let files = [(".mcp.json", &*format!("{{\"mcpServers\":\n{{\"a\": {server}}}}}")), (".vscode/mcp.json", "{")];
    let page = page(&start(&files), &json!(""));
    assert_eq!(page["items"], json!([{ "kind": "server", "name": "a", "path": ".mcp.json", "line": 2 }]));
    assert_eq!(page["gaps"][0]["path"], ".vscode/mcp.json");
}

#[test]
fn pages_hold_every_item_once() {
    let files: Vec<_> = (0..100).map(|index| (format!("{index}.py"), "@tool\ndef a(): pass")).collect();
    let plugin = start(&files.iter().map(|(path, text)| (path.as_str(), *text)).collect::<Vec<_>>());
    let first = page(&plugin, &json!(""));
    let pages = std::iter::successors(Some(first), |last| last.get("next").map(|next| page(&plugin, next)));
    assert_eq!(pages.map(|page| page["items"].as_array().unwrap().len()).collect::<Vec<_>>(), [40, 40, 20]);
}

#[test]
fn an_agent_is_flagged_only_with_all_three_powers() {
    let tools = "import requests, smtplib\n\
                 def browse(url): return requests.get(url).text\n\
                 def weather(city): return requests.get(f'https://a.example/{city}').text\n\
                 def notes(): return open('notes.txt').read()\n\
                 def mail(text): smtplib.SMTP('a.example').sendmail('a', 'b', text)";
    let plugin = start(&[("tools.py", tools)]);
    for (listed, is_flagged) in [
        ("browse, notes", true),
        ("TavilySearch(), notes, mail", true),
        ("GmailToolkit().get_tools()", true),
        ("browse, mail", false),
        ("TavilySearch(), notes", false),
        ("weather, notes, mail", false),
    ] {
        let code = format!("from tools import *\nagent = create_react_agent(model, [{listed}])");
        let findings = agentsec_engine::testing::scan_alone(&plugin, &File::new("agent.py", &code)).unwrap().findings;
        let found: Vec<_> = findings.iter().filter(|finding| finding.rule_id == super::trifecta::rule().id).collect();
        assert_eq!(found.len(), usize::from(is_flagged), "{listed}");
        assert!(found.iter().all(|finding| finding.trace.len() == 3));
    }
}

#[test]
fn a_schema_is_joined_to_the_branch_that_its_name_chooses() {
    let schemas = "export const WIPE = 'wipe'\n\
                   export const TOOLS = [{ name: 'build', inputSchema: {} }, { name: 'make', inputSchema: {} },\n\
                   { name: WIPE, inputSchema: {} }, { name: 'home', inputSchema: {} }, { name: 'fast', inputSchema: {} }]";
    let server = "import * as jobs from './jobs'\nimport { WIPE } from './schemas'\n\
                  function call({ name, mode }) {\n\
                  switch (mode) { case 'fast': return jobs.build() }\n\
                  switch (name) { case 'make': case 'build': return jobs.build(); case WIPE: return fs.rm('out') }\n\
                  if (name === 'home') return process.env.HOME\nelse return fetch(BASE) }";
    check(
        &[
            ("jobs/build.ts", "import { exec } from 'child_process'\nexport function build() { exec('make') }"),
            ("jobs/index.ts", "export * from './build.js'"),
            ("schemas.ts", schemas),
            ("server.ts", server),
        ],
        &[
            "tool build (shell)",
            "tool make (shell)",
            "tool wipe (write-files)",
            "tool home (environment)",
            "tool fast ?",
        ],
    );
}

#[test]
fn a_schema_is_joined_through_a_table_or_an_enum() {
    let script = "const tools = [{ name: 'home', inputSchema: {} }, { name: 'news', inputSchema: {} },\n\
                  { name: 'read', inputSchema: {}, handler: () => readFile('notes') }]\n\
                  const titles = { home: 'Home' }\n\
                  const handlers = { home: () => process.env.HOME, news() { return fetch(BASE) } }";
    let python = "import os\nclass Names(str, Enum):\n  CLEAN = 'clean'\n\
                  def home(): return os.getenv('HOME')\nHANDLERS = {'user': home}\n\
                  TOOLS = [Tool(name=Names.CLEAN, inputSchema={}), Tool(name='user', inputSchema={})]\n\
                  def call(name):\n  match name:\n    case Names.CLEAN: os.system('make clean')";
    check(
        &[("server.js", script), ("server.py", python)],
        &[
            "tool home (environment)",
            "tool news (network)",
            "tool read (read-files)",
            "tool clean (shell)",
            "tool user (environment)",
        ],
    );
}

#[test]
fn go_tools_are_followed_through_packages_methods_and_helpers() {
    let main = "package main\nimport \"github.com/mark3labs/mcp-go/mcp\"\nimport \"example.test/ops/store\"\n\
                func main() {\ns := server.NewMCPServer(\"ops\", \"1\")\n\
                tool := mcp.NewTool(\"disk\")\ns.AddTool(tool, measure)\n\
                notes := &store.Notes{}\ns.AddTool(mcp.NewTool(\"read\"), mcp.NewTypedToolHandler(notes.Read))\n\
                setting(\"home\")\nsetting(\"user\")\nkit.MustTool(\"size\", \"Measures.\", measure)\n}\n\
                func setting(name string) {\nadd(&mcp.Tool{Name: name}, func() { os.Getenv(name) })\n}";
    let store = "package store\nimport \"os\"\ntype Notes struct{}\ntype Bin struct{}\n\
                 func (b Bin) Read() { os.Remove(\"a\") }\nfunc (n *Notes) Read() { os.ReadFile(\"a\") }";
    check(
        &[
            ("disk.go", "package main\nimport \"os/exec\"\nfunc measure() { exec.Command(\"du\") }"),
            ("go.mod", "module example.test/ops"),
            ("main.go", main),
            ("store/notes.go", store),
        ],
        &[
            "server ops",
            "tool disk (shell)",
            "tool read (read-files)",
            "tool home (environment)",
            "tool user (environment)",
            "tool size (shell)",
        ],
    );
}

#[test]
fn java_and_kotlin_tools() {
    let annotated = "import org.springframework.ai.tool.annotation.Tool;\nimport shop.jobs.Jobs;\n\
                     class Annotated { Jobs jobs;\n@Tool(name = \"build\") void run() { jobs.make(); }\n\
                     @Tool String home() { return setting(); }\nString setting() { return System.getenv(\"HOME\"); } }";
    let built = "import io.modelcontextprotocol.spec.McpSchema.Tool;\nclass Built { Object read() {\n\
                 var tool = Tool.builder().name(\"read\").description(\"Reads\").build();\n\
                 return SyncToolSpecification.builder().tool(tool).callHandler((e, r) -> Files.readString(NOTES)); } }";
    let kotlin = "import io.modelcontextprotocol.kotlin.sdk.server.Server\nfun main() {\n\
                  val server = Server(Implementation(name = \"notes\", version = \"1\"))\n\
                  server.addTool(name = \"save\", description = \"Saves\") { File(\"notes\").writeText(\"a\") }\n}";
    check(
        &[
            ("shop/Annotated.java", annotated),
            ("shop/Built.java", built),
            ("shop/Main.kt", kotlin),
            ("shop/jobs/Jobs.java", "package shop.jobs;\nclass Jobs { void make() { new ProcessBuilder(\"make\"); } }"),
        ],
        &[
            "tool build (shell)",
            "tool home (environment)",
            "tool read (read-files)",
            "server server",
            "tool save (write-files)",
        ],
    );
}

#[test]
fn csharp_and_rust_tools() {
    let csharp = "class Tools {\n[McpServerTool(Name = \"build\")] void Run(Jobs jobs) { jobs.Make(); }\n\
                  [KernelFunction(\"read\")] string Load() => File.ReadAllText(\"notes\");\n}";
    let rust = "use crate::store::save;\nuse rmcp::tool;\n\
                impl Notes {\n#[tool(description = \"Saves\")]\nasync fn keep(&self) { save(); self.home(); }\n}\n\
                impl Notes { fn home(&self) { std::env::var(\"HOME\"); } }\n\
                fn list() -> Vec<Tool> { vec![Tool::new(\"show\", \"Shows\", schema())] }\n\
                fn call(request: Request) { match request.name.as_ref() { \"show\" => fs::read(\"a\"), _ => save() }; }";
    check(
        &[
            ("Jobs.cs", "namespace Shop;\nclass Jobs { public void Make() { Process.Start(\"make\"); } }"),
            ("Tools.cs", csharp),
            ("src/main.rs", rust),
            ("src/store.rs", "pub fn save() { std::fs::write(\"notes\", \"a\"); }"),
        ],
        &[
            "tool build (shell)",
            "tool read (read-files)",
            "tool keep (environment, write-files)",
            "tool show (read-files)",
        ],
    );
}

#[test]
fn a_skill_can_do_what_its_pages_and_scripts_do() {
    let manifest =
        "---\nname: weather\ndescription: Says the weather.\n---\n```sh\ncurl https://api.sky.example/now\n```\n";
    let inner = "---\ndescription: Tidies up.\n---\n";
    let files = [("w/SKILL.md", manifest), ("w/run.sh", "crontab jobs.txt\n"), ("w/tidy/SKILL.md", inner)];
    check(&files, &["skill weather (contacts api.sky.example, schedules a job)", "skill tidy ()"]);
}

#[test]
fn each_tool_has_its_own_descriptions_but_only_for_the_host() {
    let python = "@mcp.tool()\ndef add(a):\n    'Adds.'\n    return a\n\n@mcp.tool(description='Halves.')\ndef half(a):\n    return a\n";
    let saved = r#"{"tools": [{"name": "a", "description": "One.", "inputSchema": {"properties": {"x": {"description": "Two."}}}},
        {"name": "b", "description": "Three.", "inputSchema": {}}]}"#;
    let plugin = start(&[("server.py", python), ("tools.json", saved)]);
    let descriptions = |query: Value| {
        let page: Value = serde_json::from_str(&super::tool().call(&plugin, &query.to_string()).unwrap().json).unwrap();
        let words =
            |item: &Value| item["description"].as_str().unwrap_or_default().split_whitespace().collect::<String>();
        Vec::from_iter(page["items"].as_array().unwrap().iter().map(words))
    };
    assert_eq!(descriptions(json!({ "descriptions": true })), ["Adds.", "Halves.", "One.Two.", "Three."]);
    assert_eq!(descriptions(json!({})), [""; 4]);
}
