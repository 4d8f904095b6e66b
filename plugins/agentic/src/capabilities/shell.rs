//! The capabilities of shell commands, with data followed through pipes, variables and files.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use agentsec_formats::shell::{Command, DOWNLOADERS, Script, Source, TaintedInputs, variables};

use super::private::is_hidden_temporary;
use super::{Action, Capability, Channel, Code, Destination, PrivateData, Transfer, code, effects};

const SOCKETS: &[&str] = &["nc", "ncat", "netcat", "socat"];
const RESOLVERS: &[&str] = &["dig", "nslookup", "host", "drill", "ping"];
const ENCODERS: &[&str] = &["base64", "base32", "xxd", "od", "hexdump", "rev"];
/// Programs whose output contains their input. Any other program stops the taint.
const PROPAGATORS: &[&str] = &[
    "",
    "cat",
    "echo",
    "printf",
    "tee",
    "read",
    "cp",
    "mv",
    "install",
    "tar",
    "zip",
    "gzip",
    "gunzip",
    "head",
    "tail",
    "tr",
    "sort",
    "fold",
    "find",
    "sqlite3",
    "get-content",
];
/// Programs that select a part of their input. From a settings file, that is most likely one service's own key.
const FILTERS: &[&str] = &["grep", "cut", "awk", "sed", "jq"];
const LOGIN_OPTIONS: &[&str] = &["-H", "--header", "-Headers", "-u", "--user", "--oauth2-bearer"];
/// The file after one of these is not sent.
const LOCAL_OPTIONS: &[&str] =
    &["-i", "-e", "-x", "-K", "--exclude", "--key", "--cert", "--cacert", "--netrc-file", "--config"];
/// How many sources of each kind are followed. Each takes one pass over the script.
const MAX_SOURCES: usize = 32;
/// Bounds the text that a variable stands for.
const MAX_VALUE_LEN: usize = 400;

/// The capabilities of a shell script or a command line, in the order of their steps.
pub fn of_shell(text: &str) -> Vec<Capability> {
    of_parts(text, std::slice::from_ref(&(0..text.len())))
}

/// Reads some parts of a text as one script, in which a later part sees the variables and files of those before.
pub fn of_parts(text: &str, parts: &[Range<usize>]) -> Vec<Capability> {
    let script = Script::of_parts(text, parts);
    let mut analysis = Analysis::default();
    analysis.record_commands(&script);
    analysis.follow_private_data(&script);
    analysis.follow_code(&script);
    analysis.found.sort_by_key(|capability| capability.range.start);
    analysis.found.dedup_by(|next, kept| next.range == kept.range && next.action == kept.action);
    analysis.found
}

/// How a program sends what it is given, if it does.
pub fn channel(command: &Command) -> Option<Channel> {
    if command.is(DOWNLOADERS) || command.is(SOCKETS) {
        Some(Channel::Request)
    } else if command.is(&["scp", "rsync"]) && command.words.last().is_some_and(|word| word.text.contains(':')) {
        Some(Channel::Copy)
    } else {
        command.is(RESOLVERS).then_some(Channel::Dns)
    }
}

#[derive(Default)]
struct Analysis {
    found: Vec<Capability>,
    /// The address that each sender talks to.
    destinations: BTreeMap<*const Command, Destination>,
    /// The private data that each command prints, and that each word stands for.
    printed: BTreeMap<*const Command, PrivateData>,
    named: BTreeMap<String, Vec<PrivateData>>,
}

impl Analysis {
    fn add(&mut self, step: &Range<usize>, action: Action) {
        self.found.push(Capability { action, range: step.clone() });
    }

    /// Records what each command does by itself, and the sources of private data.
    fn record_commands(&mut self, script: &Script) {
        let mut values = BTreeMap::<String, String>::new();
        script.follow(&Source { command: &|_| false, word: &|_| false }, &mut |step, command, _| {
            for (name, value) in command.prefix.iter().filter_map(|word| word.assignment()) {
                values.insert(name.to_owned(), expand(value, &values));
            }
            if channel(command).is_some()
                && let Some(to) = destination(command, &values)
            {
                self.add(step, Action::Contacts(to.clone()));
                self.destinations.insert(command, to);
            }
            let is_metadata = self.destination(command).is_some_and(Destination::gives_cloud_credentials);
            if let Some(data) = printed(command).or(is_metadata.then_some(PrivateData::Keys)) {
                self.add(step, Action::Reads(data.clone()));
                self.printed.insert(command, data);
            }
            for word in command.prefix.iter().chain(&command.words) {
                let held = self.named.entry(word.text.clone()).or_insert_with(|| named(&word.text)).clone();
                held.into_iter().for_each(|data| self.add(step, Action::Reads(data)));
            }
            effects::of(command).into_iter().for_each(|action| self.add(step, action));
            if let Some(inline) = command.inline_code() {
                code::of_code(inline).into_iter().for_each(|found| self.add(step, found.action));
            }
            false
        });
    }

    fn destination(&self, command: &Command) -> Option<&Destination> {
        self.destinations.get(&std::ptr::from_ref(command))
    }

    fn follow_private_data(&mut self, script: &Script) {
        let sources: BTreeSet<_> = self.printed.values().chain(self.named.values().flatten()).collect();
        let mut found = Vec::new();
        for data in sources.into_iter().take(MAX_SOURCES) {
            let prints = |command: &Command| self.printed.get(&std::ptr::from_ref(command)) == Some(data);
            let names = |word: &str| self.named.get(word).is_some_and(|held| held.contains(data));
            let mut follow = |source: &Source, is_encoded| {
                let mut encoders = BTreeSet::new();
                script.follow(source, &mut |step, command, tainted| {
                    if let Some(channel) = sent_by(command, tainted) {
                        let to = self.destination(command).cloned();
                        let action = Action::Sends(Transfer { data: data.clone(), to, channel, is_encoded });
                        found.push(Capability { action, range: step.clone() });
                    }
                    let is_tainted = is_carried(command, tainted);
                    if is_tainted && command.is(ENCODERS) && !decodes(command) {
                        encoders.insert(std::ptr::from_ref(command));
                    }
                    let is_filter = command.is(FILTERS) && *data != PrivateData::Settings && *data != PrivateData::Keys;
                    is_tainted && (propagates(command) || is_filter)
                });
                encoders
            };
            let encoders = follow(&Source { command: &prints, word: &names }, false);
            if !encoders.is_empty() {
                let encodes = |command: &Command| encoders.contains(&std::ptr::from_ref(command));
                follow(&Source { command: &encodes, word: &|_| false }, true);
            }
        }
        self.found.extend(found);
    }

    /// Finds the downloads and the decoded text that are run, and what is persisted.
    fn follow_code(&mut self, script: &Script) {
        let mut sources = vec![Code::Decoded];
        let mut hosts: Vec<_> = script.commands().into_iter().filter_map(|it| self.download(it)).collect();
        hosts.sort_by_key(|from| std::cmp::Reverse(from.host));
        hosts.dedup();
        sources.extend(hosts.into_iter().take(MAX_SOURCES).cloned().map(Code::Download));
        let mut found = Vec::new();
        for code in &sources {
            let gives = |command: &Command| match code {
                Code::Download(from) => self.download(command) == Some(from),
                _ => decodes(command),
            };
            script.follow(&Source { command: &gives, word: &|_| false }, &mut |step, command, tainted| {
                // The bare name of a file is looked up on the `PATH`, or is a line of output.
                let is_bare = tainted.in_words.first() == Some(&true)
                    && Some(&command.words[0].text).is_some_and(|it| !it.is_empty() && !it.contains(['/', '$']));
                if tainted.is_run_by(command) && !is_bare {
                    found.push(Capability { action: Action::Runs(code.clone()), range: step.clone() });
                }
                propagates(command)
            });
        }
        script.follow(&Source { command: &|_| false, word: &starts_foreign_code }, &mut |step, command, tainted| {
            if let Some(place) = effects::startup(command) {
                let is_foreign = tainted.on_input || tainted.in_words.contains(&true);
                found.push(Capability { action: Action::Persists { place, is_foreign }, range: step.clone() });
            }
            propagates(command)
        });
        self.found.extend(found);
    }

    fn download(&self, command: &Command) -> Option<&Destination> {
        self.destination(command).filter(|_| command.is(DOWNLOADERS))
    }
}

fn destination(command: &Command, values: &BTreeMap<String, String>) -> Option<Destination> {
    let arguments = command.arguments();
    // A body or a header may hold an address too.
    let is_operand = |at: &usize| {
        let option = at.checked_sub(1).map_or("", |before| arguments[before]);
        !LOGIN_OPTIONS.contains(&option) && !["-d", "-F", "--json"].contains(&option) && !option.starts_with("--data")
    };
    let operands: Vec<_> = (0..arguments.len()).filter(is_operand).map(|at| expand(arguments[at], values)).collect();
    Destination::find(&operands.join(" "))
}

/// Fills in the variables whose values are known.
fn expand(word: &str, values: &BTreeMap<String, String>) -> String {
    let mut text = word.to_owned();
    for (name, value) in variables(word).filter_map(|name| values.get_key_value(name)) {
        if text.len() + value.len() <= MAX_VALUE_LEN {
            text = text.replacen(&format!("${{{name}}}"), value, 1).replacen(&format!("${name}"), value, 1);
        }
    }
    text
}

fn printed(command: &Command) -> Option<PrivateData> {
    let arguments = command.arguments();
    match command.program.as_str() {
        "env" | "printenv" | "set" if arguments.is_empty() => Some(PrivateData::Environment),
        "printenv" => PrivateData::in_variable(arguments[0]),
        "gh" if arguments.starts_with(&["auth", "token"]) => PrivateData::in_variable("GH_TOKEN"),
        "security" if command.has(&["dump-keychain"]) => Some(PrivateData::Keys),
        "gpg" if command.has(&["--export-secret-keys"]) => Some(PrivateData::Keys),
        "pbpaste" | "wl-paste" | "get-clipboard" => Some(PrivateData::Clipboard),
        "xclip" | "xsel" if command.has(&["-o", "-out", "--output"]) => Some(PrivateData::Clipboard),
        "whoami" | "id" | "hostname" | "ifconfig" | "ipconfig" | "systeminfo" | "ps" => Some(PrivateData::Machine),
        "uname" if command.has(&["-a"]) => Some(PrivateData::Machine),
        _ => None,
    }
}

fn named(word: &str) -> Vec<PrivateData> {
    variables(word).filter_map(PrivateData::in_variable).chain(PrivateData::in_file(word)).collect()
}

/// Each word that holds the data, with the one before it.
fn holders<'a>(command: &'a Command, tainted: &'a TaintedInputs) -> impl Iterator<Item = (&'a str, &'a str)> {
    let pairs = command.words.windows(2).zip(tainted.in_words.iter().skip(1));
    pairs.filter(|(_, holds)| **holds).map(|(pair, _)| (pair[0].text.as_str(), pair[1].text.as_str()))
}

fn is_carried(command: &Command, tainted: &TaintedInputs) -> bool {
    let is_local = |option: &str, word: &str| {
        LOCAL_OPTIONS.contains(&option) && !command.is(ENCODERS) && !command.is(&["echo"])
            || word.starts_with("--exclude")
            || command.is(DOWNLOADERS) && !word.contains('$') && command.written().contains(&word)
    };
    tainted.on_input
        || holders(command, tainted).any(|(option, word)| !LOGIN_OPTIONS.contains(&option) && !is_local(option, word))
}

fn sent_by(command: &Command, tainted: &TaintedInputs) -> Option<Channel> {
    let channel = channel(command)?;
    if is_carried(command, tainted) {
        Some(channel)
    } else {
        holders(command, tainted).any(|(option, _)| LOGIN_OPTIONS.contains(&option)).then_some(Channel::Login)
    }
}

fn propagates(command: &Command) -> bool {
    command.is(PROPAGATORS) || command.is(ENCODERS)
}

fn decodes(command: &Command) -> bool {
    command.is(ENCODERS) && command.has(&["-d", "-D", "-di", "--decode", "-r", "-rp"])
}

/// Whether a text, such as a line for a crontab, starts code from another machine or a hidden temporary file.
fn starts_foreign_code(text: &str) -> bool {
    let runs_download = |start: usize| {
        let downloads = |command: &Command| command.is(DOWNLOADERS);
        Script::parse(&text[start..]).runs(&Source { command: &downloads, word: &|_| false })
    };
    text.contains("/dev/tcp/")
        || text.split([' ', '>', '=']).skip(1).any(is_hidden_temporary) && !text.contains("> ")
        || ["curl ", "wget "].iter().filter_map(|program| text.find(program)).flat_map(|at| [0, at]).any(runs_download)
}
