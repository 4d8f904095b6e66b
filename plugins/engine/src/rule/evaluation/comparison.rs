//! `metavariable-comparison`: a small Python expression over the constants that metavariables stand for.

use anyhow::{Result, bail};

use super::Evaluator;
use crate::matching::regexes::Regexes;
use crate::matching::regexes::Source;
use crate::matching::{Binding, Match, Metavariable};
use crate::semantics::Constant;
use crate::syntax::parse_number;
use crate::syntax::tree::{Kind, Node, Nodes};

struct Comparison<'a> {
    evaluator: Evaluator<'a>,
    found: &'a Match,
    strip: bool,
    base: Option<u32>,
}

/// Refuses what [`holds`] cannot evaluate, which would otherwise silently never hold.
pub fn check(expression: Node) -> Result<()> {
    use Kind::*;
    match expression.kind() {
        Call => match (function(expression), expression.arguments().len()) {
            ("int" | "float" | "str" | "lower" | "upper" | "len", 1) => check(expression.argument_list()),
            ("match", 2) => {
                let regex = expression.arguments().get(0).map_or("", Node::text);
                Regexes::check(regex).and(check(expression.argument_list()))
            }
            (name, _) => bail!("the function `{name}` is not supported in a comparison"),
        },
        Metavariable | Ellipsis | Str | Number | Bool | Null => Ok(()),
        Binary | Unary | List | Tuple | Items => expression.children().try_for_each(check),
        _ => bail!("a comparison may hold only metavariables, literals, operators and simple functions"),
    }
}

pub fn holds(evaluator: Evaluator, expression: Node, found: &Match, strip: bool, base: Option<u32>) -> bool {
    Comparison { evaluator, found, strip, base }.value(expression) == Some(Constant::Bool(true))
}

fn function(call: Node<'_>) -> &str {
    let callee = call.callee();
    if callee.is(Kind::Member) { callee.key().text() } else { callee.text() }
}

impl Comparison<'_> {
    fn value(&self, node: Node) -> Option<Constant> {
        let truth = |part| self.value(part)?.truth();
        match (node.kind(), node.text()) {
            (Kind::Metavariable | Kind::Ellipsis, _) => self.constant(self.binding(node)?),
            (Kind::Binary, "&&") => Some(Constant::Bool(truth(node.left())? && truth(node.right())?)),
            (Kind::Binary, "||") => Some(Constant::Bool(truth(node.left()) == Some(true) || truth(node.right())?)),
            (Kind::Binary, operator @ ("in" | "not in")) if matches!(node.right().kind(), Kind::List | Kind::Tuple) => {
                let item = self.value(node.left());
                let is_listed = node.right().children().any(|listed| self.value(listed) == item);
                item.map(|_| Constant::Bool(is_listed == (operator == "in")))
            }
            (Kind::Binary, operator @ ("==" | "!=")) => {
                let (left, right) = (self.value(node.left())?, self.value(node.right())?);
                (left != Constant::SomeString && right != Constant::SomeString)
                    .then(|| Constant::Bool((left == right) == (operator == "==")))
            }
            (Kind::Binary, "/") => {
                Some(Constant::Number(self.value(node.left())?.as_number()? / self.value(node.right())?.as_number()?))
            }
            (Kind::Binary, operator) => self.value(node.left())?.apply(operator, &self.value(node.right())?),
            (Kind::Unary, "!") => Some(Constant::Bool(!truth(node.operand())?)),
            (Kind::Unary, "-") => Some(Constant::Number(-self.value(node.operand())?.as_number()?)),
            (Kind::Unary, "~") => Some(Constant::Number(-1.0 - self.value(node.operand())?.as_number()?)),
            (Kind::Call, _) => self.call(function(node), node.arguments()),
            _ => Constant::of_literal(node),
        }
    }

    fn call(&self, function: &str, arguments: Nodes) -> Option<Constant> {
        let text = |index| self.text(arguments.get(index)?);
        Some(match function {
            "int" | "float" => {
                let number = self
                    .value(arguments.get(0)?)
                    .and_then(|value| value.as_number())
                    .or_else(|| self.number(&text(0)?))?;
                Constant::Number(if function == "int" { number.trunc() } else { number })
            }
            "len" => Constant::Number(text(0)?.chars().count() as f64),
            "lower" => Constant::Str(text(0)?.to_lowercase().into()),
            "upper" => Constant::Str(text(0)?.to_uppercase().into()),
            "match" => Constant::Bool(self.evaluator.regexes.matches_start(
                &Source::new(String::from(&*text(0)?)).ok()?,
                &text(1)?,
                self.evaluator.budget,
            )),
            _ => Constant::Str(text(0)?.into()),
        })
    }

    /// A string's value, or else the code itself.
    fn text(&self, node: Node) -> Option<String> {
        match self.value(node) {
            Some(Constant::Str(text)) => Some(text.to_string()),
            _ => Some(self.binding(node)?.text(self.evaluator.document.text).to_owned()),
        }
    }

    fn binding(&self, metavariable: Node) -> Option<&Binding> {
        self.found.get(Metavariable::named(metavariable.text()))
    }

    fn constant(&self, binding: &Binding) -> Option<Constant> {
        let (program, text) = (self.evaluator.document.parsed(), binding.text(self.evaluator.document.text));
        match binding.node(program) {
            Some(node) if !self.strip && self.base.is_none() => program?.constant(node),
            _ => {
                let text = if self.strip { text.trim_matches(['"', '\'', '`']) } else { text };
                Some(self.number(text).map_or_else(|| Constant::Str(text.into()), Constant::Number))
            }
        }
    }

    fn number(&self, text: &str) -> Option<f64> {
        let in_base = self.base.and_then(|base| i64::from_str_radix(text, base).ok());
        in_base.map(|number| number as f64).or_else(|| parse_number(text.trim()))
    }
}
