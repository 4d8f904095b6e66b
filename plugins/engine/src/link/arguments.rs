//! Says which argument of a call goes to which parameter.

use super::{Callable, Codebase};
use crate::facts::{Argument, Key, Passing, Role, Takes, VariableId};
use crate::syntax::languages::Modules;

/// A binding of an argument to a variable of the callee.
#[derive(Clone, Copy)]
pub struct Given {
    pub variable: VariableId,
    /// The index of the argument, or `None` for the receiver.
    pub argument: Option<usize>,
    pub take: Take,
    /// The key under which a rest parameter keeps it.
    pub under: Option<Key>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Take {
    All,
    /// One item of a spread argument. With no key, any item.
    Part(Option<Key>),
}

pub fn pair(codebase: &Codebase, callable: Callable, arguments: &[Argument]) -> Vec<Given> {
    let (function, body) = (codebase.function(callable.function), codebase.body(callable.function.file));
    let taking = |takes| function.parameters.iter().filter(move |it| it.takes == takes).map(|it| it.variable);
    let mut slots: Vec<_> = taking(Takes::One).collect();
    let mut passed: Vec<_> = arguments.iter().enumerate().map(|(index, it)| (Some(index), it.passing)).collect();
    let mut given = Vec::new();
    let mut give = |variable: Option<VariableId>, argument, take, under| {
        given.extend(variable.map(|variable| Given { variable, argument, take, under }));
    };
    if codebase.modules() == Modules::Python && function.role != Role::Static {
        slots.splice(..0, function.receiver);
        passed.splice(..0, callable.is_bound.then_some((None, Passing::Position)));
    } else {
        give(function.receiver, None, Take::All, None);
    }

    let (rest, keywords) = (taking(Takes::Rest).next(), taking(Takes::RestKeywords).next());
    let by_name = || taking(Takes::One).chain(taking(Takes::Keyword));
    // After a spread, an argument may be at any later position.
    let (mut position, mut is_exact) = (usize::from(callable.skipped), true);
    for (argument, passing) in passed {
        if matches!(passing, Passing::Position | Passing::Spread) {
            let index = Some(Key::index(position)).filter(|_| is_exact && passing == Passing::Position);
            give(taking(Takes::Arguments).next(), argument, Take::All, index);
        }
        let later = slots.iter().copied().skip(position);
        match passing {
            Passing::Position if is_exact => {
                let extra = position.checked_sub(slots.len()).map(Key::index);
                give(slots.get(position).copied().or(rest), argument, Take::All, extra);
                position += 1;
            }
            Passing::Position => later.chain(rest).for_each(|slot| give(Some(slot), argument, Take::All, None)),
            Passing::Spread => {
                for (index, slot) in later.enumerate() {
                    give(Some(slot), argument, Take::Part(is_exact.then(|| Key::index(index))), None);
                }
                give(
                    rest,
                    argument,
                    if is_exact && position == slots.len() { Take::All } else { Take::Part(None) },
                    None,
                );
                is_exact = false;
            }
            Passing::Keyword(name) => match by_name().find(|&id| body.variable(id).name == name) {
                Some(named) => give(Some(named), argument, Take::All, None),
                // Ruby collects unmatched keywords into a trailing hash argument.
                None => give(keywords.or(slots.get(position).copied()).or(rest), argument, Take::All, Some(name)),
            },
            Passing::SpreadKeywords => {
                let is_named = |id| arguments.iter().any(|it| it.passing == Passing::Keyword(body.variable(id).name));
                for slot in later.chain(taking(Takes::Keyword)).filter(|&id| !is_named(id)) {
                    give(Some(slot), argument, Take::Part(Some(body.variable(slot).name)), None);
                }
                give(keywords, argument, Take::All, None);
            }
            Passing::Block => give(taking(Takes::Block).next(), argument, Take::All, None),
        }
    }
    given
}
