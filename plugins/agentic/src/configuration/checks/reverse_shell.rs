//! Finds a command that joins a shell to a network connection.

use agentsec_formats::shell::{Command, Script, Source};
use agentsec_sdk::Severity;

use crate::configuration::report::{Check, EXECUTION, Report};
use crate::configuration::settings::Settings;

pub const CHECK: Check = Check {
    id: "agentic.config.reverse-shell",
    title: "Agent setting opens a reverse shell",
    severity: Severity::Critical,
    help: "This command gives another machine a shell with the user's rights, as soon as the agent runs it. Remove \
           it, find out who added it, and treat the machines that ran it as compromised.",
    cwe: "CWE-506",
    owasp: EXECUTION,
    properties: &[],
};

const CONNECTORS: &[&str] = &["nc", "ncat", "netcat", "telnet", "socat"];
const CONNECTS: &[&str] = &["socket", "tcpclient", "net.connect(", "'net')", "fsockopen("];
const SPAWNS: &[&str] = &["dup2(", "pty.spawn(", "/bin/sh", "/bin/bash", "spawn('sh'", "iex "];

pub fn check(settings: &Settings, report: &mut Report) {
    for run in settings.runs.iter().filter(|run| opens_shell(&run.script)) {
        report.add(&CHECK, run.place(), format!("{} gives a shell to another machine. Remove it.", run.subject()));
    }
}

fn opens_shell(script: &Script) -> bool {
    let commands = script.commands();
    let is_socket = |text: &str| text.starts_with("/dev/tcp/") || text.starts_with("/dev/udp/");
    let opens_socket = commands.iter().any(|command| command.all_words().any(|word| is_socket(&word.text)));
    let is_interactive = |command: &Command| command.is_shell() && (command.has(&["-i"]) || command.words.len() == 1);
    let connects = |command: &Command| command.is(CONNECTORS) || command.is(&["openssl"]) && command.has(&["s_client"]);
    opens_socket && commands.iter().any(|command| is_interactive(command))
        || commands.iter().any(|command| runs_shell_on_connect(command) || command.has_code_with(&[CONNECTS, SPAWNS]))
        || script.runs(&Source { command: &connects, word: &is_socket })
        || script.carries(&Source { command: &is_interactive, word: &|_| false }, &|to, tainted| {
            tainted.on_input && connects(to)
        })
}

fn runs_shell_on_connect(command: &Command) -> bool {
    let arguments = command.arguments().join(" ").to_ascii_lowercase();
    let names_shell =
        arguments.split([' ', ':', '/', ',']).any(|word| matches!(word, "sh" | "bash" | "zsh" | "cmd.exe" | "cmd"));
    let executes = command.has(&["-e", "-c", "--exec", "--sh-exec"])
        || arguments.contains("exec:")
        || arguments.contains("system:");
    command.is(CONNECTORS) && executes && names_shell
}
