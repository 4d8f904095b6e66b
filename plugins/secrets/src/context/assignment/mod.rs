//! Finds the value that is given to a name, in the syntaxes of code and configuration.

mod pairs;
mod types;
mod wrappers;

use std::ops::Range;

use self::pairs::element_text;
use super::cursor::Cursor;
use super::dialect::Dialect;
use super::kind::Kind;
use super::line::Line;
use super::value::Expect;
use super::words::{in_list, is_random, words};
use super::{Candidate, name};

const MAX_NAME_LEN: usize = 96;
/// How far to look for the other attributes of an element, or the other settings of a block.
const MAX_LOOKAROUND: usize = 256;
/// The bytes that end an unquoted value in the middle of a line.
const INLINE_STOPS: &[u8] = b"\"'`&;,<>\\";

/// The name that `keyword` is part of.
pub fn name_around(text: &str, keyword: Range<usize>) -> Range<usize> {
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
    let bytes = text.as_bytes();
    let start = keyword.start - bytes[..keyword.start].iter().rev().take(MAX_NAME_LEN).take_while(is_part).count();
    start..keyword.end + bytes[keyword.end..].iter().take(MAX_NAME_LEN).take_while(is_part).count()
}

/// A name that may be assigned a secret, with its position in the text.
pub struct Assignment<'a> {
    pub text: &'a str,
    pub name: Range<usize>,
    pub dialect: Dialect,
    pub line: Line,
}

/// A value's range, and how secret-like its syntax requires it to be.
type Value = (Range<usize>, Expect);

impl<'a> Assignment<'a> {
    pub fn candidate(&self) -> Option<Candidate> {
        let (range, required) = self.value()?;
        let name = self.name();
        let name = name.strip_suffix(".equals").or(name.strip_suffix(".Equals")).unwrap_or(name);
        // In `auth.user` or `token.type`, the last part is what gets the value.
        let (kind, expect) = name::meaning(name).filter(|_| !self.is_member_of_secret(name))?;
        // Maps and caches have keys too.
        let is_any_key = name.trim_start_matches(['_', '-', '.']).eq_ignore_ascii_case("key")
            || (self.dialect == Dialect::Code && name.ends_with(".key"));
        let is_flag = name.starts_with("--") || name.starts_with("-D");
        // A Helm chart's `secretKey` names an entry of a Secret.
        let names_entry = name == "secretKey" && self.dialect == Dialect::Configuration;
        let expect = expect.max(required).max(if names_entry { Expect::Mixed } else { Expect::Anything });
        let candidate = Candidate::new(if is_flag { Kind::Command } else { kind }, range, expect);
        Some(Candidate { name: Some(self.name.clone()), ..candidate.unlikely_if(is_any_key) })
    }

    fn name(&self) -> &'a str {
        &self.text[self.name.clone()]
    }

    /// Whether the name is inside a string literal, so that its value is text and not code.
    fn is_in_string(&self) -> bool {
        self.line.quote.is_some() && !Cursor::new(self.text, self.name.end).sees(b"\"'`")
    }

    fn is_member_of_secret(&self, name: &str) -> bool {
        let member = name.rsplit_once('.').filter(|_| self.dialect == Dialect::Code && !self.is_in_string());
        member.is_some_and(|(_, last)| name::meaning(last).is_none() && !in_list("key value", last))
    }

    /// The text before the name on its line, without the name's quote or white space.
    fn line_before(&self) -> &'a str {
        let start = self.text.ceil_char_boundary(self.line.start.max(self.name.start.saturating_sub(MAX_LOOKAROUND)));
        self.text[start..self.name.start].trim_end_matches(['"', '\'', '`', '\\']).trim()
    }

    fn value(&self) -> Option<Value> {
        let mut cursor = Cursor::new(self.text, self.name.end);
        let before = &self.text[..self.name.start];
        if before.ends_with('<') && cursor.sees(b"> \t\r\n") {
            return element_text(cursor);
        }
        let is_quoted = before.ends_with(['"', '\'', '`', ':']) && cursor.quote();
        if is_quoted || self.line_before().ends_with([':', '>']) {
            if let Some(value) = self.paired(cursor) {
                return Some(value);
            }
            if cursor.sees(b",") {
                return self.next_argument(cursor);
            }
        }
        if before.ends_with("${") && cursor.eat_any(&[":-", ":=", ":", "-", "="]).is_some() {
            return cursor.string().or_else(|| cursor.bare(b"}")).map(|range| (range, Expect::Anything));
        }
        cursor.eat_any(&["]", ")"]);
        let is_spaced = cursor.spaces();
        self.after_operator(cursor, is_spaced, is_quoted)
    }

    fn after_operator(&self, mut cursor: Cursor, is_spaced: bool, is_quoted: bool) -> Option<Value> {
        const OPERATORS: &[&str] = &[
            "===", "!==", "==", "!=", "=>", ":=", "?=", "||=", "??=", "||", "??", "?:", "or ", "<-", "::", "=", ":",
            "(",
        ];
        let start = cursor;
        match cursor.eat_any(OPERATORS) {
            Some("::") => None,
            Some("or ")
                if self.line.in_comment || self.is_in_string() || self.text[..self.name.start].ends_with('`') =>
            {
                None
            }
            Some("(") => self.setter_argument(cursor),
            // One branch of `a ? "password" : "text"`.
            Some(":")
                if self.line_before().ends_with(" ?")
                    || self.line_before() == "?"
                    || self.line_before().ends_with("case") =>
            {
                None
            }
            Some(operator @ ("=" | ":" | ":=" | "?=")) => {
                let is_tight = !cursor.spaces() && !is_spaced;
                let typed = (operator == ":" && !is_quoted).then(|| self.after_type(cursor, true)).flatten();
                typed.or_else(|| self.literal(cursor)).or_else(|| self.unquoted(cursor, operator, is_tight))
            }
            Some("=>") => self.literal(cursor),
            // An optional member's type, or else a default.
            Some("?:") if !is_spaced => {
                cursor.spaces();
                self.after_type(cursor, true).or_else(|| self.literal(cursor))
            }
            Some(operator) => {
                let is_comparison = operator.starts_with(['=', '!']);
                let (range, required) = self.literal(cursor)?;
                Some((range, if is_comparison && !self.is_password() { Expect::Mixed } else { required }))
            }
            None if is_quoted => self.variable_default(start),
            None => self.after_type(start, false).or_else(|| is_spaced.then(|| self.after_space(start)).flatten()),
        }
    }

    fn is_password(&self) -> bool {
        name::meaning(self.name()).is_some_and(|(kind, _)| kind == Kind::Password)
    }

    /// A string, which in code may be on the next line, or inside brackets or a conversion.
    fn literal(&self, cursor: Cursor) -> Option<Value> {
        self.wrapped_literal(cursor, false)
    }

    /// `has_type` says that a type annotation precedes the cursor.
    fn wrapped_literal(&self, mut cursor: Cursor, has_type: bool) -> Option<Value> {
        cursor.spaces();
        let (range, required) = if self.dialect != Dialect::Configuration && !self.is_in_string() {
            cursor.eat_any(&["\\\n", "\\\r\n"]);
            cursor.whitespace();
            wrappers::argument(&mut cursor, has_type)?
        } else {
            (cursor.string()?, Expect::Anything)
        };
        // It is the next line's key, or a separator.
        let is_key = cursor.sees(b":") && self.text[self.name.end..range.start].contains('\n');
        let is_other = is_key || cursor.rest().starts_with(b".join");
        (!is_other).then(|| (default_inside(self.text, range), required))
    }

    fn unquoted(&self, mut cursor: Cursor, operator: &str, is_tight: bool) -> Option<Value> {
        let is_embedded = self.is_in_string();
        if self.dialect == Dialect::Code && !is_embedded && !self.line.in_comment && !self.is_variable(is_tight) {
            return None;
        }
        let line_before = self.line_before();
        let starts_line = !is_embedded && self.dialect != Dialect::Code && starts_statement(line_before);
        if starts_line && operator == ":" && cursor.eat_any(&["|-", ">-", "|", ">"]).is_some() {
            cursor.whitespace();
        }
        let mut range = cursor.bare(if starts_line { b"" } else { INLINE_STOPS })?;
        let whole = &self.text[range.clone()];
        if is_tight && operator == ":" && names_package(line_before, whole) {
            return None;
        }
        let is_statement = whole.ends_with([',', ';']);
        let closers: &[char] = if starts_line { &[',', ';'] } else { &['.', ')', ']', '}', ':'] };
        if !whole.contains(['{', '(', '[']) || starts_line {
            range.end = range.start + whole.trim_end_matches(closers).len();
        }
        let range = default_inside(self.text, range);
        let is_whole_line = starts_line && cursor.ends_line() && !is_statement && !in_list("# ;", line_before);
        let is_plain_text = match self.dialect {
            Dialect::Configuration => is_whole_line,
            _ => is_whole_line && (is_tight || operator == ":"),
        };
        let is_setting = is_tight && operator == "=" && (line_before.ends_with(';') || self.name().starts_with('-'));
        if is_plain_text || is_setting || self.is_variable(is_tight) {
            return Some((range, Expect::Anything));
        }
        (!is_expression(&self.text[range.clone()])).then_some((range, Expect::Mixed))
    }

    /// Whether it is written as a shell sets a variable: `NAME=value`.
    fn is_variable(&self, is_tight: bool) -> bool {
        let is_shell = self.dialect != Dialect::Code || self.is_in_string() || self.line_before() == "export";
        is_tight && is_shell && !self.name().contains(char::is_lowercase)
    }

    /// `#define NAME "v"`, `ENV NAME v`, `--password v`, `requirepass v`, and SQL's `PASSWORD 'v'`.
    fn after_space(&self, mut cursor: Cursor) -> Option<Value> {
        let line_before = self.line_before();
        let is_flag = self.name().starts_with('-') && !self.name().starts_with("--no-");
        let last = line_before.rsplit(' ').next().unwrap_or_default();
        let is_declared = in_list("#define env set setenv setx -x -gx", last);
        // In prose, backticks mark code.
        if cursor.sees(b"`") {
            return None;
        }
        if let Some(range) = cursor.string() {
            let is_sql = self.name() == "PASSWORD" || in_list("with encrypted login", last);
            let is_clear = is_flag || is_declared || is_sql || (line_before.is_empty() && cursor.ends_line());
            return Some((range, if is_clear { Expect::Anything } else { Expect::Mixed }));
        }
        let range = cursor.bare(if is_flag { INLINE_STOPS } else { b"" })?;
        let range = range.start..range.start + self.text[range].trim_end_matches([';', ',']).len();
        let is_line = (line_before.is_empty() || is_declared) && self.dialect != Dialect::Code && cursor.ends_line();
        let is_clear = self.dialect == Dialect::Configuration && (is_line || self.name() == "--password");
        (is_line || is_flag).then_some((range, if is_clear { Expect::Anything } else { Expect::Mixed }))
    }

    /// `setPassword("v")`, `.password("v")` and `password.equals("v")`.
    fn setter_argument(&self, mut cursor: Cursor) -> Option<Value> {
        let method = self.name().rsplit('.').next()?;
        let first = words(method).next()?;
        let is_setter = in_list("set with equals", first);
        let is_builder = in_list("access api auth client password secret token", first) && method != self.name();
        cursor.whitespace();
        let range = cursor.string()?;
        cursor.whitespace();
        ((is_setter || is_builder) && cursor.sees(b").")).then_some((range, Expect::Anything))
    }
}

/// Whether only a list dash, a comment marker, an npm registry URL or a keyword precedes the name.
fn starts_statement(line_before: &str) -> bool {
    line_before.is_empty()
        || in_list("- # ; export env arg set readonly local", line_before)
        || (line_before.starts_with("//") && line_before.ends_with(':'))
}

/// Whether the name between them is a field of a CPE, or of coordinates such as `group:name:1.0`.
fn names_package(line_before: &str, after: &str) -> bool {
    let fields = line_before.rsplit([' ', '"', '\'', '>']).next().unwrap_or_default();
    let is_version = after.split_once('.').is_some_and(|(major, _)| major.parse::<u32>().is_ok());
    fields.ends_with(':') && (is_version || fields.starts_with("cpe:"))
}

/// Whether text with no quotes reads as a variable, a member or a call.
fn is_expression(text: &str) -> bool {
    let head = text.split(['(', '[']).next().unwrap_or_default().trim_start_matches(['!', '*', '&', '@']);
    let is_path = head.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.$:?->".contains(&byte));
    let is_short_path = head.contains('.') && head.len() < 24;
    is_path && (head.len() < text.len() || is_short_path || (head.contains(['.', '_', '>', '?']) && !is_random(head)))
}

fn after_equals(mut cursor: Cursor) -> Option<Value> {
    cursor.spaces();
    cursor.eat("=").then_some(())?;
    cursor.whitespace();
    Some((cursor.string()?, Expect::Anything))
}

/// The default in `${NAME:-default}` or `${name:default}`, or else the whole value.
fn default_inside(text: &str, value: Range<usize>) -> Range<usize> {
    let inside = text[value.clone()].strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    let default = inside.and_then(|it| it.split_once(':')).filter(|(name, default)| {
        !name.contains('}') && !in_list("env file secret ssm self var vault", name) && !default.starts_with(['?', '+'])
    });
    match default {
        Some((_, default)) => value.end - 1 - default.strip_prefix(['-', '=']).unwrap_or(default).len()..value.end - 1,
        None => value,
    }
}
