//! Evaluates the expressions of a module. What only a plan or an apply could tell is unknown.

use rustc_hash::FxHashMap;

use super::functions;
use super::module::{Code, Module};
use super::value::{Data, Field, List, Object, Place, Value};
use crate::budget::Budget;
use crate::syntax::parse_number;
use crate::syntax::tree::{Kind, Node};

/// Of expressions and the references between them, and of the collections in a value.
pub const MAX_DEPTH: usize = 150;

/// Whether a variable that nothing sets has its default, or is unknown.
#[derive(Clone, Copy, PartialEq)]
pub enum Defaults {
    Used,
    Unknown,
}

pub struct Interpreter<'t> {
    pub module: &'t Module<'t>,
    pub budget: &'t Budget,
    /// The names that loops bind, innermost last.
    pub scope: Vec<(&'t str, Value)>,
    defaults: Defaults,
    /// By `local` or `var`, and the name.
    known: FxHashMap<(&'t str, &'t str), Value>,
    depth: usize,
}

impl<'t> Interpreter<'t> {
    pub fn new(module: &'t Module<'t>, defaults: Defaults, budget: &'t Budget) -> Self {
        Self { module, budget, scope: Vec::new(), defaults, known: FxHashMap::default(), depth: 0 }
    }

    pub fn evaluate(&mut self, code: Code<'t>) -> Value {
        self.bounded(code.place(), |this| this.compute(code))
    }

    /// Gives the keys and values of a loop's collection, at their cost.
    pub fn elements(&self, collection: &Value) -> Option<super::value::Elements> {
        self.budget.spend(collection.size()).then(|| collection.elements())?
    }

    fn bounded(&mut self, place: Place, work: impl FnOnce(&mut Self) -> Option<Value>) -> Value {
        self.depth += 1;
        let value = (self.depth <= MAX_DEPTH && self.budget.spend(1)).then(|| work(self)).flatten();
        if self.depth > MAX_DEPTH || value.as_ref().is_some_and(|value| value.depth > MAX_DEPTH) {
            self.budget.exhaust();
        }
        self.depth -= 1;
        value.filter(|_| !self.budget.is_spent()).unwrap_or(Value::new(Data::Unknown, place))
    }

    fn compute(&mut self, code: Code<'t>) -> Option<Value> {
        let node = code.node;
        let data = match node.kind() {
            Kind::Str | Kind::Label => Data::Text(self.budget.spend(node.text().len()).then(|| node.text().into())?),
            Kind::Number => Data::Number(parse_number(node.text()).filter(|number| number.is_finite())?),
            Kind::Bool => Data::Bool(node.text() == "true"),
            Kind::Null => Data::Null,
            Kind::Name => return self.bound(node.text()).cloned(),
            Kind::Member | Kind::Index => return self.access(code),
            Kind::Template if node.children().len() == 1 => return Some(self.evaluate(code.children().next()?)),
            Kind::Template => self.template(code)?,
            Kind::List => code.children().map(|item| self.evaluate(item)).collect(),
            Kind::Record => self.object(code),
            Kind::Conditional => {
                let (condition, (then, otherwise)) = (self.evaluate(code.at(node.condition())), node.branches());
                return Some(self.evaluate(code.at(if condition.truth()? { then } else { otherwise })));
            }
            Kind::Unary => match (node.text(), self.evaluate(code.at(node.operand()))) {
                (_, operand) if operand.is_invalid() => Data::Invalid,
                ("!", operand) => Data::Bool(!operand.truth()?),
                (_, operand) => Data::Number(-operand.number()?),
            },
            Kind::Binary => {
                let (left, right) = (self.evaluate(code.at(node.left())), self.evaluate(code.at(node.right())));
                self.budget.spend([&left, &right].iter().filter_map(|side| side.text()).map(|it| it.len()).sum());
                operate(node.text(), &left, &right)?
            }
            Kind::Comprehension => self.comprehension(code)?,
            Kind::Call => return self.call(code),
            _ => return None,
        };
        Some(Value::new(data, code.place()))
    }

    fn bound(&self, name: &str) -> Option<&Value> {
        self.budget.spend(self.scope.len());
        self.scope.iter().rev().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    fn access(&mut self, code: Code<'t>) -> Option<Value> {
        let (object, key) = (code.node.object(), code.node.key());
        let is_root = object.is(Kind::Name) && matches!(object.text(), "local" | "var");
        if is_root && matches!(key.kind(), Kind::Label | Kind::Str) && self.bound(object.text()).is_none() {
            return self.definition(object.text(), key.text(), code.place());
        }
        let value = self.evaluate(code.at(object));
        if is_splat(code.node) {
            return match value.data {
                Data::Null => Some(Value::new(List::default().into(), code.place())),
                Data::List(_) | Data::Unknown | Data::Invalid => Some(value),
                _ => Some(Value::new(Data::from_iter([value]), code.place())),
            };
        }
        let key = self.evaluate(code.at(key));
        self.budget.spend(key.size());
        let is_access = |node: &Node| matches!(node.kind(), Kind::Member | Kind::Index);
        let mut earlier =
            std::iter::successors(Some(object).filter(is_access), |it| Some(it.object()).filter(is_access));
        match value.list().filter(|_| earlier.any(is_splat)) {
            Some(list) => {
                self.budget.spend(list.items.len());
                let items = list.items.iter().map(|item| item.get(&key)).collect();
                Some(Value::new(List { items, is_set: false, is_partial: list.is_partial }.into(), code.place()))
            }
            None => Some(value.get(&key)),
        }
    }

    fn definition(&mut self, root: &'t str, name: &'t str, place: Place) -> Option<Value> {
        if let Some(known) = self.known.get(&(root, name)) {
            return Some(known.clone());
        }
        let (code, written_type) = if root == "local" {
            (*self.module.locals.get(name)?, None)
        } else {
            let variable = self.module.variables.get(name)?;
            (variable.given.or(variable.default.filter(|_| self.defaults == Defaults::Used))?, variable.written_type)
        };
        // A value that depends on itself is unknown.
        self.known.insert((root, name), Value::new(Data::Unknown, place));
        let scope = std::mem::take(&mut self.scope);
        let mut value = self.evaluate(code);
        if let Some(written_type) = written_type {
            value = self.convert(value, written_type);
        }
        self.scope = scope;
        self.known.insert((root, name), value.clone());
        Some(value)
    }

    /// Applies a variable's type, which makes sets and fills in `optional` attributes.
    fn convert(&mut self, value: Value, written_type: Code<'t>) -> Value {
        let Some((name, inner)) = constructor(written_type) else { return value };
        self.bounded(value.origin, |this| {
            this.budget.spend(value.size());
            let data = match (name, &value.data) {
                ("optional", _) => return Some(this.convert(value, inner)),
                ("list" | "set", Data::List(list)) => {
                    let items = list.items.iter().map(|item| this.convert(item.clone(), inner)).collect();
                    List { items, is_set: name == "set", is_partial: list.is_partial }.into()
                }
                ("map", Data::Object(object)) => {
                    let mut object = Object::clone(object);
                    object.fields.values_mut().for_each(|it| it.value = this.convert(it.value.clone(), inner));
                    object.into()
                }
                ("object", Data::Object(object)) => {
                    let mut object = Object::clone(object);
                    for (key, own_type) in inner.children().filter_map(Code::attribute) {
                        this.budget.spend(key.len());
                        let given = object.fields.remove(key).filter(|field| !field.value.is_null());
                        let Field { value, written } = given.unwrap_or_else(|| this.omitted(own_type));
                        object.fields.insert(key.into(), Field { value: this.convert(value, own_type), written });
                    }
                    object.into()
                }
                _ => return Some(value),
            };
            Some(Value::new(data, value.origin))
        })
    }

    /// An attribute of this type that a variable's value leaves out.
    fn omitted(&mut self, written_type: Code<'t>) -> Field {
        let default = constructor(written_type).and_then(|_| written_type.node.arguments().get(1));
        let value = match default {
            Some(default) if self.defaults == Defaults::Used => self.evaluate(written_type.at(default)),
            Some(_) => Value::new(Data::Unknown, written_type.place()),
            None => Value::new(Data::Null, written_type.place()),
        };
        Field { written: value.origin, value }
    }

    fn template(&mut self, code: Code<'t>) -> Option<Data> {
        let mut text = String::new();
        for part in code.children() {
            let part = self.evaluate(part);
            if part.is_invalid() {
                return Some(Data::Invalid);
            }
            text += &part.text().filter(|part| self.budget.spend(part.len()))?;
        }
        Some(Data::Text(text.into()))
    }

    fn object(&mut self, code: Code<'t>) -> Data {
        let mut object = Object::default();
        for pair in code.children() {
            let key = pair.node.is(Kind::Pair).then(|| self.evaluate(pair.at(pair.node.key())).text());
            match key.flatten() {
                Some(key) => {
                    let written = pair.at(pair.node.value());
                    object.fields.insert(key, Field { value: self.evaluate(written), written: written.place() });
                }
                None => object.is_partial = true,
            }
        }
        object.into()
    }

    fn comprehension(&mut self, code: Code<'t>) -> Option<Data> {
        let mut parts = code.children();
        let (element, clause, condition) = (parts.next()?, parts.next()?, parts.next());
        let collection = self.evaluate(clause.at(clause.node.value()));
        if collection.is_invalid() {
            return Some(Data::Invalid);
        }
        let (elements, target) = (self.elements(&collection)?, clause.node.target());
        let (mut list, mut object, mut is_partial) = (List::default(), Object::default(), elements.is_partial);
        let outer = self.scope.len();
        for (key, value) in elements.pairs {
            match (target.children().get(0), target.children().get(1)) {
                (Some(first), Some(second)) => self.scope.extend([(first.text(), key), (second.text(), value)]),
                _ => self.scope.push((target.text(), value)),
            }
            match condition.map_or(Some(true), |condition| self.evaluate(condition).truth()) {
                Some(true) if element.node.is(Kind::Pair) => {
                    let written = element.at(element.node.value());
                    let field = Field { value: self.evaluate(written), written: written.place() };
                    match self.evaluate(element.at(element.node.key())).text() {
                        // Only grouping allows a key twice.
                        Some(key) if object.fields.contains_key(&key) => {
                            object.insert(key, Value::new(Data::Unknown, field.written));
                        }
                        Some(key) => drop(object.fields.insert(key, field)),
                        None => is_partial = true,
                    }
                }
                Some(true) => list.items.push(self.evaluate(element)),
                Some(false) => {}
                None => is_partial = true,
            }
            self.scope.truncate(outer);
        }
        (list.is_partial, object.is_partial) = (is_partial, is_partial);
        Some(if element.node.is(Kind::Pair) { object.into() } else { list.into() })
    }

    fn call(&mut self, code: Code<'t>) -> Option<Value> {
        let mut arguments = Vec::new();
        for argument in code.node.arguments() {
            if argument.is(Kind::Spread) {
                let spread = self.evaluate(code.at(argument.operand()));
                arguments.extend_from_slice(spread.items().filter(|items| self.budget.spend(items.len()))?);
            } else {
                arguments.push(self.evaluate(code.at(argument)));
            }
        }
        functions::call(code.node.callee().text(), &arguments, code.place(), self.budget)
    }
}

/// `a[*]`, after which an access is made on each item.
fn is_splat(node: Node) -> bool {
    node.is(Kind::Index) && node.key().is(Kind::Label)
}

/// The name and the first argument of a type such as `list(string)`.
fn constructor(written_type: Code<'_>) -> Option<(&str, Code<'_>)> {
    let node = Some(written_type.node).filter(|node| node.is(Kind::Call))?;
    Some((node.callee().text(), written_type.at(node.arguments().get(0)?)))
}

fn operate(operator: &str, left: &Value, right: &Value) -> Option<Data> {
    let sides = [left.truth(), right.truth()];
    Some(match operator {
        "&&" if sides.contains(&Some(false)) => Data::Bool(false),
        "||" if sides.contains(&Some(true)) => Data::Bool(true),
        _ if left.is_invalid() || right.is_invalid() => Data::Invalid,
        "&&" | "||" => Data::Bool(sides[0].and(sides[1])?),
        "==" | "!=" => Data::Bool(left.equals(right)? == (operator == "==")),
        _ => {
            let (left, right) = (left.number()?, right.number()?);
            let finite = |number: f64| number.is_finite().then_some(Data::Number(number));
            match operator {
                "<" => Data::Bool(left < right),
                "<=" => Data::Bool(left <= right),
                ">" => Data::Bool(left > right),
                ">=" => Data::Bool(left >= right),
                "+" => finite(left + right)?,
                "-" => finite(left - right)?,
                "*" => finite(left * right)?,
                "/" => finite(left / right)?,
                _ => finite(left % right)?,
            }
        }
    })
}
