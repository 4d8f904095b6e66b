//! Follows untrusted text from the event, through variables and outputs, into a prompt.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use agentsec_actions::context;
use agentsec_formats::shell::{Command, Script, Source, TaintedInputs, Word, is_in_name};
use agentsec_formats::value::Value;

use crate::configuration::report::Report;

/// Commands and tools that fetch the text, or tell an agent to.
const FETCHERS: &[&str] = &[
    "gh issue view",
    "gh issue list",
    "gh pr view",
    "gh pr diff",
    "GITHUB_EVENT_PATH",
    "get_issue",
    "issue_read",
    "pull_request_read",
    "get_pull_request",
];
/// An agent that is told which issue to work on reads it.
const ISSUE_REFERENCES: &[&str] = &[
    "github.event.issue.number",
    "github.event.issue.html_url",
    "github.event.pull_request.number",
    "github.event.pull_request.html_url",
    "github.event.discussion.number",
    "github.event.number",
];

/// The steps of a trace, each with a note.
pub type Trace = Vec<(Range<usize>, &'static str)>;

/// The tainted variables and outputs of one scope, and of the scopes around it.
#[derive(Default)]
pub struct TaintScope<'a> {
    outer: Option<&'a TaintScope<'a>>,
    /// By the name of the variable or file, or by `steps.ID` or `needs.JOB`. `None` hides a variable of an outer scope.
    names: BTreeMap<String, Option<&'a Value>>,
}

impl<'a> TaintScope<'a> {
    pub fn of(workflow: &'a Value) -> Self {
        let mut taint = Self::default();
        taint.note_variables(workflow);
        for job in workflow.at("jobs/*") {
            let mut inside = taint.within(job);
            job.at("steps/*").into_iter().for_each(|step| inside.note_outputs(step));
            let output = job.at("outputs/*").into_iter().find(|output| inside.holds(&output.text));
            taint.names.insert(format!("needs.{}", job.key), output);
        }
        taint
    }

    /// The scope of a job or a step.
    pub fn within(&'a self, owner: &'a Value) -> Self {
        let mut inner = Self { outer: Some(self), names: BTreeMap::new() };
        inner.note_variables(owner);
        inner
    }

    /// A step that is given the text is taken to put it in all of its outputs. Its script is followed to the files
    /// and variables that later steps see.
    pub fn note_outputs(&mut self, step: &'a Value) {
        let mut inputs = step.at_any(&["env/*", "with/*", "run"]).into_iter();
        let is_script_reading = |input: &Value| input.key == "script" && input.text.contains(".body");
        if let Some(input) = inputs.find(|input| self.holds(&input.text) || is_script_reading(input)) {
            self.names.insert(format!("steps.{}", step.text_of("id")), Some(input));
        }
        let Some(run) = step.get("run").filter(|run| run.text.contains('>')) else { return };
        let scope = self.within(step);
        let script = Script::parse(&run.text);
        let names = RefCell::new(Vec::new());
        scope.follow(&script, &|command, tainted| {
            if tainted.on_input || tainted.in_words.contains(&true) || scope.is_fetched_by(command) {
                names.borrow_mut().extend(stored_names(command));
            }
            false
        });
        self.names.extend(names.into_inner().into_iter().map(|name| (name, Some(run))));
    }

    /// Whether `sink` accepts any command of a script, given which of its inputs are tainted.
    pub fn follow(&self, script: &Script, sink: &dyn Fn(&Command, &TaintedInputs) -> bool) -> bool {
        script
            .carries(&Source { command: &|command| self.is_fetched_by(command), word: &|word| self.holds(word) }, sink)
    }

    pub fn holds(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    /// The trace of the text into a prompt or a script.
    pub fn trace_into(&self, prompt: &Value, report: &Report) -> Option<Trace> {
        let (word, holder) = self.find(&prompt.text).or_else(|| Some((issue_reference(&prompt.text)?, None)))?;
        let is_told = FETCHERS.contains(&word) || ISSUE_REFERENCES.contains(&word);
        let note =
            if is_told { "their text is fetched for the agent here" } else { "their text enters the prompt here" };
        let stored = holder.map(|holder| (holder.entry_range(), "their text is stored here"));
        Some(stored.into_iter().chain([(report.locate(prompt, word), note)]).collect())
    }

    /// The first tainted word, and the value that its taint comes from.
    fn find<'t>(&self, text: &'t str) -> Option<(&'t str, Option<&'a Value>)> {
        let words =
            || text.split(|c: char| !is_in_name(c) && c != '.' && c != '-').map(|word| word.trim_matches(['.', '-']));
        let carried = |word: &'t str| {
            let name = word.split_once(".outputs").map_or(word.trim_start_matches("env."), |(owner, _)| owner);
            Some((word, Some(self.get(name)?)))
        };
        let read = || FETCHERS.iter().find(|read| text.contains(**read)).map(|&read| (read, None));
        words()
            .find(|word| context::is_prose(word))
            .map(|word| (word, None))
            .or_else(|| words().find_map(carried))
            .or_else(read)
    }

    fn is_fetched_by(&self, command: &Command) -> bool {
        command.is(&["gh"]) && self.holds(&format!("gh {}", command.arguments().join(" ")))
    }

    fn get(&self, name: &str) -> Option<&'a Value> {
        self.names.get(name).copied().unwrap_or_else(|| self.outer?.get(name))
    }

    fn note_variables(&mut self, owner: &'a Value) {
        for variable in owner.at("env/*") {
            self.names.insert(variable.key.to_string(), self.holds(&variable.text).then_some(variable));
        }
    }
}

/// The variables that a command exports to later steps, and the names of the files that it writes.
fn stored_names(command: &Command) -> Vec<String> {
    let names = command.outputs.iter().filter_map(|output| match output.text.rsplit('/').next()? {
        file if file.contains("GITHUB_ENV") => Some(command.words.iter().find_map(Word::assignment)?.0),
        file => file.contains('.').then_some(file),
    });
    names.map(str::to_owned).collect()
}

pub fn issue_reference(text: &str) -> Option<&'static str> {
    ISSUE_REFERENCES.iter().copied().find(|issue_reference| text.contains(issue_reference))
}
