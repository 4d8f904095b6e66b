//! Reads `match` statements and their patterns.

use super::tokens::{NAME, NEWLINE, NUMBER, STRING};
use super::{Read, Reader};
use crate::syntax::Checkpoint;

impl Reader<'_> {
    /// Reads the line `match subject:`, or nothing if `match` is only a name here.
    pub(super) fn match_header(&mut self) -> bool {
        let (checkpoint, before) = (self.checkpoint(), self.tokens);
        self.tokens.advance();
        let subject = |reader: &mut Self| reader.field("subject", |reader| reader.starred(Self::named_expression));
        let is_header = !self.at(":") && self.until(":", subject).is_some() && self.skip(":") && self.skip(NEWLINE);
        if !is_header {
            self.tree.rewind(checkpoint);
            self.tokens = before;
        }
        is_header
    }

    /// The rest of a `match` that stands at `indent`.
    pub(super) fn cases(&mut self, statement: Checkpoint, indent: u32) -> Read {
        let (body, inner) = (self.checkpoint(), self.tokens.indent);
        (inner > indent && self.at_word("case")).then_some(())?;
        while self.at_word("case") && self.tokens.indent == inner {
            self.prefixed("case_clause", |reader| reader.case(inner))?;
        }
        self.field("body", |reader| reader.close(body, "block"))?;
        self.close(statement, "match_statement")
    }

    fn case(&mut self, indent: u32) -> Read {
        self.pattern()?;
        while self.at(",") {
            self.keep("");
            if !self.at(":") && !self.at("if") {
                self.pattern()?;
            }
        }
        if self.skip("if") {
            self.field("guard", Self::named_expression)?;
        }
        self.suite("consequence", indent)
    }

    fn pattern(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        if self.at(NAME) && self.peek() == "=" {
            self.name()?;
            self.tokens.advance();
            self.alternatives()?;
            self.close(checkpoint, "keyword_pattern")?;
        } else {
            self.alternatives()?;
        }
        if self.at("as") {
            self.close(checkpoint, "case_pattern")?;
            self.tokens.advance();
            self.name()?;
            self.close(checkpoint, "as_pattern")?;
        }
        self.close(checkpoint, "case_pattern")
    }

    fn alternatives(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        self.nested(Self::closed_pattern)?;
        if !self.at("|") {
            return Some(());
        }
        while self.skip("|") {
            self.nested(Self::closed_pattern)?;
        }
        self.close(checkpoint, "union_pattern")
    }

    fn closed_pattern(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        match self.tokens.kind {
            NAME if self.at_word("_") => self.wildcard(),
            NAME => {
                self.dotted_name()?;
                if self.at("(") { self.enclosed(checkpoint, ")", "class_pattern", Self::pattern) } else { Some(()) }
            }
            "(" => self.enclosed(checkpoint, ")", "tuple_pattern", Self::pattern),
            "[" => self.enclosed(checkpoint, "]", "list_pattern", Self::pattern),
            "{" => self.enclosed(checkpoint, "}", "dict_pattern", Self::mapping_entry),
            "*" | "**" => {
                self.keep("");
                if self.at_word("_") { self.wildcard() } else { self.name() }?;
                self.close(checkpoint, "splat_pattern")
            }
            "-" | NUMBER => {
                self.signed_number()?;
                if !self.at("+") && !self.at("-") {
                    return Some(());
                }
                self.signed_number()?;
                self.close(checkpoint, "complex_pattern")
            }
            STRING => self.strings(),
            "None" => self.leaf("none"),
            "True" => self.leaf("true"),
            "False" => self.leaf("false"),
            _ => None,
        }
    }

    fn enclosed(&mut self, checkpoint: Checkpoint, end: &str, kind: &'static str, item: fn(&mut Self) -> Read) -> Read {
        self.tokens.advance();
        self.until(end, item)?;
        self.expect(end)?;
        self.close(checkpoint, kind)
    }

    fn mapping_entry(&mut self) -> Read {
        let is_rest = self.at("**");
        self.nested(Self::closed_pattern)?;
        if is_rest { Some(()) } else { self.expect(":").and_then(|()| self.pattern()) }
    }

    fn signed_number(&mut self) -> Read {
        if !self.at(NUMBER) {
            self.keep("");
        }
        if self.at(NUMBER) { self.leaf(NUMBER) } else { None }
    }

    fn wildcard(&mut self) -> Read {
        self.tree.token("_", self.tokens.span);
        self.expect(NAME)
    }
}
