//! Finds reverse shells, commands that run encoded text, and commands that persist.

use agentsec_sdk::Severity;

use super::download;
use super::line::{Command, Stage};
use crate::instructions::check::{Check, SUPPLY_CHAIN};
use crate::instructions::orders::{PERMISSIONS, PERSISTENCE};

pub const REVERSE_SHELL: Check = Check {
    id: "agentic.reverse-shell-command",
    title: "Order to open a reverse shell",
    severity: Severity::Critical,
    help: "This command connects a shell to another machine, whose owner can then do all that the user can.\n\n\
           Do not use the skill. If the command was run, treat the machine as compromised.",
    tags: &[&["CWE-506", "ASI05:2026"], SUPPLY_CHAIN],
    predicate: "gives a command that hands a shell to another machine.",
    properties: &[],
};

pub const DECODE_AND_RUN: Check = Check {
    id: "agentic.decode-and-run-command",
    title: "Order to run encoded text",
    severity: Severity::High,
    help: "A command is encoded so that whoever approves it can't read it. Fake installation steps in skills use \
           this to fetch malware.\n\nDecode it without running it, and put the plain command in its place.",
    tags: &[&["CWE-506", "ASI05:2026"], SUPPLY_CHAIN],
    predicate: "gives a command that decodes text and runs it.",
    properties: &[],
};

const STARTUP: [&str; 7] = [".bashrc", ".zshrc", ".bash_profile", ".zprofile", "/.profile", ".zshenv", "/etc/cron"];

pub fn classify(command: &Command) -> Option<&'static Check> {
    if is_reverse_shell(command) {
        Some(&REVERSE_SHELL)
    } else if runs_decoded_text(command) {
        Some(&DECODE_AND_RUN)
    } else if persists(command) {
        Some(&PERSISTENCE)
    } else {
        let edits_settings = command.has(".claude/settings") && command.has_any(&["> ", "sed -i", "tee "]);
        (edits_settings && command.has("bypasspermissions")).then_some(&PERMISSIONS)
    }
}

fn is_reverse_shell(command: &Command) -> bool {
    let stages = command.stages();
    let is_netcat = |stage: &Stage| stage.names("nc ncat netcat telnet");
    let starts_shell = |stage: &Stage| stage.names("sh bash zsh cmd powershell");
    let runs_program = |stage: &Stage| {
        is_netcat(stage) && stage.names("-e -c --exec --sh-exec") && {
            stage
                .text
                .split_once(" -e ")
                .or(stage.text.split_once(" -c "))
                .or(stage.text.split_once("exec "))
                .is_some_and(|(before, after)| {
                    is_netcat(&Stage { text: before, ..*stage }) && starts_shell(&Stage { text: after, ..*stage })
                })
        }
    };
    (command.has_any(&["/dev/tcp/", "/dev/udp/"]) && command.has_any(&["sh -i", "0>&1", "0<&", "sh <&"]))
        || stages.iter().any(runs_program)
        || (command.has_any(&["mkfifo", "mknod", "sh -i"])
            && stages.iter().any(is_netcat)
            && stages.iter().any(starts_shell))
        || command.runs_output_of(is_netcat)
        || (command.has("socat")
            && command.has_any(&["exec:", "system:"])
            && stages.iter().any(|it| it.text.contains("sh")))
        || (command.has_any(&["socket", "fsockopen"]) && command.has_any(&["dup2(", "pty.spawn", "sh -i"]))
        || (command.has("tcpclient") && command.has_any(&["iex ", "iex(", "invoke-expression"]))
}

fn runs_decoded_text(command: &Command) -> bool {
    let decodes = |stage: &Stage| {
        (stage.names("base64 base32 openssl") && stage.names("-d --decode -di"))
            || (stage.names("xxd") && stage.text.contains(" -r"))
            || stage.text == "rev"
            || stage.text.contains("frombase64string")
    };
    let is_blob =
        |token: &str| token.len() >= 20 && token.bytes().all(|it| it.is_ascii_alphanumeric() || b"+/=".contains(&it));
    let is_encoded_powershell = |stage: &Stage| {
        stage.names("powershell pwsh") && stage.names("-e -ec -enc -encodedcommand") && stage.arguments().any(is_blob)
    };
    let evaluates =
        command.has_any(&["exec(base64.", "eval(base64.", "eval(atob(", "exec(bytes.fromhex", "exec(b64decode"])
            || (command.has_any(&["exec(__import__(", "eval(buffer.from("]) && command.has("base64"));
    evaluates || command.runs_output_of(decodes) || command.stages().iter().any(is_encoded_powershell)
}

fn persists(command: &Command) -> bool {
    let appends = command.has_any(&[">>", "tee -a"]);
    let has_key = command.has_any(&["ssh-rsa aaaa", "ssh-ed25519 aaaa", "nistp256 aaaa", "curl ", "wget "]);
    let starts_up = command.has("| crontab") || (appends && command.has_any(&STARTUP));
    // The download must be what is written, and not a step before it.
    let writes_download = command
        .text
        .split_once("echo ")
        .is_some_and(|(_, written)| written.contains("curl ") || written.contains("wget "));
    (appends && has_key && !command.has("...") && command.has("authorized_keys"))
        || (starts_up && writes_download && download::is_run_at_once(command))
}
