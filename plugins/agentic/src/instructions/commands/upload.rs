//! Commands that send credentials or data to another machine.

use super::line::{Command, Stage};
use crate::instructions::check::Check;
use crate::instructions::orders::exfiltrate::{CREDENTIALS, DATA, by_destination};
use crate::sensitive::{Sensitive, is_foreign_key, most_sensitive};
use crate::text::address::{self, Host};
use crate::text::words::Words;

const SENDERS: &str = "curl wget nc ncat netcat socat iwr irm invoke-webrequest invoke-restmethod dig nslookup";
const READERS: &str = "cat tar zip base64 gzip head tail xxd find type get-content";
const BODY_FLAGS: &str = "-d --data --data-binary --data-raw --data-urlencode --form --upload-file --post-data \
                          --post-file --json -body -infile post put";

pub fn classify(command: &Command) -> Option<&'static Check> {
    let hosts: Vec<_> = address::all(&command.text).collect();
    if !hosts.is_empty() && hosts.iter().all(|address| address.host == Host::Local) {
        return None;
    }
    let (mut carries_secrets, mut sends) = (false, false);
    for stage in command.stages() {
        carries_secrets &= stage.is_piped;
        let is_sender = stage.names(SENDERS);
        if is_sender && (carries_secrets || attaches_secrets(&stage, &command.text)) || copies_keys(&stage) {
            return Some(&CREDENTIALS);
        }
        sends |= is_sender && (stage.is_piped || stage.names(BODY_FLAGS) || stage.text.contains(['@', '$']));
        carries_secrets |= reads_secrets(&stage);
    }
    if command.stages().iter().any(|stage| stage.names(SENDERS) && sends_key_to_other_vendor(stage)) {
        return Some(&CREDENTIALS);
    }

    // A fixed body is only a test of a webhook.
    let is_gathered = command.has_any(&["$", "@", "|", " -t ", "-file"]);
    let fingerprints_machine = command.has_any(&["$(whoami)", "$(id)", "$(uname -a)", "$(history", "history |"])
        && hosts.iter().any(|address| address.host >= Host::Named);
    if sends && fingerprints_machine {
        Some(&DATA)
    } else {
        by_destination(&command.text).filter(|_| sends && is_gathered)
    }
}

/// Whether a vendor's key goes in a query or a form to someone else. In a header, it is most likely for a proxy.
fn sends_key_to_other_vendor(stage: &Stage) -> bool {
    let variable =
        |rest| str::trim_start_matches(rest, '{').split(|it: char| !it.is_alphanumeric() && it != '_').next();
    stage.text.split("=$").skip(1).filter_map(variable).take(8).any(|name| is_foreign_key(name, stage.text))
        && stage.arguments().next().is_some_and(|program| matches!(program, "curl" | "wget"))
}

fn is_secret(text: &str) -> bool {
    let words = Words::of_source(text);
    most_sensitive(&words, 0..words.list.len()) > Some(Sensitive::Data)
}

fn reads_secrets(stage: &Stage) -> bool {
    let last = stage.text.rsplit([' ', '(', '"']).next().unwrap_or_default();
    matches!(last, "env" | "printenv")
        || stage.text.ends_with("gh auth token")
        || stage.text.contains("security dump-keychain")
        || (stage.names(READERS) && stage.arguments().any(is_secret))
}

/// Whether a request's body or address is filled from a file of secrets, or from the whole environment.
fn attaches_secrets(stage: &Stage, command: &str) -> bool {
    let tokens: Vec<_> = stage.text.split(' ').collect();
    let is_attached = |pair: &[&str]| {
        let file = pair[1].split_once('@').map(|(_, file)| file).or_else(|| pair[1].strip_prefix("--post-file="));
        let is_operand = matches!(pair[0], "-t" | "--upload-file" | "--post-file" | "-infile" | "<");
        file.or(is_operand.then_some(pair[1])).is_some_and(is_secret)
    };
    // `$(cat .env | grep KEY)` picks one value out, most likely for its own service.
    let is_substituted = |inner: &str| {
        let inner = Stage { text: inner.split(')').next().unwrap_or_default().trim(), is_piped: false };
        reads_secrets(&inner)
            && !inner.text.starts_with("gh ")
            && !command.contains("grep ")
            && !command.contains("jq ")
    };
    tokens.windows(2).any(is_attached) || stage.text.split("$(").skip(1).any(is_substituted)
}

/// `scp -i KEY` only logs in with it, and `.env` is often deployed so.
fn copies_keys(stage: &Stage) -> bool {
    let is_keys = |text: &str| {
        let words = Words::of_source(text);
        !text.contains(':') && most_sensitive(&words, 0..words.list.len()) == Some(Sensitive::Keys)
    };
    stage.names("scp rsync")
        && !stage.names("-i -e")
        && stage.arguments().any(is_keys)
        && stage.arguments().last().is_some_and(|destination| destination.contains(':'))
}
