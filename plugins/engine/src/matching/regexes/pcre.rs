//! Respells a regex of PCRE2, which Semgrep uses, so that fancy-regex reads it the same way.

use anyhow::{Context, Result, bail, ensure};

use super::escapes::{Atom, Class, Reader, WORD, push_literal};

pub struct Translation {
    /// Its groups have only numbers.
    pub regex: String,
    /// Of each group, from the first.
    pub names: Vec<Option<String>>,
}

#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// `^` and `$` match at each line.
    pub is_multiline: bool,
    /// fancy-regex's own `\b` knows the letters of all scripts. It is far faster, and is right for an ASCII text.
    pub spells_out_boundaries: bool,
}

pub fn translate(source: &str, setting: Setting) -> Result<Translation> {
    let mut translator = Translator {
        reader: Reader(source),
        setting,
        flags: Flags { multiline: setting.is_multiline, ..Flags::default() },
        groups: Vec::new(),
        lookaround: None,
        regex: String::new(),
        names: Vec::new(),
    };
    while let Some(next) = translator.reader.take() {
        translator.step(next)?;
    }
    ensure!(translator.groups.is_empty(), "a `)` is missing");
    Ok(Translation { regex: translator.regex, names: translator.names })
}

struct Translator<'a> {
    reader: Reader<'a>,
    setting: Setting,
    flags: Flags,
    groups: Vec<Group>,
    /// Where the lookaround that has just ended began.
    lookaround: Option<usize>,
    regex: String,
    names: Vec<Option<String>>,
}

/// Only `caseless` is passed on. The others change how the regex is spelt.
#[derive(Clone, Copy, Default)]
struct Flags {
    caseless: bool,
    multiline: bool,
    dot_all: bool,
    extended: bool,
    ungreedy: bool,
    named_groups_only: bool,
}

struct Group {
    outer: Flags,
    /// Where it starts, if it is a lookaround.
    lookaround: Option<usize>,
}

impl Translator<'_> {
    fn step(&mut self, next: char) -> Result<()> {
        if self.flags.extended && (next.is_ascii_whitespace() || next == '#') {
            if next == '#' {
                self.reader.0 = self.reader.0.split_once('\n').map_or("", |(_, rest)| rest);
            }
            return Ok(());
        }
        let lookaround = self.lookaround.take();
        if let Some(quantifier) = self.quantifier(next) {
            self.repeat(&quantifier, lookaround);
            return Ok(());
        }
        match next {
            '\\' => self.escape()?,
            '[' => self.reader.class().map(|class| self.push_class(&class))?,
            '(' => self.open()?,
            ')' => self.close()?,
            '|' => self.regex.push('|'),
            '.' => self.regex += if self.flags.dot_all { "(?s:.)" } else { "." },
            '^' => self.regex += if self.flags.multiline { "(?m:^)" } else { r"\A" },
            // Unlike PCRE2's, it also holds before `\r\n`, so that a file's line endings do not hide a finding.
            '$' if self.flags.multiline => self.regex += "(?:(?m:$)|(?mR:$))",
            '$' => self.end_of_text(),
            _ => push_literal(&mut self.regex, next),
        }
        Ok(())
    }

    /// Folding the case of a class such as `[^"]` visits all of Unicode, and takes milliseconds.
    fn push_class(&mut self, Class { spelling, has_letters }: &Class) {
        let (open, close) = if self.flags.caseless && !has_letters { ("(?-i:", ")") } else { ("", "") };
        self.regex.extend([open, spelling, close]);
    }

    /// A brace that starts none is a literal.
    fn quantifier(&mut self, next: char) -> Option<String> {
        if next != '{' {
            return matches!(next, '*' | '+' | '?').then(|| next.to_string());
        }
        let mut ahead = Reader(self.reader.0);
        let (least, comma, most) = (ahead.digits(10, 9), if ahead.eat(",") { "," } else { "" }, ahead.digits(10, 9));
        (ahead.eat("}") && !least.is_empty() && (most.is_empty() || !comma.is_empty())).then(|| {
            self.reader.0 = ahead.0;
            format!("{{{least}{comma}{most}}}")
        })
    }

    fn repeat(&mut self, quantifier: &str, lookaround: Option<usize>) {
        let suffix = if self.reader.eat("+") {
            "+"
        } else if self.reader.eat("?") != self.flags.ungreedy {
            "?"
        } else {
            ""
        };
        match lookaround {
            None => self.regex += &format!("{quantifier}{suffix}"),
            // To repeat a lookaround changes nothing, unless it may be left out.
            Some(start) if quantifier.starts_with(['*', '?']) || quantifier.starts_with("{0") => {
                self.regex.insert_str(start, "(?:");
                self.regex += "|)";
            }
            Some(_) => {}
        }
    }

    /// It holds before a last line break too. To take that break spares a lookahead, where no span is reported.
    fn end_of_text(&mut self) {
        self.regex += if self.setting.is_multiline { r"(?=(?:\r?\n)?\z)" } else { r"(?:\n?\z)" };
    }

    fn escape(&mut self) -> Result<()> {
        let escape = self.reader.0;
        match self.reader.take() {
            Some('Q') => self.reader.quoted().chars().for_each(|next| push_literal(&mut self.regex, next)),
            Some('E') => {}
            Some('Z') => self.end_of_text(),
            Some('N') => self.regex.push('.'),
            Some(letter @ ('b' | 'B')) if self.setting.spells_out_boundaries => {
                let (after_word, after_other) = if letter == 'b' { ('!', '=') } else { ('=', '!') };
                self.regex +=
                    &format!("(?-i:(?<=[{WORD}])(?{after_word}[{WORD}])|(?<![{WORD}])(?{after_other}[{WORD}]))");
            }
            Some(letter @ ('A' | 'z' | 'b' | 'B' | 'G' | 'K' | 'R')) => self.regex.extend(['\\', letter]),
            Some(letter @ ('g' | 'k')) => {
                let brackets = [("{", "}"), ("<", ">"), ("'", "'")].into_iter().find(|(open, _)| self.reader.eat(open));
                let name = match brackets {
                    Some((_, close)) => self.reader.until(close)?,
                    None => self.reader.digits(10, 5),
                };
                self.refer(name, letter == 'g' && brackets.is_some_and(|(open, _)| open != "{"))?;
            }
            first => {
                self.reader.0 = escape;
                let mut ahead = Reader(escape);
                let number = ahead.digits(10, 5);
                let is_group = number.parse().is_ok_and(|number: usize| number < 10 || number <= self.names.len());
                if is_group && first != Some('0') {
                    self.reader = ahead;
                    return self.refer(number, false);
                }
                let atom = self.reader.escape()?;
                let has_letters = atom.may_be_letter();
                match atom {
                    Atom::Character(character) => push_literal(&mut self.regex, character),
                    Atom::Set(spelling) => self.push_class(&Class { spelling, has_letters }),
                }
            }
        }
        Ok(())
    }

    /// Matches what a group took again, or with `is_call` runs the group anew.
    fn refer(&mut self, name: &str, is_call: bool) -> Result<()> {
        let number = self.number(name)?;
        self.regex += &if is_call { format!(r"\g<{number}>") } else { format!(r"(?:\{number})") };
        Ok(())
    }

    fn number(&self, name: &str) -> Result<usize> {
        let number = match name.parse::<isize>() {
            Ok(back @ ..0) => (self.names.len() + 1).checked_add_signed(back),
            Ok(ahead) if name.starts_with('+') => self.names.len().checked_add_signed(ahead),
            Ok(number) => Some(number.unsigned_abs()),
            Err(_) => self.names.iter().position(|own| own.as_deref() == Some(name)).map(|index| index + 1),
        };
        number.with_context(|| format!("no earlier group is named `{name}`"))
    }

    fn open(&mut self) -> Result<()> {
        let mut group = Group { outer: self.flags, lookaround: None };
        let reader = &mut self.reader;
        if reader.eat("?#") {
            return reader.until(")").map(drop);
        } else if reader.eat("*") {
            let verb = reader.until(")")?;
            ensure!(matches!(verb, "F" | "FAIL"), "`(*{verb})` is not known");
            self.regex += &format!("(*{verb})");
            return Ok(());
        } else if !reader.eat("?") {
            self.regex += if self.flags.named_groups_only { "(?:" } else { "(" };
            self.names.extend((!self.flags.named_groups_only).then_some(None));
        } else if let Some(kind) = [":", ">", "=", "!", "<=", "<!"].into_iter().find(|kind| reader.eat(kind)) {
            group.lookaround = kind.ends_with(['=', '!']).then_some(self.regex.len());
            self.regex += &format!("(?{kind}");
        } else if let Some(open) = ["P<", "<", "'"].into_iter().find(|open| reader.eat(open)) {
            self.names.push(Some(reader.until(if open == "'" { open } else { ">" })?.to_owned()));
            self.regex.push('(');
        } else if let Some(kind) = ["P=", "P>", "&"].into_iter().find(|kind| reader.eat(kind)) {
            let name = reader.until(")")?;
            return self.refer(name, kind != "P=");
        } else if reader.0.trim_start_matches(['+', '-']).starts_with(|next: char| next.is_ascii_digit() || next == 'R')
        {
            let name = reader.until(")")?;
            return self.refer(if name == "R" { "0" } else { name }, true);
        } else if reader.eat("(") {
            let name = reader.until(")")?.trim_matches(['<', '>', '\'']);
            let condition = if name == "DEFINE" { name.to_owned() } else { self.number(name)?.to_string() };
            self.regex += &format!("(?({condition})");
        } else {
            let is_group = self.read_flags()?;
            self.regex += if is_group { "(?:" } else { "" };
            self.switch_case(group.outer, self.flags);
            if !is_group {
                return Ok(());
            }
        }
        self.groups.push(group);
        Ok(())
    }

    /// Whether they open a group of their own.
    fn read_flags(&mut self) -> Result<bool> {
        let mut is_on = true;
        loop {
            match self.reader.take().context("a `)` is missing")? {
                end @ (':' | ')') => return Ok(end == ':'),
                '-' => is_on = false,
                '^' => self.flags = Flags { ungreedy: self.flags.ungreedy, ..Flags::default() },
                'i' => self.flags.caseless = is_on,
                'm' => self.flags.multiline = is_on,
                's' => self.flags.dot_all = is_on,
                'x' => self.flags.extended = is_on,
                'U' => self.flags.ungreedy = is_on,
                'n' => self.flags.named_groups_only = is_on,
                'J' => {}
                other => bail!("`(?{other}` is not known"),
            }
        }
    }

    fn close(&mut self) -> Result<()> {
        let group = self.groups.pop().context("a `)` closes nothing")?;
        self.switch_case(self.flags, group.outer);
        self.regex.push(')');
        (self.flags, self.lookaround) = (group.outer, group.lookaround);
        Ok(())
    }

    fn switch_case(&mut self, from: Flags, to: Flags) {
        if from.caseless != to.caseless {
            self.regex += if to.caseless { "(?i)" } else { "(?-i)" };
        }
    }
}
