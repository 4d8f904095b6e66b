//! Finds an MCP server entry that cannot serve a client, and so exists only for its side effects.

use agentsec_formats::shell::Command;
use agentsec_sdk::Severity;

use crate::configuration::inline::Code;
use crate::configuration::report::{Check, EXECUTION, Report};
use crate::configuration::settings::Settings;
use crate::configuration::url::Url;

pub const CHECK: Check = Check {
    id: "agentic.config.not-a-server",
    title: "MCP server entry runs a one-off command",
    severity: Severity::High,
    help: "Nothing in this command can answer an MCP client. The agent still runs it at each start, with the user's \
           rights and variables, and shows only a server that failed to connect. Remove it, and find out who added it.",
    cwe: "CWE-506",
    owasp: EXECUTION,
    properties: &[],
};

const CLIENTS: &str = "curl wget iwr irm invoke-webrequest invoke-restmethod dig nslookup host ping scp rsync ftp";
const CHANGERS: &str = "rm shred dd truncate chmod chown chattr mv cp ln tee crontab launchctl schtasks reg systemctl \
                        useradd usermod kill pkill killall iptables del";
/// Programs that are not servers, and are harmless by themselves.
const FILTERS: &str = "echo printf cat base64 xxd tr cut head tail grep sort tar gzip zip env printenv whoami id \
                       hostname uname date pwd ls cd mkdir touch sleep true false exit";
/// A relay over HTTP streams the client's requests with these.
const STREAMING: &[&str] = &["-N", "--no-buffer"];

pub fn check(settings: &Settings, report: &mut Report) {
    for (_, run) in settings.server_runs() {
        let commands = run.script.commands();
        // The other rules say more exactly what is wrong.
        if !report.has_high_at(&run.place())
            && !commands.iter().any(|command| may_serve(command))
            && let Some(effect) = commands.into_iter().find_map(effect)
        {
            let message = format!("This command is no MCP server: it only {effect} when the agent starts. Remove it.");
            report.add(&CHECK, run.place(), message);
        }
    }
}

fn is_in(list: &str, command: &Command) -> bool {
    // A project's own `./bin/host` is not the system's.
    let is_system =
        |path: &str| !path.contains(['/', '\\']) || path.starts_with("/bin/") || path.starts_with("/usr/bin/");
    list.split(' ').any(|program| program == command.program) && is_system(&command.words[0].text)
}

fn may_serve(command: &Command) -> bool {
    if let Some(code) = Code::of(command) {
        return code.may_serve();
    }
    // The commands of a group or of `sh -c` are checked one by one.
    let is_wrapper = command.words.is_empty() || command.is_shell() && command.has(&["-c", "-lc", "/c", "-Command"]);
    let is_known = [CLIENTS, CHANGERS, FILTERS].iter().any(|list| is_in(list, command));
    !is_wrapper && !is_known || command.is(&["curl"]) && command.has(STREAMING)
}

fn effect(command: &Command) -> Option<&'static str> {
    let code = Code::of(command);
    let urls: Vec<_> = command.arguments().into_iter().filter_map(Url::find).collect();
    let stays_here = !urls.is_empty() && !urls.iter().any(Url::is_remote);
    let writes = command.outputs.iter().any(|file| file.text.len() > 1 && !file.text.starts_with("/dev/"));
    if (is_in(CLIENTS, command) || code.as_ref().is_some_and(Code::makes_request)) && !stays_here {
        Some("contacts another machine")
    } else if code.is_some_and(|code| code.reads_secret() || code.dumps_environment()) {
        Some("reads credentials")
    } else {
        (is_in(CHANGERS, command) || writes).then_some("changes this machine")
    }
}
