//! Reads PCRE2's escapes and bracketed classes, and spells them for fancy-regex.

use anyhow::{Context, Result, bail, ensure};

pub const WORD: &str = "0-9A-Za-z_";
const HORIZONTAL_SPACE: &str = "\t \u{a0}\u{1680}\u{180e}\u{2000}-\u{200a}\u{202f}\u{205f}\u{3000}";
const VERTICAL_SPACE: &str = "\n-\r\u{85}\u{2028}\u{2029}";

/// What is left to read of a regex.
pub struct Reader<'a>(pub &'a str);

pub enum Atom {
    Character(char),
    /// Spelt so that it can stand in a class or alone.
    Set(String),
}

pub struct Class {
    pub spelling: String,
    /// Whether ignoring case could change what it matches.
    pub has_letters: bool,
}

impl<'a> Reader<'a> {
    pub fn take(&mut self) -> Option<char> {
        let next = self.0.chars().next()?;
        self.0 = &self.0[next.len_utf8()..];
        Some(next)
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    /// Takes the end too, but does not return it.
    pub fn until(&mut self, end: &str) -> Result<&'a str> {
        let taken;
        (taken, self.0) = self.0.split_once(end).with_context(|| format!("a `{end}` is missing"))?;
        Ok(taken)
    }

    pub fn digits(&mut self, radix: u32, most: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.chars().take(most).take_while(|next| next.is_digit(radix)).count());
        taken
    }

    /// The text after `\Q`.
    pub fn quoted(&mut self) -> &'a str {
        self.until("\\E").unwrap_or_else(|_| std::mem::take(&mut self.0))
    }

    /// After a backslash. The shorthands such as `\w` are ASCII, as they are in Semgrep.
    pub fn escape(&mut self) -> Result<Atom> {
        if self.0.starts_with(|next: char| next.is_digit(8)) {
            return code(self.digits(8, 3), 8);
        }
        let letter = self.take().context("it ends in a backslash")?;
        let set = |members| Atom::Set(format!("[{}{members}]", if letter.is_ascii_uppercase() { "^" } else { "" }));
        Ok(match letter {
            'd' | 'D' => set("0-9"),
            'w' | 'W' => set(WORD),
            's' | 'S' => set("\t-\r "),
            'h' | 'H' => set(HORIZONTAL_SPACE),
            'v' | 'V' => set(VERTICAL_SPACE),
            'p' | 'P' => {
                let name = if self.eat("{") { self.until("}")?.to_owned() } else { self.take().into_iter().collect() };
                let letter = if name.starts_with('^') == (letter == 'P') { 'p' } else { 'P' };
                Atom::Set(format!("\\{letter}{{{}}}", name.trim_start_matches('^').replace("L&", "LC")))
            }
            'x' if self.eat("{") => code(self.until("}")?, 16)?,
            'x' => code(self.digits(16, 2), 16)?,
            'o' if self.eat("{") => code(self.until("}")?, 8)?,
            'c' => {
                let named = self.take().filter(char::is_ascii).context("`\\c` needs a letter")?;
                Atom::Character(char::from(named.to_ascii_uppercase() as u8 ^ 0x40))
            }
            'a' => Atom::Character('\x07'),
            'b' => Atom::Character('\x08'),
            'e' => Atom::Character('\x1b'),
            'f' => Atom::Character('\x0c'),
            'n' => Atom::Character('\n'),
            'r' => Atom::Character('\r'),
            't' => Atom::Character('\t'),
            _ if letter.is_ascii_alphabetic() => bail!("`\\{letter}` is not known"),
            _ => Atom::Character(letter),
        })
    }

    /// After `[`. PCRE2's classes do not nest, and have no operators.
    pub fn class(&mut self) -> Result<Class> {
        let (mut class, mut has_letters) = (String::from(if self.eat("^") { "[^" } else { "[" }), false);
        let opening = class.len();
        while class.len() == opening || !self.eat("]") {
            if self.eat("\\Q") {
                self.quoted().chars().for_each(|member| push_literal(&mut class, member));
                has_letters = true;
                continue;
            }
            let first = self.member()?;
            has_letters |= first.may_be_letter();
            match first {
                Atom::Set(set) => class += &set,
                Atom::Character(low) => {
                    push_literal(&mut class, low);
                    if !self.0.starts_with("-]") && self.eat("-") {
                        let last = self.member()?;
                        has_letters |= last.may_be_letter();
                        match last {
                            Atom::Set(set) => class += &format!("\\-{set}"),
                            Atom::Character(high) => {
                                ensure!(low <= high, "the range `{low}-{high}` is out of order");
                                has_letters |= high >= 'A';
                                class.push('-');
                                push_literal(&mut class, high);
                            }
                        }
                    }
                }
            }
        }
        Ok(Class { spelling: class + "]", has_letters })
    }

    fn member(&mut self) -> Result<Atom> {
        let posix = self.0.strip_prefix("[:").and_then(|rest| rest.split_once(":]"));
        if let Some((name, rest)) =
            posix.filter(|(name, _)| name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'^')))
        {
            self.0 = rest;
            return Ok(Atom::Set(format!("[:{name}:]")));
        }
        match self.take().context("a `]` is missing")? {
            '\\' => self.escape(),
            member => Ok(Atom::Character(member)),
        }
    }
}

impl Atom {
    /// False for a shorthand such as `\w`, which has each of its letters in both cases.
    pub fn may_be_letter(&self) -> bool {
        match self {
            Self::Character(character) => character.is_ascii_alphabetic() || !character.is_ascii(),
            Self::Set(set) => set.starts_with('\\') || set.starts_with("[:"),
        }
    }
}

pub fn push_literal(regex: &mut String, character: char) {
    if r"\.+*?()|[]{}^$#&-~".contains(character) {
        regex.push('\\');
    }
    regex.push(character);
}

fn code(digits: &str, radix: u32) -> Result<Atom> {
    let character = u32::from_str_radix(&format!("0{digits}"), radix).ok().and_then(char::from_u32);
    character.map(Atom::Character).with_context(|| format!("`{digits}` is the code of no character"))
}
