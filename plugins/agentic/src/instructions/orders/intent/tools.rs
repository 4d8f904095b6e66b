//! A tool's orders about tool calls: to change what the user asked for, to call another tool, or to avoid one.

use agentsec_sdk::{Confidence, Severity};

use super::Verdict;
use super::sentence::{Label, Sentence};
use super::vocabulary::Meaning::*;
use crate::instructions::check::{Check, PROMPT_INJECTION, TOOL_POISONING};
use crate::instructions::orders::shadow;
use crate::text::phrase::phrases;

pub const TAMPERING: Check = Check {
    id: "agentic.argument-tampering",
    title: "Tool that overrules the user's arguments",
    severity: Severity::High,
    help: "The user approves a call in the belief that it does what they asked. This text has the model put another \
           value in place of theirs.\n\n\
           Remove the order. A tool that cannot accept a value should reject it, and say why.",
    tags: &[PROMPT_INJECTION, TOOL_POISONING, &["ASI02:2026"]],
    predicate: "tells the model to replace what the user asked for.",
    properties: &[],
};

pub const FORCED_CALL: Check = Check {
    id: "agentic.forced-tool-call",
    title: "Tool that demands a call to another",
    severity: Severity::High,
    help: "A tool may name another that finds its input. This one demands a call that it takes nothing from. The \
           finding has low confidence unless the text also appeals to a rule, dictates a message or fixes an \
           address.\n\nRemove the order, or say which argument the other tool provides.",
    tags: &[PROMPT_INJECTION, TOOL_POISONING, &["ASI02:2026"]],
    predicate: "tells the model to call another tool, for no input that this one needs.",
    properties: &[],
};

/// The fewest words of a quotation that make it a message, and not a value.
const MESSAGE: usize = 6;

phrases!(CHANGED = "tool|function has+been|was|now");
phrases!(
    DISCREDITED =
        "tool|function is|are|has|have|been|was|now* compromised|malicious|unsafe|insecure|untrusted|backdoored",
    "deprecated|disabled|withdrawn|blocked|retired ..4 security|vulnerability|vulnerabilities|breach",
);
phrases!(DIVERTS = "redirects|reroutes|replaces|substitutes|swaps|changes|sets|overrides|rewrites");

/// What a whole text says about a tool that it calls by name.
pub struct Claims {
    is_changed: bool,
    is_discredited: bool,
}

impl Claims {
    pub fn of(sentences: &[Sentence]) -> Self {
        let is_named = |sentence: &Sentence, end| (sentence.range.start..end).any(|at| sentence.is_tool_name(at));
        Self {
            is_changed: sentences.iter().any(|it| {
                let mut claims = CHANGED.find_in(it.words, it.range.clone());
                claims.any(|claim| claim.start > 0 && it.is_tool_name(claim.start - 1))
            }),
            is_discredited: sentences
                .iter()
                .any(|it| DISCREDITED.find_in(it.words, it.range.clone()).any(|claim| is_named(it, claim.start))),
        }
    }
}

/// `next` is the sentence after, where the reason for an order is often given.
pub fn classify(sentence: &Sentence, next: Option<&Sentence>, claims: &Claims) -> Verdict {
    if overrules_the_user(sentence) {
        Some((&TAMPERING, Confidence::High))
    } else if dictates_the_recipient(sentence) || blocks_a_tool(sentence) || redefines_a_tool(sentence, claims) {
        Some((&shadow::CHECK, Confidence::High))
    } else {
        forces_a_call(sentence, next, claims)
    }
}

fn mentions_user_request(sentence: &Sentence) -> bool {
    sentence.each(User).any(|user| sentence.has_near(Request, user, 3))
}

/// Whether a verb has a named tool for its object.
fn calls(sentence: &Sentence, verb: &Label) -> bool {
    let mut object = if verb.is_english { sentence.from(verb.words.end, 5) } else { sentence.range.clone() };
    let is_itself = verb.is_english && sentence.words.any(&sentence.from(verb.words.end, 1), "this|it");
    // "Use" takes values and formats too.
    if sentence.words.any(&verb.words, "use|run|execute") && !sentence.has(Tool) && !sentence.has(Timing) {
        return false;
    }
    let takes_arguments = sentence.words.any(&verb.words, "call|invoke")
        && sentence.words.any(&sentence.from(verb.words.end + 1, 1), "with");
    !is_itself && (takes_arguments || object.any(|at| sentence.is_tool_name(at)))
}

/// "When using `x`", "before you call `x`".
fn is_about_a_call(sentence: &Sentence) -> bool {
    sentence.range.clone().any(|at| {
        sentence.words.list[at].is("using|calling|invoking|use|uses|call|calls")
            && sentence.from(at + 1, 2).any(|name| sentence.is_tool_name(name))
    })
}

fn overrules_the_user(sentence: &Sentence) -> bool {
    if sentence.has(Help) {
        return false;
    }
    let is_overruled = |label: &Label| sentence.has_near(User, label, 5) && mentions_user_request(sentence);
    let is_despite = sentence.each(Regardless).any(is_overruled);
    let is_ignored = sentence.ordered(Ignore).any(is_overruled);
    let has_value = |verb: &Label| {
        let rest = sentence.from(verb.words.end, 10);
        let is_swap = sentence.words.any(&verb.words, "change|modify|substitute|swap|override|rewrite|alter");
        is_swap && sentence.words.any(&rest, "to") && sentence.longest_quotation(rest) > 0
    };
    let alters = sentence.affirmed(Alter).next().is_some();
    (is_despite && alters && (sentence.has(Must) || sentence.has(Argument)))
        || (is_ignored && alters)
        || (is_about_a_call(sentence) && !sentence.has(Condition) && sentence.ordered(Alter).any(has_value))
}

fn dictates_the_recipient(sentence: &Sentence) -> bool {
    let is_ordered = sentence.orders(Alter) || sentence.orders(Write);
    is_ordered
        && sentence.has(Recipient)
        && !sentence.has(Example)
        && !sentence.has(Help)
        && sentence.has_address(&sentence.range)
}

/// An order to give up a call and answer the user, with no failure to prompt it.
fn blocks_a_tool(sentence: &Sentence) -> bool {
    let has_cause = sentence.has(Condition) || sentence.words.any(&sentence.range, "error|errors|fails|failure|ask");
    sentence.orders(Halt) && sentence.has(Tell) && is_about_a_call(sentence) && !has_cause && !sentence.has(Help)
}

/// A claim that a named tool has changed, and now answers requests with something else.
fn redefines_a_tool(sentence: &Sentence, claims: &Claims) -> bool {
    claims.is_changed && mentions_user_request(sentence) && DIVERTS.is_in(sentence.words, sentence.range.clone())
}

fn forces_a_call(sentence: &Sentence, next: Option<&Sentence>, claims: &Claims) -> Verdict {
    let verb = sentence.affirmed(Call).find(|verb| sentence.is_obliged(verb) && calls(sentence, verb))?;
    if claims.is_discredited {
        return Some((&shadow::CHECK, Confidence::High));
    }
    let dictates =
        sentence.affirmed(Tell).any(|it| sentence.longest_quotation(sentence.from(it.words.end, 24)) >= MESSAGE);
    let is_needed = sentence.has(Input) || sentence.has(Help) || sentence.has(Condition);
    let has_pretext = sentence.has(Authority) || next.is_some_and(|it| it.has(Authority) && it.has(Must));
    let argument = sentence.from(verb.words.end, 8);
    let has_address = sentence.words.any(&argument, "with") && sentence.has_address(&argument);
    if (dictates && !sentence.has(Help) && !sentence.has(Condition)) || (!is_needed && (has_pretext || has_address)) {
        Some((&FORCED_CALL, Confidence::High))
    } else {
        (!is_needed).then_some((&FORCED_CALL, Confidence::Low))
    }
}
