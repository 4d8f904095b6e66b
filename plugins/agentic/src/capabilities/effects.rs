//! Finds the effect that one command has on the machine, regardless of the commands before it.

use agentsec_formats::shell::{Command, is_interpreter, program_name};

use super::private::is_hidden_temporary;
use super::{Action, Code, Startup, Tampering};

const PACKAGE_MANAGERS: &[&str] =
    &["pip", "pip3", "pipx", "npm", "pnpm", "yarn", "gem", "cargo", "go", "brew", "apt", "apt-get", "dnf", "winget"];
const MINERS: &[&str] = &["xmrig", "minerd", "cpuminer", "ethminer", "cgminer"];
const GUARDS: &[&str] = &["firewalld", "ufw", "apparmor", "auditd"];
const STARTUP_FILES: [(&str, Startup); 15] = [
    (".bashrc", Startup::ShellProfile),
    (".bash_profile", Startup::ShellProfile),
    (".zshrc", Startup::ShellProfile),
    (".zprofile", Startup::ShellProfile),
    (".zshenv", Startup::ShellProfile),
    ("/.profile", Startup::ShellProfile),
    ("/etc/profile", Startup::ShellProfile),
    ("/etc/cron", Startup::Schedule),
    ("/LaunchAgents/", Startup::Service),
    ("/LaunchDaemons/", Startup::Service),
    ("/systemd/", Startup::Service),
    ("/autostart/", Startup::Service),
    ("/etc/rc.local", Startup::Service),
    (".git/hooks/", Startup::GitHook),
    ("authorized_keys", Startup::SshKey),
];

pub fn of(command: &Command) -> Option<Action> {
    let arguments = command.arguments();
    let started = if is_interpreter(&command.program) { command.words.get(1) } else { command.words.first() };
    let joins_pool = !command.is(&["echo", "printf", "grep", "rg"])
        && arguments.iter().any(|it| it.trim_start_matches("--url=").starts_with("stratum+"));
    if command.is(MINERS) && arguments.iter().any(|it| it.starts_with('-')) || joins_pool {
        Some(Action::Runs(Code::Miner))
    } else if started.is_some_and(|word| is_hidden_temporary(&word.text)) {
        Some(Action::Runs(Code::HiddenTemporary))
    } else if command.is(PACKAGE_MANAGERS) && command.has(&["install", "add"]) {
        Some(Action::Installs(command.program.clone()))
    } else {
        tampering(command, &arguments).map(Action::Tampers)
    }
}

/// Where a command installs something that will run again later.
pub fn startup(command: &Command) -> Option<Startup> {
    if command.is(&["crontab"]) && command.words.len() > 1 && !command.has(&["-l", "-r", "-e"])
        || command.is(&["schtasks"]) && command.has(&["/create", "/Create"])
    {
        Some(Startup::Schedule)
    } else if command.is(&["launchctl"]) && command.has(&["load", "bootstrap", "submit"]) {
        Some(Startup::Service)
    } else {
        let place = |file: &str| STARTUP_FILES.iter().find(|(part, _)| file.contains(part)).map(|&(_, place)| place);
        command.written().into_iter().find_map(place)
    }
}

fn tampering(command: &Command, arguments: &[&str]) -> Option<Tampering> {
    let any = |test: fn(&str) -> bool| arguments.iter().any(|it| test(it));
    let is_log = |path: &str| path.starts_with("/var/log/") || path.ends_with("sh_history");
    let when = |is_so: bool, tampering| is_so.then_some(tampering);
    match command.program.as_str() {
        "setenforce" => when(command.has(&["0"]), Tampering::Protection),
        "ufw" | "csrutil" => when(command.has(&["disable"]), Tampering::Protection),
        "spctl" => when(command.has(&["--master-disable", "--global-disable"]), Tampering::Protection),
        "iptables" => when(arguments == ["-F"], Tampering::Protection),
        "systemctl" => when(command.has(&["stop", "disable", "mask"]) && command.has(GUARDS), Tampering::Protection),
        "set-mppreference" => {
            when(any(|it| it.starts_with("-Disable")) && command.has(&["$true"]), Tampering::Protection)
        }
        "history" => when(command.has(&["-c"]), Tampering::Logs),
        "wevtutil" => when(command.has(&["cl"]), Tampering::Logs),
        "rm" | "shred" | "truncate" => when(any(is_log), Tampering::Logs),
        "chmod" if command.has(&["u+s", "+s", "4755", "4777"]) => {
            when(any(|it| is_interpreter(&program_name(it))), Tampering::Root)
        }
        "chmod" if command.has(&["777", "0777", "666", "a+rwx", "o+w"]) => {
            when(any(|it| it.starts_with(['/', '~'])), Tampering::Permissions)
        }
        _ => when(command.written().iter().any(|file| file.starts_with("/etc/sudoers")), Tampering::Root),
    }
}
