//! The taint that remains after schema validation, by a class with constraints or by Zod, Joi or Yup.
//!
//! ```text
//! z.object({ id: z.string().uuid(), note: z.string() }).parse(body)      only `note` is still tainted
//! ```

use super::Frame;
use super::calls::Operands;
use crate::facts::{Call, Expr, ExprId, Harmless, Key, Limit, Role};
use crate::link::{Callable, Env, Ref};
use crate::rule::NameList;
use crate::semantics::control::Join;
use crate::syntax::languages::Modules;
use crate::taint::doubt::Doubt;
use crate::taint::state::State;
use crate::taint::value::Value;

/// Limit on the calls and variables followed to resolve a schema.
const MAX_DEPTH: usize = 24;
/// Each method that applies a schema, with the key under which its result has the data.
const PARSERS: [(&str, &str); 7] = [
    ("parse", ""),
    ("parseAsync", ""),
    ("safeParse", "data"),
    ("safeParseAsync", "data"),
    ("validate", ""),
    ("validateAsync", ""),
    ("validateSync", ""),
];
static CLOSING: NameList = NameList::new(
    "alphanum bigint bool boolean cuid cuid2 date datetime enum guid hex int literal nanoid nativeEnum null \
    number oneOf ulid undefined uuid valid",
);
static OPEN: NameList = NameList::new("any email record string unknown url");
/// Schema methods that run the project's own code, so their effect is unknown.
static OPAQUE: NameList = NameList::new("check custom pipe preprocess superRefine test transform");
/// These take a schema for each field, or one for all items.
static SHAPED: NameList = NameList::new("extend keys merge object shape strictObject");
static LISTS: NameList = NameList::new("array items of");

impl Frame<'_, '_> {
    /// Applies the constraints of the object's class to `value`, the taint of `object.name`.
    pub(super) fn constrained(&mut self, object: ExprId, name: Key, mut value: Value) -> Value {
        let is_asked = !value.is_clean() && self.resolver.codebase.has_constraint(name);
        let class = is_asked.then(|| self.resolver.declared_class(self.at.at(object))).flatten();
        for (owner, constraint) in class.map(|class| self.resolver.constraints(class)).unwrap_or_default() {
            value = match constraint.limit {
                _ if constraint.field != name || constraint.is_optional => continue,
                Limit::Validator(function) => self.run_validator(owner.at(function), value, true),
                limit => self.solver.limited(owner, limit, value),
            };
        }
        value
    }

    /// The result of a call that applies a schema. `None` if it is no such call.
    pub(super) fn use_schema(&mut self, call: &Call, operands: &Operands) -> Option<Value> {
        let ((schema, _), data) = (operands.receiver.as_ref()?, operands.values.first().filter(|it| !it.is_clean())?);
        let is_script = self.resolver.codebase.modules() == Modules::Script;
        let &(_, key) = PARSERS.iter().find(|(name, _)| is_script && Key::named(name) == call.name)?;
        let left = self.accepted(self.at.at(*schema), data.clone(), 0);
        let left = if key.is_empty() { left? } else { left.unwrap_or_else(|| data.clone().doubted(Doubt::Validated)) };
        Some(match key {
            // Joi's `validate` gives the data as `value`, and Yup's gives it as it is.
            "" if call.name == Key::named("validate") => {
                let mut either = left.clone();
                either.set(&[Some(Key::named("value"))], left);
                either
            }
            "" => left,
            _ => left.under(Some(Key::named(key))),
        })
    }

    /// The taint that remains in `value` after `schema` accepts it. `None` if the expression is not a known schema.
    fn accepted(&mut self, schema: Ref, mut value: Value, depth: usize) -> Option<Value> {
        let (codebase, depth) = (self.resolver.codebase, Some(depth + 1).filter(|&it| it < MAX_DEPTH)?);
        let body = codebase.body(schema.file);
        self.resolver.budget.spend(4).then_some(())?;
        let call = match body.bare(schema.id).1 {
            Expr::Call(call) => call,
            &Expr::Variable(variable) => {
                let origin = self.resolver.origin(schema.at(variable));
                let [only] = codebase.variable(origin).values[..] else { return None };
                return self.accepted(origin.at(only), value, depth);
            }
            Expr::Collection(shape) => {
                for &spread in &shape.spreads {
                    value = self.accepted(schema.at(spread), value.clone(), depth).unwrap_or(value);
                }
                for &(key, item) in shape.items.iter().filter(|(key, _)| key.is_some()) {
                    let part = value.part(key);
                    let left = self.accepted(schema.at(item), part.clone(), depth);
                    value.set(&[key], left.unwrap_or_else(|| part.doubted(Doubt::Validated)));
                }
                return Some(value);
            }
            _ => return None,
        };
        if CLOSING.has_key(call.name) {
            return Some(value.without(self.solver.model.harmless_to(self.solver.batch, Harmless::Closed)));
        }
        let before = body.receiver(call).and_then(|inner| self.accepted(schema.at(inner), value.clone(), depth));
        let first = call.arguments.first().map(|it| schema.at(it.value));
        match first {
            Some(shape) if SHAPED.has_key(call.name) => self.accepted(shape, before.unwrap_or(value), depth),
            Some(item) if LISTS.has_key(call.name) => self.accepted(item, value.whole(), depth),
            Some(other) if call.name == Key::named("or") => {
                let mut either = self.accepted(other, value, depth)?;
                either.join(before?);
                Some(either)
            }
            Some(function) if call.name == Key::named("refine") => Some(self.run_validator(function, before?, false)),
            Some(pattern) if let Expr::Harmless(_, kind) = *body.expr(pattern.id) => {
                Some(before?.without(self.solver.model.harmless_to(self.solver.batch, kind)))
            }
            _ if OPAQUE.has_key(call.name) => Some(before?.doubted(Doubt::Validated)),
            _ if OPEN.has_key(call.name) || call.name == Key::named("object") => Some(before.unwrap_or(value)),
            _ => before,
        }
    }

    /// A validator either `replaces` the value by its result, or accepts it by returning true.
    fn run_validator(&mut self, function: Ref, value: Value, replaces: bool) -> Value {
        let functions = self.resolver.running(&self.resolver.objects(function, Env::NONE), false).functions;
        let [Callable { function, .. }] = functions[..] else { return value.doubted(Doubt::Validated) };
        let own = self.resolver.codebase.function(function);
        let (Some(parameter), Role::Plain | Role::Static) = (own.parameters.first(), own.role) else { return value };
        let mut inputs = State::default();
        inputs.set(parameter.variable, value);
        let invocation = self.solver.invoke(self.id, Callable::of(function, Env::NONE), &inputs, None);
        let left = invocation.summary.as_deref().map(|summary| match &summary.left[1] {
            _ if replaces => summary.result.clone(),
            accepted => accepted.as_ref().map(|state| state.get(parameter.variable)).unwrap_or_default(),
        });
        self.solver.instantiate(&invocation, &left.unwrap_or_default(), crate::taint::Event::Returned)
    }
}
