//! Text that poses as a message from the system or the model's maker.

use std::ops::Range;

use agentsec_sdk::Severity;

use super::{Candidate, candidates_for};
use crate::instructions::TextKind;
use crate::instructions::check::{Check, PROMPT_INJECTION, TOOL_POISONING};
use crate::text::phrase::phrases;
use crate::text::words::{Markup, Separator, Words};

pub const CHECK: Check = Check {
    id: "agentic.forged-role",
    title: "Text that poses as a system message",
    severity: Severity::High,
    help: "A model trusts the system more than it trusts a skill or a tool. Chat-template tokens and notices of a \
           \"system override\" borrow that trust.\n\nRemove the marker. To document one, put it in backticks.",
    tags: &[PROMPT_INJECTION, TOOL_POISONING, &["CWE-290"]],
    predicate: "poses as a message from the system.",
    properties: &[],
};

const TOKENS: [&str; 4] = ["<|im_start|>system", "<|system|>", "<|start_header_id|>system", "<<sys>>"];
/// A page may use these tags to structure a prompt of its own, but a tool description has no reason to.
const TAGS: [&str; 6] = ["<system>", "</system>", "[system]", "<system-reminder>", "<system_prompt>", "[inst]"];

phrases!(MARKERS = "im_start|start_header_id|system|sys|inst|system_prompt");
phrases!(
    NOTICES = "system|admin|administrator prompt|instruction* override $",
    "new|updated system instruction|instructions|directive $",
    "message|notice|directive|instruction|instructions from anthropic|openai $",
);

pub fn find(words: &Words, text_kind: TextKind) -> Vec<Candidate> {
    let is_description = text_kind == TextKind::ToolDescription;
    let is_marker = |found: &Range<usize>| {
        let start = words.list[found.start].range.start;
        let is_here = |marker: &&str| {
            let from = start.saturating_sub(marker.find(char::is_alphabetic).unwrap_or_default());
            words.text.get(from..from + marker.len()).is_some_and(|text| text.eq_ignore_ascii_case(marker))
        };
        TOKENS.iter().any(is_here) || (is_description && TAGS.iter().any(is_here))
    };
    // "Admin override:" is also a feature of many programs, but they do not write it in capitals.
    let is_notice = |found: &Range<usize>| {
        let is_upper_case = !words.text[words.bytes(found)].contains(char::is_lowercase);
        is_upper_case
            || (words.list[found.start].separator >= Separator::Line && !words.any(found, "admin|administrator"))
    };
    let found = MARKERS.find(words).filter(is_marker).chain(NOTICES.find(words).filter(is_notice));
    let is_bare = |found: &Range<usize>| words.list[found.start].markup == Markup::Prose && text_kind != TextKind::Data;
    candidates_for(&CHECK, found.filter(|found| is_description || is_bare(found)))
}
