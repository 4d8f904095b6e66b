//! Local type inference: from declarations, constructors, casts and literals.

use super::{Constant, Program};
use crate::syntax::tree::{Kind, Node};

/// How many assignments and calls are followed.
const MAX_STEPS: usize = 8;

/// Numeric types other than the default types of literals.
const NUMBERS: &[&str] = &[
    "Double",
    "Float",
    "Int64",
    "Integer",
    "Long",
    "Short",
    "double",
    "float",
    "float32",
    "int32",
    "int64",
    "long",
    "short",
    "size_t",
    "uint",
    "uint32",
    "uint64",
    "ulong",
    "unsigned",
    "unsigned int",
    "unsigned long",
];

#[derive(Clone, Copy)]
pub enum Type<'p> {
    /// As the source spells it.
    Written(Node<'p>),
    /// The type of a literal, under each of its names.
    Builtin(&'static [&'static str]),
}

impl Program {
    pub fn type_of<'p>(&'p self, node: Node<'p>) -> Option<Type<'p>> {
        self.infer(node, MAX_STEPS)
    }

    pub fn names_number(&self, name: &str) -> bool {
        let [_, whole, fraction, _] = self.language.semantics.literal_types;
        [whole, fraction, NUMBERS].iter().any(|names| names.contains(&name))
    }

    pub fn names_boolean(&self, name: &str) -> bool {
        self.language.semantics.literal_types[3].contains(&name)
    }

    pub fn is_comparison(operator: &str) -> bool {
        matches!(
            operator,
            "==" | "===" | "!=" | "!==" | "<" | "<=" | ">" | ">=" | "in" | "not in" | "is" | "is not" | "instanceof"
        )
    }

    fn infer<'p>(&'p self, node: Node<'p>, steps: usize) -> Option<Type<'p>> {
        let [string, whole, fraction, truth] = self.language.semantics.literal_types.map(Type::Builtin);
        let steps = steps.checked_sub(1)?;
        match (node.kind(), node.text()) {
            (Kind::Str | Kind::Template, _) => Some(string),
            (Kind::Number, digits) => Some(if digits.contains('.') { fraction } else { whole }),
            (Kind::Bool, _) | (Kind::Unary, "!") => Some(truth),
            (Kind::Binary, operator) if Self::is_comparison(operator) => Some(truth),
            (Kind::Binary, "+")
                if node.children().any(|operand| self.constant(operand).as_ref().is_some_and(Constant::is_string)) =>
            {
                Some(string)
            }
            (Kind::Binary, _) => self.infer(node.left(), steps),
            (Kind::New | Kind::Cast, _) => node.written_type().present().map(Type::Written),
            (Kind::Name | Kind::Member, _) => {
                let declared = self
                    .declared_type(node)
                    .or_else(|| self.member(node, Kind::Variable, steps)?.written_type().present());
                declared.map(Type::Written).or_else(|| self.infer(self.assigned_value(node)?, steps))
            }
            (Kind::Unary, "&") => self.infer(node.operand(), steps).filter(|_| node.operand().is(Kind::New)),
            (Kind::Call, _) => {
                let method =
                    self.member(node.callee(), Kind::Function, steps).and_then(|method| method.result_type().present());
                method.or_else(|| self.result_type(node.callee())).map(Type::Written)
            }
            _ => None,
        }
    }

    pub fn declared_type(&self, name: Node) -> Option<Node<'_>> {
        let declaration = self.declaration(name)?;
        let holder = |kind, slot| declaration.held_by(kind, slot);
        let declared = holder(Kind::Variable, 0).or(holder(Kind::Param, 0)).or(holder(Kind::Catch, 1));
        declared?.written_type().present()
    }

    /// The field or the method in `object.name`, if the object's class is defined in this file.
    fn member<'p>(&'p self, access: Node<'p>, kind: Kind, steps: usize) -> Option<Node<'p>> {
        let object = access.is(Kind::Member).then(|| access.object())?;
        let Type::Written(mut written) = self.infer(object, steps)? else { return None };
        while matches!(written.kind(), Kind::Unary | Kind::Generic) {
            written = written.operand();
        }
        let class = self.definition(Kind::Class, written.text())?;
        class.body().children().find(|member| member.is(kind) && member.name().text() == access.key().text())
    }

    /// The declared return type of a function in this file, or the class that a call constructs.
    fn result_type<'p>(&'p self, callee: Node<'p>) -> Option<Node<'p>> {
        let name = if callee.is(Kind::Member) { callee.key() } else { callee };
        if self.language.semantics.assignment_declares && name.text().starts_with(char::is_uppercase) {
            return Some(callee);
        }
        if callee.is(Kind::Member) && !matches!(callee.object().text(), "this" | "self") {
            return None;
        }
        self.definition(Kind::Function, name.text())?.result_type().present()
    }
}
