//! Recognises validation checks and replacements that restrict which characters a value can hold.

use super::{Lowering, is_constant};
use crate::facts::{Check, Expr, ExprId, Knowledge, NOTHING};
use crate::index::regex_hazards;
use crate::rule::Hazards;
use crate::semantics::Constant;
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node};

const CHARACTER_TESTS: &[&str] = &["isalnum", "isalpha", "isdecimal", "isdigit", "isidentifier", "isnumeric"];
const NUMBER_TESTS: &[&str] = &["ctype_alnum", "ctype_digit", "isFinite", "isInteger", "isSafeInteger", "is_numeric"];
const MEMBERSHIP_TESTS: &[&str] =
    &["Contains", "ContainsKey", "contains", "containsKey", "has", "hasOwnProperty", "include?", "includes"];
const EQUALITY_TESTS: &[&str] = &["Equals", "equals", "equalsIgnoreCase"];
const REGEX_TESTS: &[&str] =
    &["fullmatch", "match", "match?", "matches", "preg_match", "MatchString", "IsMatch", "test", "search"];
const NORMALISING: &[&str] = &[
    "ToLower",
    "ToUpper",
    "Trim",
    "TrimSpace",
    "strtolower",
    "strtoupper",
    "lower",
    "strip",
    "toLowerCase",
    "toUpperCase",
    "trim",
    "upper",
];
/// How many assignments a rule's guard is followed back through.
const MAX_DERIVATIONS: usize = 3;
/// A `switch` with at least this many cases for special characters is assumed to escape them.
const MIN_ESCAPED: usize = 3;
const MAX_CHECKED: usize = 64;

impl<'a> Lowering<'a> {
    /// Adds what a comparison proves about its operands. `operation` is the lowered `Binary`.
    pub(super) fn comparison(&mut self, node: Node<'a>, operation: ExprId, operands: [ExprId; 2]) -> ExprId {
        let (left, right) = node.sides();
        let when = match node.text() {
            _ if operation == NOTHING => return operation,
            "==" | "===" | "is" | "in" => true,
            "!=" | "!==" | "is not" | "not in" => false,
            _ => return operation,
        };
        if node.text().ends_with("in") {
            return self.restricted(operation, when, left, Hazards::NONE, Some(right));
        }
        for (subject, lowered, other) in [(left, operands[0], right), (right, operands[1], left)] {
            if matches!(other.kind(), Kind::Null | Kind::Bool) {
                let says = Knowledge::Falsy(lowered);
                let operation = self.add(Expr::Check(Box::new(Check {
                    comparison: operation,
                    when: when != (other.text() == "true"),
                    says,
                })));
                return self.restricted(operation, when, subject, Hazards::NONE, None);
            } else if !is_constant(lowered) && self.is_fixed(other) {
                return self.restricted(operation, when, subject, Hazards::NONE, None);
            }
        }
        operation
    }

    /// Treats Go's `allowed[name]` as an allowlist check, in a condition or with its `ok`. `id` is the lowered lookup.
    pub(super) fn lookup(&mut self, node: Node<'a>, id: ExprId) -> ExprId {
        let tests = |outer: Node| match outer.kind() {
            Kind::If => true,
            Kind::Unary | Kind::Binary => matches!(outer.text(), "!" | "&&" | "||"),
            Kind::Variable | Kind::Assign => {
                matches!(outer.target().kind(), Kind::Tuple | Kind::List) && outer.value().id == node.id
            }
            kind => kind == Kind::Return && self.scope().harmless.is_some(),
        };
        if self.is(Modules::Go) && node.parent().is_some_and(tests) {
            self.restricted(id, true, node.key(), Hazards::NONE, Some(node.object()))
        } else {
            id
        }
    }

    /// Wraps the lowered call `id` in a check, if the call validates a value.
    pub(super) fn validation(&mut self, call: Node<'a>, id: ExprId) -> ExprId {
        if matches!(call.callee().text(), "bool" | "Boolean")
            && let Expr::Call(lowered) = self.body.expr(id)
            && let [only] = lowered.arguments[..]
        {
            return self.add(Expr::Check(Box::new(Check {
                comparison: id,
                when: false,
                says: Knowledge::Falsy(only.value),
            })));
        }
        match self.validated(call) {
            Some((subject, hazards, among)) if hazards != Hazards::ALL => {
                self.restricted(id, true, subject, hazards, among)
            }
            _ => id,
        }
    }

    pub(super) fn restricted(
        &mut self,
        comparison: ExprId,
        when: bool,
        mut subject: Node<'a>,
        hazards: Hazards,
        among: Option<Node<'a>>,
    ) -> ExprId {
        subject = unnormalised(subject);
        // After `lowered = name.lower()`, a check of `lowered` also covers `name`.
        let original = self.program.assigned_value(subject).filter(|it| unnormalised(*it).id != it.id);
        let comparison = original.map_or(comparison, |it| self.restricted(comparison, when, it, hazards, among));
        if among
            .is_some_and(|list| self.marks.has_within(list) && list.subtree().any(|part| self.marks.has_source(part)))
        {
            return comparison;
        }
        let place = self.checked_place(subject);
        if place == NOTHING {
            return comparison;
        }
        let names = among.into_iter().flat_map(Node::subtree).filter(|part| part.is(Kind::Name));
        let names = names.take(MAX_CHECKED).map(|name| self.name(name)).collect();
        let says = Knowledge::Restricted { place, hazards, among: self.group(names, Expr::Mix) };
        self.add(Expr::Check(Box::new(Check { comparison, when, says })))
    }

    /// If a `switch` has cases for several special characters, returns a statement that marks its subject as examined.
    pub(super) fn examination(&mut self, subject: Node<'a>, labels: impl Iterator<Item = Node<'a>>) -> ExprId {
        let is_special = |label: &Node| {
            let text = self.source(*label);
            text.starts_with(['\'', '"']) && text.len() <= 4 && !text.contains(char::is_alphanumeric)
        };
        let place = if labels.filter(is_special).count() >= MIN_ESCAPED { self.place(subject) } else { NOTHING };
        if place == NOTHING {
            return NOTHING;
        }
        let check = self.add(Expr::Check(Box::new(Check {
            comparison: NOTHING,
            when: true,
            says: Knowledge::Examined(place),
        })));
        self.add(Expr::If(check, NOTHING, NOTHING))
    }

    pub(super) fn checked_place(&mut self, node: Node<'a>) -> ExprId {
        let place = self.place(node);
        self.spelt(node, place)
    }

    /// The places that a guard sanitizes. Checking `urlparse(url).hostname` covers `url` too, but checking `request.a`
    /// does not cover the rest of `request`.
    pub(super) fn checked_places(&mut self, nodes: &[Node<'a>]) -> Vec<ExprId> {
        let mut pending: Vec<_> = nodes.iter().map(|&node| (node, MAX_DERIVATIONS)).collect();
        let mut places = Vec::new();
        while let Some((node, derivations)) = pending.pop().filter(|_| places.len() < MAX_CHECKED) {
            places.extend(Some(self.checked_place(node)).filter(|&place| place != NOTHING));
            match self.program.assigned_value(node).or_else(|| self.program.first_result_of(node)) {
                _ if self.reads_source(node)
                    && (!node.is(Kind::Call)
                        || self.marks.has_source(node)
                        || self.marks.has_within(node.callee())) => {}
                Some(value) if derivations > 0 => pending.push((value, derivations - 1)),
                _ => pending.extend(node.children().map(|part| (part, derivations))),
            }
        }
        places
    }

    /// The hazards that are left in the result of a call that removes or replaces characters.
    pub(super) fn stripped(&self, call: Node<'a>) -> Option<Hazards> {
        let (method, first) = (call.callee().last_name(), call.arguments().next()?);
        let receiver = call.callee().is(Kind::Member).then(|| call.callee().object());
        let (pattern, replacement) = match (method, call.arguments().len()) {
            ("replace" | "replaceAll" | "gsub" | "Replace", 2) | ("sub" | "preg_replace", 3) => {
                (first, call.arguments().nth(1)?)
            }
            ("sub", 2) => (receiver?, first),
            ("ReplaceAllString", 2) => (receiver?, call.arguments().nth(1)?),
            _ => return None,
        };
        let regex = self.regex(pattern)?;
        let flags = regex.rsplit_once('/').map_or("", |(_, flags)| flags);
        let is_everywhere = !self.is(Modules::Script) || method == "replaceAll" || flags.contains('g');
        let added = match self.program.constant(replacement) {
            Some(Constant::Str(text)) if !text.contains(['$', '\\']) => {
                text.chars().map(Hazards::of_character).fold(Hazards::NONE, Hazards::and)
            }
            _ if replacement.is(Kind::Function) => Hazards::SYNTAX,
            _ => return None,
        };
        Some(regex_hazards::left_by_removing(&regex).and(added.without(Hazards::OPTION)))
            .filter(|&left| is_everywhere && left != Hazards::ALL)
    }

    /// The value that a call tests, the hazards that it may then hold, and the collection that it was found in.
    fn validated(&self, call: Node<'a>) -> Option<(Node<'a>, Hazards, Option<Node<'a>>)> {
        let (callee, arguments) = (call.callee(), call.arguments());
        let receiver = callee.is(Kind::Member).then(|| callee.object());
        let plain = |subject: Option<Node<'a>>| Some((subject?, Hazards::NONE, None));
        match (callee.last_name(), arguments.get(0), arguments.get(1)) {
            (name, None, _) if CHARACTER_TESTS.contains(&name) => plain(receiver),
            (name, subject, None) if NUMBER_TESTS.contains(&name) => plain(subject),
            (name, Some(other), None) if EQUALITY_TESTS.contains(&name) => {
                if self.is_fixed(other) {
                    plain(receiver)
                } else {
                    plain(Some(other).filter(|_| receiver.is_some_and(|it| self.is_fixed(it))))
                }
            }
            (name, Some(subject), None) if MEMBERSHIP_TESTS.contains(&name) => {
                Some((subject, Hazards::NONE, Some(receiver?)))
            }
            ("in_array", Some(subject), Some(list)) | ("Contains", Some(list), Some(subject)) => {
                Some((subject, Hazards::NONE, Some(list)))
            }
            // Java's `PATTERN.matcher(text).matches()`.
            ("matches", None, _) => {
                let matcher = receiver.filter(|it| it.is(Kind::Call) && it.callee().is(Kind::Member))?;
                Some((
                    matcher.arguments().next()?,
                    regex_hazards::allowed_by(&self.regex(matcher.callee().object())?, true),
                    None,
                ))
            }
            (name, Some(first), second) if REGEX_TESTS.contains(&name) => {
                let (one, other) = second.map_or((receiver, first), |second| (Some(first), second));
                let (regex, subject) =
                    self.regex(one?).map(|it| (it, other)).or_else(|| Some((self.regex(other)?, one?)))?;
                Some((subject, regex_hazards::allowed_by(&regex, matches!(name, "fullmatch" | "matches")), None))
            }
            _ => None,
        }
    }

    fn is_fixed(&self, node: Node) -> bool {
        node.kind().is_literal()
            || matches!(node.kind(), Kind::Name | Kind::Member) && self.program.constant(node).is_some()
    }

    /// The source of a regex, which may be compiled and kept in a variable.
    pub(super) fn regex(&self, node: Node<'a>) -> Option<String> {
        let written = self.program.assigned_value(node).unwrap_or(node);
        let compiles = matches!(written.callee_name(), "compile" | "MustCompile" | "RegExp" | "Regex");
        let source = if compiles { written.arguments().next()? } else { written };
        match self.program.constant(source) {
            Some(Constant::Str(source)) => Some(source.to_string()),
            _ => source.is(Kind::Regex).then(|| source.text().to_owned()),
        }
    }
}

/// `name`, for `name.trim().lower()` or `ToLower(name)`.
fn unnormalised(mut node: Node) -> Node {
    while node.is(Kind::Call) && NORMALISING.contains(&node.callee().last_name()) {
        let is_function = !node.callee().is(Kind::Member) || node.callee().object().text() == "strings";
        let Some(inner) = (if is_function { node.arguments().next() } else { Some(node.callee().object()) }) else {
            break;
        };
        node = inner;
    }
    node
}
