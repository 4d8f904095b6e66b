//! Estimates how deeply oxc would recurse on a text, and how often it would backtrack, before it is given the text.
//!
//! Only a parser can tell a regex from a division, or markup from code, so this guesses, and errs on the deep side.
//! A text that is made to mislead it runs into the sandbox's limits, which is reported as a failure.

/// In operators. It keeps oxc within a few megabytes of stack.
const LIMIT: usize = 2000;
/// A bracket takes oxc through every level of precedence.
const BRACKET_COST: usize = 4;
/// oxc reads what follows a `<` as a type, and again if it is none. So nesting can take exponential time.
const MAX_READS_PER_BYTE: usize = 32;
const SPARE_READS: usize = 1 << 18;

/// What is open within one pair of brackets.
#[derive(Default, Clone, Copy)]
struct Level {
    /// The cost of the levels around it.
    outer: usize,
    /// Operators since the start of the latest item or statement.
    operators: usize,
    /// Tags, type arguments and statements with a body, which may go on past a `,` or a `;`.
    lasting: usize,
    /// Each `<` that may yet turn out to start type arguments.
    angles: usize,
    /// How often its text may be read again, because of those in the levels around it.
    rereads: usize,
    is_substitution: bool,
}

impl Level {
    fn cost(self) -> usize {
        self.outer + self.operators + self.lasting
    }

    fn reads(self) -> usize {
        self.rereads.saturating_add(1).saturating_mul(self.angles + 1)
    }

    fn inner(self, is_substitution: bool) -> Self {
        Self { outer: self.cost() + BRACKET_COST, rereads: self.reads() - 1, is_substitution, ..Self::default() }
    }
}

pub fn is_too_deep(source: &str) -> bool {
    let (mut rest, mut level, mut outer) = (source.as_bytes(), Level::default(), Vec::new());
    let (mut after_value, mut after_newline) = (false, false);
    let mut reads_left = source.len().saturating_mul(MAX_READS_PER_BYTE).saturating_add(SPARE_READS);
    while let [first, tail @ ..] = rest {
        let (mut length, mut is_value) = (1, false);
        match (first, tail) {
            (b' ' | b'\t' | b'\r' | b'\n', _) | (b'/', [b'/' | b'*', ..]) => {
                after_newline |= *first == b'\n';
                rest = &rest[trivia_length(rest)..];
                continue;
            }
            (b'(' | b'[' | b'{', _) => {
                outer.push(level);
                level = level.inner(false);
            }
            (b')' | b']' | b'}' | b'`', _) => {
                let is_template = *first == b'`' || (*first == b'}' && level.is_substitution);
                if *first != b'`' {
                    level = outer.pop().unwrap_or(level);
                }
                length += if is_template { template_length(tail) } else { 0 };
                is_value = !rest[..length].ends_with(b"${");
                if !is_value {
                    outer.push(level);
                    level = level.inner(true);
                }
            }
            (b',', _) => level.operators = 0,
            (b';', _) => (level.operators, level.angles) = (0, 0),
            // No type holds these.
            (b'&', [b'&', ..]) | (b'|', [b'|', ..]) | (b'=', [b'=', ..]) => (length, level.angles) = (2, 0),
            (b'=', [b'>', ..]) => (length, level.operators) = (2, level.operators + 2),
            (b'<', [b'/', ..]) | (b'/', [b'>', ..]) => {
                (length, level.lasting, level.angles) = (2, level.lasting.saturating_sub(1), 0)
            }
            (b'<', _) => (level.lasting, level.angles) = (level.lasting + 1, level.angles + 1),
            (b'>', _) => level.angles = level.angles.saturating_sub(1),
            (b'=', [b'"', ..]) => {}
            (b'/', _) if after_value => {}
            (b'"' | b'\'' | b'/', _) => (length, is_value) = (1 + quoted_length(*first, tail), true),
            _ if is_in_word(first) => {
                length += tail.iter().take_while(|byte| is_in_word(byte)).count();
                match &rest[..length] {
                    b"if" | b"for" | b"while" | b"with" | b"do" => level.lasting += 1,
                    b"await" | b"delete" | b"extends" | b"in" | b"infer" | b"instanceof" | b"is" | b"keyof"
                    | b"new" | b"readonly" | b"return" | b"typeof" | b"unique" | b"void" | b"yield" => {
                        level.operators += 1;
                    }
                    // A statement needs no `;` after it.
                    _ if after_value && after_newline => (level.operators, level.angles, is_value) = (0, 0, true),
                    _ => is_value = true,
                }
            }
            _ => level.operators += 1,
        }
        reads_left = reads_left.saturating_sub(level.reads().saturating_mul(length));
        if level.cost() > LIMIT || reads_left == 0 {
            return true;
        }
        (rest, after_value, after_newline) = (&rest[length..], is_value, false);
    }
    false
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// Of a comment, or of one blank and the spaces after it.
fn trivia_length(rest: &[u8]) -> usize {
    match rest {
        [b'/', b'/', ..] => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
        [b'/', b'*', body @ ..] => memchr::memmem::find(body, b"*/").map_or(rest.len(), |end| end + 4),
        _ => 1 + rest[1..].iter().take_while(|&&byte| byte == b' ').count(),
    }
}

/// Up to and including the next backtick or `${`.
fn template_length(rest: &[u8]) -> usize {
    let mut at = 0;
    while at < rest.len() {
        match rest[at..] {
            [b'`', ..] => return at + 1,
            [b'$', b'{', ..] => return at + 2,
            [b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
    rest.len()
}

/// Of the rest of a string or a regex. One that is not closed, such as an apostrophe in markup, ends with its line.
fn quoted_length(quote: u8, rest: &[u8]) -> usize {
    let (mut at, mut in_class) = (0, false);
    while let Some(&byte) = rest.get(at) {
        match byte {
            b'\n' => return at,
            b'\\' => at += 1,
            b'[' | b']' if quote == b'/' => in_class = byte == b'[',
            _ if byte == quote && !in_class => return at + 1,
            _ => {}
        }
        at += 1;
    }
    rest.len()
}
