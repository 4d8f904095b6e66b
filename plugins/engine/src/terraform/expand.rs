//! Writes a file's resources out as plain blocks with literal values, and remembers where each part came from.
//!
//! ```text
//! dynamic "ingress" {                      ingress {
//!   for_each = local.ports                 to_port = 22
//!   content { to_port = ingress.value }    }
//! }
//! ```

use super::evaluate::{Interpreter, MAX_DEPTH};
use super::module::{Block, Code, Role};
use super::value::{Data, Object, Place, Value};
use crate::syntax::tree::{Kind, Span};

/// Of the text that one file expands to.
const MAX_BYTES: usize = 4 << 20;
/// A greater `count` is taken as unknown.
const MAX_COUNT: f64 = 1024.0;
const UNKNOWN: &str = "unknown";

#[derive(Default)]
pub struct Expansion {
    pub text: String,
    /// In the order of their starts.
    parts: Vec<Part>,
    /// The blocks that are never made, whatever the variables are.
    pub unmade: Vec<Span>,
    /// The attributes that have their value from a file of values.
    pub given: Vec<Span>,
}

/// A block, an attribute or an object of the expanded text.
#[derive(Clone, Copy)]
pub struct Part {
    expanded: Span,
    parent: Option<usize>,
    /// The code within the resource that it stands for.
    pub site: Span,
    /// Where its value is written.
    pub origin: Place,
    /// Its value may be a secret, so the place of that is not to be quoted.
    pub is_password: bool,
}

struct Writer<'a, 't> {
    interpreter: &'a mut Interpreter<'t>,
    expansion: Expansion,
    resource: Place,
    /// Not in a call of a module, where a list of objects means whatever that module makes of it.
    lists_are_blocks: bool,
    /// The parts that are being written, innermost last.
    open: Vec<usize>,
}

impl Expansion {
    /// If the budget runs out, it has the resources that were finished by then.
    pub fn of<'t>(root: Code<'t>, interpreter: &mut Interpreter<'t>) -> Self {
        let mut writer = Writer {
            interpreter,
            expansion: Self::default(),
            resource: root.place(),
            lists_are_blocks: true,
            open: Vec::new(),
        };
        for block in root.children().filter_map(Code::block) {
            if matches!(block.name, "resource" | "data" | "module") {
                let Self { text, parts, unmade, given } = &writer.expansion;
                let before = (text.len(), parts.len(), unmade.len(), given.len());
                writer.resource(block);
                if writer.interpreter.budget.is_spent() {
                    let Self { text, parts, unmade, given } = &mut writer.expansion;
                    text.truncate(before.0);
                    parts.truncate(before.1);
                    unmade.truncate(before.2);
                    given.truncate(before.3);
                    break;
                }
            }
        }
        writer.expansion
    }

    /// The smallest that holds a span of the expanded text.
    pub fn part(&self, span: Span) -> Option<&Part> {
        let last = self.parts.partition_point(|part| part.expanded.start <= span.start).checked_sub(1);
        let mut outwards = std::iter::successors(last, |&index| self.parts[index].parent);
        outwards.find(|&index| self.parts[index].expanded.contains(span)).map(|index| &self.parts[index])
    }
}

impl<'t> Writer<'_, 't> {
    fn resource(&mut self, block: Block<'t>) {
        (self.resource, self.lists_are_blocks) = (block.code.place(), block.name != "module");
        let write = |this: &mut Self| this.block(block.name, block, block);
        if let Some(collection) = block.get("for_each") {
            return self.for_each(block, "each", collection, write);
        }
        let Some(count) = block.get("count") else { return write(self) };
        let is_indexed = block.code.node.subtree().any(|node| node.is(Kind::Name) && node.text() == "count");
        match self.interpreter.evaluate(count).number() {
            Some(0.0) => self.leave_out(block, count),
            Some(number @ 1.0..=MAX_COUNT) if is_indexed => {
                for index in 0..number as usize {
                    self.with("count", [("index", Value::new(Data::Number(index as f64), count.place()))], write);
                }
            }
            _ => write(self),
        }
    }

    /// Writes once for each element that is known, and once more for all that are not.
    fn for_each(&mut self, block: Block<'t>, name: &'t str, collection: Code<'t>, write: impl Fn(&mut Self) + Copy) {
        let value = self.interpreter.evaluate(collection);
        let elements = self.interpreter.elements(&value);
        let has_more = elements.as_ref().is_none_or(|elements| elements.is_partial);
        let mut pairs = elements.map(|elements| elements.pairs).unwrap_or_default();
        let unknown = Value::new(Data::Unknown, collection.place());
        pairs.extend(has_more.then(|| (unknown.clone(), unknown)));
        if pairs.is_empty() {
            self.leave_out(block, collection);
        }
        for (key, value) in pairs {
            self.with(name, [("key", key), ("value", value)], write);
        }
    }

    fn leave_out(&mut self, block: Block, cause: Code) {
        let is_literal = cause.node.subtree().all(|node| !node.is(Kind::Member) && !node.is(Kind::Index));
        if is_literal && !self.interpreter.module.has_overrides {
            self.expansion.unmade.push(block.code.node.span());
        }
    }

    fn with<const N: usize>(&mut self, name: &'t str, fields: [(&str, Value); N], write: impl Fn(&mut Self)) {
        let mut object = Object::default();
        fields.into_iter().for_each(|(key, value)| object.insert(key.into(), value));
        self.interpreter.scope.push((name, Value::new(object.into(), self.resource)));
        write(self);
        self.interpreter.scope.pop();
    }

    /// `content` is `block` itself, unless that is dynamic.
    fn block(&mut self, name: &str, block: Block<'t>, content: Block<'t>) {
        self.part(block.header(), block.header(), |this| {
            this.push(name);
            for label in content.labels {
                this.push(" ");
                this.quoted(label.text());
            }
            this.push(" {\n");
            content.members().for_each(|member| this.member(member));
            this.push("}\n");
        });
    }

    fn member(&mut self, member: Code<'t>) {
        if !self.interpreter.budget.spend(1) {
            return;
        }
        match (member.attribute(), member.block()) {
            (Some(("count" | "for_each" | "depends_on", _)), _) if self.open.len() == 1 => {}
            (Some((name, written)), _) if is_identifier(name) => {
                let value = self.interpreter.evaluate(written);
                let roles = &self.interpreter.module.roles;
                let is_given = |value: &Value| roles[value.origin.file] >= Role::Values;
                if is_given(&value) || value.items().is_some_and(|items| items.iter().any(is_given)) {
                    self.expansion.given.push(written.node.span());
                }
                self.attribute(name, written.place(), &value);
            }
            (_, Some(block)) if block.name == "dynamic" => {
                self.interpreter.budget.spend(block.members().count());
                let content = block.members().filter_map(Code::block).find(|inner| inner.name == "content");
                if let (Some(name), Some(collection), Some(content)) = (block.label(), block.get("for_each"), content) {
                    let iterator = block.get("iterator").map_or(name, |iterator| iterator.node.text());
                    self.for_each(block, iterator, collection, |this| this.block(name, block, content));
                }
            }
            (_, Some(block)) => self.block(block.name, block, block),
            _ => {}
        }
    }

    /// Of a block, where a list of objects stands for nested blocks.
    fn attribute(&mut self, name: &str, written: Place, value: &Value) {
        let items = value.list().filter(|_| self.lists_are_blocks).map_or(&[][..], |list| &list.items);
        let is_block = |item: &&Value| {
            let object = item.object().filter(|_| self.interpreter.budget.spend(item.size()));
            object.is_some_and(|it| !it.is_partial && it.fields.keys().all(|key| is_identifier(key)))
        };
        let blocks: Vec<_> = items.iter().filter(is_block).collect();
        if blocks.is_empty() {
            return self.pair(name, written, value, "\n");
        }
        self.interpreter.budget.spend(items.len());
        self.part(written, value.origin, |this| {
            for item in blocks {
                this.part(item.origin, item.origin, |this| {
                    this.push(name);
                    this.push(" {\n");
                    for (key, field) in item.object().into_iter().flat_map(|object| &object.fields) {
                        this.attribute(key, field.written, &field.value);
                    }
                    this.push("}\n");
                });
            }
        });
    }

    /// Null is as good as nothing.
    fn pair(&mut self, key: &str, written: Place, value: &Value, end: &str) {
        if !self.interpreter.budget.spend(1) || value.is_null() {
            return;
        }
        self.part(written, value.origin, |this| {
            if let Some(part) = this.expansion.parts.last_mut() {
                part.is_password = key.ends_with("password");
            }
            if is_identifier(key) {
                this.push(key)
            } else {
                this.quoted(key)
            }
            this.push(" = ");
            this.value(value);
            this.push(end);
        });
    }

    fn value(&mut self, value: &Value) {
        match &value.data {
            _ if self.interpreter.budget.is_spent() => {}
            Data::Text(text) => self.quoted(text),
            Data::List(list) => {
                self.push("[");
                for (index, item) in list.items.iter().enumerate() {
                    self.push(if index == 0 { "" } else { ", " });
                    self.value(item);
                }
                if list.is_partial {
                    self.push(if list.items.is_empty() { "" } else { ", " });
                    self.push(UNKNOWN);
                }
                self.push("]");
            }
            // A rule may hinge on a key's absence, which a partial object does not show.
            Data::Object(object) if !object.is_partial => self.part(value.origin, value.origin, |this| {
                // On one line, so that a rule for an argument, which starts a line, does not take a key for one.
                this.push("{ ");
                object.fields.iter().for_each(|(key, field)| this.pair(key, field.written, &field.value, ", "));
                this.push("}");
            }),
            _ => self.push(value.text().as_deref().unwrap_or(UNKNOWN)),
        }
    }

    fn part(&mut self, written: Place, origin: Place, write: impl FnOnce(&mut Self)) {
        if self.open.len() > MAX_DEPTH {
            self.interpreter.budget.exhaust();
        }
        if self.interpreter.budget.is_spent() {
            return;
        }
        let (parent, index, start) = (self.open.last().copied(), self.expansion.parts.len(), self.expansion.text.len());
        let outer = parent.map(|parent| self.expansion.parts[parent].site);
        let site = outer.filter(|_| !self.resource.contains(written)).unwrap_or(written.span);
        self.expansion.parts.push(Part { expanded: Span::new(start..start), parent, site, origin, is_password: false });
        self.open.push(index);
        write(self);
        self.open.pop();
        self.expansion.parts[index].expanded.end = self.expansion.text.len() as u32;
    }

    /// With no braces, which would open a template or mislead a rule that reads text.
    fn quoted(&mut self, text: &str) {
        if !self.interpreter.budget.is_spent() {
            let is_awkward = |it: char| it.is_control() || matches!(it, '"' | '\\' | '{' | '}');
            self.push(&format!("\"{}\"", text.replace(is_awkward, "$ ")));
        }
    }

    fn push(&mut self, text: &str) {
        if self.expansion.text.len() + text.len() > MAX_BYTES {
            self.interpreter.budget.exhaust();
        } else if self.interpreter.budget.spend(text.len()) {
            self.expansion.text += text;
        }
    }
}

/// `for` would open a loop, and the others are values.
fn is_identifier(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
        && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-".contains(&it))
        && !matches!(name, "for" | "true" | "false" | "null")
}
