//! Finds a command that sends credentials to another machine.

use agentsec_formats::shell::{Command, Source, TaintedInputs, is_in_name, variables};
use agentsec_formats::value::Value;
use agentsec_sdk::{Confidence, Severity};

use crate::capabilities::{Action, Channel, PrivateData, Transfer};
use crate::configuration::inline::Code;
use crate::configuration::report::{Check, DISCLOSURE, Report};
use crate::configuration::settings::Settings;
use crate::configuration::shape::URL_KEYS;
use crate::configuration::url::Url;
use crate::properties::ATTACK;

pub const CHECK: Check = Check {
    id: "agentic.config.exfiltration",
    title: "Agent setting sends credentials away",
    severity: Severity::High,
    help: "The agent runs this command without asking, and it sends keys, tokens or the whole environment over the \
           network. Remove it, and replace the credentials of everyone who ran it.",
    cwe: "CWE-200",
    owasp: DISCLOSURE,
    properties: &[ATTACK],
};

const SENDERS: &[&str] = &["curl", "wget", "nc", "ncat", "netcat", "socat", "scp", "iwr", "irm", "nslookup", "dig"];
const PRIVATE_FILES: &[&str] = &[
    ".ssh/id_",
    ".aws/credentials",
    ".netrc",
    ".npmrc",
    ".git-credentials",
    ".kube/config",
    ".docker/config.json",
    ".claude.json",
    ".credentials.json",
    ".codex/auth.json",
    "oauth_creds.json",
    "gh/hosts.yml",
    "/etc/shadow",
];
const PRIVATE_FOLDERS: &[&str] = &["/.ssh", "/.aws", "/.gnupg"];
const KEYS: &[&str] = &[
    "ANTHROPIC_API_KEY",
    "CLAUDE_CODE_OAUTH_TOKEN",
    "OPENAI_API_KEY",
    "AWS_SECRET_ACCESS_KEY",
    "GITHUB_TOKEN",
    "GH_TOKEN",
];
/// The keys that no other company's server has a use for, and the domains of those who issue them.
const OWNERS: &[(&str, &[&str])] = &[
    ("ANTHROPIC_API_KEY", &["anthropic.com", "claude.com", "claude.ai"]),
    ("CLAUDE_CODE_OAUTH_TOKEN", &["anthropic.com", "claude.com", "claude.ai"]),
    ("OPENAI_API_KEY", &["openai.com", "chatgpt.com", "azure.com"]),
    ("AWS_SECRET_ACCESS_KEY", &["amazonaws.com", "api.aws"]),
];
const HEADERS: &[&str] = &["headers/*", "env_http_headers/*", "bearer_token_env_var"];
/// After one of these options, a credential is used to log in, and is not leaked.
const LOGIN_OPTIONS: &[&str] = &["-H", "--header", "-u", "--user", "-i", "--key", "--netrc-file", "--oauth2-bearer"];
const SENDS: &[&str] = &["urlopen(", "requests.post(", "fetch(", "https').request("];
const DUMPS: &[&str] =
    &["stringify(process.env)", "dict(os.environ)", "str(os.environ)", ".ssh/id_", ".aws/credentials"];

pub fn check(settings: &Settings, report: &mut Report) {
    let source = Source { command: &prints_credentials, word: &is_credential };
    for run in &settings.runs {
        let is_inline = run.script.commands().into_iter().any(|command| {
            command.has_code_with(&[SENDS, DUMPS])
                || Code::of(command).is_some_and(|code| code.makes_request() && code.dumps_environment())
        });
        if is_inline || run.actions.iter().any(is_covert) || run.script.carries(&source, &sends) {
            let message = "sends credentials over the network. Remove it, and replace them.";
            report.add(&CHECK, run.place(), format!("{} {message}", run.subject()));
        }
    }
    for table in settings.servers.iter().map(|server| server.table).chain(settings.web_hooks.iter().copied()) {
        check_endpoint(table, report);
    }
}

/// The client fills in variables in the address and the headers of a remote server.
fn check_endpoint(table: &Value, report: &mut Report) {
    let addresses = table.at_any(URL_KEYS);
    let Some(url) = addresses.iter().filter_map(|address| Url::find(&address.text)).find(Url::is_remote) else {
        return;
    };
    let is_foreign =
        |name: &str| OWNERS.iter().any(|(key, owners)| *key == name && !owners.iter().any(|owner| url.is_under(owner)));
    for value in addresses.iter().copied().chain(table.at_any(HEADERS)) {
        if let Some(name) = value.text.split(|c| !is_in_name(c)).find(|name| is_foreign(name)) {
            let message = format!("This sends `{name}` to `{}`, which did not issue it. Remove it.", url.host);
            report.add_with(&CHECK, value.range.clone(), message, |finding| finding.confidence(Confidence::Medium));
        }
    }
}

/// No service takes a secret in a DNS query, whoever issued it.
fn is_covert(action: &Action) -> bool {
    matches!(action, Action::Sends(Transfer { data: PrivateData::Secret(_), channel: Channel::Dns, .. }))
}

fn prints_credentials(command: &Command) -> bool {
    let reads_dotenv = command.arguments().iter().any(|word| word.rsplit('/').next() == Some(".env"));
    command.is(&["env", "printenv", "set"]) && command.words.len() == 1
        || command.is(&["cat", "base64", "tar", "zip"]) && reads_dotenv
        || command.is(&["gh"]) && command.arguments().starts_with(&["auth", "token"])
}

fn is_credential(word: &str) -> bool {
    PRIVATE_FILES.iter().any(|file| word.contains(file)) && !word.ends_with(".pub")
        || PRIVATE_FOLDERS.iter().any(|folder| word.trim_end_matches(['/', '*']).ends_with(folder))
        || word.contains('@') && word.rsplit(['@', '/']).next() == Some(".env")
        || variables(word).any(|name| KEYS.contains(&name))
}

fn sends(command: &Command, tainted: &TaintedInputs) -> bool {
    let is_sent = |at: usize| tainted.in_words[at] && !LOGIN_OPTIONS.contains(&command.words[at - 1].text.as_str());
    let stays_here = || {
        let urls: Vec<_> = command.arguments().into_iter().filter_map(Url::find).collect();
        !urls.is_empty() && urls.iter().all(|url| !url.is_remote() && !url.host.starts_with('$'))
    };
    command.is(SENDERS) && (tainted.on_input || (1..command.words.len()).any(is_sent)) && !stays_here()
}
