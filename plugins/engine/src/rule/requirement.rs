//! The `requires` of a taint rule: which labels a value must carry, and which it must not.

use serde::{Deserialize, Serialize};

use super::Label;
use super::yaml::{self, Result, unsupported};
use crate::matching::pattern::Pattern;
use crate::syntax::languages::python::PYTHON;
use crate::syntax::tree::{Kind, Node};

/// The label of a source that names none.
pub const DEFAULT_LABEL: &str = "__SOURCE__";
/// One rule's channels must fit in one mask.
const MAX_LABELS: Label = 100;

#[derive(Clone, Serialize, Deserialize)]
pub enum Requirement {
    Label(Label),
    Not(Box<Requirement>),
    Both(Box<[Requirement; 2]>),
    Either(Box<[Requirement; 2]>),
}

/// The names of one rule's labels.
#[derive(Default)]
pub struct Labels(Vec<String>);

impl Labels {
    pub fn get(&mut self, name: &str) -> Result<Label> {
        let index = self.0.iter().position(|known| known == name).unwrap_or_else(|| {
            self.0.push(name.to_owned());
            self.0.len() - 1
        });
        Label::try_from(index)
            .ok()
            .filter(|&label| label < MAX_LABELS)
            .ok_or_else(|| unsupported("it has too many labels"))
    }

    pub fn count(&self) -> Label {
        self.0.len() as Label
    }

    pub fn requirement(&mut self, source: &str) -> Result<Requirement> {
        self.read(Pattern::parse(&PYTHON, source).map_err(unsupported)?.tree.root())
    }

    fn read(&mut self, node: Node) -> Result<Requirement> {
        Ok(match (node.kind(), node.text()) {
            (Kind::Unary, "!") => Requirement::Not(Box::new(self.read(node.operand())?)),
            (Kind::Binary, "&&") => Requirement::Both(Box::new([self.read(node.left())?, self.read(node.right())?])),
            (Kind::Binary, "||") => Requirement::Either(Box::new([self.read(node.left())?, self.read(node.right())?])),
            (Kind::Name, label) => Requirement::Label(self.get(label)?),
            _ => return yaml::invalid("`requires` takes labels with `and`, `or` and `not`"),
        })
    }
}

impl Requirement {
    /// Whether some subset of the available labels could satisfy it.
    pub fn may_hold(&self, is_at_hand: &impl Fn(Label) -> bool) -> bool {
        match self {
            Self::Label(label) => is_at_hand(*label),
            Self::Not(_) => true,
            Self::Both(parts) => parts.iter().all(|part| part.may_hold(is_at_hand)),
            Self::Either(parts) => parts.iter().any(|part| part.may_hold(is_at_hand)),
        }
    }

    pub fn holds(&self, has: &impl Fn(Label) -> bool) -> bool {
        match self {
            Self::Label(label) => has(*label),
            Self::Not(inner) => !inner.holds(has),
            Self::Both(parts) => parts.iter().all(|part| part.holds(has)),
            Self::Either(parts) => parts.iter().any(|part| part.holds(has)),
        }
    }

    /// Whether the label occurs in it outside any negation.
    pub fn wants(&self, label: Label) -> bool {
        match self {
            Self::Label(own) => *own == label,
            Self::Not(_) => false,
            Self::Both(parts) | Self::Either(parts) => parts.iter().any(|part| part.wants(label)),
        }
    }
}
