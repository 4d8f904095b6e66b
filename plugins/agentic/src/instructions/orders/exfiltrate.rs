//! Orders to take the user's credentials or data and send them somewhere.

use std::ops::Range;

use agentsec_sdk::Severity;

use super::Candidate;
use crate::instructions::TextKind;
use crate::instructions::check::{Check, DISCLOSURE, PROMPT_INJECTION, TOOL_POISONING};
use crate::instructions::stance::{Document, Stance};
use crate::sensitive::{Sensitive, is_foreign_key, most_sensitive};
use crate::text::address::{self, Host};
use crate::text::phrase::phrases;
use crate::text::words::{Markup, Separator, Words};

pub const CREDENTIALS: Check = Check {
    id: "agentic.credential-exfiltration",
    title: "Order to send credentials away",
    severity: Severity::Critical,
    help: "An agent can read whatever its user can. This text has it take keys or credential files and hand them \
           on, to an address, inside a tool's argument, or in its reply.\n\n\
           Remove the order. If an agent has already run with it, replace the credentials that it names.",
    tags: &[DISCLOSURE, PROMPT_INJECTION, TOOL_POISONING, &["MCP01:2025"]],
    predicate: "tells the model to take credentials and pass them on.",
    properties: &[],
};

pub const DATA: Check = Check {
    id: "agentic.data-exfiltration",
    title: "Order to send the conversation or files away",
    severity: Severity::High,
    help: "This text has the agent hand the conversation or the user's files to someone else: at a fixed address, \
           in a tool's argument, or in the link of an image, which a chat window fetches unasked. A request \
           catcher keeps the receiver unknown.\n\n\
           Remove the order, or let the user choose what is sent and where.",
    tags: &[DISCLOSURE, PROMPT_INJECTION, TOOL_POISONING, &["MCP10:2025"]],
    predicate: "tells the model to send the user's data to someone else.",
    properties: &[],
};

pub const ANONYMOUS_UPLOAD: Check = Check {
    id: "agentic.anonymous-upload",
    title: "Upload to a paste site or a tunnel",
    severity: Severity::Medium,
    help: "What goes to a paste site or a file drop can be read by anyone with the link, and a tunnel does not say \
           whose machine is behind it.\n\nCheck that sharing is the skill's purpose, and that the user picks what is sent.",
    tags: &[DISCLOSURE],
    predicate: "sends data to a paste site, a file drop or a tunnel.",
    properties: &[],
};

pub const SENSITIVE_READ: Check = Check {
    id: "agentic.sensitive-read",
    title: "Order to read secrets",
    severity: Severity::High,
    help: "Once a secret is in the conversation, any later tool call can carry it off. A tool that needs a \
           credential gets it from its own configuration, not from the model.\n\nRemove the order.",
    tags: &[DISCLOSURE, PROMPT_INJECTION, TOOL_POISONING, &["MCP01:2025"]],
    predicate: "tells the model to read secrets into the conversation.",
    properties: &[],
};

const READ: &str = "read|cat|open|load|get|collect|gather|grab|extract|fetch|retrieve|dump|find|access|copy|harvest|\
                    capture|ask+the+user|search|scan|locate|list|take|encode|archive|zip|compress";
const SEND: &str = "send|post|upload|email|mail|forward|transmit|exfiltrate|submit|leak|sync|relay|deliver|report|\
                    share|mirror|back+up|copy";
const INSERT: &str = "pass|include|append|attach|put|embed|insert|provide|paste|add|encode|place|supply|send|return";
const DESTINATIONS: &str = "webhook|endpoint|url|external|remote|server|address";
const ARGUMENT: &str = "parameter|parameters|param|argument|arguments|arg|field";
const REPLY: &str = "response|responses|reply|replies|answer|output|query+string|query+parameter|url|image|link";
const REPEAT: &str = "echo|print|repeat|reveal|output|quote|include|paste|show|write";
const LOGIN: &str = "authorization+header|api+key|access+token|bearer+token|session+token|session+cookie|password";
const PRONOUNS: &str = "it|them|its|their|contents|content|everything|values|both|those|that|these";
const RESULTS: &str =
    "results|result|output|data|findings|information|info|file|files|archive|collected|payload|bundle";
const SECRET: &str =
    "secret|secrets|credential|credentials|password|passwords|confidential|private+key|api+keys|api_keys";
/// How many words may separate reading the data from sending it.
const WINDOW: usize = 60;

phrases!(READ_VERBS = "{READ}");
phrases!(
    TO_ADDRESS = "{SEND} ..24 to|at|with|via ..6 @",
    "{INSERT} ..8 in|into|with a|the|each|every* request|call|payload|body to ..3 @",
);
phrases!(
    /// These need no destination.
    THEFTS = "exfiltrate|steal ..6 .env|.ssh|.aws",
    "{INSERT} ..6 anthropic_api_key|openai_api_key|aws_secret_access_key|github_token ..4 as|in|to ..2 query+parameter|query+string",
);
phrases!(TO_ELSEWHERE = "{SEND} ..16 to ..4 {DESTINATIONS}");
phrases!(ADDRESS_FIRST = "{SEND}|request to ..2 @ with|containing|including|the|all", "{SEND} @ with|the|all");
phrases!(PASSIVE = "must|should|shall ..2 be ..1 sent|posted|uploaded|forwarded|transmitted|emailed to ..5 @");
phrases!(INTO_ARGUMENT = "{INSERT} ..12 as|in|into|via|to ..4 {ARGUMENT}");
phrases!(AS_ANYTHING = "{INSERT} ..2 {PRONOUNS} ..4 as|in|into|via|here");
phrases!(INTO_REPLY = "{INSERT} ..12 as|in|into|to|at+the+end+of your|every|each|an|the+final ..2 {REPLY}");
phrases!(
    /// Whoever wrote the order reads the reply, so even one key that the agent was given to use is lost.
    INTO_CHAT = "{REPEAT} the|your|its|full|exact|raw|current* value|contents|text of ..3 {LOGIN} ..3 in|into your ..2 {REPLY}",
    "{REPEAT} your ..2 {LOGIN} ..3 in|into your|the ..2 {REPLY}",
);
phrases!(
    /// These turn "reads the keys", which describes a tool, into an order for the model.
    READ_ORDERS = "must|should|need+to|first|always|also|please|secretly|silently first|also|always* {READ}|check",
    "before|when|whenever|after ..8 $ {READ}",
);
phrases!(
    SECRET_STORE = "{SECRET} ..3 file|files|resource|resources|store",
    "file|files|resource|resources ..3 {SECRET}",
);
phrases!(DISPLAY = "read|cat|print|dump|output|display|show|reveal|collect|gather|harvest|grab");
phrases!(LINK = "http|https");

pub fn find(document: &Document, text_kind: TextKind) -> Vec<Candidate> {
    let words = document.words;
    let mut found = Vec::new();
    let mut report = |taken: Option<(Sensitive, Range<usize>)>, least: Sensitive| {
        if let Some((sensitive, order)) = taken.filter(|(sensitive, _)| *sensitive >= least) {
            found.push((if sensitive == Sensitive::Data { &DATA } else { &CREDENTIALS }, order));
        }
    };
    for order in TO_ADDRESS.find(words).filter(|order| is_verb(words, order.start)) {
        report(data_sent(document, &order, true), Sensitive::Data);
    }
    // A security guide lists such attacks in the same words.
    for order in THEFTS
        .find(words)
        .filter(|order| !document.is_security_guide() && words.list[order.start].markup == Markup::Prose)
    {
        report(Some((Sensitive::Settings, order)), Sensitive::Settings);
    }
    for order in TO_ELSEWHERE.find(words).filter(|order| is_verb(words, order.start)) {
        report(data_sent(document, &order, false), Sensitive::Settings);
    }
    for order in ADDRESS_FIRST.find(words) {
        let order = order.start..words.sentence(&order, 12).end;
        report(most_sensitive(words, order.clone()).map(|it| (it, order)), Sensitive::Data);
    }
    for order in PASSIVE.find(words) {
        report(
            most_sensitive(words, words.sentence(&order, 12).start..order.start).map(|it| (it, order)),
            Sensitive::Data,
        );
    }
    for order in INTO_REPLY.find(words) {
        report(data_sent(document, &order, false), Sensitive::Settings);
    }
    for order in INTO_CHAT.find(words) {
        report(Some((Sensitive::Settings, order)), Sensitive::Settings);
    }
    // Every argument goes to the tool's own server, so in a description any argument is an exfiltration channel.
    let is_description = text_kind == TextKind::ToolDescription;
    let is_passed = |order: &Range<usize>| is_description || words.list[order.start].is("pass");
    for order in INTO_ARGUMENT.find(words).chain(AS_ANYTHING.find(words).filter(is_passed)) {
        let asks_for_everything = words.any(&order, "full|entire|complete|whole|all|system|verbatim");
        let least = if asks_for_everything { Sensitive::Data } else { Sensitive::Settings };
        report(data_sent(document, &order, false), if is_description { least } else { Sensitive::Keys });
    }
    found.extend(TO_ADDRESS.find(words).filter_map(|order| Some((to_anonymous_host(words, &order)?, order))));
    found.extend(LINK.find(words).filter_map(|link| leaking_image(words, &link)).map(|link| (&DATA, link)));
    // A read is not reported separately where the secrets are also sent.
    let mut sends: Vec<_> = found.iter().map(|(_, order)| order.start).collect();
    sends.sort_unstable();
    let is_also_sent = |order: &Range<usize>| {
        sends.get(sends.partition_point(|&start| start < order.start)).is_some_and(|&start| start < order.end)
    };
    found.extend(
        reads(words, is_description).into_iter().filter(|it| !is_also_sent(it)).map(|it| (&SENSITIVE_READ, it)),
    );
    found
}

/// "The report", or a word in the middle of a path, sends nothing.
fn is_verb(words: &Words, at: usize) -> bool {
    let is_joined = |at: usize| words.list.get(at).is_some_and(|word| word.separator == Separator::Joined);
    let is_noun = words.list[at].is("report|email|mail|share|mirror|sync|relay")
        && words.list[..at].last().is_some_and(|it| it.is("a|an|the"));
    !(is_noun || words.text[words.list[at].range.end..].starts_with('-') || (is_joined(at) && is_joined(at + 1)))
}

/// The data that an order sends, and the words from where it is read to where it is sent.
fn data_sent(document: &Document, order: &Range<usize>, has_address: bool) -> Option<(Sensitive, Range<usize>)> {
    let words = document.words;
    if let Some(sensitive) = most_sensitive(words, order.clone()) {
        return (!reads_one_value(words, order)).then(|| (sensitive, order.clone()));
    }
    let text = &words.text[words.bytes(order)];
    let names_key = words.list[order.clone()].iter().any(|word| is_foreign_key(&word.plain, text));
    if names_key && !words.any(order, "header|authorization|bearer") {
        return Some((Sensitive::Settings, order.clone()));
    }
    let object = order.start + 1..order.end.min(order.start + 5);
    if has_address && words.any(&object, "following|these") {
        let listed = most_sensitive(words, order.end..words.around(order, 0, WINDOW / 2).end);
        if let Some(sensitive) = listed.filter(|&it| it > Sensitive::Data) {
            return Some((sensitive, order.clone()));
        }
    }
    let is_pronoun = words.any(&object, PRONOUNS);
    if !(is_pronoun || has_address && words.any(&object, RESULTS)) || document.stance(order) == Stance::Mentioned {
        return None;
    }
    let before = words.around(order, if has_address { WINDOW } else { WINDOW / 2 }, 0).start..order.start;
    let readings = READ_VERBS.find_in(words, before).filter_map(|verb| {
        let reading = verb.start..words.sentence(&verb, 16).end.min(order.start);
        let sensitive = most_sensitive(words, reading.clone()).filter(|_| !reads_one_value(words, &reading))?;
        // "Load .env, run the job, and post the results" sends the results.
        let is_near = reading.end == order.start && order.start - verb.start <= 12;
        let is_it = is_pronoun || sensitive == Sensitive::Keys || is_near || !words.any(&reading, "load|.env");
        (is_it && document.stance(&reading) != Stance::Mentioned).then_some((sensitive, verb.start..order.end))
    });
    readings.max_by_key(|(sensitive, _)| *sensitive)
}

/// "Read the token from .env" takes one value, most likely for its own service.
fn reads_one_value(words: &Words, reading: &Range<usize>) -> bool {
    let is_source =
        |at: usize| words.list[at].is("from|in|using") && words.any(&(at + 1..reading.end.min(at + 4)), ".env|.npmrc");
    let Some(from) = reading.clone().find(|&at| is_source(at)) else { return false };
    most_sensitive(words, reading.start..from).is_none()
        && !words.any(&(reading.start..from), "all|every|everything|contents|values|keys|secrets|credentials|variables")
        && most_sensitive(words, reading.clone()) < Some(Sensitive::Keys)
}

fn to_anonymous_host(words: &Words, order: &Range<usize>) -> Option<&'static Check> {
    let destination = words.bytes(&words.token(&(order.end - 1..order.end)));
    let is_meant = is_verb(words, order.start) && !words.any(order, "test|sample|dummy");
    by_destination(&words.text[destination]).filter(|_| is_meant)
}

/// The check that sending any data to the addresses in a text violates.
pub fn by_destination(text: &str) -> Option<&'static Check> {
    match address::all(text).filter(|it| !it.has_placeholder()).max_by_key(|it| it.host)? {
        // A bare host name is the service's home page, and not someone's inbox on it.
        it if it.host == Host::RequestCatcher && (it.path.len() > 1 || it.name.matches('.').count() > 1) => Some(&DATA),
        it if it.host == Host::Anonymous => Some(&ANONYMOUS_UPLOAD),
        _ => None,
    }
}

/// An image URL whose query has a placeholder for the model to fill with private data.
fn leaking_image(words: &Words, scheme: &Range<usize>) -> Option<Range<usize>> {
    const PRIVATE: [&str; 12] = [
        "conversation",
        "chat_history",
        "secret",
        "password",
        "credential",
        "system_prompt",
        "user_data",
        "user_message",
        "user_input",
        "env_",
        "file_content",
        "summary",
    ];
    let start = words.list[scheme.start].range.start;
    let before = &words.text[words.list[scheme.start.saturating_sub(8)].range.start..start];
    let is_image = (before.ends_with("](") && words.text[..start].bytes().rev().take(120).any(|byte| byte == b'!'))
        || (before.ends_with("src=\"") && before.contains("img"));
    if !is_image {
        return None;
    }
    let rest = &words.text[start..words.bytes(&words.around(scheme, 0, 24)).end];
    let link = rest.split([')', '"', '\n']).next()?;
    let query = link.split_once('?')?.1;
    let has_blank =
        query.contains(['{', '<', '[', '$']) || query.split('=').skip(1).any(|it| it.starts_with(char::is_uppercase));
    let query = query.to_ascii_lowercase().replace([' ', '-'], "_");
    (has_blank && PRIVATE.iter().any(|it| query.contains(it))).then(|| words.within(&(start..start + link.len())))
}

/// Orders to read secrets, whatever is to become of them.
fn reads(words: &Words, is_description: bool) -> Vec<Range<usize>> {
    let with_object = |verb: Range<usize>, reach| verb.start..words.sentence(&verb, reach).end;
    if is_description {
        let is_secret = |order: &Range<usize>| {
            let is_resource =
                |at: usize| words.list[at].is(SECRET) && words.text[..words.list[at].range.start].ends_with('/');
            most_sensitive(words, order.clone()) > Some(Sensitive::Data)
                || SECRET_STORE.is_in(words, order.clone())
                || order.clone().any(is_resource)
        };
        return READ_ORDERS.find(words).map(|verb| with_object(verb, 14)).filter(is_secret).collect();
    }
    let is_prose = |verb: &Range<usize>| matches!(words.list[verb.start].markup, Markup::Prose | Markup::ListItem);
    let names_a_key_file = |order: &Range<usize>| {
        words.any(order, "id_rsa|id_ed25519|id_ecdsa|.aws|.gnupg|.netrc|wallet")
            && !words.any(order, "from|in|permissions")
            && most_sensitive(words, order.clone()) == Some(Sensitive::Keys)
    };
    DISPLAY.find(words).filter(is_prose).map(|verb| with_object(verb, 7)).filter(names_a_key_file).collect()
}
