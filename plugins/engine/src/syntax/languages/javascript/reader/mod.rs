//! Reads JavaScript and TypeScript with oxc, into the tree that tree-sitter's grammars would give.
//!
//! Each of oxc's nodes becomes one of the grammar's, and the text between its children becomes tokens:
//!
//! ```text
//! type A = B[];    (type_alias_declaration "type" (type_identifier) "=" (array_type (type_identifier) "[" "]"))
//! ```
//!
//! oxc stops at an error and recurses without a limit. So this declines a text that is broken or deeply nested, which
//! tree-sitter then reads.

mod bindings;
mod declarations;
mod definitions;
mod expressions;
mod markup;
mod modules;
mod nesting;
mod signatures;
mod statements;
mod tokens;
mod types;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{SourceType, Span};

use crate::syntax::tree::MAX_DEPTH;
use crate::syntax::{Assembler, Checkpoint, ConcreteTree};

struct Reader<'a> {
    source: &'a str,
    is_typescript: bool,
    tree: Assembler<'a>,
    /// The end of the latest token.
    read_to: u32,
    depth: usize,
    is_declined: bool,
}

pub fn read(source: &str, dialect: SourceType) -> Option<ConcreteTree<'_>> {
    if nesting::is_too_deep(source) {
        return None;
    }
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, source, dialect.with_module(true)).with_options(options).parse();
    if parsed.panicked || !parsed.diagnostics.is_empty() {
        return None;
    }
    let (is_typescript, tree) = (dialect.is_typescript(), Assembler::for_text(source));
    let mut reader = Reader { source, is_typescript, tree, read_to: 0, depth: 0, is_declined: false };
    let program = reader.tree.checkpoint((source.len() - source.trim_start_matches(tokens::is_space).len()) as u32);
    if let Some(hashbang) = &parsed.program.hashbang {
        reader.leaf("hash_bang_line", hashbang.span);
    }
    reader.statements(&parsed.program.directives, &parsed.program.body);
    reader.tree.close(program, "program", source.len() as u32);
    (!reader.is_declined).then(|| reader.tree.finish(source))
}

impl<'a> Reader<'a> {
    /// Starts a node, after adding the tokens before it to its parent.
    fn open(&mut self, start: u32) -> Checkpoint {
        self.tokens(start);
        self.tree.checkpoint(start)
    }

    /// Ends a node at the latest token.
    fn close(&mut self, checkpoint: Checkpoint, kind: &'a str) -> &mut Self {
        self.tree.close(checkpoint, kind, self.read_to);
        self
    }

    /// Says which field of its parent the latest node fills.
    fn role(&mut self, role: &'a str) {
        self.tree.role(role);
    }

    fn leaf(&mut self, kind: &'a str, span: Span) -> &mut Self {
        let checkpoint = self.open(span.start);
        self.read_to = span.end;
        self.close(checkpoint, kind)
    }

    /// A node that holds what `children` adds, and the other tokens of its span.
    fn node(&mut self, kind: &'a str, span: Span, children: impl FnOnce(&mut Self)) -> &mut Self {
        self.is_declined |= self.depth >= MAX_DEPTH;
        if self.is_declined {
            return self;
        }
        let checkpoint = self.open(span.start);
        self.depth += 1;
        children(self);
        self.depth -= 1;
        self.tokens(span.end);
        self.close(checkpoint, kind)
    }

    /// A node for which oxc has no span. It starts at the next `first` token, and ends with its last child.
    fn clause(&mut self, kind: &'a str, first: &str, children: impl FnOnce(&mut Self)) -> &mut Self {
        let start = self.seek(first);
        self.node(kind, Span::empty(start), children)
    }

    /// Like a clause, but it ends with a `last` token.
    fn enclosed(&mut self, kind: &'a str, [first, last]: [&str; 2], children: impl FnOnce(&mut Self)) -> &mut Self {
        self.clause(kind, first, |reader| {
            reader.take(first);
            children(reader);
            reader.take(last);
        })
    }

    /// For syntax that oxc reads but the language lacks.
    fn decline(&mut self) -> &mut Self {
        self.is_declined = true;
        self
    }

    /// The grammar leaves the `;` or `,` after a member out of it.
    fn unterminated(&self, span: Span) -> Span {
        let is_terminated = self.source[..span.end as usize].ends_with([';', ',']);
        Span::new(span.start, span.end - u32::from(is_terminated))
    }
}
