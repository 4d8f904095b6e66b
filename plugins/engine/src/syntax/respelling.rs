//! Rewrites syntax that is newer than a grammar into a form that it reads, with every offset unchanged.
//!
//! ```text
//! void f(String @Nullable ... items)    the source, which the nodes' text still comes from
//! void f(String           ... items)    what the grammar is given
//! ```

use std::ops::Range;

/// The tokens of a language with C's comments and quotes, and the text that is being rewritten.
pub struct Respelling<'a> {
    source: &'a str,
    tokens: Vec<Token>,
    text: Vec<u8>,
}

struct Token {
    bytes: Range<usize>,
    /// The index after its closing bracket, or after itself if it has none.
    after: usize,
}

impl<'a> Respelling<'a> {
    /// `None` if `respell` changes nothing.
    pub(super) fn apply(source: &'a str, respell: fn(&mut Respelling)) -> Option<Vec<u8>> {
        let (mut tokens, mut open, mut at) = (Vec::<Token>::new(), Vec::new(), 0);
        while at < source.len() {
            let rest = &source[at..];
            let (bytes, index) = (at..at + token_length(rest), tokens.len());
            at = bytes.end;
            if rest.starts_with("//") || rest.starts_with("/*") || rest.as_bytes()[0].is_ascii_whitespace() {
                continue;
            }
            tokens.push(Token { bytes, after: index + 1 });
            if rest.starts_with(['(', '[', '{']) {
                open.push(index);
            } else if let Some(opening) = open.pop_if(|_| rest.starts_with([')', ']', '}'])) {
                tokens[opening].after = index + 1;
            }
        }
        let mut respelling = Self { source, tokens, text: source.into() };
        respell(&mut respelling);
        Some(respelling.text).filter(|text| text != source.as_bytes())
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    /// The empty string if there is no such token.
    pub fn token(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &self.source[token.bytes.clone()])
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.token(index).starts_with(is_in_word)
    }

    /// The index after a token, or after the whole bracket that it opens.
    pub fn after(&self, index: usize) -> usize {
        self.tokens.get(index).map_or(index + 1, |token| token.after)
    }

    pub fn blank(&mut self, tokens: Range<usize>) {
        self.fill(tokens, b' ');
    }

    /// Makes one identifier of these tokens.
    pub fn join(&mut self, tokens: Range<usize>) {
        self.fill(tokens, b'X');
    }

    fn fill(&mut self, tokens: Range<usize>, byte: u8) {
        let tokens = self.tokens.get(tokens).unwrap_or_default();
        if let Some((first, last)) = tokens.first().zip(tokens.last()) {
            self.text[first.bytes.start..last.bytes.end].fill(byte);
        }
    }
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$') || !character.is_ascii()
}

fn token_length(text: &str) -> usize {
    let through = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    match text.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n"),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'`', ..] => through(1, "`"),
        [b'"', b'"', b'"', ..] => quoted_length(text.as_bytes(), 3),
        [b'"' | b'\'', ..] => quoted_length(text.as_bytes(), 1),
        [b'.', b'.', b'.', ..] => 3,
        [b'-', b'>', ..] | [b'<', b'-', ..] => 2,
        _ => text.find(|character| !is_in_word(character)).unwrap_or(text.len()).max(1),
    }
}

fn quoted_length(text: &[u8], quotes: usize) -> usize {
    let mut at = quotes;
    while at < text.len() && !text[at..].starts_with(&text[..quotes]) {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + quotes)
}
