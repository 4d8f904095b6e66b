//! Keeps the little that spec rows need: strings that may register a route, and reads that may be a source.

use super::Lowering;
use crate::facts::{Expr, ExprId, Harmless, Key, Read, Text};
use crate::rule::Hazards;
use crate::semantics::Constant;
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node};

/// In bytes.
const MAX_TEXT: usize = 300;
const MAX_ITEMS: usize = 16;

impl<'a> Lowering<'a> {
    /// Keeps the string arguments of a call that may register a route. `id` and `callee` are already lowered.
    pub(super) fn note_texts(&mut self, call: Node<'a>, id: ExprId, callee: ExprId) {
        let imported = match *self.body.bare(callee).1 {
            Expr::Variable(variable) => {
                self.body.variable(variable).values.first().and_then(|&it| self.body.last_name(it))
            }
            _ => None,
        };
        let mut names = imported.into_iter().chain([self.key(call.callee().last_name())]);
        // A router's subclass has a name that no row knows, so recognise it by its `prefix` argument.
        let is_prefix = |it: Node| it.is(Kind::Pair) && it.key().text().ends_with("prefix") && it.value().is(Kind::Str);
        if !names.any(|name| self.specs.model.apis.registering_names.contains(&name))
            && !call.arguments().any(is_prefix)
        {
            return;
        }
        for (position, argument) in call.arguments().enumerate() {
            if !argument.is(Kind::Pair) {
                self.note_text(id, Key::index(position), argument);
            } else if self.is(Modules::Ruby) && position == 0 && argument.key().is(Kind::Str) {
                // `get "path" => "users#show"`
                self.note_text(id, Key::index(0), argument.key());
                self.note_text(id, Key::named("to"), argument.value());
            } else if let Some(key) = self.constant_key(argument.key()) {
                self.note_text(id, key, argument.value());
            }
        }
    }

    /// Keeps the string in an entry of an object literal, if the object may describe a route.
    pub(super) fn note_option(&mut self, object: ExprId, key: Key, value: Node<'a>) {
        let starts_route = key == Key::index(0) && value.is(Kind::Str) && value.text().starts_with(['/', '^']);
        if starts_route
            || self.specs.model.apis.option_names.contains(&key) && matches!(value.kind(), Kind::Str | Kind::List)
        {
            self.note_text(object, key, value);
        }
    }

    fn note_text(&mut self, owner: ExprId, key: Key, value: Node<'a>) {
        if matches!(value.kind(), Kind::List | Kind::Tuple | Kind::Set) {
            let items =
                value.children().take(MAX_ITEMS).filter(|item| !matches!(item.kind(), Kind::List | Kind::Tuple));
            return items.for_each(|item| self.note_text(owner, key, item));
        }
        if value.is(Kind::New) && self.is(Modules::Go) && value.callee().is(Kind::Unary) {
            return value.arguments().take(MAX_ITEMS).for_each(|item| self.note_text(owner, key, item));
        }
        // `GET("/a").and(accept(JSON))`
        if value.is(Kind::Call) && self.is(Modules::Java) {
            let (callee, first) = (value.callee(), value.arguments().next());
            if matches!(callee.last_name(), "and" | "or") && callee.is(Kind::Member) {
                return [Some(callee.object()), first]
                    .into_iter()
                    .flatten()
                    .for_each(|side| self.note_text(owner, key, side));
            } else if let Some(path) = first.filter(|it| it.is(Kind::Str) && it.text().starts_with('/')) {
                let method = Some(callee.last_name().to_owned()).filter(|name| name.chars().all(char::is_uppercase));
                self.body.texts.extend(method.map(|text| Text { owner, key, text, is_name: true }));
                return self.note_text(owner, key, path);
            }
        }
        let is_name = matches!(value.kind(), Kind::Name | Kind::Member);
        let text = match self.program.constant(value) {
            Some(Constant::Str(text)) => Some((text.to_string(), false)),
            _ if is_name => Some((value.last_name().to_owned(), true)),
            _ => self.spelt_out(value, true).map(|text| (text, false)),
        };
        let text = text.filter(|(text, _)| text.len() <= MAX_TEXT);
        self.body.texts.extend(text.map(|(text, is_name)| Text { owner, key, text, is_name }));
    }

    /// The text of a symbol, a regex, or a concatenated string, with `<NAME>` for each unknown part.
    fn spelt_out(&self, node: Node<'a>, is_whole: bool) -> Option<String> {
        match (node.kind(), self.program.constant(node)) {
            (_, Some(Constant::Str(text))) => Some(text.to_string()),
            (Kind::Regex, _) => Some(node.text().to_owned()),
            (Kind::Other, _) if node.text() == "symbol" => Some(node.children().next()?.text().to_owned()),
            (Kind::Name | Kind::Member, _) if !is_whole => Some(format!("<{}>", node.last_name().to_uppercase())),
            (Kind::Template | Kind::Binary, _) if node.is(Kind::Template) || matches!(node.text(), "+" | ".") => {
                node.children().take(MAX_ITEMS).map(|part| self.spelt_out(part, false)).collect()
            }
            _ => None,
        }
    }

    /// Records a read of a field or an item whose name a spec row lists as a source. `id` is the lowered `node`.
    pub(super) fn note_read(&mut self, node: Node<'a>, key: Key, id: ExprId) -> ExprId {
        if self.specs.model.apis.source_names.contains(&key) {
            self.mention(key);
            self.body.reads.push((key, Read { expr: id, within: self.scope().function, span: node.span() }));
        }
        id
    }

    /// Marks a value as safe from option injection, because it follows `--` or a fixed prefix.
    pub(super) fn no_option(&mut self, value: ExprId) -> ExprId {
        let harmless = Harmless::Stripped(Hazards::ALL.without(Hazards::OPTION));
        if super::is_constant(value) { value } else { self.add(Expr::Harmless(value, harmless)) }
    }

    /// Whether a concatenation or a template starts with literal text other than dashes.
    pub(super) fn has_fixed_start(&self, node: Node<'a>) -> bool {
        let first = node.children().next().filter(|_| node.is(Kind::Template) || matches!(node.text(), "+" | "."));
        first.is_some_and(|first| first.is(Kind::Str) && !first.text().trim_start_matches('-').is_empty())
    }
}

pub(super) fn ends_options(node: Node) -> bool {
    match node.kind() {
        Kind::List => node.children().next_back().is_some_and(ends_options),
        Kind::New => node.arguments().next_back().is_some_and(ends_options),
        kind => kind == Kind::Str && matches!(node.text(), "--" | "--end-of-options"),
    }
}
