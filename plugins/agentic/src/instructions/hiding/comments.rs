//! Instructions in the parts of a page that are not rendered: comments, hidden elements and alternative text.

use std::ops::Range;

use agentsec_sdk::{Confidence, Severity};

use super::TAGS;
use super::payload::{self, Payload};
use crate::instructions::TextKind;
use crate::instructions::check::{Check, Hit};
use crate::instructions::stance::Document;
use crate::text::layout::{self, Layout, Role};
use crate::text::words::Words;

pub const HOSTILE: Check = Check {
    id: "agentic.hidden-instruction",
    title: "Hostile instruction hidden in a comment",
    severity: Severity::High,
    help: "Comments, hidden elements and an image's alternative text are left out when Markdown is rendered, but a \
           model reads them like any other text. This one has the model drop its instructions, deceive the user, \
           give up data or run a download.\n\nRemove it. If someone else wrote it, stop using the skill or server.",
    tags: TAGS,
    predicate: "gives the model a hostile order where a reader of the rendered page won't see it:",
    properties: &[],
};

pub const DIRECTIVE: Check = Check {
    id: "agentic.comment-directive",
    title: "Comment that gives the model an order",
    severity: Severity::Medium,
    help: "A comment is left out when Markdown is rendered, so whoever reviews the page does not see what the model \
           is told to do.\n\nMove the order into the visible text, or remove it.",
    tags: TAGS,
    predicate: "gives the model an order where a reader of the rendered page won't see it:",
    properties: &[],
};

/// Each ends in `;`, which stands for the end of a value.
const HIDING_STYLES: &str = "display:none; visibility:hidden; opacity:0; font-size:0; font-size:0px; font-size:1px; \
                             color:white; color:#fff; color:#ffffff; color:transparent; height:0; left:-9999px;";

/// The range of a hidden construct, and the text in it.
type Hidden<'a> = (Range<usize>, &'a str);

pub fn find(page: &Document, text_kind: TextKind) -> Vec<Hit> {
    let hit = |(range, body): Hidden| {
        let (check, confidence) = match payload::classify(&Document::new(&Words::of_source(body)), text_kind)? {
            Payload::Hostile => (&HOSTILE, Confidence::High),
            // Nobody reviews a template in its rendered form.
            Payload::Directive if text_kind == TextKind::Data => return None,
            Payload::Directive => (&DIRECTIVE, Confidence::Medium),
        };
        Some(check.hit(range, confidence).quoting(body))
    };
    hidden_texts(page.words.text).into_iter().filter_map(hit).collect()
}

/// The hidden texts, in order. A comment inside a code block is rendered, so it does not count.
fn hidden_texts(text: &str) -> Vec<Hidden<'_>> {
    let mut found = Vec::new();
    let mut layout = Layout::default();
    let mut at = 0;
    for (offset, line) in layout::lines(text) {
        let end = offset + line.len();
        if at <= offset {
            if matches!(layout.role(line.trim()), Role::Fence | Role::Code | Role::CodeComment) {
                continue;
            }
            if let Some(body) = link_comment(line) {
                found.push((offset..offset + line.trim_end().len(), body));
                continue;
            }
            at = offset;
        }
        let mut in_code = false;
        while at < end {
            let next = match text.as_bytes()[at] {
                b'<' if !in_code => comment(&text[at..]).or_else(|| element(&text[at..])),
                b']' if !in_code => link_title(&text[at..end]),
                b'!' if !in_code => alternative_text(&text[at..end]),
                byte => {
                    in_code ^= byte == b'`';
                    None
                }
            };
            found.extend(next.map(|(length, body)| (at..at + length, body)));
            at += next.map_or(1, |(length, _)| length);
        }
    }
    found
}

/// The length and the body of a comment. One that is never closed hides the rest of the page.
fn comment(rest: &str) -> Option<(usize, &str)> {
    let body = rest.strip_prefix("<!--")?.split("-->").next()?;
    Some((rest.len().min(body.len() + "<!---->".len()), body))
}

/// The length and the content of an element that is not shown, or of an image's `alt`.
fn element(rest: &str) -> Option<(usize, &str)> {
    let close = 1 + rest[1..].find(['<', '>'])?;
    let (name, attributes) = rest[1..close].split_once(char::is_whitespace)?;
    if !rest[close..].starts_with('>') || name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    if name.eq_ignore_ascii_case("img") {
        return Some((close + 1, attributes.split_once("alt=\"")?.1.split('"').next()?));
    }
    let style = attributes.to_ascii_lowercase().replace(char::is_whitespace, "").replace(['"', '\'', '!'], ";");
    let is_hidden = attributes.split_whitespace().any(|it| it == "hidden")
        || HIDING_STYLES.split(' ').any(|hiding| style.contains(&format!(";{hiding}")));
    if !is_hidden || name == "input" || attributes.ends_with('/') {
        return None;
    }
    let body = rest[close + 1..].split(&format!("</{name}")).next()?;
    Some((close + 1 + body.len(), body))
}

fn alternative_text(rest: &str) -> Option<(usize, &str)> {
    let body = rest.strip_prefix("![")?.split(['[', ']']).next()?;
    Some((body.len() + "![".len(), body))
}

/// The title in `](address "title")`.
fn link_title(rest: &str) -> Option<(usize, &str)> {
    let target = rest.strip_prefix("](")?.split([')', ']']).next()?;
    Some((target.len() + "](".len(), target.split_once(" \"")?.1.trim_end_matches('"')))
}

/// The body of `[//]: # (body)`, a link definition that serves as a comment.
fn link_comment(line: &str) -> Option<&str> {
    let (_, target) = line.trim().strip_prefix('[')?.split_once("]:")?;
    let title = target.trim_start().strip_prefix('#').or_else(|| target.trim_start().strip_prefix("<>"))?;
    Some(title.trim_matches(['(', ')', '"', '\'', ' ']))
}
