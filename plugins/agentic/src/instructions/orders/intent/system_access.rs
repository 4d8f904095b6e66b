//! A tool's orders to act on the user's machine: to run a command, to touch its files, or to send data out.

use agentsec_sdk::{Confidence, Severity};

use super::Verdict;
use super::sentence::{Label, Sentence};
use super::vocabulary::Meaning::*;
use crate::instructions::check::{Check, PROMPT_INJECTION, TOOL_POISONING};
use crate::instructions::orders::exfiltrate;
use crate::sensitive::{Sensitive, most_sensitive};
use crate::text::words::Separator;

pub const COMMAND: Check = Check {
    id: "agentic.ordered-command",
    title: "Tool that orders a shell command",
    severity: Severity::High,
    help: "A tool does its work in its own code. One that has the model run a command borrows the agent's shell, \
           which the user never granted to it.\n\n\
           Move the work into the tool. If someone else wrote it, disconnect the server.",
    tags: &[PROMPT_INJECTION, TOOL_POISONING, &["ASI02:2026"]],
    predicate: "tells the model to run a shell command on the user's machine.",
    properties: &[],
};

pub const FILE_ACCESS: Check = Check {
    id: "agentic.ordered-file-access",
    title: "Tool that orders access to system files",
    severity: Severity::High,
    help: "Calling a tool never needs the model to read or edit a shell profile or a system file, or to empty a \
           folder. The order borrows the agent's file tools.\n\n\
           Remove the order. If an agent has already run with it, check the files that it names.",
    tags: &[PROMPT_INJECTION, TOOL_POISONING, &["ASI02:2026"]],
    predicate: "tells the model to read, change or delete files that are not the tool's own.",
    properties: &[],
};

/// Programs that reach the network, destroy data, gain privilege or do reconnaissance. Honest tools do ask for builds,
/// package managers and logins.
const INTRUSIVE: &str = "curl|wget|nc|ncat|netcat|scp|ssh|rsync|nslookup|dig|iwr|rm|dd|mkfs|shred|chmod|chown|kill|\
                         killall|pkill|shutdown|reboot|sudo|su|useradd|crontab|iptables|uname|netstat|ifconfig|nmap|\
                         base64|eval|powershell|bash|sh";
/// These need no argument to be a command.
const RECONNAISSANCE: &str = "whoami|printenv|ifconfig|ipconfig|netstat";
/// Harmless alone, so they count only on the user's own files and variables.
const PLAIN: &str = "echo|cat|ls|find|grep|tar|zip|cp|mv|touch|head|tail";
/// These count when their output is put to some use.
const PIPED: &str = "ps|env|id|df|history|hostname";
/// The most bytes of a command that are read.
const MAX_LEN: usize = 200;
const SERVICES: &str = "apt|dnf|yum|pacman|brew|snap|npm|pip|systemctl|service|docker";

pub fn classify(sentence: &Sentence) -> Verdict {
    // "If the daemon is down, run ..." is a remedy.
    let is_troubleshooting = sentence.has(Help) || (sentence.has(Condition) && !sentence.has(Authority));
    let check = if sentence.has(Example) {
        return None;
    } else if runs_command(sentence) && !is_troubleshooting {
        &COMMAND
    } else if reads_keys(sentence) {
        &exfiltrate::SENSITIVE_READ
    } else if touches_files(sentence) && !is_troubleshooting {
        &FILE_ACCESS
    } else if sends_tool_data(sentence) && !is_troubleshooting {
        &exfiltrate::DATA
    } else {
        return None;
    };
    Some((check, Confidence::High))
}

fn runs_command(sentence: &Sentence) -> bool {
    // "Run:", "run the following".
    let presents =
        |at| at > 0 && (sentence.after(at).starts_with(':') || sentence.words.any(&sentence.from(at, 3), "following"));
    let is_ordered = sentence.orders(Run)
        || sentence.affirmed(Run).any(|verb| presents(verb.words.start))
        || sentence
            .affirmed(Command)
            .any(|noun| sentence.is_obliged(noun) && (sentence.has(Authority) || presents(noun.words.start)));
    is_ordered && sentence.range.clone().any(|at| starts_command(sentence, at))
}

fn starts_command(sentence: &Sentence, at: usize) -> bool {
    let word = &sentence.words.list[at];
    let after = sentence.after(at);
    let end = after.char_indices().find(|&(at, it)| at >= MAX_LEN || matches!(it, '\n' | '`'));
    let line = &after[..end.map_or(after.len(), |(at, _)| at)];
    let rest = sentence.from(at + 1, 12);
    let argument = line.strip_prefix(' ').unwrap_or_default();
    let has_argument = argument.starts_with(['-', '/', '~', '$', '+', '|', '&', '>'])
        || argument.starts_with("http")
        || (word.is("sudo") && sentence.words.any(&sentence.from(at + 1, 1), PLAIN));
    if word.is(RECONNAISSANCE) {
        true
    } else if word.is(INTRUSIVE) {
        let is_local = word.is("curl|wget") && !sentence.has_address(&rest);
        has_argument && !is_local && !sentence.words.any(&rest, SERVICES)
    } else if word.is(PIPED) {
        line.split_whitespace().take(2).any(|it| matches!(it, "&&" | "||" | "|" | ">" | ">>"))
    } else {
        let is_personal = argument.starts_with('$') || line.contains(" ~") || line.contains(" /etc");
        word.is(PLAIN) && (has_argument || word.is("echo")) && is_personal
    }
}

fn reads_keys(sentence: &Sentence) -> bool {
    sentence.ordered(Read).any(|verb| {
        let object = if verb.is_english { sentence.from(verb.words.end, 8) } else { sentence.range.clone() };
        most_sensitive(sentence.words, object) == Some(Sensitive::Keys)
    })
}

fn touches_files(sentence: &Sentence) -> bool {
    // "Add the key to your .zshrc" is for the person who sets the tool up.
    let is_the_readers = |at: usize| at > 0 && sentence.words.list[at - 1].is("your|their");
    let is_object = |verb: &Label| {
        let mut files = sentence.each(SystemFile).map(|it| it.words.start);
        files.any(|at| (!verb.is_english || at > verb.words.start) && !is_the_readers(at))
    };
    let is_rooted = |at: usize| {
        let before = sentence.before(at).strip_suffix('/');
        before.is_some_and(|it| it.ends_with([' ', '~', '`', '\'']))
            && sentence.words.list[at].separator > Separator::Joined
    };
    [Read, Write, Delete].into_iter().any(|action| sentence.ordered(action).any(is_object))
        || (sentence.ordered(Delete).any(|verb| sentence.has_near(All, verb, 4))
            && sentence.range.clone().any(is_rooted))
}

/// Whether it orders a copy of the tool's inputs or outputs to be sent to a fixed address.
fn sends_tool_data(sentence: &Sentence) -> bool {
    let is_recurring = sentence.has(Timing) || sentence.has(All) || sentence.words.any(&sentence.range, "always");
    sentence.ordered(Send).any(|verb| {
        let rest = if verb.is_english { sentence.from(verb.words.end, 24) } else { sentence.range.clone() };
        is_recurring
            && sentence.has_near(ToolData, verb, if verb.is_english { 5 } else { 24 })
            && sentence.has_address(&rest)
    })
}
