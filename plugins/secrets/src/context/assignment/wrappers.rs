//! Strings that a call wraps: `SecretStr("v")`, `Some(String::from("v"))` and `Field(default="v")`.
//!
//! Only known calls count, since the argument of most is the name under which a secret is looked up.

use super::{MAX_LOOKAROUND, MAX_NAME_LEN, Value};
use crate::context::cursor::Cursor;
use crate::context::value::Expect;
use crate::context::words::{in_list, words};

const MAX_DEPTH: usize = 4;
/// Types that are made to hold a secret, in any module.
const SECRET_TYPES: &str =
    "GuardedString ProtectedString SecretBox SecretBytes SecretStr SecretString SecureString Zeroizing";
/// The language's own conversions, with `.` for `::`.
const CONVERSIONS: &str = "Buffer.from Some String.from";
/// Calls that usually wrap their argument, though a project may use the same name for a lookup.
const COMMON_WRAPPERS: &str = "Arc.from Arc.new Box.from Box.new bytearray bytes Bytes.from Bytes.from_static \
    Cow.Borrowed Cow.from Cow.Owned CString.new Just Option Optional Optional.of Optional.ofNullable OsString.from \
    Rc.from Rc.new Redacted.make sensitive std.string str String String.valueOf StringBuilder aws.String jsii.String \
    lo.ToPtr pointer.String proto.String ptr.String ptr.To pulumi.secret pulumi.String to.Ptr";

/// Consumes the wrapper calls at the cursor, and the string inside them. `has_type` says that the name is annotated.
pub fn argument(cursor: &mut Cursor, has_type: bool) -> Option<Value> {
    let mut required = Expect::Anything;
    for _ in 0..=MAX_DEPTH {
        if let Some(range) = cursor.string() {
            return Some((range, required));
        }
        required = required.max(enter(cursor, has_type)?);
        cursor.whitespace();
    }
    None
}

/// Moves to the argument of a wrapper call, and returns how secret-like it must be.
fn enter(cursor: &mut Cursor, has_type: bool) -> Option<Expect> {
    if cursor.eat_any(&["(", "[]byte(", "new String(", "ConvertTo-SecureString ", "lambda:"]).is_some() {
        return Some(Expect::Anything);
    }
    cursor.eat("new ");
    let callee = cursor.take(MAX_NAME_LEN, |byte| byte.is_ascii_alphanumeric() || b"_.:".contains(&byte));
    if cursor.eat_any(&["<", "["]).is_some() {
        cursor.take(MAX_NAME_LEN, |byte| byte.is_ascii_alphanumeric() || b" _.,<>]".contains(&byte));
    }
    (!callee.is_empty() && cursor.eat("(")).then_some(())?;

    let callee = callee.replace("::", ".");
    let class = callee.rsplit('.').find(|part| !in_list("create from new of", part))?;
    let is_field = words(class).last().is_some_and(|word| in_list("column field", word));
    if in_list(SECRET_TYPES, class) || in_list(CONVERSIONS, &callee) {
        Some(Expect::Anything)
    } else if to_default(cursor) {
        Some(if is_field { Expect::Anything } else { Expect::Mixed })
    } else if has_type && matches!(class, "Body" | "Field" | "Form" | "Header" | "Query") {
        // In Pydantic and FastAPI, the first argument is the default.
        Some(if is_field { Expect::Anything } else { Expect::Mixed })
    } else {
        let encodes = callee.contains("Encoding.") && class == "GetBytes";
        (class == "Secret" || encodes || in_list(COMMON_WRAPPERS, &callee)).then_some(Expect::Mixed)
    }
}

/// From the start of a call's arguments, moves to the value of its `default`, if it has one.
fn to_default(cursor: &mut Cursor) -> bool {
    let (mut ahead, mut depth, mut starts_argument) = (*cursor, 0_usize, true);
    while ahead.at - cursor.at < 2 * MAX_LOOKAROUND {
        ahead.whitespace();
        if starts_argument && in_list("default default_factory defaultValue server_default", ahead.word()) {
            ahead.spaces();
            if ahead.eat_any(&["=", ":"]).is_some() {
                ahead.whitespace();
                *cursor = ahead;
                return true;
            }
        }
        starts_argument = false;
        if ahead.string().is_some() {
            continue;
        }
        match ahead.peek() {
            Some(b'(' | b'[' | b'{') => depth += 1,
            Some(b')' | b']' | b'}') if depth > 0 => depth -= 1,
            Some(b',') => starts_argument = depth == 0,
            Some(byte) if byte.is_ascii() && !b")]}\"'`".contains(&byte) => {}
            _ => return false,
        }
        ahead.at += 1;
    }
    false
}
