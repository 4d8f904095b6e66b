//! Splits a text into plain words, so that spacing, wrapping, emphasis and look-alike letters change nothing.

use std::borrow::Cow;
use std::ops::Range;

use super::fold::{fold, is_ideograph, is_ignorable};
use super::layout::{self, Layout, Role};

/// A text as words.
pub struct Words<'a> {
    pub text: &'a str,
    pub list: Vec<Word<'a>>,
    sections: Vec<Section>,
}

pub struct Word<'a> {
    /// In lower case, with no apostrophes. A dotfile keeps its dot.
    pub plain: Cow<'a, str>,
    pub range: Range<usize>,
    /// What separates it from the previous word.
    pub separator: Separator,
    pub markup: Markup,
    /// A short hash of `plain`, which avoids most string comparisons.
    pub bucket: u16,
    section: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    /// Only punctuation, as in a path or an address.
    Joined,
    Space,
    Line,
    Comma,
    /// A colon, a semicolon or a dash.
    Clause,
    /// A new paragraph or tag.
    Block,
    /// Also a new list item, heading or cell.
    Sentence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Prose,
    ListItem,
    Cell,
    /// Between quotation marks or backticks.
    Quotation,
    /// In a code block or a block quote.
    Block,
    /// A comment in a code block.
    CodeComment,
}

/// The headings and introductions that a word is under, as ranges of words.
#[derive(Clone, Default, PartialEq)]
pub struct Section {
    /// The nearest heading, and the one above that unless it is the page's title.
    pub headings: [Range<usize>; 2],
    /// The line that introduces a list or a block, or the head of a table.
    pub lead_in: Range<usize>,
    /// The item of a list that introduces a list or a block of its own.
    pub item: Range<usize>,
}

pub const BUCKETS: usize = 1 << 12;

impl<'a> Words<'a> {
    pub fn of_page(text: &'a str) -> Self {
        let mut layout = Layout::default();
        Self::read(text, |line| layout.role(line))
    }

    /// For code and data, where `#` starts no heading.
    pub fn of_source(text: &'a str) -> Self {
        Self::read(text, |line| match line {
            "" => Role::Blank,
            _ if layout::is_list_item(line) => Role::ListItem,
            _ => Role::Prose,
        })
    }

    fn read(text: &'a str, mut role_of: impl FnMut(&str) -> Role) -> Self {
        let words = Self { text, list: Vec::new(), sections: Vec::new() };
        let mut reader = Reader { words, separator: Separator::Sentence, quote: None, section: Section::default() };
        let mut outline: Vec<(usize, Range<usize>)> = Vec::new();
        let (mut previous, mut after_blank, mut item_indent) = (Role::Blank, false, 0);
        for (offset, line) in layout::lines(text) {
            let content = line.trim();
            let role = role_of(content);
            if role == Role::Blank {
                after_blank = true;
                continue;
            }
            let indent = line.len() - line.trim_start().len();
            // Blank lines in the middle of a sentence are padding.
            let is_new_paragraph =
                after_blank && !content.starts_with(|it: char| it.is_lowercase() || ".~/".contains(it));
            let goes_on = role == previous || (role, previous) == (Role::Prose, Role::ListItem);
            let separator = match role {
                Role::Heading(_) | Role::ListItem | Role::TableRow => Separator::Sentence,
                _ if matches!(previous, Role::Heading(_)) => Separator::Sentence,
                _ if is_new_paragraph || !goes_on => Separator::Block,
                _ => Separator::Line,
            };
            reader.separate(separator);
            if separator > Separator::Line || role == Role::Code {
                reader.quote = None;
            }
            if matches!(role, Role::Heading(_)) || (role == Role::Prose && indent == 0) {
                (reader.section.lead_in, reader.section.item) = (0..0, 0..0);
            } else if role == Role::ListItem && indent <= item_indent {
                reader.section.item = 0..0;
            }

            let first = reader.words.list.len();
            reader.read_line(line, offset, markup(role));
            let read = first..reader.words.list.len();
            let has_colon = content.trim_end_matches(['*', '_']).ends_with([':', '：']);
            match role {
                Role::Heading(level) => {
                    outline.retain(|(above, _)| *above < level);
                    let parent = outline.last().filter(|(level, _)| *level > 1).map_or(0..0, |(_, it)| it.clone());
                    reader.section.headings = [read.clone(), parent];
                    outline.push((level, read));
                }
                Role::Prose if has_colon || content.ends_with(['*', '[']) => reader.section.lead_in = read,
                Role::ListItem if has_colon => (reader.section.item, item_indent) = (read, indent),
                Role::TableRow if previous != role => reader.section.lead_in = read,
                _ => {}
            }
            (previous, after_blank) = (role, false);
        }
        for word in &mut reader.words.list {
            word.bucket = bucket(&word.plain);
        }
        reader.words
    }

    /// The bytes from the first of some words to the last.
    pub fn bytes(&self, words: &Range<usize>) -> Range<usize> {
        self.list[words.start].range.start..self.list[words.end - 1].range.end
    }

    /// The words that lie, even in part, in some bytes.
    pub fn within(&self, bytes: &Range<usize>) -> Range<usize> {
        let start = self.list.partition_point(|word| word.range.end <= bytes.start);
        start..self.list.partition_point(|word| word.range.start < bytes.end).max(start)
    }

    pub fn section(&self, index: usize) -> &Section {
        &self.sections[self.list[index].section as usize]
    }

    /// Some words, and up to `before` and `after` more around them.
    pub fn around(&self, words: &Range<usize>, before: usize, after: usize) -> Range<usize> {
        words.start.saturating_sub(before)..self.list.len().min(words.end + after)
    }

    /// Widens some words to their sentence, by at most `reach` words each way.
    pub fn sentence(&self, words: &Range<usize>, reach: usize) -> Range<usize> {
        self.widen(words, reach, Separator::Clause)
    }

    /// Widens some words to the path or the address that they are part of.
    pub fn token(&self, words: &Range<usize>) -> Range<usize> {
        self.widen(words, 16, Separator::Joined)
    }

    fn widen(&self, words: &Range<usize>, reach: usize, widest: Separator) -> Range<usize> {
        let most = self.around(words, reach, reach);
        let separates = |index: &usize| self.list[*index].separator > widest;
        let start = (most.start..=words.start).rev().find(separates).unwrap_or(most.start);
        start..(words.end..most.end).find(separates).unwrap_or(most.end)
    }

    /// Whether any of some words is one of these, which `|` separates.
    pub fn any(&self, words: &Range<usize>, choices: &str) -> bool {
        self.list[words.clone()].iter().any(|word| word.is(choices))
    }
}

impl Word<'_> {
    /// Whether it is one of these words, which `|` separates.
    pub fn is(&self, choices: &str) -> bool {
        choices.as_bytes().split(|&byte| byte == b'|').any(|choice| choice == self.plain.as_bytes())
    }
}

pub fn bucket(plain: &str) -> u16 {
    let hash = plain.bytes().fold(0_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x9e37_79b1));
    (hash >> (u32::BITS - BUCKETS.ilog2())) as u16
}

fn markup(role: Role) -> Markup {
    match role {
        Role::Blank | Role::Heading(_) | Role::Prose => Markup::Prose,
        Role::ListItem => Markup::ListItem,
        Role::TableRow => Markup::Cell,
        Role::BlockQuote | Role::Fence | Role::Code => Markup::Block,
        Role::CodeComment => Markup::CodeComment,
    }
}

struct Reader<'a> {
    words: Words<'a>,
    separator: Separator,
    /// The mark that will close the open quotation.
    quote: Option<char>,
    section: Section,
}

impl Reader<'_> {
    fn read_line(&mut self, line: &str, offset: usize, markup: Markup) {
        if self.words.sections.last() != Some(&self.section) {
            self.words.sections.push(self.section.clone());
        }
        let visible = line.char_indices().filter(|&(_, written)| !is_ignorable(written));
        let mut characters = visible.map(|(at, written)| (offset + at, written, fold(written))).peekable();
        let (mut in_word, mut previous) = (false, ' ');
        while let Some((at, written, character)) = characters.next() {
            let next = characters.peek().map_or(' ', |&(_, _, next)| next);
            let stands_alone = is_ideograph(character);
            let is_letter = character.is_alphanumeric()
                || (next.is_alphanumeric() && if in_word { matches!(character, '_' | '\'') } else { character == '.' });
            if is_letter {
                if !in_word || stands_alone {
                    self.begin_word(at, markup);
                }
                self.extend_word(at..at + written.len_utf8(), written, character);
            } else if character == '|' && markup == Markup::Cell && self.quote.is_none() {
                self.separate(Separator::Sentence);
            } else {
                self.punctuate(character, in_word, previous, next);
            }
            (in_word, previous) = (is_letter && !stands_alone, character);
        }
    }

    fn begin_word(&mut self, start: usize, markup: Markup) {
        self.words.list.push(Word {
            plain: Cow::Borrowed(""),
            range: start..start,
            separator: std::mem::replace(&mut self.separator, Separator::Joined),
            markup: if self.quote.is_some() { Markup::Quotation } else { markup },
            bucket: 0,
            section: self.words.sections.len() as u32 - 1,
        });
    }

    fn extend_word(&mut self, bytes: Range<usize>, written: char, character: char) {
        let word = self.words.list.last_mut().expect("a word was begun");
        match &mut word.plain {
            Cow::Borrowed(plain) if written == character && character != '\'' && word.range.end == bytes.start => {
                *plain = &self.words.text[word.range.start..bytes.end];
            }
            plain => plain.to_mut().extend((character != '\'').then_some(character)),
        }
        word.range.end = bytes.end;
    }

    fn punctuate(&mut self, mark: char, after_word: bool, previous: char, next: char) {
        let ends = next.is_whitespace() || matches!(next, '"' | '\'' | '*' | ')' | '<') || is_ideograph(next);
        match mark {
            _ if mark.is_whitespace() => self.separate(Separator::Space),
            _ if self.quote == Some(mark) => self.quote = self.quote.filter(|_| previous == '\\'),
            // As in Python's `r"..."`.
            '"' if self.quote.is_none() && self.words.list.last().is_some_and(|it| after_word && it.is("r|f|b")) => {
                self.quote = Some(mark);
            }
            // The third quote of a docstring opens no quotation.
            '"' | '\'' | '`' if self.quote.is_none() && !after_word && !next.is_whitespace() && previous != mark => {
                self.quote = Some(mark);
            }
            '.' | '!' | '?' if ends && !self.words.list.last().is_some_and(|word| word.is("e|g|eg|ie|vs")) => {
                self.separate(Separator::Sentence);
            }
            '。' => self.separate(Separator::Sentence),
            ':' | ';' if ends => self.separate(Separator::Clause),
            '—' | '–' | '→' => self.separate(Separator::Clause),
            '-' if previous == ' ' && next == ' ' => self.separate(Separator::Clause),
            ',' => self.separate(Separator::Comma),
            ']' if next == ' ' => self.separate(Separator::Comma),
            '>' if after_word => self.separate(Separator::Block),
            _ => {}
        }
    }

    fn separate(&mut self, separator: Separator) {
        self.separator = self.separator.max(separator);
    }
}
