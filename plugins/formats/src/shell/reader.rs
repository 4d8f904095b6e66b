//! Splits a script into commands and words. It never fails, so that another shell's syntax cannot stop a check.

use std::mem::take;

use super::{Command, MAX_DEPTH, Word};

pub fn read(text: &str, depth: usize, is_too_deep: &mut bool) -> Vec<Command> {
    Reader { text, rest: text, is_too_deep }.commands(None, depth)
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    is_too_deep: &'a mut bool,
}

impl<'a> Reader<'a> {
    fn commands(&mut self, closer: Option<char>, depth: usize) -> Vec<Command> {
        if depth > MAX_DEPTH {
            *self.is_too_deep |= !take(&mut self.rest).is_empty();
        }
        let (mut commands, mut command) = (Vec::<Command>::new(), Command::default());
        // The command that waits for a here-document, and the line that ends it.
        let mut document: Option<(usize, String)> = None;
        // Where the line starts, and the index of its first command.
        let (mut line_start, mut first) = (self.offset(), 0);
        loop {
            let (next, at) = (self.rest.chars().next(), self.offset());
            if self.eat(" ") || self.eat("\t") || self.eat("\r") || self.eat("\\\n") || self.eat("\\\r\n") {
            } else if next == Some('#') {
                self.rest = self.rest.trim_start_matches(|c| c != '\n');
            } else if self.eat("<<<") {
            } else if self.eat("<<") {
                document = Some((commands.len(), self.target(closer, depth).text.trim_start_matches('-').to_owned()));
            } else if !self.rest.starts_with("<(") && self.eat("<") {
            } else if ["2>&", "2>>", "2>", "&>>", "&>", "1>", ">>", ">&", ">"].iter().any(|operator| self.eat(operator))
            {
                command.outputs.push(self.target(closer, depth));
            } else if self.eat("[[ ") {
                command.words.extend(self.test(closer, depth));
            } else if self.skip_values("((", "))") {
            } else if command.words.is_empty() && self.eat("(") {
                command.body.extend(self.commands(Some(')'), depth + 1));
            } else if next == closer || next.is_none_or(|c| ";&|)\n".contains(c)) {
                let is_pipe = !self.eat("||") && self.next() == Some('|');
                if !command.words.is_empty() || !command.body.is_empty() || !command.outputs.is_empty() {
                    commands.push(take(&mut command).resolve(depth, self.is_too_deep));
                }
                command.is_piped_into |= is_pipe;
                if next.is_none_or(|c| c == '\n') {
                    let line = &self.text[line_start..at];
                    let line = at - line.trim_start().len()..line_start + line.trim_end().len();
                    commands[first..].iter_mut().for_each(|command| command.line = line.clone());
                }
                if next.is_none() || next == closer {
                    return commands;
                }
                if let Some((owner, end)) = document.take_if(|_| next == Some('\n'))
                    && let Some(owner) = commands.get_mut(owner)
                {
                    let text = self.lines_until(&end);
                    if owner.is_shell() {
                        owner.body.extend(read(&text, depth + 1, self.is_too_deep));
                    }
                    owner.words.push(Word { text, ..Word::default() });
                }
                if next == Some('\n') {
                    (line_start, first) = (self.offset(), commands.len());
                }
            } else {
                command.words.push(self.word(closer, depth));
            }
        }
    }

    /// The words of `[[ ... ]]`, in which `&&` and `||` start no command.
    fn test(&mut self, closer: Option<char>, depth: usize) -> Vec<Word> {
        let mut words = vec![Word { text: "[[".to_owned(), ..Word::default() }];
        while !self.eat("]]") && !self.rest.is_empty() && !self.rest.starts_with([';', '\n']) {
            let before = self.rest.len();
            words.push(self.word(closer, depth));
            if self.rest.len() == before {
                self.next();
            }
        }
        words
    }

    /// Skips arithmetic or an array, unless it may contain a command.
    fn skip_values(&mut self, open: &str, close: &str) -> bool {
        let inside = self.rest.strip_prefix(open).map(|rest| rest.trim_start_matches(|c| !"()`|;".contains(c)));
        inside.and_then(|rest| rest.strip_prefix(close)).map(|rest| self.rest = rest).is_some()
    }

    fn target(&mut self, closer: Option<char>, depth: usize) -> Word {
        self.rest = self.rest.trim_start_matches(' ');
        self.word(closer, depth)
    }

    fn word(&mut self, closer: Option<char>, depth: usize) -> Word {
        let (mut word, mut is_quoted) = (Word::default(), false);
        while let Some(c) = self.rest.chars().next() {
            if self.skip_values("$((", "))") || !is_quoted && self.skip_values("=(", ")") {
            } else if self.eat("$(") || !is_quoted && (self.eat("<(") || self.eat("(")) {
                word.substitutions.extend(self.commands(Some(')'), depth + 1));
            } else if !is_quoted && (Some(c) == closer || " \t\r\n;&|<>)".contains(c)) {
                break;
            } else if self.eat("`") {
                word.substitutions.extend(self.commands(Some('`'), depth + 1));
            } else if self.eat("${{") {
                word.text.extend(["${{", self.until("}}"), "}}"]);
            } else if self.eat("\"") {
                is_quoted = !is_quoted;
            } else if !is_quoted && self.eat("'") {
                word.text.push_str(self.until("'"));
            } else if self.eat("\\\n") {
            } else {
                // What follows a backslash stands for itself.
                self.eat("\\");
                word.text.extend(self.next());
            }
        }
        word
    }

    fn lines_until(&mut self, last: &str) -> String {
        let mut text = String::new();
        while !self.rest.is_empty() {
            match self.until("\n") {
                line if line.trim() == last => break,
                line => text.extend([line, "\n"]),
            }
        }
        text
    }

    fn until(&mut self, end: &str) -> &'a str {
        let (before, after) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = after;
        before
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }
}
