//! The `search` tool, with which a model runs a pattern or a rule of its own on the target.

mod query;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use agentsec_engine::{RuleSet, Scanner};
use agentsec_sdk::{Answer, Context, File, Outcome, Plan, Result, Setup, Span, Tool, bail, files};
use serde::Serialize;

pub use self::query::Query;
use crate::Rules;

const DESCRIPTION: &str = "\
Searches code by its syntax, with Semgrep's patterns, so layout, comments and import aliases do not matter.
Give `pattern` and `language`. A pattern is a whole expression or statement, in which `$X` is any one expression or \
name (the same one each time), `...` is any arguments or statements, `\"...\"` is any string, and `<... $X ...>` is an \
expression that holds $X. Example: `$DB.execute($SQL + $X, ...)`.
Or give `rule`, a Semgrep rule as YAML, which may use `patterns`, `pattern-either`, `pattern-not`, `pattern-inside`, \
`pattern-not-inside` and `metavariable-regex`. This one follows data within a function:
languages: [python]
mode: taint
pattern-sources: [{pattern: request.args}]
pattern-sanitizers: [{pattern: 'int(...)'}]
pattern-sinks: [{pattern: 'os.system(...)'}]";

/// A search that is cut short tells the model more than one that the host's deadline stops.
const MAX_BYTES: usize = 16 << 20;
const MAX_SHOWN: usize = 30;
const MAX_COUNTED_FILES: usize = 60;
const MAX_GAPS: usize = 10;

/// What the model is told, besides the excerpts that the host makes of `spans`.
#[derive(Default, Serialize)]
struct Results {
    matches: usize,
    files_searched: usize,
    files_with_matches: usize,
    matches_by_file: BTreeMap<String, usize>,
    /// Where the data of each match that is shown comes from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flows: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cut_short: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gaps: Vec<String>,
    #[serde(skip)]
    spans: Vec<Span>,
}

pub fn tool() -> Tool<Rules> {
    Tool::new("search", DESCRIPTION, |_, query| search(&query))
}

fn search(query: &Query) -> Result<Answer> {
    let plan = query.compile()?;
    let scanner = Scanner::new(RuleSet::from_bytes(&plan.state)?, &Setup::default());
    let mut results = Results { gaps: plan.gaps.iter().map(|gap| gap.reason.clone()).collect(), ..Results::default() };

    let (paths, sources) = (matching(query.globs())?, matching(&plan.files)?);
    let may_be_script = |path: &str| !plan.shebangs.is_empty() && !File::new(path, "").name().contains('.');
    let mut bytes = 0;
    for path in paths.iter().filter(|path| sources.contains(*path) || may_be_script(path)) {
        if bytes >= MAX_BYTES {
            results.cut_short.push(format!("`{path}` and the files after it were not searched; narrow `glob`"));
            break;
        }
        match files::read_text(path) {
            Ok(text) if sources.contains(path) || is_script(&text, &plan) => {
                bytes += text.len();
                let file = File::new(path, &text);
                results.add(&file, scanner.scan(&file));
            }
            Ok(_) | Err(files::Error::NotText) => {}
            Err(files::Error::TooLarge) => results.gaps.push(format!("{path}: not searched: it is too large")),
            Err(_) => results.gaps.push(format!("{path}: not searched: it could not be read")),
        }
    }
    if results.files_searched == 0 && results.gaps.is_empty() {
        bail!("nothing was searched, since no file is in that language and matches `glob`; check both");
    }
    results.into_answer()
}

pub fn matching(globs: impl IntoIterator<Item = impl AsRef<str>>) -> Result<BTreeSet<String>> {
    let mut paths = BTreeSet::new();
    for glob in globs {
        paths.extend(files::glob(glob.as_ref()).context("`glob` cannot be used; write one like `src/**/*.py`")?);
    }
    Ok(paths)
}

fn is_script(text: &str, plan: &Plan) -> bool {
    let command = text.strip_prefix("#!").and_then(|rest| rest.lines().next());
    command.is_some_and(|command| plan.shebangs.iter().any(|interpreter| command.contains(interpreter)))
}

impl Results {
    fn add(&mut self, file: &File, Outcome { findings, gaps, .. }: Outcome) {
        self.files_searched += 1;
        self.gaps.extend(gaps.into_iter().map(|gap| format!("{}: {}", file.path, gap.reason)));
        if findings.is_empty() {
            return;
        }
        self.matches += findings.len();
        self.files_with_matches += 1;
        if self.matches_by_file.len() < MAX_COUNTED_FILES {
            self.matches_by_file.insert(file.path.to_owned(), findings.len());
        }
        let line = |span: &Span| 1 + file.text[..span.start as usize].matches('\n').count();
        for finding in findings.into_iter().take(MAX_SHOWN - self.spans.len()) {
            if let Some(source) = finding.trace.first().map(|step| &step.span) {
                let from =
                    if source.path == file.path { format!("line {}", line(source)) } else { source.path.clone() };
                self.flows.push(format!("{}:{} gets data from {from}", file.path, line(&finding.span)));
            }
            self.spans.push(finding.span);
        }
    }

    fn into_answer(mut self) -> Result<Answer> {
        if self.matches > MAX_SHOWN {
            self.cut_short.push(format!("only the first {MAX_SHOWN} matches are shown; narrow the search or `glob`"));
        }
        if self.files_with_matches > MAX_COUNTED_FILES {
            self.cut_short.push(format!("`matches_by_file` has only the first {MAX_COUNTED_FILES} files"));
        }
        if self.gaps.len() > MAX_GAPS {
            let more = self.gaps.drain(MAX_GAPS..).count();
            self.gaps.push(format!("and {more} more"));
        }
        Ok(Answer::new(&self)?.spans(self.spans))
    }
}
