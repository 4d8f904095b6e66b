//! Takes from a value the taint that a declared type or annotation rules out.

use super::Solver;
use super::doubt::Doubt;
use super::value::Value;
use crate::facts::{Harmless, Limit, Parameter};
use crate::link::Ref;

/// How deep nested objects are validated.
const MAX_DEPTH: usize = 2;

impl Solver<'_> {
    /// The taint that remains in a handler's parameter after its framework has validated it.
    pub(super) fn validated_parameter(&self, function: Ref, parameter: &Parameter, mut value: Value) -> Value {
        let written = self.resolver.codebase.variable(function.at(parameter.variable)).declared_type;
        let class = written.and_then(|written| self.resolver.declared_class(function.at(written)));
        if (class.is_some() || parameter.hazards.is_some()) && self.resolver.is_validated(function, parameter) {
            value = class.map_or(value.clone(), |class| self.validated_object(class, value, 0));
            value = parameter.hazards.map_or(value.clone(), |it| self.limited(function, Limit::Characters(it), value));
        }
        value
    }

    /// The taint that remains in an object after its class's annotations are enforced.
    pub(super) fn validated_object(&self, class: Ref, mut value: Value, depth: usize) -> Value {
        for (owner, constraint) in self.resolver.constraints(class) {
            let field = value.part(Some(constraint.field));
            let left = match constraint.limit {
                Limit::Type(written) if depth < MAX_DEPTH => match self.resolver.declared_class(owner.at(written)) {
                    Some(inner) => self.validated_object(inner, field, depth + 1),
                    None => continue,
                },
                limit if constraint.is_optional => self.limited(owner, limit, field),
                _ => continue,
            };
            value.set(&[Some(constraint.field)], left);
        }
        value
    }

    /// Applies one constraint, whose expressions are in the file of `owner`. Validator functions are left to `Frame`.
    pub(super) fn limited(&self, owner: Ref, limit: Limit, value: Value) -> Value {
        let without = |kind| value.clone().without(self.model.harmless_to(self.batch, kind));
        match limit {
            Limit::Closed => without(Harmless::Closed),
            Limit::Type(written) if self.resolver.is_enum(owner.at(written)) => without(Harmless::Closed),
            Limit::Characters(hazards) => without(Harmless::Stripped(hazards)),
            Limit::Custom(named) if self.resolver.is_own_validator(owner.at(named)) => value.doubted(Doubt::Validated),
            Limit::Type(_) | Limit::Custom(_) | Limit::Validator(_) => value,
        }
    }
}
