//! Cuts a text into words and punctuation, and marks its blocks.

use std::borrow::Cow;

use super::{BRACKETS, Comments, Indentation, Lexicon};
use crate::syntax::tree::Span;

/// An unclosed bracket is given up once this many are open within it, which keeps the pairing linear.
const MAX_UNCLOSED: usize = 32;

pub struct Tokens(pub(super) Vec<Token>);

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
    pub line: u32,
    /// For the start of a block, and in aliengrep for an opening bracket, the index of its end. Otherwise its own.
    pub end: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Word,
    Punctuation,
    LineBreak,
    BlockStart,
    BlockEnd,
}

impl Token {
    pub fn is_text(&self) -> bool {
        !matches!(self.kind, Kind::BlockStart | Kind::BlockEnd)
    }
}

impl Tokens {
    pub fn new(text: &str, lexicon: &Lexicon) -> Self {
        match lexicon {
            Lexicon::Spacegrep { comments } => {
                Self::in_blocks(&comments.map_or(Cow::Borrowed(text), |style| blank_out(text, style).into()), lexicon)
            }
            Lexicon::Aliengrep { brackets, .. } => Self::in_brackets(text, lexicon, brackets),
        }
    }

    fn in_blocks(text: &str, lexicon: &Lexicon) -> Self {
        let (mut tokens, mut indentation) = (Self(Vec::new()), Indentation::default());
        let (mut open, mut own) = (Vec::new(), Vec::new());
        for (number, offset, line) in lines(text).filter(|(_, _, line)| !line.trim_ascii().is_empty()) {
            let (ended, starts) = indentation.step(line);
            (0..ended).for_each(|_| tokens.end_block(&mut open));
            if starts {
                tokens.start_block(&mut open);
            }
            own.clear();
            cut(line, offset, number, lexicon, &mut own);
            pair(&mut own, text, &BRACKETS);
            let mut closers = Vec::new();
            for (index, &token) in (0..).zip(&own) {
                if closers.pop_if(|closer| *closer == index).is_some() {
                    tokens.end_block(&mut open);
                }
                tokens.push(token);
                if token.end != index {
                    closers.push(token.end);
                    tokens.start_block(&mut open);
                }
            }
        }
        (0..open.len()).for_each(|_| tokens.end_block(&mut open));
        tokens
    }

    fn in_brackets(text: &str, lexicon: &Lexicon, brackets: &[(char, char)]) -> Self {
        let mut tokens = Vec::new();
        lines(text).for_each(|(number, offset, line)| cut(line, offset, number, lexicon, &mut tokens));
        pair(&mut tokens, text, brackets);
        Self(tokens)
    }

    fn push(&mut self, token: Token) {
        self.0.push(Token { end: self.0.len() as u32, ..token });
    }

    fn start_block(&mut self, open: &mut Vec<usize>) {
        open.push(self.0.len());
        self.push(Token { kind: Kind::BlockStart, span: Span::default(), line: 0, end: 0 });
    }

    fn end_block(&mut self, open: &mut Vec<usize>) {
        if let Some(start) = open.pop() {
            self.0[start].end = self.0.len() as u32;
            self.push(Token { kind: Kind::BlockEnd, ..self.0[start] });
        }
    }
}

/// Each line with its number and its offset.
fn lines(text: &str) -> impl Iterator<Item = (u32, usize, &str)> {
    (0..)
        .zip(text.split_inclusive('\n'))
        .scan(0, |offset, (number, line)| Some((number, std::mem::replace(offset, *offset + line.len()), line)))
}

fn cut(line: &str, offset: usize, number: u32, lexicon: &Lexicon, tokens: &mut Vec<Token>) {
    let mut push = |kind, start: usize, end: usize| {
        tokens.push(Token {
            kind,
            span: Span::new(offset + start..offset + end),
            line: number,
            end: tokens.len() as u32,
        })
    };
    let mut rest = line.trim_ascii_start();
    while !rest.is_empty() {
        let (start, length) = (line.len() - rest.len(), lexicon.token_length(rest));
        let is_word = rest.starts_with(|first| lexicon.is_in_word(first));
        push(if is_word { Kind::Word } else { Kind::Punctuation }, start, start + length);
        rest = rest[length..].trim_ascii_start();
    }
    if lexicon.has_line_breaks() && line.ends_with('\n') {
        push(Kind::LineBreak, line.trim_end_matches(['\r', '\n']).len(), line.len());
    }
}

/// Points each opening bracket at the one that closes it. Any other bracket is mere punctuation.
fn pair(tokens: &mut [Token], text: &str, brackets: &[(char, char)]) {
    let mut open: Vec<(usize, char)> = Vec::new();
    for index in 0..tokens.len() {
        match (tokens[index].kind, text[tokens[index].span.range()].chars().next()) {
            (Kind::LineBreak, _) => open.clear(),
            (Kind::Punctuation, Some(mark)) => {
                if let Some(depth) = open.iter().rev().take(MAX_UNCLOSED).position(|&(_, closer)| closer == mark) {
                    let place = open.len() - 1 - depth;
                    tokens[open[place].0].end = index as u32;
                    open.truncate(place);
                } else if let Some(&(_, closer)) = brackets.iter().find(|&&(opener, _)| opener == mark) {
                    open.push((index, closer));
                }
            }
            _ => {}
        }
    }
}

/// Replaces comments with blanks, so that all else keeps its place. Like Semgrep, it knows nothing of strings.
fn blank_out(text: &str, style: Comments) -> String {
    let delimiters: &[(&str, &str)] = match style {
        Comments::C => &[("/*", "*/")],
        Comments::Cpp => &[("/*", "*/"), ("//", "\n")],
        Comments::Shell => &[("#", "\n")],
    };
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    let mut has_block_end = true;
    while !rest.is_empty() {
        let comment = delimiters.iter().find(|(opener, _)| rest.starts_with(opener)).and_then(|&(opener, closer)| {
            if closer == "\n" {
                return Some(rest.find(closer).unwrap_or(rest.len()));
            }
            let length = has_block_end.then(|| rest[opener.len()..].find(closer)).flatten();
            has_block_end = length.is_some();
            Some(opener.len() + length? + closer.len())
        });
        let (taken, after) = rest.split_at(comment.unwrap_or_else(|| rest.ceil_char_boundary(1)));
        match comment {
            Some(_) => kept.extend(taken.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' })),
            None => kept.push_str(taken),
        }
        rest = after;
    }
    kept
}
