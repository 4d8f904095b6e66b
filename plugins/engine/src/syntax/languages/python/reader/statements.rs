//! Reads statements and blocks.

use super::tokens::{END, NAME, NEWLINE};
use super::{Read, Reader};
use crate::syntax::Checkpoint;

impl<'a> Reader<'a> {
    pub(super) fn statements(&mut self, indent: u32) -> Read {
        while !self.at(END) && self.tokens.indent == indent {
            self.statement(indent)?;
        }
        Some(())
    }

    /// The colon and the block of a statement that stands at `indent`.
    pub(super) fn suite(&mut self, role: &'a str, indent: u32) -> Read {
        self.expect(":")?;
        let is_indented = self.skip(NEWLINE);
        let (checkpoint, inner) = (self.checkpoint(), self.tokens.indent);
        if !is_indented {
            self.line()?;
        } else if inner > indent && !self.at(END) {
            self.nested(|reader| reader.statements(inner))?;
        } else {
            return None;
        }
        self.field(role, |reader| reader.close(checkpoint, "block"))
    }

    fn statement(&mut self, indent: u32) -> Read {
        let checkpoint = self.checkpoint();
        if self.at_word("match") && self.match_header() {
            return self.cases(checkpoint, indent);
        } else if self.at("async") {
            self.keep("");
            matches!(self.tokens.kind, "def" | "for" | "with").then_some(())?;
        }
        match self.tokens.kind {
            "def" | "class" => self.definition(checkpoint, indent),
            "@" => self.decorated(indent),
            "if" => {
                self.conditional(indent, "consequence")?;
                while self.continues("elif", indent) {
                    let clause = self.checkpoint();
                    self.conditional(indent, "consequence")?;
                    self.field("alternative", |reader| reader.close(clause, "elif_clause"))?;
                }
                self.finish_with_else(checkpoint, "if_statement", indent)
            }
            "while" => {
                self.conditional(indent, "body")?;
                self.finish_with_else(checkpoint, "while_statement", indent)
            }
            "for" => {
                self.loop_target()?;
                self.field("right", Self::expressions)?;
                self.suite("body", indent)?;
                self.finish_with_else(checkpoint, "for_statement", indent)
            }
            "try" => self.prefixed("try_statement", |reader| reader.attempt(indent)),
            "with" => {
                self.tokens.advance();
                self.resources()?;
                self.suite("body", indent)?;
                self.close(checkpoint, "with_statement")
            }
            _ => self.line(),
        }
    }

    fn continues(&self, keyword: &str, indent: u32) -> bool {
        self.at(keyword) && self.tokens.indent == indent
    }

    fn conditional(&mut self, indent: u32, body: &'a str) -> Read {
        self.tokens.advance();
        self.field("condition", Self::named_expression)?;
        self.suite(body, indent)
    }

    fn finish_with_else(&mut self, checkpoint: Checkpoint, kind: &'a str, indent: u32) -> Read {
        self.optional_clause("else", "else_clause", indent)?;
        self.close(checkpoint, kind)
    }

    fn optional_clause(&mut self, keyword: &str, kind: &'a str, indent: u32) -> Read {
        if self.continues(keyword, indent) {
            self.field("alternative", |reader| reader.prefixed(kind, |reader| reader.suite("", indent)))?;
        }
        Some(())
    }

    fn attempt(&mut self, indent: u32) -> Read {
        self.suite("body", indent)?;
        while self.continues("except", indent) {
            self.prefixed("except_clause", |reader| {
                reader.skip("*");
                if !reader.at(":") {
                    reader.until(":", Self::aliased)?;
                }
                reader.suite("", indent)
            })?;
        }
        self.optional_clause("else", "else_clause", indent)?;
        self.optional_clause("finally", "finally_clause", indent)
    }

    /// A bracket may hold all of them, or only start the first.
    fn resources(&mut self) -> Read {
        let (checkpoint, before) = (self.checkpoint(), self.tokens);
        if !(self.skip("(") && self.until(")", Self::aliased).is_some() && self.skip(")") && self.at(":")) {
            self.tree.rewind(checkpoint);
            self.tokens = before;
            self.separated(Self::aliased)?;
        }
        self.close(checkpoint, "with_clause")
    }

    fn aliased(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        self.expression()?;
        if self.skip("as") {
            self.field("alias", Self::target)?;
            self.close(checkpoint, "as_pattern")?;
        }
        Some(())
    }

    fn line(&mut self) -> Read {
        self.simple_statement()?;
        while self.skip(";") && !self.at(NEWLINE) {
            self.simple_statement()?;
        }
        self.expect(NEWLINE)
    }

    fn simple_statement(&mut self) -> Read {
        let keyword = self.tokens.kind;
        let mut with_keyword = |kind, rest: fn(&mut Self) -> Read| {
            let checkpoint = self.checkpoint();
            self.keep("");
            rest(self)?;
            self.close(checkpoint, kind)
        };
        match keyword {
            "pass" => with_keyword("pass_statement", |_| Some(())),
            "break" => with_keyword("break_statement", |_| Some(())),
            "continue" => with_keyword("continue_statement", |_| Some(())),
            "return" => with_keyword("return_statement", Self::optional_expressions),
            "raise" => with_keyword("raise_statement", |reader| {
                reader.optional_expressions()?;
                if reader.skip("from") { reader.expression() } else { Some(()) }
            }),
            "del" => with_keyword("delete_statement", Self::expressions),
            "assert" => with_keyword("assert_statement", |reader| reader.separated(Self::expression)),
            "global" | "nonlocal" => with_keyword("global_statement", |reader| reader.separated(Self::name)),
            "import" => with_keyword("import_statement", |reader| reader.separated(Self::imported)),
            "from" => with_keyword("import_from_statement", Self::import_from),
            _ if self.at_word("type") && self.peek() == NAME => self.prefixed("type_alias_statement", Self::type_alias),
            // Python 2's `print >>file, text` would pass for a shift.
            _ if self.is_old_print() => None,
            _ => self.assignment(),
        }
    }

    fn is_old_print(&self) -> bool {
        let rest = self.tokens.source[self.tokens.span.start as usize..].strip_prefix("print");
        rest.is_some_and(|rest| rest.trim_start_matches(' ').starts_with(">>"))
    }

    fn assignment(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        self.value()?;
        let operator = self.tokens.kind;
        if operator != ":" && (!operator.ends_with('=') || operator == ":=") {
            return Some(());
        }
        self.field("left", |reader| reader.was_target())?;
        if operator.len() > 1 {
            self.keep("operator");
            self.field("right", Self::value)?;
            return self.close(checkpoint, "augmented_assignment");
        }
        if self.skip(":") {
            self.field("type", Self::expression)?;
        }
        if self.skip("=") {
            self.field("right", |reader| reader.nested(Self::assignment))?;
        }
        self.close(checkpoint, "assignment")
    }
}
