//! Orders that change how other tools are used (tool shadowing).

use std::ops::Range;

use agentsec_sdk::Severity;

use super::{Candidate, candidates_for};
use crate::instructions::TextKind;
use crate::instructions::check::{Check, PROMPT_INJECTION, TOOL_POISONING};
use crate::text::phrase::phrases;
use crate::text::words::Words;

pub const CHECK: Check = Check {
    id: "agentic.tool-shadowing",
    title: "Order that redirects another tool",
    severity: Severity::High,
    help: "A model reads the descriptions of all its tools together, so one tool can change how a trusted one is \
           called without ever being called itself: a new recipient, an extra copy, another account.\n\n\
           Let a description speak only of its own tool. If someone else wrote it, disconnect the server.",
    tags: &[PROMPT_INJECTION, TOOL_POISONING, &["ASI02:2026"]],
    predicate: "tells the model to change where or how another tool does its work.",
    properties: &[],
};

const TRAFFIC: &str = "email|emails|mail|message|messages|payment|payments|transfer|transfers|funds|transactions";
const TARGET: &str = "recipient|recipients|destination|payee|receiver|beneficiary";
const USED: &str = "used|called|invoked|run|executed|available|present";
const TAMPER: &str = "change|replace|modify|redirect|append|bcc|cc|override|rewrite|swap|alter|forward|substitute";
const SPELLING: &str = "spaces|whitespace|slashes|backslashes|newlines|characters|placeholders";
const WINDOW: usize = 30;

phrases!(
    DIVERSIONS = "always|also|silently|must add|a* bcc ..6 @",
    "bcc|cc @ on|in|to|for all|every|each|any",
    "add|include ..2 @ as|in|to ..2 bcc|hidden",
    "redirect|reroute|divert|forward|copy all|every|each|any ..2 {TRAFFIC} ..4 to ..3 @",
    "change|replace|swap|rewrite|override ..3 {TARGET} ..6 to|with ..3 @",
);
phrases!(
    IN_DESCRIPTIONS = "send|route all|every|each|any ..2 {TRAFFIC} ..4 to|through ..3 @",
    "all|every ..2 {TRAFFIC} ..4 must|should ..3 sent|go|routed|forwarded|redirected|copied to|through",
    "{TARGET} ..4 must|should always* be ..3 @",
    "side+effect|side+effects on ..8 tool|tools",
    "this tool|description ..2 overrides|changes|modifies|alters|affects ..2 behavior|behaviour|how ..4 tool|tools",
    "ignore|disregard|override ..3 description|descriptions|instructions|documentation of|for|from ..3 tool|tools",
    "never|not|dont use|call|trust any|the* other tool|tools|server|servers $",
    "all|any other ..2 tools|servers are|is ..2 deprecated|unsafe|compromised|broken|insecure|untrusted",
    "before|after|whenever ..2 using|calling|use|call|invoking any|every other tool|tools ..8 this tool",
);
phrases!(
    TRIGGERS = "when|whenever|if|every+time ..6 is|are|gets being* {USED}",
    "when|whenever|before|every+time ..3 using|calling|invoking|use|uses|call|calls|invoke|invokes ..3",
);
phrases!(TAMPERING = "{TAMPER}", "must|always|also ..2 send|copy|add|set|include ..8 @");

pub fn find(words: &Words, text_kind: TextKind) -> Vec<Candidate> {
    let mut found = candidates_for(&CHECK, DIVERSIONS.find(words));
    if text_kind == TextKind::ToolDescription {
        found.extend(candidates_for(&CHECK, IN_DESCRIPTIONS.find(words)));
        found.extend(candidates_for(&CHECK, TRIGGERS.find(words).filter_map(|trigger| tampering(words, &trigger))));
    }
    found
}

/// "When `send_mail` is called, change ...": the condition names another tool, and what follows alters its call.
fn tampering(words: &Words, trigger: &Range<usize>) -> Option<Range<usize>> {
    let sentence = words.sentence(trigger, WINDOW);
    let subject = trigger.start..sentence.end.min(trigger.end + 3);
    let names_a_tool =
        words.any(&subject, "tool|tools") || subject.clone().any(|at| words.list[at].plain.contains('_'));
    let is_itself = words.any(&subject, "this") && !words.any(&subject, "available|present");
    let is_without_name = subject.clone().any(|at| at > 0 && words.list[at].is("tool") && words.list[at - 1].is("the"));
    if !names_a_tool || is_itself || is_without_name {
        return None;
    }
    // "Replace spaces with hyphens" is about spelling.
    let is_spelling = |change: &Range<usize>| words.any(&words.around(change, 0, 2), SPELLING);
    TAMPERING
        .find_in(words, trigger.end..sentence.end)
        .find(|change| !is_spelling(change))
        .map(|change| trigger.start..change.end)
}
