//! Resolves expressions that refer to code without calling it, as in a list of tools.

use super::resolve::{Entity, Resolver};
use super::{Code, Project};
use crate::semantics::Constant;
use crate::syntax::tree::Kind;

/// The most items, nested lists included, that are visited for one expression. This also stops cycles.
const MAX_ITEMS: usize = 1024;

/// One of the things that an expression lists.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    /// The item's expression in the list, or its key in a dictionary.
    pub written: Code<'a>,
    pub referent: Code<'a>,
}

impl<'a> Project<'a> {
    /// Resolves an expression to a function, a class, or else the expression that defines its value, in any file.
    pub fn referent(&self, code: Code<'a>) -> Option<Code<'a>> {
        let resolver = Resolver::of_values(self);
        match resolver.entity(code)? {
            Entity::Instance(class) => Some(class),
            entity => resolver.definition(entity),
        }
    }

    /// The value of a literal, or of a constant or an enum's member in any file.
    pub fn string(&self, code: Code<'a>) -> Option<String> {
        let value = |code: Code<'a>| match code.program.constant(code.node)? {
            Constant::Str(value) => Some(value.to_string()),
            _ => None,
        };
        let is_unwrapped = code.node.is(Kind::Member) && code.node.key().text() == "value";
        let member = if is_unwrapped { code.at(code.node.object()) } else { code };
        value(code).or_else(|| value(self.referent(member)?))
    }

    /// The flattened items of a list, in order. Any other expression is a single item.
    pub fn items(&self, code: Code<'a>) -> Vec<Item<'a>> {
        // An object or a dictionary within a list is one item, unless it is spread.
        let (mut items, mut pending) = (Vec::new(), vec![(code, code, true)]);
        for _ in 0..MAX_ITEMS {
            let Some((written, value, is_outermost)) = pending.pop() else { break };
            let referent = self.referent(value).unwrap_or(value);
            let is_list = match referent.node.kind() {
                Kind::List | Kind::Tuple | Kind::Set => true,
                Kind::Binary => referent.node.text() == "+",
                Kind::Dict | Kind::Record => is_outermost,
                _ => false,
            };
            if !is_list {
                items.push(Item { written, referent });
                continue;
            }
            pending.extend(referent.node.children().rev().map(|part| match part.kind() {
                Kind::Pair => (referent.at(part.key()), referent.at(part.value()), false),
                Kind::Spread => (referent.at(part.operand()), referent.at(part.operand()), true),
                _ => (referent.at(part), referent.at(part), false),
            }));
        }
        items
    }
}
