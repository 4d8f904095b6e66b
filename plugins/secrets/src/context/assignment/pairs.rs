//! Finds values with no assignment operator: the next argument, a sibling `value` key, or an element's text.

use super::{Assignment, MAX_LOOKAROUND, MAX_NAME_LEN, Value, after_equals, default_inside};
use crate::context::cursor::{Cursor, MAX_VALUE_LEN};
use crate::context::dialect::Dialect;
use crate::context::value::Expect;
use crate::context::words::{in_list, words};

impl Assignment<'_> {
    /// `define("NAME", "v")`, `getenv("NAME", "v")` and `["--password", "v"]`.
    pub(super) fn next_argument(&self, mut cursor: Cursor) -> Option<Value> {
        const CALLS: &str = "add append config default define env environ fetch get getenv header insert option param \
            property put putenv set setdefault setenv setting";
        let before = self.text[..self.name.start].trim_end_matches(['"', '\'', '`']);
        let before = before[before.ceil_char_boundary(before.len().saturating_sub(MAX_NAME_LEN))..].trim_end();
        let callee = before.strip_suffix('(').map(|it| it.trim_end().rsplit(['.', ' ', '(', '>', ':', '\n']).next());
        let sets = callee.flatten().is_some_and(|callee| words(callee).any(|word| in_list(CALLS, word)));
        cursor.eat(",");
        cursor.whitespace();
        cursor.eat_any(&["default=", "default = ", "default: "]);
        let range = cursor.string()?;
        let is_flag = self.name().starts_with("--") && callee.is_none();
        let is_pair = before.ends_with(['(', '{']);
        (sets || is_flag || is_pair).then_some((range, if sets || is_flag { Expect::Anything } else { Expect::Random }))
    }

    /// Terraform's `variable "name" { default = "v" }`.
    pub(super) fn variable_default(&self, mut cursor: Cursor) -> Option<Value> {
        if self.line_before() != "variable" || !cursor.eat("{") {
            return None;
        }
        let start = cursor.at;
        let block = cursor.take(2 * MAX_LOOKAROUND, |byte| byte != b'}');
        block
            .match_indices("default")
            .find_map(|(at, word)| after_equals(Cursor::new(self.text, start + at + word.len())))
    }

    /// A name that is itself the value of `name` or `key`, with a `value` beside it.
    pub(super) fn paired(&self, mut cursor: Cursor) -> Option<Value> {
        let label = self.line_before().trim_end_matches(['=', ':', '>', '"', '\'', ' ']).to_ascii_lowercase();
        if !label.ends_with("name") && !label.ends_with("key") {
            return None;
        }
        if cursor.eat_any(&["</name>", "</key>"]).is_some() {
            cursor.whitespace();
            return cursor.eat_any(&["<value", "<string"]).and_then(|_| element_text(cursor));
        }
        let after_name = cursor;
        cursor.eat(",");
        cursor.whitespace();
        cursor.quote();
        if cursor.eat_any(&["value", "ParameterValue", "defaultValue"]).is_none() {
            let is_element = self.line_before().contains('<') && self.line_before().ends_with('=');
            return is_element.then(|| element_text(after_name)).flatten().filter(|_| self.is_setting_element());
        }
        cursor.quote();
        cursor.spaces();
        cursor.eat_any(&["=>", "=", ":"])?;
        cursor.spaces();
        let range = cursor.string().or_else(|| cursor.bare(b",").filter(|_| self.dialect != Dialect::Code))?;
        Some((default_inside(self.text, range), Expect::Anything))
    }

    /// Whether it is the likes of `<property name="password">`, and not a form's field or its label.
    fn is_setting_element(&self) -> bool {
        let tag = self.line_before().rsplit('<').next().and_then(|rest| rest.split(' ').next());
        tag.is_some_and(|tag| in_list("attribute entry item option param parameter prop property setting string", tag))
    }
}

/// The text of the element in whose opening tag the cursor stands.
pub(super) fn element_text(mut cursor: Cursor) -> Option<Value> {
    let attributes = cursor.at;
    let tag = cursor.take(MAX_LOOKAROUND, |byte| byte != b'>' && byte != b'<');
    if let Some(at) = tag.find(" value=") {
        cursor.at = attributes + at + " value".len();
        return after_equals(cursor);
    }
    (cursor.eat(">") && !tag.ends_with('/')).then_some(())?;
    cursor.whitespace();
    cursor.eat("<value>");
    let is_data = cursor.eat("<![CDATA[");
    let start = cursor.at;
    let content = cursor.take(MAX_VALUE_LEN, |byte| byte != b'<');
    let content = if is_data { content.split("]]>").next()? } else { content };
    cursor.eat("</").then_some((start..start + content.trim_end().len(), Expect::Anything))
}
