//! Reads what stands between brackets: literals, comprehensions and arguments.

use super::{Read, Reader};

impl Reader<'_> {
    pub(super) fn collection(&mut self) -> Read {
        let (checkpoint, open) = (self.checkpoint(), self.tokens.kind);
        let close = match open {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        self.tokens.advance();
        let item = if open == "{" { Self::entry } else { Self::element };
        let is_empty = self.at(close);
        if !is_empty {
            item(self)?;
        }
        let is_entry = |reader: &Self| matches!(reader.tree.latest_kind(), "pair" | "dictionary_splat");
        let is_dictionary = is_empty || is_entry(self);
        let (has_clauses, has_comma) = (!is_empty && self.clauses()?, self.skip(","));
        if has_comma {
            self.until(close, |reader| item(reader).filter(|()| is_entry(reader) == is_dictionary))?;
        }
        self.expect(close).filter(|()| !(has_clauses && has_comma))?;
        let kind = match (open, has_clauses) {
            ("(", true) => "generator_expression",
            ("(", false) if is_empty || has_comma => "tuple",
            ("(", false) => "parenthesized_expression",
            ("[", true) => "list_comprehension",
            ("[", false) => "list",
            (_, true) if is_dictionary => "dictionary_comprehension",
            (_, false) if is_dictionary => "dictionary",
            (_, true) => "set_comprehension",
            (_, false) => "set",
        };
        self.close(checkpoint, kind)
    }

    pub(super) fn arguments(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        self.tokens.advance();
        let mut kind = "argument_list";
        if !self.at(")") {
            self.argument()?;
            if self.clauses()? {
                kind = "generator_expression";
            } else if self.skip(",") {
                self.until(")", Self::argument)?;
            }
        }
        self.expect(")")?;
        self.close(checkpoint, kind)
    }

    fn argument(&mut self) -> Read {
        if self.at("**") {
            return self.prefixed("dictionary_splat", Self::expression);
        }
        let checkpoint = self.checkpoint();
        self.starred(Self::named_expression)?;
        if self.at("=") { self.bound_name(checkpoint, "keyword_argument") } else { Some(()) }
    }

    fn element(&mut self) -> Read {
        if self.at("yield") { self.value() } else { self.starred(Self::named_expression) }
    }

    fn entry(&mut self) -> Read {
        if self.at("**") {
            return self.prefixed("dictionary_splat", Self::expression);
        }
        let checkpoint = self.checkpoint();
        self.element()?;
        if self.skip(":") {
            self.tree.role("key");
            self.field("value", Self::expression)?;
            self.close(checkpoint, "pair")?;
        }
        Some(())
    }

    /// Reads the clauses of a comprehension, and says whether there were any.
    fn clauses(&mut self) -> Option<bool> {
        let has_any = matches!(self.tokens.kind, "for" | "async");
        while matches!(self.tokens.kind, "for" | "async") {
            let checkpoint = self.checkpoint();
            self.skip("async");
            self.loop_target()?;
            self.field("right", Self::disjunction)?;
            self.close(checkpoint, "for_in_clause")?;
            while self.skip("if") {
                self.disjunction()?;
            }
        }
        Some(has_any)
    }
}
