//! Follows each tainted variable and expression of a `run` to what the script does with it.
//!
//! ```text
//! name=$(echo "$TITLE" | cut -d: -f1)
//! echo "scope=$name" >> "$GITHUB_OUTPUT"      TITLE reaches Output("scope")
//! ```

use std::collections::BTreeMap;

use agentsec_formats::shell::{Command, Script, Source, TaintedInputs, variables};
use agentsec_formats::value::Value;
use agentsec_sdk::Span;

use super::scope::Scope;
use super::taint::{Label, Taint};
use crate::project::Document;

/// Starts the name of the variable that stands for an expression, which no shell could read.
const PLACEHOLDER: &str = "__expression_";
const PRINTERS: &[&str] = &["echo", "printf", "cat", "write-output"];
/// The programs whose output contains their input. Any other program stops the taint.
const FILTERS: &[&str] = &[
    "echo",
    "printf",
    "cat",
    "tee",
    "cut",
    "head",
    "tail",
    "sed",
    "awk",
    "tr",
    "grep",
    "sort",
    "uniq",
    "jq",
    "yq",
    "read",
    "basename",
    "dirname",
    "rev",
    "paste",
    "write-output",
];

#[derive(Clone, PartialEq, Eq)]
pub enum Target {
    Output(String),
    Variable(String),
    /// `GITHUB_ENV`, in such a way that a line break starts another variable.
    Environment,
    SearchPath,
    File(String),
    Evaluation,
    Checkout,
}

pub struct Effect {
    pub target: Target,
    pub taint: Taint,
    /// Where the script takes the value.
    pub span: Span,
    /// Whether that is an expression, and not a variable.
    pub is_interpolated: bool,
}

/// Files that an earlier step took from an outsider.
pub struct Artifact {
    /// Empty for the workspace, and `*` if it is not known.
    pub folder: String,
    pub taint: Taint,
}

enum Origin {
    Variable(String),
    /// A command that asks GitHub, or reads the event's file, for a property with one of these names.
    Query(&'static [&'static str]),
    /// A command that reads a file whose path has this part.
    Read(String),
}

pub struct Run {
    pub script: Script,
    sources: Vec<(Origin, Taint, Span)>,
}

impl Run {
    pub fn read(document: &Document, run: &Value, scope: &Scope, is_privileged: bool, artifacts: &[Artifact]) -> Self {
        let (mut text, mut end, mut sources) = (String::new(), 0, Vec::new());
        for (at, interpolated) in scope.interpolated(document, run).into_iter().enumerate() {
            text += &format!("{}${{{PLACEHOLDER}{at}}}", &run.text[end..interpolated.bytes.start]);
            end = interpolated.bytes.end;
            sources.push((Origin::Variable(format!("{PLACEHOLDER}{at}")), interpolated.taint, interpolated.span));
        }
        text += &run.text[end..];
        let named: BTreeMap<_, _> = variables(&text).map(|name| (name, scope.variable(name))).collect();
        for (name, taint) in named.into_iter().filter(|(name, taint)| taint.is_some() || *name == "GITHUB_HEAD_REF") {
            let span = document.locate(run, name);
            let taint = taint.cloned().unwrap_or_else(|| scope.look_up("github.head_ref", &span));
            sources.push((Origin::Variable(name.to_owned()), taint, span));
        }
        let queries: [(&'static [&'static str], &[Label]); 4] = [
            (&["body"], &[Label::Text, Label::Lines]),
            (&["title"], &[Label::Text]),
            (&["headRefName", "head.ref"], &[Label::Text, Label::Code, Label::Branch]),
            // It is asked for after any approval, so it may be a later commit.
            (&["headRefOid", "head.sha"], &[Label::Code, Label::Branch]),
        ];
        for (names, labels) in queries.into_iter().filter(|_| is_privileged) {
            if let Some(span) = names.iter().find(|it| text.contains(**it)).map(|it| document.locate(run, it)) {
                sources.push((Origin::Query(names), Taint::new(labels, &span, "an outsider chooses this"), span));
            }
        }
        let reader = ["cat ", "jq ", "head ", "$(<"].into_iter().find(|it| text.contains(it));
        if let Some(span) = reader.map(|it| document.locate(run, it.trim_end())) {
            for Artifact { folder, taint } in artifacts {
                let name = folder.rsplit(['/', '*']).next().unwrap_or_default();
                sources.push((Origin::Read(name.to_owned()), taint.clone(), span.clone()));
            }
        }
        // What the script does when the match fails is not followed.
        let is_checked = text.contains("=~") || text.contains("*[!");
        for (_, taint, _) in sources.iter_mut().filter(|_| is_checked) {
            let kept = taint.clone().only(&[Label::Code, Label::Branch, Label::Secret]);
            *taint = [taint.weakened(), kept].into_iter().collect();
        }
        sources.retain(|(_, taint, _)| !taint.is_empty());
        // `$(<file)` is short for this.
        Self { script: Script::parse(&text.replace("$(<", "$(cat ")), sources }
    }

    /// How often [`Self::effects`] goes through the script.
    pub fn passes(&self) -> usize {
        self.sources.len()
    }

    pub fn effects(&self) -> Vec<Effect> {
        let mut effects = Vec::new();
        for (origin, taint, span) in &self.sources {
            let mut tracker = Tracker { is_secret: taint.has(Label::Secret), ..Tracker::default() };
            let source = Source { command: &|it| origin.is_printed_by(it), word: &|it| origin.is_in(it) };
            self.script.follow(&source, &mut |_, command, tainted| tracker.visit(command, tainted, origin));
            let is_interpolated = matches!(origin, Origin::Variable(name) if name.starts_with(PLACEHOLDER));
            let taint = taint.through(span, "the script takes it here");
            let effect = |target| Effect { target, taint: taint.clone(), span: span.clone(), is_interpolated };
            effects.extend(tracker.targets.into_iter().map(effect));
        }
        effects
    }
}

impl Origin {
    fn is_in(&self, word: &str) -> bool {
        // `${NAME//[^a-z]/}` keeps only what it lists.
        matches!(self, Self::Variable(name) if variables(word).any(|it| it == name) && !word.contains("//[^"))
    }

    fn is_printed_by(&self, command: &Command) -> bool {
        let arguments = command.arguments();
        let has = |part: &str| arguments.iter().any(|it| it.contains(part));
        match self {
            Self::Variable(_) => false,
            Self::Query(names) => {
                let is_view = command.has(&["view"]) && command.has(&["pr", "issue"]);
                let is_request = command.has(&["api"]) && (has("/pulls/") || has("/issues/"));
                let is_query = command.is(&["gh"]) && (is_view || is_request) || has("GITHUB_EVENT_PATH");
                // The last mention of a field is the filter, which decides what is printed.
                let filter = arguments.iter().rfind(|it| it.starts_with('.')).or(arguments.last());
                is_query && filter.is_some_and(|it| names.iter().any(|name| it.ends_with(name)))
            }
            Self::Read(folder) if !folder.is_empty() => {
                command.is(&["cat", "head", "jq"]) && has(&format!("{folder}/"))
            }
            Self::Read(_) => {
                let is_file = |it: &&str| !it.starts_with(['-', '/']) && !it.contains(['\n', '$']);
                let operands = arguments.iter().filter(|it| is_file(it) && it.parse::<u32>().is_err()).count();
                command.is(&["cat", "head"]) && operands > 0 || command.is(&["jq"]) && operands > 1
            }
        }
    }
}

/// A line that a command prints.
#[derive(Clone)]
struct Line {
    text: String,
    is_tainted: bool,
}

#[derive(Default)]
struct Tracker {
    is_secret: bool,
    targets: Vec<Target>,
    /// What was last printed, for a pipe into `tee`.
    last: Vec<Line>,
    /// What has been printed since a `{`.
    group: Option<Vec<Line>>,
    /// The name and the delimiter of a `NAME<<DELIMITER` that is still open.
    block: Option<(String, String)>,
}

impl Tracker {
    /// Returns whether the command propagates the taint.
    fn visit(&mut self, command: &Command, tainted: &TaintedInputs, origin: &Origin) -> bool {
        let is_tainted = tainted.on_input || tainted.in_words.contains(&true);
        let passes = self.propagates(command);
        let prints = is_tainted && passes || origin.is_printed_by(command);
        if is_tainted && command.is(&["eval", "iex", "invoke-expression"])
            || command.is_shell() && tainted.is_run_by(command)
        {
            self.reach(Target::Evaluation);
        }
        let moves = ["checkout", "switch", "merge", "pull", "reset", "rebase", "clone", "cherry-pick"];
        if is_tainted && command.is(&["git"]) && command.has(&moves) && !command.has(&["--", "-b"]) {
            self.reach(Target::Checkout);
        }
        if command.program == "{" || command.prefix.iter().any(|word| word.text == "{") {
            self.group = Some(Vec::new());
        }
        let lines = match &*command.program {
            "}" => self.group.take().unwrap_or_default(),
            "tee" | "out-file" | "add-content" => std::mem::take(&mut self.last),
            _ => printed(command, prints),
        };
        let mut files = command.outputs.iter().map(|word| &*word.text).collect::<Vec<_>>();
        files.extend(command.arguments().into_iter().filter(|_| command.is(&["tee", "out-file", "add-content"])));
        for file in &files {
            lines.iter().for_each(|line| self.write(file, line));
        }
        for line in lines.iter().filter(|line| line.is_tainted) {
            let name = line.text.strip_prefix("::set-output name=").and_then(|rest| rest.split("::").next());
            name.into_iter().for_each(|name| self.reach(Target::Output(name.to_owned())));
        }
        if let Some(group) = self.group.as_mut().filter(|_| files.is_empty() && (command.is(PRINTERS) || prints)) {
            group.extend(lines.iter().cloned());
        }
        self.last = lines;
        passes
    }

    fn propagates(&self, command: &Command) -> bool {
        let has = |part: &str| command.arguments().iter().any(|it| it.contains(part));
        let is_flag =
            |it: &&str, letters: &[char]| it.starts_with('-') && !it.starts_with("--") && it.contains(letters);
        let has_flag = |letters: &[char]| command.arguments().iter().any(|it| is_flag(it, letters));
        let keeps_listed = match &*command.program {
            "tr" => has_flag(&['c', 'C']),
            "sed" => has("s/[^") || has("\\1") && has("[0-9]"),
            "grep" => has_flag(&['c', 'q']) || has_flag(&['o']) && !has(".*") && !has(".+") && !has("[^"),
            "jq" => has("length") || has("tonumber"),
            _ => false,
        };
        command.is(FILTERS) && !keeps_listed || self.is_secret && command.is(&["base64"])
    }

    fn write(&mut self, file: &str, line: &Line) {
        let is_environment = file.contains("GITHUB_ENV");
        if !is_environment && !file.contains("GITHUB_OUTPUT") {
            if line.is_tainted {
                self.reach(if file.contains("GITHUB_PATH") {
                    Target::SearchPath
                } else {
                    Target::File(file.to_owned())
                });
            }
            return;
        }
        let opening = line.text.split_once("<<").filter(|(name, _)| !name.contains('='));
        let (name, can_escape) = match (self.block.clone(), opening) {
            (Some((_, end)), _) if line.text == end => return self.block = None,
            // A delimiter in a variable is taken to be random.
            (Some((name, end)), _) => (Some(name), !end.contains('$') && !end.is_empty()),
            (None, Some((name, end))) => return self.block = Some((name.to_owned(), end.to_owned())),
            (None, None) => (line.text.split_once('=').map(|(name, _)| name.to_owned()), true),
        };
        if line.is_tainted {
            name.into_iter()
                .for_each(|it| self.reach(if is_environment { Target::Variable(it) } else { Target::Output(it) }));
            if is_environment && can_escape {
                self.reach(Target::Environment);
            }
        }
    }

    fn reach(&mut self, target: Target) {
        if self.targets.last() != Some(&target) {
            self.targets.push(target);
        }
    }
}

fn printed(command: &Command, is_tainted: bool) -> Vec<Line> {
    let is_text = |word: &&str| !matches!(*word, "-e" | "-n");
    // PowerShell prints a string that stands alone.
    let words = command.words.iter().map(|word| &*word.text).skip(usize::from(command.words.len() > 1));
    let text = words.filter(is_text).collect::<Vec<_>>().join(" ");
    if !text.ends_with('\n') {
        return vec![Line { text, is_tainted }];
    }
    // Of a here-document, only the lines that expand something.
    text.lines()
        .map(|line| Line { text: line.trim().to_owned(), is_tainted: is_tainted && line.contains('$') })
        .collect()
}
