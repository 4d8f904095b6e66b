//! Taint tracking through the pipes, substitutions, variables and files of one script.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Command, Script, Word, is_interpreter, variables};

/// Where the tainted data comes from.
pub struct Source<'a> {
    /// Whether a command prints it.
    pub command: &'a dyn Fn(&Command) -> bool,
    /// Whether a word expands to it.
    pub word: &'a dyn Fn(&str) -> bool,
}

/// Which inputs of one command are tainted.
pub struct TaintedInputs {
    pub on_input: bool,
    /// One for each of the command's words.
    pub in_words: Vec<bool>,
}

/// Called with the range of a command's outermost line, the command and its tainted inputs. Returns whether the
/// command propagates the taint.
type Visitor<'a> = dyn FnMut(&Range<usize>, &Command, &TaintedInputs) -> bool + 'a;

impl Script {
    /// Calls `visitor` for every command, in the order in which they run.
    pub fn follow(&self, source: &Source, visitor: &mut Visitor) {
        let mut flow = Flow { source, visitor, variables: BTreeSet::new(), files: BTreeSet::new(), line: 0..0 };
        let mut last = false;
        for command in &self.commands {
            flow.line = command.line.clone();
            last = flow.visit(command, command.is_piped_into && last);
        }
    }

    /// Whether `sink` accepts any command.
    pub fn carries(&self, source: &Source, sink: &dyn Fn(&Command, &TaintedInputs) -> bool) -> bool {
        let mut is_found = false;
        self.follow(source, &mut |_, command, tainted| {
            is_found |= sink(command, tainted);
            true
        });
        is_found
    }

    /// Whether the data is run as a program.
    pub fn runs(&self, source: &Source) -> bool {
        self.carries(source, &|command, tainted| tainted.is_run_by(command))
    }

    /// Whether the data is run, or is interpolated into code that it can break out of.
    pub fn evaluates(&self, source: &Source) -> bool {
        self.carries(source, &|command, tainted| tainted.is_in_code(command, |_| true))
    }
}

impl TaintedInputs {
    /// Whether the command runs its tainted input as a program.
    pub fn is_run_by(&self, command: &Command) -> bool {
        // A variable amid other code is meant as a value. In a shell's code, it is followed further.
        self.is_in_code(command, |code| !code.substitutions.is_empty() || !code.text.trim().contains(' '))
    }

    fn is_in_code(&self, command: &Command, counts: fn(&Word) -> bool) -> bool {
        let code = command.code();
        let is_pasted = command.prefix.iter().any(|word| word.text == "xargs")
            && command.words[code.clone()].iter().any(|word| word.text.contains("{}"));
        self.in_words.first() == Some(&true)
            || code.clone().any(|at| self.in_words[at] && counts(&command.words[at]))
            || self.on_input && is_interpreter(&command.program) && (code.is_empty() || is_pasted)
    }
}

struct Flow<'a, 'v> {
    source: &'a Source<'a>,
    visitor: &'a mut Visitor<'v>,
    variables: BTreeSet<&'a str>,
    /// By name alone, since the script may change folders.
    files: BTreeSet<&'a str>,
    line: Range<usize>,
}

impl<'a> Flow<'a, '_> {
    /// Whether any of the commands prints the data.
    fn prints(&mut self, commands: &'a [Command], is_on_input: bool) -> bool {
        let (mut last, mut any) = (false, false);
        for command in commands {
            // What goes into a pipe is not printed.
            any |= last && !command.is_piped_into;
            last = self.visit(command, if command.is_piped_into { last } else { is_on_input });
        }
        any || last
    }

    fn visit(&mut self, command: &'a Command, on_input: bool) -> bool {
        for word in &command.prefix {
            if self.holds(word) {
                self.variables.extend(word.assignment().map(|(name, _)| name));
            }
        }
        let tainted = TaintedInputs { on_input, in_words: command.words.iter().map(|word| self.holds(word)).collect() };
        let is_passed = (self.visitor)(&self.line, command, &tainted) && (on_input || tainted.in_words.contains(&true));
        let is_source = (self.source.command)(command);
        let prints = self.prints(&command.body, on_input) || is_source || is_passed;
        if prints {
            if command.is(&["read"]) {
                self.variables.extend(command.arguments());
            }
            self.files.extend(command.written().into_iter().map(file_name).filter(|name| !is_stream(name)));
        }
        prints
    }

    fn holds(&mut self, word: &'a Word) -> bool {
        self.prints(&word.substitutions, false)
            || (self.source.word)(&word.text)
            || variables(&word.text).any(|name| self.variables.contains(name))
            || self.files.contains(file_name(&word.text))
    }
}

impl Command {
    /// The files that it writes.
    pub fn written(&self) -> Vec<&str> {
        let arguments = self.arguments();
        let mut files: Vec<_> = self.outputs.iter().map(|word| word.text.as_str()).collect();
        let is_output = |flag: &str| {
            let is_short = flag.starts_with('-') && !flag.starts_with("--") && flag.ends_with(['o', 'O']);
            is_short || ["--output", "--output-document", "-OutFile"].contains(&flag)
        };
        let keeps_name = |flag: &&str| {
            *flag == "--remote-name" || flag.starts_with('-') && !flag.contains(' ') && flag.contains('O')
        };
        files.extend(arguments.windows(2).filter(|pair| is_output(pair[0])).map(|pair| pair[1]));
        if self.is(&["tee"]) {
            files.extend(&arguments);
        } else if self.is(&["cp", "mv", "install"]) {
            files.extend(arguments.last());
        } else if self.is(&["zip"]) {
            files.extend(arguments.iter().find(|argument| !argument.starts_with('-')));
        } else if self.is(&["tar"]) {
            files.extend(arguments.get(1));
        } else if self.is(&["wget"]) && files.is_empty() || self.is(&["curl"]) && arguments.iter().any(keeps_name) {
            files.extend(arguments.iter().filter(|argument| argument.contains("://")));
        }
        files
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '@']).next().unwrap_or(path)
}

fn is_stream(name: &str) -> bool {
    matches!(name, "" | "." | "1" | "2" | "null") || name.starts_with('-')
}
