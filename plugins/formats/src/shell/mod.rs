//! A lenient shell parser, which says which programs a line runs and with which arguments.

mod flow;
mod reader;

use std::ops::Range;

pub use self::flow::{Source, TaintedInputs};

/// Bounds substitutions, groups and `sh -c` inside each other.
const MAX_DEPTH: usize = 12;

/// The programs that fetch a URL.
pub const DOWNLOADERS: &[&str] = &["curl", "wget", "iwr", "irm", "invoke-webrequest", "invoke-restmethod"];
const SHELLS: &[&str] = &["sh", "bash", "zsh", "dash", "ksh", "ash", "fish", "cmd", "powershell", "pwsh"];
const LANGUAGES: &[&str] = &["python", "py", "node", "deno", "bun", "perl", "ruby", "php", "osascript"];
const EVALUATORS: &[&str] = &["eval", "iex", "invoke-expression"];
/// Words that stand before the program that is run.
const PREFIXES: &[&str] = &[
    "sudo", "doas", "env", "exec", "nohup", "setsid", "time", "timeout", "nice", "command", "wsl", "xargs", "if",
    "then", "elif", "else", "while", "until", "do", "!", "{", "export", "local",
];

#[derive(Default)]
pub struct Script {
    commands: Vec<Command>,
    pub is_too_deep: bool,
}

#[derive(Default)]
pub struct Command {
    /// Assignments and wrappers such as `sudo`.
    pub prefix: Vec<Word>,
    /// The program, its arguments, and what is redirected into it.
    pub words: Vec<Word>,
    /// The program's name in lower case, with no folder, version or `.exe`.
    pub program: String,
    /// The files that its output is redirected to.
    pub outputs: Vec<Word>,
    is_piped_into: bool,
    /// The range of its line, with any continuation lines. It is only meaningful for an outermost command.
    line: Range<usize>,
    /// The commands of a group, or those given to `sh -c` or `eval`.
    body: Vec<Command>,
}

#[derive(Default)]
pub struct Word {
    /// Without its quotes, and without the substitutions.
    pub text: String,
    substitutions: Vec<Command>,
}

impl Script {
    pub fn parse(line: &str) -> Self {
        let mut script = Self::default();
        script.commands = reader::read(line, 0, &mut script.is_too_deep);
        script
    }

    /// Parses some parts of a text as one script. A quote left open in one part does not affect the next.
    pub fn of_parts(text: &str, parts: &[Range<usize>]) -> Self {
        let mut script = Self::default();
        for part in parts {
            for mut command in reader::read(&text[part.clone()], 0, &mut script.is_too_deep) {
                command.line = part.start + command.line.start..part.start + command.line.end;
                script.commands.push(command);
            }
        }
        script
    }

    /// A program that is started with these words and no shell.
    pub fn of_words(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let words = words.into_iter().map(|text| Word { text: text.into(), ..Word::default() }).collect();
        let mut script = Self::default();
        script.commands = vec![Command { words, ..Command::default() }.resolve(0, &mut script.is_too_deep)];
        script
    }

    /// Every command, however it is nested.
    pub fn commands(&self) -> Vec<&Command> {
        let (mut found, mut pending) = (Vec::new(), self.commands.iter().rev().collect::<Vec<_>>());
        while let Some(command) = pending.pop() {
            found.push(command);
            pending.extend(command.body.iter().rev());
            pending.extend(command.all_words().flat_map(|word| &word.substitutions));
        }
        found
    }
}

impl Command {
    pub fn arguments(&self) -> Vec<&str> {
        self.words.iter().skip(1).map(|word| word.text.as_str()).collect()
    }

    pub fn all_words(&self) -> impl Iterator<Item = &Word> {
        self.prefix.iter().chain(&self.words).chain(&self.outputs)
    }

    pub fn is(&self, programs: &[&str]) -> bool {
        programs.contains(&self.program.as_str())
    }

    pub fn has(&self, arguments: &[&str]) -> bool {
        self.words.iter().skip(1).any(|word| arguments.contains(&word.text.as_str()))
    }

    pub fn is_shell(&self) -> bool {
        self.is(SHELLS)
    }

    /// Whether this is an interpreter with inline code that has a word of each list, which is in lower case.
    pub fn has_code_with(&self, lists: &[&[&str]]) -> bool {
        let code = || self.arguments().join(" ").to_ascii_lowercase();
        (self.is(LANGUAGES) || self.is(&["powershell", "pwsh"]))
            && Some(code()).is_some_and(|code| lists.iter().all(|list| list.iter().any(|word| code.contains(word))))
    }

    /// The Python or JavaScript that it is given with `-c` or `-e`, or in a here-document.
    pub fn inline_code(&self) -> Option<&str> {
        let last = self.words.last().map(|word| word.text.as_str()).filter(|text| text.ends_with('\n'));
        let after_flag = self.arguments().windows(2).find(|pair| ["-c", "-e"].contains(&pair[0])).map(|pair| pair[1]);
        after_flag.or(last).filter(|_| self.is(&["python", "node", "bun"]))
    }

    /// The indices of the words that an interpreter takes as its code, or as the file of its code.
    fn code(&self) -> Range<usize> {
        let is_flag = |word: &Word| word.text.starts_with('-') || self.program == "cmd" && word.text.starts_with('/');
        let is_switch = |word: &Word| ["/c", "/k", "-c", "-command"].contains(&&*word.text.to_ascii_lowercase());
        let mut arguments = self.words.iter().enumerate().skip(1);
        if self.is(EVALUATORS) {
            1..self.words.len()
        } else if self.is(&["cmd", "powershell", "pwsh"])
            && let Some(switch) = self.words.iter().position(is_switch)
        {
            switch + 1..self.words.len()
        } else if is_interpreter(&self.program) && !self.has(&["-", "-s", "/dev/stdin"]) || self.has_inline_script() {
            let is_operand = |&(at, word): &(usize, &Word)| !is_flag(word) && !self.words[at - 1].text.ends_with("-o");
            arguments.find(is_operand).map_or(0..0, |(at, _)| at..at + 1)
        } else {
            0..0
        }
    }

    fn has_inline_script(&self) -> bool {
        let is_dash_c = |word: &Word| word.text.len() <= 5 && word.text.starts_with('-') && word.text.contains('c');
        self.is(EVALUATORS)
            || self.is(&["cmd", "powershell", "pwsh"])
            || self.is_shell() && self.words.iter().skip(1).take_while(|word| word.text != "-s").any(is_dash_c)
    }

    /// Sets the prefix apart, names the program, and reads the script that it is given.
    fn resolve(mut self, depth: usize, is_too_deep: &mut bool) -> Self {
        let is_prefix = |&(at, word): &(usize, &Word)| {
            let is_option = word.text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) || word.text == "{}";
            word.assignment().is_some()
                || PREFIXES.contains(&&*program_name(&word.text))
                || at > 0 && (is_option || self.words[at - 1].text == "-u")
        };
        let count = self.words.iter().enumerate().take_while(is_prefix).count();
        // With nothing after it, `env` is the program.
        let is_bare = count == self.words.len() && self.words.iter().all(|word| word.assignment().is_none());
        self.prefix = self.words.drain(..if is_bare { count.saturating_sub(1) } else { count }).collect();
        self.program = self.words.first().map(|word| program_name(&word.text)).unwrap_or_default();
        if self.has_inline_script() {
            let code: Vec<_> = self.words[self.code()].iter().map(|word| word.text.as_str()).collect();
            self.body.extend(reader::read(&code.join(" "), depth + 1, is_too_deep));
        }
        self
    }
}

impl Word {
    /// The name and the value of `NAME=value`.
    pub fn assignment(&self) -> Option<(&str, &str)> {
        self.text.split_once('=').filter(|(name, _)| !name.is_empty() && name.chars().all(is_in_name))
    }
}

pub fn is_interpreter(program: &str) -> bool {
    [SHELLS, LANGUAGES, EVALUATORS, &["source", "."]].iter().any(|list| list.contains(&program))
}

pub fn program_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    let name = name.trim_end_matches(".exe").trim_end_matches(".cmd");
    let is_python = name.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit()) == "python";
    if is_python { "python" } else { name }.to_owned()
}

pub fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The names of the variables that a text expands.
pub fn variables(text: &str) -> impl Iterator<Item = &str> {
    let starts = text.split('$').skip(1).map(|rest| rest.trim_start_matches('{').trim_start_matches("env:"));
    starts.filter_map(|rest| rest.split(|c| !is_in_name(c)).next())
}
