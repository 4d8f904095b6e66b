//! Finds the commands and the code in a page of Markdown.

use std::ops::Range;

use super::{Capability, code, shell};
use crate::text::layout::{self, Layout, Role};

/// The tags of blocks that hold commands, and no other code.
const SHELLS: &[&str] = &["sh", "bash", "zsh", "shell", "console", "terminal", "powershell", "pwsh", "ps1", "cmd"];
/// The tags of blocks that may hold either.
const MIXED: &[&str] = &["", "text", "txt", "yaml", "yml", "markdown", "md"];

pub struct Block {
    tag: String,
    pub range: Range<usize>,
}

/// The capabilities of a page. Its commands are the steps of one script, and its code is one program.
pub fn of_page(text: &str) -> Vec<Capability> {
    let blocks = blocks(text);
    let ranges = |keep: fn(&str) -> bool| -> Vec<_> {
        blocks.iter().filter(|block| keep(&block.tag)).map(|block| block.range.clone()).collect()
    };
    let mut commands = ranges(|tag| SHELLS.contains(&tag) || MIXED.contains(&tag));
    commands.extend(inline_commands(text));
    commands.sort_by_key(|part| part.start);
    let mut found = shell::of_parts(text, &commands);
    found.extend(code::of_parts(text, &ranges(|tag| !SHELLS.contains(&tag))));
    found
}

/// The fenced blocks, without their fences.
pub fn blocks(text: &str) -> Vec<Block> {
    let mut layout = Layout::default();
    let mut fences = layout::lines(text).filter(|(_, line)| layout.role(line.trim()) == Role::Fence);
    let mut blocks = Vec::new();
    while let Some((offset, opening)) = fences.next() {
        let tag = opening.trim().trim_start_matches(['`', '~']).split_whitespace().next().unwrap_or_default();
        let end = fences.next().map_or(text.len(), |(closing, _)| closing);
        blocks.push(Block { tag: tag.to_ascii_lowercase(), range: offset + opening.len()..end });
    }
    blocks
}

/// The spans of code in sentences that are more than a name.
fn inline_commands(text: &str) -> Vec<Range<usize>> {
    let mut layout = Layout::default();
    let mut spans = Vec::new();
    for (offset, line) in layout::lines(text) {
        if matches!(layout.role(line.trim()), Role::Prose | Role::ListItem) {
            let mut ticks = line.match_indices('`').map(|(at, _)| offset + at);
            while let (Some(open), Some(close)) = (ticks.next(), ticks.next()) {
                let span = &text[open + 1..close];
                spans.extend((span.contains(' ') || span.starts_with("./")).then_some(open + 1..close));
            }
        }
    }
    spans
}
