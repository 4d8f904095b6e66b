//! Reads everyday Python many times faster than tree-sitter, into the tree that its grammar would give.
//!
//! It leaves out the punctuation and the wrappers that the lowering ignores. It declines a text with an error or with
//! Python 2's statements, which tree-sitter then reads.

mod collections;
mod definitions;
mod expressions;
mod patterns;
mod statements;
mod strings;
mod tokens;

use tokens::{END, NAME, NEWLINE, Tokens};

use crate::syntax::{Assembler, Checkpoint, ConcreteTree};

/// Bounds the recursion. tree-sitter has none.
const MAX_NESTING: usize = 200;

/// `None` declines the whole text.
type Read = Option<()>;

struct Reader<'a> {
    tokens: Tokens<'a>,
    tree: Assembler<'a>,
    nesting: usize,
}

pub fn read(source: &str) -> Option<ConcreteTree<'_>> {
    let mut reader = Reader { tokens: Tokens::new(source), tree: Assembler::for_text(source), nesting: 0 };
    let module = reader.tree.checkpoint((source.len() - source.trim_start().len()) as u32);
    reader.skip(NEWLINE);
    reader.statements(0)?;
    reader.at(END).then_some(())?;
    reader.tree.close(module, "module", source.len() as u32);
    Some(reader.tree.finish(source))
}

impl<'a> Reader<'a> {
    #[inline]
    fn at(&self, kind: &str) -> bool {
        self.tokens.kind == kind
    }

    /// Whether the next token is this name, which is a keyword only in some places.
    fn at_word(&self, word: &str) -> bool {
        self.at(NAME) && self.tokens.source.as_bytes()[self.tokens.span.range()] == *word.as_bytes()
    }

    /// The kind of the token after the next.
    fn peek(&self) -> &'a str {
        let mut ahead = self.tokens;
        ahead.advance();
        ahead.kind
    }

    #[inline]
    fn skip(&mut self, kind: &str) -> bool {
        let is_there = self.at(kind);
        if is_there {
            self.tokens.advance();
        }
        is_there
    }

    #[inline]
    fn expect(&mut self, kind: &str) -> Read {
        self.skip(kind).then_some(())
    }

    /// Keeps the next keyword or operator in the tree.
    fn keep(&mut self, role: &'a str) {
        self.tree.token(self.tokens.kind, self.tokens.span);
        self.tree.role(role);
        self.tokens.advance();
    }

    fn checkpoint(&self) -> Checkpoint {
        self.tree.checkpoint(self.tokens.span.start)
    }

    fn close(&mut self, checkpoint: Checkpoint, kind: &'a str) -> Read {
        self.tree.close(checkpoint, kind, self.tokens.read_to);
        Some(())
    }

    /// A node of one token.
    fn leaf(&mut self, kind: &'a str) -> Read {
        let checkpoint = self.checkpoint();
        self.tokens.advance();
        self.close(checkpoint, kind)
    }

    fn name(&mut self) -> Read {
        if self.at(NAME) { self.leaf(NAME) } else { None }
    }

    fn field(&mut self, role: &'a str, read: impl FnOnce(&mut Self) -> Read) -> Read {
        read(self)?;
        self.tree.role(role);
        Some(())
    }

    /// A node that holds what follows the next token.
    fn prefixed(&mut self, kind: &'a str, read: impl FnOnce(&mut Self) -> Read) -> Read {
        let checkpoint = self.checkpoint();
        self.tokens.advance();
        self.nested(read)?;
        self.close(checkpoint, kind)
    }

    /// One item or more, between commas.
    fn separated(&mut self, read: impl Fn(&mut Self) -> Read) -> Read {
        read(self)?;
        while self.skip(",") {
            read(self)?;
        }
        Some(())
    }

    /// Any items between commas, up to a token that is left to read.
    fn until(&mut self, end: &str, read: impl Fn(&mut Self) -> Read) -> Read {
        while !self.at(end) {
            read(self)?;
            if !self.skip(",") {
                return self.at(end).then_some(());
            }
        }
        Some(())
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Read) -> Read {
        self.nesting += 1;
        let result = if self.nesting > MAX_NESTING { None } else { read(self) };
        self.nesting -= 1;
        result
    }
}
