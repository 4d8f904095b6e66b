//! Reads expressions, by the precedence of their operators.

use super::tokens::{NAME, NEWLINE, NUMBER, STRING};
use super::{Read, Reader};
use crate::syntax::Checkpoint;
use crate::syntax::tree::Span;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
}

fn infix(operator: &str) -> Option<Level> {
    Some(match operator {
        "or" => Level::Or,
        "and" => Level::And,
        "<" | ">" | "==" | "!=" | "<=" | ">=" | "in" | "not" | "is" => Level::Comparison,
        "|" => Level::BitOr,
        "^" => Level::BitXor,
        "&" => Level::BitAnd,
        "<<" | ">>" => Level::Shift,
        "+" | "-" => Level::Sum,
        "*" | "/" | "//" | "%" | "@" => Level::Product,
        "**" => Level::Power,
        _ => return None,
    })
}

impl Reader<'_> {
    /// What may be assigned.
    pub(super) fn value(&mut self) -> Read {
        if !self.at("yield") {
            return self.expressions();
        }
        self.prefixed("yield", |reader| {
            if reader.at("from") {
                reader.keep("");
            }
            reader.optional_expressions()
        })
    }

    pub(super) fn optional_expressions(&mut self) -> Read {
        if self.ends_list() { Some(()) } else { self.expressions() }
    }

    pub(super) fn expressions(&mut self) -> Read {
        self.bare_tuple(|reader| reader.starred(Self::expression))
    }

    /// From `for` to `in`.
    pub(super) fn loop_target(&mut self) -> Read {
        self.expect("for")?;
        self.field("left", |reader| reader.bare_tuple(|reader| reader.starred(Self::target)))?;
        self.expect("in")
    }

    pub(super) fn target(&mut self) -> Read {
        self.nested(Self::primary)?;
        self.was_target()
    }

    pub(super) fn was_target(&self) -> Read {
        let is_list = |kind| matches!(kind, "tuple" | "list" | "expression_list" | "parenthesized_expression");
        let kind = self.tree.latest_kind();
        (matches!(kind, NAME | "attribute" | "subscript") || is_list(kind)).then_some(())
    }

    pub(super) fn starred(&mut self, read: fn(&mut Self) -> Read) -> Read {
        if self.at("*") { self.prefixed("list_splat", read) } else { read(self) }
    }

    pub(super) fn named_expression(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        self.expression()?;
        if self.at(":=") { self.bound_name(checkpoint, "named_expression") } else { Some(()) }
    }

    /// The rest of `name := value` or `name=value`.
    pub(super) fn bound_name(&mut self, checkpoint: Checkpoint, kind: &'static str) -> Read {
        self.field("name", |reader| (reader.tree.latest_kind() == NAME).then_some(()))?;
        self.tokens.advance();
        self.field("value", Self::expression)?;
        self.close(checkpoint, kind)
    }

    pub(super) fn expression(&mut self) -> Read {
        if self.at("lambda") {
            return self.prefixed("lambda", Self::lambda);
        }
        let checkpoint = self.checkpoint();
        self.disjunction()?;
        if self.skip("if") {
            self.disjunction()?;
            self.expect("else")?;
            self.nested(Self::expression)?;
            self.close(checkpoint, "conditional_expression")?;
        }
        Some(())
    }

    pub(super) fn disjunction(&mut self) -> Read {
        self.above(Level::Conditional)
    }

    /// An expression whose operators all bind more tightly than `level`.
    fn above(&mut self, level: Level) -> Read {
        self.nested(|reader| {
            let checkpoint = reader.checkpoint();
            reader.operand(level)?;
            while let Some(own) = infix(reader.tokens.kind).filter(|&own| own > level) {
                if own == Level::Comparison {
                    reader.comparison(checkpoint)?;
                    continue;
                }
                reader.tree.role("left");
                reader.keep("operator");
                reader.field("right", |reader| reader.above(if own == Level::Power { Level::Sign } else { own }))?;
                reader.close(checkpoint, if own < Level::Not { "boolean_operator" } else { "binary_operator" })?;
            }
            Some(())
        })
    }

    fn operand(&mut self, level: Level) -> Read {
        match self.tokens.kind {
            "not" if level <= Level::Not => self.prefixed("not_operator", |reader| reader.above(Level::Not)),
            "await" => self.prefixed("await", Self::primary),
            "+" | "-" | "~" => {
                let checkpoint = self.checkpoint();
                self.keep("operator");
                self.above(Level::Sign)?;
                self.close(checkpoint, "unary_operator")
            }
            _ => self.primary(),
        }
    }

    fn comparison(&mut self, checkpoint: Checkpoint) -> Read {
        while infix(self.tokens.kind) == Some(Level::Comparison) {
            let (first, start) = (self.tokens.kind, self.tokens.span.start);
            self.tokens.advance();
            let operator = match first {
                "not" => self.expect("in").map(|()| "not in")?,
                "is" if self.skip("not") => "is not",
                _ => first,
            };
            self.tree.token(operator, Span { start, end: self.tokens.read_to });
            self.tree.role("operators");
            self.above(Level::Comparison)?;
        }
        self.close(checkpoint, "comparison_operator")
    }

    fn primary(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        match self.tokens.kind {
            kind @ (NAME | NUMBER) => self.leaf(kind),
            STRING => self.strings(),
            "(" | "[" | "{" => self.collection(),
            "None" => self.leaf("none"),
            "True" => self.leaf("true"),
            "False" => self.leaf("false"),
            "..." => self.leaf("ellipsis"),
            _ => None,
        }?;
        loop {
            if self.skip(".") {
                self.tree.role("object");
                self.field("attribute", Self::name)?;
                self.close(checkpoint, "attribute")?;
            } else if self.at("(") {
                self.tree.role("function");
                self.field("arguments", Self::arguments)?;
                self.close(checkpoint, "call")?;
            } else if self.skip("[") {
                self.field("value", |reader| (!reader.at("]")).then_some(()))?;
                self.until("]", |reader| reader.field("subscript", Self::slice))?;
                self.expect("]")?;
                self.close(checkpoint, "subscript")?;
            } else {
                return Some(());
            }
        }
    }

    fn slice(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        if !self.at(":") {
            self.starred(Self::named_expression)?;
            if !self.at(":") {
                return Some(());
            }
        }
        while self.at(":") {
            self.keep("");
            if !matches!(self.tokens.kind, ":" | "," | "]") {
                self.expression()?;
            }
        }
        self.close(checkpoint, "slice")
    }

    /// One item, or several with no brackets around them.
    fn bare_tuple(&mut self, read: fn(&mut Self) -> Read) -> Read {
        let checkpoint = self.checkpoint();
        read(self)?;
        if !self.at(",") {
            return Some(());
        }
        while self.skip(",") && !self.ends_list() {
            read(self)?;
        }
        self.close(checkpoint, "expression_list")
    }

    fn ends_list(&self) -> bool {
        matches!(self.tokens.kind, NEWLINE | ";" | ")" | "}" | ":" | "=" | "in")
    }
}
