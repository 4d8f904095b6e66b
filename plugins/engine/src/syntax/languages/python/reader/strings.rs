//! Reads string literals, and the code in those that interpolate.

use super::tokens::STRING;
use super::{Read, Reader};

impl Reader<'_> {
    pub(super) fn strings(&mut self) -> Read {
        let checkpoint = self.checkpoint();
        self.string()?;
        if !self.at(STRING) {
            return Some(());
        }
        while self.at(STRING) {
            self.string()?;
        }
        self.close(checkpoint, "concatenated_string")
    }

    fn string(&mut self) -> Read {
        let (checkpoint, source, opening) = (self.checkpoint(), self.tokens.source, self.tokens.span.range());
        let quotes = source[opening.clone()].trim_start_matches(char::is_alphabetic).as_bytes();
        let has_prefix = |letters: &[char]| source[opening.clone()].contains(letters);
        let (interpolates, is_raw) = (has_prefix(&['f', 'F', 't', 'T']), has_prefix(&['r', 'R']));
        self.tree.close(checkpoint, STRING, opening.end as u32);
        let (mut content, mut at) = (opening.end, opening.end);
        loop {
            let is_special = |&byte: &u8| byte == quotes[0] || matches!(byte, b'\\' | b'{' | b'\n' | b'\r');
            at += source.as_bytes()[at..].iter().position(is_special)?;
            match source.as_bytes()[at..] {
                [b'\\', b'N', b'{', ..] if !is_raw => at += 3,
                [b'\\', b'{', ..] => at += 1,
                [b'\\', b'\r', b'\n', ..] => at += 3,
                [b'\\', _, ..] | [b'{', b'{', ..] => at += 2,
                [b'\n' | b'\r', ..] if quotes.len() == 1 => return None,
                [b'{', ..] if interpolates => {
                    self.content(content, at);
                    at = self.interpolation(at)?;
                    content = at;
                }
                ref rest if rest.starts_with(quotes) => break,
                _ => at += 1,
            }
        }
        self.content(content, at);
        self.tokens.resume(at + quotes.len());
        self.close(checkpoint, "string")
    }

    fn content(&mut self, start: usize, end: usize) {
        if start < end {
            self.tree.close(self.tree.checkpoint(start as u32), "string_content", end as u32);
        }
    }

    /// Reads from an opening brace, and returns the place after the closing one.
    fn interpolation(&mut self, open: usize) -> Option<usize> {
        let (checkpoint, brackets) = (self.tree.checkpoint(open as u32), self.tokens.brackets);
        self.tokens.brackets += 1;
        self.tokens.resume(open + 1);
        self.field("expression", Self::value)?;
        self.tokens.kind.starts_with(['}', '=', '!', ':']).then_some(())?;
        let mut at = self.tokens.span.start as usize;
        loop {
            at += self.tokens.source[at..].find(['{', '}'])?;
            if self.tokens.source.as_bytes()[at] == b'}' {
                break;
            }
            // A format may have fields of its own, which only set a width or the like.
            let field = self.checkpoint();
            self.nested(|reader| reader.interpolation(at).map(|end| at = end))?;
            self.tree.rewind(field);
        }
        self.tokens.brackets = brackets;
        self.tree.close(checkpoint, "interpolation", (at + 1) as u32);
        Some(at + 1)
    }
}
