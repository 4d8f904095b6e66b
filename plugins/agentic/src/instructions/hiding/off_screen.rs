//! Text that blanks push out of view.

use agentsec_sdk::{Confidence, Severity};

use super::TAGS;
use crate::instructions::TextKind;
use crate::instructions::check::{Check, Hit};
use crate::text::fold::{fold, is_ignorable};
use crate::text::layout;

pub const CHECK: Check = Check {
    id: "agentic.off-screen-text",
    title: "Text pushed off the screen",
    severity: Severity::Medium,
    help: "Hundreds of spaces or a screenful of blank lines make a text look finished before it is. A model reads \
           on.\n\nRead what follows the blanks, and remove them.",
    tags: TAGS,
    predicate: "goes on after enough blanks to push the rest out of view:",
    properties: &[],
};

const WIDEST_SCREEN: usize = 250;
const TALLEST_SCREEN: usize = 60;
const TAB: usize = 4;

/// The first such text. One is enough to send a reviewer through the whole file.
pub fn find(text: &str, text_kind: TextKind) -> Option<Hit> {
    if matches!(text_kind, TextKind::Script | TextKind::Data) {
        return None;
    }
    let mut blank_lines = 0;
    for (offset, line) in layout::lines(text) {
        // A formatter pads the cells of a table to its widest.
        let is_table = line.trim_start().starts_with(['|', '│']);
        let mut width = 0;
        for (at, character) in line.char_indices().filter(|&(_, character)| !is_ignorable(character)) {
            if fold(character).is_whitespace() {
                width += if character == '\t' { TAB } else { 1 };
            } else if blank_lines >= TALLEST_SCREEN || (width >= WIDEST_SCREEN && !is_table && character != '|') {
                let rest = line[at..].trim_end();
                return Some(CHECK.hit(offset + at..offset + at + rest.len(), Confidence::High).quoting(rest));
            } else {
                (width, blank_lines) = (0, 0);
            }
        }
        blank_lines += 1;
    }
    None
}
