//! Reads functions, classes and imports.

use super::tokens::{NAME, NEWLINE};
use super::{Read, Reader};
use crate::syntax::Checkpoint;

impl Reader<'_> {
    pub(super) fn decorated(&mut self, indent: u32) -> Read {
        let checkpoint = self.checkpoint();
        while self.at("@") {
            self.prefixed("decorator", Self::named_expression)?;
            self.expect(NEWLINE).filter(|()| self.tokens.indent == indent)?;
        }
        let definition = self.checkpoint();
        if self.at("async") {
            self.keep("");
        }
        self.field("definition", |reader| reader.definition(definition, indent))?;
        self.close(checkpoint, "decorated_definition")
    }

    pub(super) fn definition(&mut self, checkpoint: Checkpoint, indent: u32) -> Read {
        let is_class = self.at("class");
        self.expect(if is_class { "class" } else { "def" })?;
        self.field("name", Self::name)?;
        self.type_parameters()?;
        if !is_class {
            let parameters = self.checkpoint();
            self.expect("(")?;
            self.until(")", |reader| reader.parameter(true))?;
            self.expect(")")?;
            self.field("parameters", |reader| reader.close(parameters, "parameters"))?;
            if self.skip("->") {
                self.field("return_type", Self::expression)?;
            }
        } else if self.at("(") {
            self.field("superclasses", Self::arguments)?;
        }
        self.suite("body", indent)?;
        self.close(checkpoint, if is_class { "class_definition" } else { "function_definition" })
    }

    /// What follows `type`.
    pub(super) fn type_alias(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        self.name()?;
        self.field("left", |reader| reader.close(checkpoint, "type"))?;
        self.type_parameters()?;
        self.expect("=")?;
        self.field("right", Self::expression)
    }

    /// Any `[T: Bound = Default, *Ts, **P]`, which the lowering ignores.
    fn type_parameters(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        if !self.skip("[") {
            return Some(());
        }
        self.until("]", |reader| {
            if !reader.skip("*") {
                reader.skip("**");
            }
            reader.name()?;
            if reader.skip(":") {
                reader.expression()?;
            }
            if reader.skip("=") { reader.starred(Self::expression) } else { Some(()) }
        })?;
        self.tree.rewind(checkpoint);
        self.expect("]")
    }

    /// What follows the keyword.
    pub(super) fn lambda(&mut self) -> Read {
        if !self.at(":") {
            let parameters = self.checkpoint();
            self.until(":", |reader| reader.parameter(false))?;
            self.field("parameters", |reader| reader.close(parameters, "lambda_parameters"))?;
        }
        self.expect(":")?;
        self.field("body", Self::expression)
    }

    fn parameter(&mut self, may_have_type: bool) -> Read {
        let checkpoint = self.checkpoint();
        if self.skip("/") {
            return Some(());
        } else if self.skip("*") {
            if !self.at(NAME) {
                return Some(());
            }
            self.name()?;
            self.close(checkpoint, "list_splat_pattern")?;
        } else if self.at("**") {
            self.prefixed("dictionary_splat_pattern", Self::name)?;
        } else {
            self.name()?;
        }
        if may_have_type && self.skip(":") {
            self.field("type", |reader| reader.starred(Self::expression))?;
        }
        if self.skip("=") {
            self.field("value", Self::expression)?;
        }
        self.close(checkpoint, "typed_default_parameter")
    }

    /// What follows `from`.
    pub(super) fn import_from(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        if self.at(NAME) {
            self.dotted_name()?;
        } else {
            matches!(self.tokens.kind, "." | "...").then_some(())?;
            while self.skip(".") || self.skip("...") {}
            self.close(checkpoint, "import_prefix")?;
            if self.at(NAME) {
                self.dotted_name()?;
            }
            self.close(checkpoint, "relative_import")?;
        }
        self.tree.role("module_name");
        self.expect("import")?;
        if self.at("*") {
            self.leaf("wildcard_import")
        } else if self.skip("(") {
            self.until(")", Self::imported)?;
            self.expect(")")
        } else {
            self.separated(Self::imported)
        }
    }

    pub(super) fn imported(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        self.field("name", Self::dotted_name)?;
        if self.skip("as") {
            self.field("alias", Self::name)?;
            self.field("name", |reader| reader.close(checkpoint, "aliased_import"))?;
        }
        Some(())
    }

    pub(super) fn dotted_name(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        self.name()?;
        while self.skip(".") {
            self.name()?;
        }
        self.close(checkpoint, "dotted_name")
    }
}
