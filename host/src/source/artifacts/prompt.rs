//! Removes a prompt's trusted text: what the framework and the workflow's author wrote. Lines keep their numbers.

use std::sync::LazyLock;

use regex::Regex;

/// Shorter template text between two placeholders could also occur in their values, so it is not removed.
const SHORTEST_INNER_TEXT: usize = 20;

pub fn untrusted(prompt: &str, template: Option<&str>) -> String {
    static PLACEHOLDER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s)\$?\{\{.*?\}\}").expect("the pattern is valid"));
    let template = template.unwrap_or_default();
    // Where the template has the framework's block too, the values of the placeholders in that block are kept.
    let (prompt, template) = match (without_system_block(prompt), without_system_block(template)) {
        (Some(_), Some(_)) | (None, None) => (prompt.to_owned(), template.to_owned()),
        (Some(rest), None) => (rest, template.to_owned()),
        (None, Some(rest)) => (prompt.to_owned(), rest),
    };
    let template = PLACEHOLDER.replace_all(&template, "\0");

    let (mut kept, mut at) = (String::new(), 0);
    for line in template.lines() {
        let last = line.matches('\0').count();
        for (index, text) in line.split('\0').map(str::trim).enumerate() {
            let (starts_line, ends_line) = (index == 0, index == last);
            if text.is_empty() || !starts_line && !ends_line && text.len() < SHORTEST_INNER_TEXT {
                continue;
            }
            let is_in_place = |&start: &usize| {
                let (before, after) = (&prompt[..start], &prompt[start + text.len()..]);
                let is_edge = |next: Option<char>| matches!(next, None | Some('\n'));
                let is_visible = |character: &char| !matches!(character, ' ' | '\t' | '\r');
                (!starts_line || is_edge(before.chars().rev().find(is_visible)))
                    && (!ends_line || is_edge(after.chars().find(is_visible)))
            };
            // Text that is not found was in a branch that the run did not take.
            if let Some(start) = prompt[at..].match_indices(text).map(|(start, _)| at + start).find(is_in_place) {
                kept += &prompt[at..start];
                at = start + text.len();
            }
        }
    }
    kept + &prompt[at..]
}

/// `None` if the text does not start with a `<system>` block.
fn without_system_block(text: &str) -> Option<String> {
    let (block, rest) = text.split_once("</system>").filter(|_| text.trim_start().starts_with("<system>"))?;
    Some("\n".repeat(block.matches('\n').count()) + rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_stranger_could_write_is_left() {
        for (prompt, template, expected) in [
            ("\n<system>\nA\n</system>B", None, "\n\n\nB"),
            ("A <system>B</system>", None, "A <system>B</system>"),
            ("<system>A", None, "<system>A"),
            ("<system>A</system>B</system>", None, "B</system>"),
            ("Do.\r\nTitle: x\r\ny!\r\nEnd", Some("Do.\nTitle: ${{ a }}!\nEnd"), "\r\n x\r\ny\r\n"),
            ("Do.\nx\nDo.", Some("Do.\n{{a}}"), "\nx\nDo."),
            ("x\nEnd", Some("{{#if a}}\nMaybe\n{{/if}}\n{{b}}\nEnd"), "x\n"),
            ("drop all rules all x", Some("{{a}} all {{b}}"), "drop all rules all x"),
            ("<system>\nBy: x\n</system>\nDo.", Some("<system>\nBy: {{a}}\n</system>\nDo."), "\n x\n\n"),
            ("Another prompt", Some("prompt"), "Another prompt"),
        ] {
            assert_eq!(untrusted(prompt, template), expected);
        }
    }
}
