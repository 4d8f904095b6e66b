//! Classifies each line of Markdown.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Blank,
    /// With its level.
    Heading(usize),
    Prose,
    ListItem,
    TableRow,
    BlockQuote,
    Fence,
    Code,
    /// A comment in a block of code.
    CodeComment,
}

/// Reads lines in order.
#[derive(Default)]
pub struct Layout {
    /// The mark and the length of the fence that is open.
    fence: Option<(char, usize)>,
}

impl Layout {
    /// The role of the next line, which is trimmed.
    pub fn role(&mut self, line: &str) -> Role {
        let Some(first) = line.chars().next() else { return Role::Blank };
        let rest = line.trim_start_matches(first);
        let marks = line.len() - rest.len();
        match self.fence {
            Some((mark, length)) if first == mark && marks >= length && rest.is_empty() => {
                self.fence = None;
                Role::Fence
            }
            Some(_) if first == '#' || line.starts_with("//") => Role::CodeComment,
            Some(_) => Role::Code,
            None => match first {
                '`' | '~' if marks >= 3 && !rest.contains('`') => {
                    self.fence = Some((first, marks));
                    Role::Fence
                }
                '#' if marks <= 6 && rest.starts_with([' ', '\t']) => Role::Heading(marks),
                '>' => Role::BlockQuote,
                '|' => Role::TableRow,
                _ if is_list_item(line) => Role::ListItem,
                _ => Role::Prose,
            },
        }
    }
}

pub fn is_list_item(line: &str) -> bool {
    let unnumbered = line.trim_start_matches(|it: char| it.is_ascii_digit());
    let markers: &[_] = if unnumbered.len() < line.len() { &[". ", ") "] } else { &["- ", "* ", "+ ", "• "] };
    markers.iter().any(|marker| unnumbered.starts_with(marker))
}

/// Each line, with its end, and its offset.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}
