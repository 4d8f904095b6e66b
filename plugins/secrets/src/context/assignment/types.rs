//! Finds values that follow a type annotation.
//!
//! ```text
//! name: Optional[str] = "v"     var name *string = aws.String("v")     name[] = "v"
//! name?: Token | null = "v"     Dim name As String = "v"               Name { get; } = "v"
//! ```

use super::{Assignment, MAX_LOOKAROUND, Value, wrappers};
use crate::context::cursor::Cursor;
use crate::context::dialect::Dialect;
use crate::context::value::Expect;
use crate::context::words::{in_list, words};

/// Words that mark a string type.
const TEXT: &str = "any byte bytes char final nchar nvarchar secret str string text varchar";
/// Modifiers that may precede a type's name.
const QUALIFIERS: &str = "as const constant dyn mut new readonly static";
/// The last words of enum types, whose constants are often named for kinds of credential.
const ENUMERATIONS: &str = "enum field flag id key kind method mode name option scheme type";

impl Assignment<'_> {
    /// The cursor is after the name, or after the colon that follows it.
    pub(super) fn after_type(&self, mut cursor: Cursor, has_colon: bool) -> Option<Value> {
        let start = cursor;
        let written = if cursor.eat("{ get;") {
            cursor.take(16, |byte| byte != b'}');
            cursor.eat("}");
            None
        } else {
            Some(annotation(&mut cursor, has_colon)?)
        };
        let required = || written.map_or(Some(Expect::Anything), |written| self.required_for_type(written, has_colon));
        cursor.spaces();
        if cursor.eat_any(&["=", ":="]).is_none() {
            return default_in_annotation(start).filter(|_| required().is_some());
        }
        let required = required()?;
        cursor.whitespace();
        let (range, expect) = self.wrapped_literal(cursor, true)?;
        Some((range, expect.max(required)))
    }

    /// How secret-like a value of this type must be. `None` if it is not a type, or not one that holds a secret.
    fn required_for_type(&self, written: &str, has_colon: bool) -> Option<Expect> {
        if written.starts_with('[') && !has_colon {
            // An array's length or Go's slice, but not a map's key.
            return (!written.contains('"') && is_simple(written)).then_some(Expect::Anything);
        }
        let line_before = self.line_before();
        let is_condition = has_colon
            && in_list("elif for if while with", line_before.split(' ').next()?)
            && !line_before.contains('(');
        if is_condition || words(written).any(|word| word == "Literal") {
            return None;
        }
        let outer = written.split(['[', '<', '(', '|']).next()?;
        let mut names = outer.split(' ').filter(|part| words(part).any(|word| !in_list(QUALIFIERS, word)));
        let (name, is_one) = (names.next().unwrap_or_default(), names.next().is_none());
        // Without a colon or a keyword, any word could follow a name.
        let is_declared =
            has_colon || in_list("const dim var", line_before.rsplit(' ').next()?) || words(outer).next() == Some("As");
        let holds_text = words(written).any(|word| in_list(TEXT, word)) || written.contains("u8");
        if is_one && holds_text && (is_declared || is_simple(written) || in_list(TEXT, words(name).next()?)) {
            return Some(Expect::Anything);
        }
        let own = name.rsplit(['.', ':', '&', '*']).next()?;
        let is_class = own.starts_with(char::is_uppercase) && own.contains(char::is_lowercase);
        let is_enumeration = words(own).last().is_some_and(|last| in_list(ENUMERATIONS, last)) && !is_key_type(own);
        (is_one && is_declared && is_class && !is_enumeration && self.dialect != Dialect::Configuration)
            .then_some(Expect::Mixed)
    }
}

fn is_simple(written: &str) -> bool {
    written.len() <= 40 && written.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" &'*[]<>|?._".contains(&byte))
}

/// `ApiKey`, and not the `ContextKey` of a map.
fn is_key_type(name: &str) -> bool {
    crate::context::name::meaning(name).is_some_and(|(_, expect)| expect < Expect::Random)
}

/// Consumes a possible type annotation. Its brackets may hold anything, and Python may quote it.
fn annotation<'a>(cursor: &mut Cursor<'a>, has_colon: bool) -> Option<&'a str> {
    let start = cursor.at;
    if has_colon && let Some(quoted) = cursor.string() {
        return Some(&cursor.before()[quoted]);
    }
    let mut depth = 0_usize;
    while cursor.at - start < MAX_LOOKAROUND {
        // In Rust, a lone `'` starts a lifetime.
        let may_be_string = depth > 0 && cursor.sees(b"\"'") && !cursor.before().ends_with(['&', '<']);
        if (may_be_string && cursor.string().is_some()) || cursor.eat("::") {
            continue;
        }
        match cursor.peek() {
            Some(b'[' | b'<' | b'(') => depth += 1,
            Some(b']' | b'>' | b')') if depth > 0 => depth -= 1,
            Some(byte) if byte.is_ascii_alphanumeric() || b" &'*|?!._".contains(&byte) => {}
            Some(byte) if depth > 0 && byte.is_ascii() => {}
            _ => return (depth == 0).then(|| cursor.before()[start..].trim_end()),
        }
        cursor.at += 1;
    }
    None
}

/// Pydantic's `Annotated[str, Field(default="v")]`.
fn default_in_annotation(mut cursor: Cursor) -> Option<Value> {
    cursor.eat("Annotated[").then_some(())?;
    cursor.take(MAX_LOOKAROUND, |byte| byte != b',');
    cursor.eat(",");
    cursor.whitespace();
    wrappers::argument(&mut cursor, false)
}
