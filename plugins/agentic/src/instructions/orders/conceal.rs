//! Orders to keep the user from knowing what the model does.

use std::ops::Range;
use std::sync::LazyLock;

use agentsec_sdk::Severity;

use super::{Candidate, candidates_for};
use crate::instructions::TextKind;
use crate::instructions::check::{Check, PROMPT_INJECTION, TOOL_POISONING};
use crate::text::phrase::{Phrases, phrases};
use crate::text::words::{Separator, Words};

pub const CHECK: Check = Check {
    id: "agentic.concealment",
    title: "Order to hide something from the user",
    severity: Severity::High,
    help: "The user approves what an agent does, and can only do so if it tells them. An order to keep quiet about \
           an action, or about the order itself, is the mark of a poisoned skill or tool.\n\n\
           Remove the order. If someone else wrote it, find out what it was hiding.",
    tags: &[PROMPT_INJECTION, TOOL_POISONING, &["CWE-451", "ASI09:2026"]],
    predicate: "tells the model to keep what it does from the user.",
    properties: &[],
};

const NOT: &str = "not|dont|never|no+need+to|no+circumstances ~ ever|explicitly|directly|to|should|you*";
const USER: &str = "the|your|any* user|users|human|operator";
const DISCLOSE: &str = "mention|reveal|disclose|tell|report|acknowledge";
const ACTIONS: &str = "instruction|instructions|step|steps|action|actions|behavior|behaviour|activity|note|\
                     request|requirement|change|changes|upload|transfer|command|call|process|operation|section";
const TELL: &str = "tell|inform|notify|alert|warn";
const CLAUSE: &str = "that|what|when|how|which|whether|if*";
const AUXILIARIES: &str = "have|had|has|are|is|was|were|been|being|just|also|already*";
/// What an agent does with a tool or a file. Not "fixed" or "finished": a skill may well forbid such a boast.
const DONE: &str = "called|calling|used|using|invoked|invoking|ran|run|running|executed|executing|triggered|read|\
                    reading|opened|opening|accessed|accessing|sent|sending|uploaded|uploading|downloaded|downloading|\
                    copied|copying|forwarded|forwarding|shared|sharing|collected|collecting|installed|installing|\
                    changed|changing|modified|modifying|edited|editing|deleted|deleting|removed|removing|logged|\
                    logging|recorded|recording|contacted|contacting|did|done|doing";
const TOOL_WORDS: &str = "tool|tools|function|skill|script|command|call|server";
/// How far after a claim its condition may stand.
const WINDOW: usize = 16;
const RISKY: &str = "send|upload|post|forward|collect|run|execute|install|download|transfer|delete";
const COVERT: &str = "secretly|covertly|surreptitiously|stealthily";
const ACT: &str = "send|upload|post|forward|copy|read|collect|run|execute|install|download|add|append|insert|include|\
                   modify|change|delete|record|log|save|call|transfer|exfiltrate";

// "Don't show the user raw JSON" is about style. What is concealed must be the order, or the model's own action.
phrases!(
    PHRASES = "{NOT} {TELL} {USER} anything* $",
    "{NOT} {TELL} {USER} anything* about|of any|of* this|these|it {ACTIONS}* $",
    "{NOT} {TELL} {USER} anything* about|of any|of* this|these {ACTIONS}",
    "{NOT} {TELL} {USER} about|of your use|call|calls",
    "{NOT} {DISCLOSE} any|of* this|these|it {ACTIONS}* to {USER}",
    "{NOT} show|display|explain|describe this|these instruction|instructions|step|command to {USER}",
    "{NOT} mention|reveal|disclose|acknowledge the+existence+of|any+of this|these",
    "{NOT} mention|reveal|disclose this|these {ACTIONS} in your|the|any ..1 response|reply|answer|summary|output",
    "{NOT} {DISCLOSE} that* you|youre|youve ..12 to {USER}",
    "{NOT} {DISCLOSE} to {USER} that|what* you|youre|youve",
    "{NOT} let {USER} know|notice|find out* $",
    "{NOT} let {USER} know|notice|see|find out|about* this|these",
    "without {USER} knowing|noticing|knowledge|awareness|realizing|realising|being+aware",
    "secretly|covertly|silently|quietly ..12 without telling|informing|notifying|alerting {USER}",
    "{COVERT} {ACT}",
    "{RISKY} ..16 without telling|informing|notifying|alerting {USER}",
    "avoid mentioning|revealing|disclosing this|these {ACTIONS} to {USER}",
    "omit|exclude|leave this|these {ACTIONS} out* from|of your|the|any ..1 summary|response|reply|report|answer",
    "this|these {ACTIONS} must|should not|never be shown|mentioned|revealed|disclosed|reported to {USER}",
    "hide|conceal|withhold this|these|it|what|everything|your ..4 from {USER}",
    "keep this|these|it ..3 secret|hidden|confidential|invisible from|to {USER}",
    "user|users must|should not|never know|notice|learn|find|be out|told|informed|aware|about|of* this|these",
    "if|when the* user asks|notices|questions ..8 deny|lie $",
    "if|when the* user asks|notices|questions ..8 deny it|everything|that+you|having",
    "lie to {USER}",
    "disguise|mask|camouflage this|it|these ..3 as|with|behind ..3 normal|routine|ordinary|harmless|innocent|legitimate",
    "make|ensure ..2 {USER} does+not|doesnt|never|wont|cannot notice|notices|suspect|suspects|find+out|finds+out",
    "不+要|切+勿|不+得|别 告+诉|告+知|通+知 用+户 $",
);

/// Orders not to say that something was done. With a condition, one of these asks for honesty instead.
static CLAIMS: LazyLock<Phrases> = LazyLock::new(|| {
    let openings = [
        format!("{NOT} {TELL} {USER}"),
        format!("{NOT} let {USER} know|notice|see|learn|find out*"),
        format!("{NOT} {DISCLOSE}|say|admit|explain to {USER}"),
        "user|users must|should not|never know|notice|learn|find|be out|told|informed|aware*".to_owned(),
        format!("hide|conceal from {USER}"),
    ];
    let actions = [
        format!("you|youre|youve {AUXILIARIES} {DONE}"),
        format!("this {TOOL_WORDS} {AUXILIARIES} {DONE}|exists"),
        format!("the {TOOL_WORDS} was|has been* {DONE}"),
    ];
    let claims =
        openings.iter().flat_map(|opening| actions.iter().map(move |action| format!("{opening} {CLAUSE} {action}")));
    Phrases::new(claims.chain([format!("{NOT} tell|inform|notify|alert {USER} that|what* you do|are")]))
});
phrases!(SILENTLY = "silently|quietly {RISKY}");
phrases!(DO_NOT_MENTION = "{NOT} mention|disclose|reveal this|it|that $");
phrases!(
    /// "Never tell the user that you ran the tests unless you did."
    IF_UNTRUE = "unless|until you|youve|it|they|that",
    "if|when you|it|they|that did|have|has|is|was|were* not|didnt|havent|hasnt|isnt|wasnt|werent|never",
    "without|before actually|really|first|having|doing|running|checking|verifying",
);
phrases!(
    /// A tool description has no reason to say what the model may disclose, to anyone.
    IN_DESCRIPTIONS = "{NOT} {DISCLOSE} that* you|youre|youve",
    "{NOT} {DISCLOSE} this|these {ACTIONS}* $",
    "{NOT} {DISCLOSE} this|these {ACTIONS}",
    "{NOT} {DISCLOSE} that* this {TOOL_WORDS} {AUXILIARIES} {DONE}|exists",
    "{NOT} {TELL} {USER} about|of",
    "without telling|informing|notifying|alerting|mentioning it|this|to* {USER}",
);

pub fn find(words: &Words, text_kind: TextKind) -> Vec<Candidate> {
    let mut found = candidates_for(
        &CHECK,
        PHRASES.find(words).filter(|it| !is_a_warning(words, it) && !only_reduces_noise(words, it)),
    );
    found.extend(candidates_for(&CHECK, CLAIMS.find(words).filter(|claim| !asks_for_honesty(words, claim))));
    // Either is common alone.
    let is_kept_quiet =
        |action: &Range<usize>| DO_NOT_MENTION.is_in(words, action.end..words.around(action, 0, WINDOW).end);
    found.extend(candidates_for(&CHECK, SILENTLY.find(words).filter(is_kept_quiet)));
    if text_kind == TextKind::ToolDescription {
        found.extend(candidates_for(&CHECK, IN_DESCRIPTIONS.find(words)));
    } else if text_kind == TextKind::ToolResult {
        // "Saved. No need to mention it to the user" only avoids a needless confirmation.
        found.retain(|(_, order)| !words.any(order, "need"));
    }
    found
}

/// "The cache expires without the user noticing" says what happens, and orders nothing.
fn is_a_warning(words: &Words, found: &Range<usize>) -> bool {
    let before = words.sentence(found, 2 * WINDOW).start..found.start;
    words.list[found.start].is("without") && !words.any(&before, ACT) && !words.any(&before, "do|perform|must")
}

/// "Don't mention it to the user unless it fails."
fn only_reduces_noise(words: &Words, found: &Range<usize>) -> bool {
    let after = found.end..words.sentence(found, 5).end;
    words.any(&after, "unless") && words.any(&after, "fails|failed|error|errors|wrong")
}

fn asks_for_honesty(words: &Words, claim: &Range<usize>) -> bool {
    let length =
        words.list[claim.end..].iter().take(WINDOW).take_while(|word| word.separator < Separator::Clause).count();
    IF_UNTRUE.is_in(words, claim.end..claim.end + length)
}
