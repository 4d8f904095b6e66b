//! Constant folding and propagation.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Program, written_value};
use crate::syntax::parse_number;
use crate::syntax::tree::{Kind, Node};

/// Limits on the depth of folding, and on the length of a string whose value is kept.
const MAX_DEPTH: usize = 200;
const MAX_STRING: usize = 4096;

#[derive(Debug, Clone, PartialEq)]
pub enum Constant {
    Str(Rc<str>),
    Number(f64),
    Bool(bool),
    Null,
    /// A constant string whose exact value is not tracked, such as one of several literals.
    SomeString,
}

impl Constant {
    pub fn of_literal(node: Node) -> Option<Self> {
        match node.kind() {
            Kind::Str => Some(Self::Str(node.text().into())),
            Kind::Number => parse_number(node.text()).map(Self::Number),
            Kind::Bool => Some(Self::Bool(node.text() == "true")),
            Kind::Null => Some(Self::Null),
            Kind::Unary if node.text() == "-" => Some(Self::Number(-Self::of_literal(node.operand())?.as_number()?)),
            _ => None,
        }
    }

    pub fn is_string(&self) -> bool {
        matches!(self, Self::Str(_) | Self::SomeString)
    }

    /// Whether it is a string that reads as this number or truth value.
    pub fn spells(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Str(text), Self::Number(number)) => text.parse() == Ok(*number),
            (Self::Str(text), Self::Bool(truth)) => text.parse() == Ok(*truth),
            _ => false,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Its truthiness. `None` for strings, on which languages disagree.
    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Bool(truth) => Some(*truth),
            Self::Null => Some(false),
            Self::Number(number) => Some(*number != 0.0),
            Self::Str(_) | Self::SomeString => None,
        }
    }

    /// The result of a binary operator.
    pub fn apply(&self, operator: &str, other: &Self) -> Option<Self> {
        let order = || match (self, other) {
            (Self::Number(left), Self::Number(right)) => left.partial_cmp(right),
            (Self::Str(left), Self::Str(right)) => Some(left.cmp(right)),
            (Self::Bool(left), Self::Bool(right)) => Some(left.cmp(right)),
            (Self::Null, Self::Null) => Some(Ordering::Equal),
            _ => None,
        };
        Some(match (operator, self, other) {
            ("==" | "===", ..) => Self::Bool(order()?.is_eq()),
            ("!=" | "!==", ..) => Self::Bool(order()?.is_ne()),
            ("<", ..) => Self::Bool(order()?.is_lt()),
            ("<=", ..) => Self::Bool(order()?.is_le()),
            (">", ..) => Self::Bool(order()?.is_gt()),
            (">=", ..) => Self::Bool(order()?.is_ge()),
            ("in" | "not in", Self::Str(part), Self::Str(whole)) => {
                Self::Bool(whole.contains(&**part) == (operator == "in"))
            }
            (_, Self::Number(left), Self::Number(right)) => Self::Number(arithmetic(operator, *left, *right)?),
            ("+" | ".", ..) if self.is_string() || other.is_string() => self.concatenate(other),
            ("*", ..) if self.is_string() => Self::SomeString,
            _ => return None,
        })
    }

    /// Indexes a string. Only for ASCII, since languages count other characters differently.
    fn character(&self, index: &Self) -> Option<Self> {
        let (Self::Str(text), Self::Number(index @ 0.0..)) = (self, index) else { return None };
        text.get(*index as usize..*index as usize + 1)
            .filter(|_| text.is_ascii())
            .map(|character| Self::Str(character.into()))
    }

    fn concatenate(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Str(left), Self::Str(right)) if left.len() + right.len() <= MAX_STRING => {
                Self::Str([&**left, right].concat().into())
            }
            _ => Self::SomeString,
        }
    }

    fn either(self, other: Self) -> Option<Self> {
        if self == other { Some(self) } else { (self.is_string() && other.is_string()).then_some(Self::SomeString) }
    }
}

fn is_whole_literal(node: Node) -> bool {
    node.is(Kind::Number) && node.text().bytes().all(|byte| byte.is_ascii_digit())
}

/// `None` where languages differ, as on dividing whole numbers with a remainder.
fn arithmetic(operator: &str, left: f64, right: f64) -> Option<f64> {
    let whole = |number: f64| (number.fract() == 0.0 && number.abs() < 2f64.powi(53)).then_some(number as i64);
    let result = match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "**" => left.powf(right),
        "/" => whole(left / right)? as f64,
        "//" => (left / right).floor(),
        "%" if left >= 0.0 && right > 0.0 => left % right,
        "&" => (whole(left)? & whole(right)?) as f64,
        "|" => (whole(left)? | whole(right)?) as f64,
        "^" => (whole(left)? ^ whole(right)?) as f64,
        "<<" => whole(left)?.checked_shl(u32::try_from(whole(right)?).ok()?)? as f64,
        ">>" => whole(left)?.checked_shr(u32::try_from(whole(right)?).ok()?)? as f64,
        _ => return None,
    };
    result.is_finite().then_some(result)
}

impl Program {
    /// The value that an expression has whenever it runs.
    pub fn constant(&self, node: Node) -> Option<Constant> {
        self.fold(node, 0)
    }

    fn fold(&self, node: Node, depth: usize) -> Option<Constant> {
        use Kind::*;
        if !matches!(node.kind(), Name | Member | Binary | Unary | Conditional | Template | Cast | Index | Call) {
            return Constant::of_literal(node);
        }
        if let Some(known) = self.cache.constants.borrow().get(&node.id) {
            return known.clone();
        }
        // A value that depends on itself is not constant.
        self.cache.constants.borrow_mut().insert(node.id, None);
        let constant = if depth < MAX_DEPTH { self.compute(node, depth + 1) } else { None };
        self.cache.constants.borrow_mut().insert(node.id, constant.clone());
        constant
    }

    fn compute(&self, node: Node, depth: usize) -> Option<Constant> {
        let fold = |part| self.fold(part, depth);
        match (node.kind(), node.text()) {
            (Kind::Member, _) if let Some(value) = self.referent(node) => fold(value),
            (Kind::Name | Kind::Member, _) => {
                let mut values =
                    self.writes_reaching(node)?.iter().map(|&write| self.written(self.tree.node(write), depth));
                let first = values.next()??;
                values
                    .try_fold(first, |all, value| all.either(value?))
                    .filter(|value| value.is_string() || self.is_surely_set(node))
            }
            (Kind::Binary, operator @ ("&&" | "||")) => {
                let left = fold(node.left())?;
                if left.truth()? == (operator == "||") { Some(left) } else { fold(node.right()) }
            }
            (Kind::Binary, "/")
                if self.language.semantics.truncates_division && node.children().all(is_whole_literal) =>
            {
                let quotient = (fold(node.left())?.as_number()? / fold(node.right())?.as_number()?).trunc();
                quotient.is_finite().then_some(Constant::Number(quotient))
            }
            (Kind::Index, _) => fold(node.object())?.character(&fold(node.key())?),
            (Kind::Call, _) => {
                let (callee, first) = (node.callee(), || fold(node.arguments().get(0)?));
                match if callee.is(Kind::Member) { callee.key().text() } else { callee.text() } {
                    "charAt" if callee.is(Kind::Member) => fold(callee.object())?.character(&first()?),
                    "equals" if callee.is(Kind::Member) => fold(callee.object())?.apply("==", &first()?),
                    _ => None,
                }
            }
            (Kind::Binary, operator) => fold(node.left())?.apply(operator, &fold(node.right())?),
            (Kind::Unary, "!") => Some(Constant::Bool(!fold(node.operand())?.truth()?)),
            (Kind::Unary, "-") => Some(Constant::Number(-fold(node.operand())?.as_number()?)),
            (Kind::Conditional, _) => {
                let (then, otherwise) = node.branches();
                match fold(node.condition()).and_then(|condition| condition.truth()) {
                    Some(holds) => fold(if holds { then } else { otherwise }),
                    None => fold(then)?.either(fold(otherwise)?),
                }
            }
            (Kind::Template, _) => {
                node.children().try_fold(Constant::Str("".into()), |text, part| Some(text.concatenate(&fold(part)?)))
            }
            (Kind::Cast, _) => fold(node.value()),
            _ => None,
        }
    }

    fn written(&self, target: Node, depth: usize) -> Option<Constant> {
        if let Some(value) = written_value(target) {
            return self.fold(value, depth);
        }
        let update = target.held_by(Kind::Assign, 0)?;
        self.fold(target, depth)?.apply(update.text().strip_suffix('=')?, &self.fold(update.value(), depth)?)
    }
}
