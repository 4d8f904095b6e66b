//! Checks what a plugin returns: each span against its file and the plugin's grant, each rule against the plan.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::declared::{bytes, check_rules, label_bytes, values};
use super::load::Shared;
use super::masking::{Secret, secret_texts};
use super::plugin::Plugin;
use super::texts::Text;
use crate::config::Config;
use crate::findings::{Confidence, Dependency, Folding, Problem, Rule, RuleTraits, Severity, Way, sha256_hex};
use crate::sandbox::wit;
use crate::source::{FileId, Loss};

/// Of findings, and of gaps, from one call.
const MAX_PER_CALL: usize = 10_000;
/// The same, from a call about the whole program.
const MAX_PER_LINK: usize = 100_000;
/// Of trace steps, edits and secrets in one finding.
const MAX_SPANS: usize = 1_000;
/// Of the JSON that describes a dependency.
const MAX_DEPENDENCY_BYTES: usize = 16 << 10;
/// What a record is reckoned to cost, besides its text.
const RECORD_BYTES: usize = 512;

/// A span that lies on character boundaries of a file that the plugin may read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    start: usize,
    end: usize,
}

/// A plugin's finding, checked but not yet located or masked.
pub struct Hit {
    pub span: Span,
    pub rule: Arc<Rule>,
    /// As it is reported: after its cap, and the user's settings.
    pub severity: Severity,
    /// The cap that its plugin put on its severity.
    pub at_most: Option<Severity>,
    pub confidence: Confidence,
    pub message: String,
    pub trace: Vec<(Span, String)>,
    pub fix: Vec<(Span, String)>,
    pub dependency: Option<Box<Dependency>>,
    /// An earlier version of the code had it too.
    pub existed: bool,
    /// It tells of what a change removed or a pin no longer fits, and so is new whatever hits the base has.
    pub is_always_new: bool,
    /// The scanner that it was imported from says that it is suppressed.
    pub is_waived: bool,
    /// A digest of the function from which its source is reached, if the plugin names it.
    pub entry: String,
    pub way: Option<Way>,
    /// The hits of the same rule and span that have another source or entry, best first.
    pub others: Vec<Hit>,
    /// The ways to its sink that are below `--min-confidence`.
    pub unsure_ways: Vec<Way>,
}

/// What calls to plugins have given so far. None of it is masked.
#[derive(Default)]
pub struct Accepted {
    pub hits: Vec<Hit>,
    /// The files whose scan gave a hit, in themselves or in another.
    pub owners: Vec<FileId>,
    pub secrets: Vec<Secret>,
    pub gaps: Vec<Problem>,
    pub failures: Vec<Problem>,
}

/// Checks the result of one call.
pub struct Checker<'a> {
    shared: &'a Shared,
    plugin: &'a Plugin,
    /// The file that the call was about.
    pushed: Option<(FileId, &'a str)>,
    pulled: HashMap<FileId, Arc<Text>>,
    most: usize,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start, end: range.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl Hit {
    pub fn new(shared: &Shared, span: Span, rule: Arc<Rule>, confidence: Confidence, message: String) -> Self {
        Self {
            span,
            severity: shared.severity(span.file, &rule, None),
            at_most: None,
            rule,
            confidence,
            message,
            trace: Vec::new(),
            fix: Vec::new(),
            dependency: None,
            existed: false,
            is_always_new: false,
            is_waived: false,
            entry: String::new(),
            way: None,
            others: Vec::new(),
            unsure_ways: Vec::new(),
        }
    }
}

impl<'a> Checker<'a> {
    pub fn new(shared: &'a Shared, plugin: &'a Plugin, pushed: Option<(FileId, &'a str)>) -> Self {
        Self { shared, plugin, pushed, pulled: HashMap::new(), most: MAX_PER_CALL }
    }

    pub fn of_link(shared: &'a Shared, plugin: &'a Plugin) -> Self {
        Self { most: MAX_PER_LINK, ..Self::new(shared, plugin, None) }
    }

    /// Keeps what is valid, records a failure for what is not, and returns about how many bytes it kept.
    pub fn accept(mut self, mut outcome: wit::Outcome, into: &mut Accepted) -> usize {
        let (most, mut first_error) = (self.most, None);
        if outcome.findings.len().max(outcome.gaps.len()) > most {
            first_error = Some(format!("it returned over {most} findings or gaps, and the rest were dropped"));
        }
        if let Err(error) = check_rules(&outcome.rules) {
            first_error = Some(error.to_string());
            outcome.rules.clear();
        }
        into.owners.extend(self.pushed.filter(|_| !outcome.findings.is_empty()).map(|(file, _)| file));
        let name = &self.plugin.info.name;
        let late_rules = rules(outcome.rules, name, self.plugin.is_builtin, &self.shared.config);
        let labels = |rule: &Rule| label_bytes(&rule.id, &rule.tags) + bytes(rule.folding.yields_to.iter());
        let cost = |rule: &Arc<Rule>| labels(rule) + rule.title.len() + rule.help.len();
        let mut kept: usize = late_rules.values().map(cost).sum();

        for finding in outcome.findings.into_iter().take(most) {
            let secrets = finding.secrets.len() + finding.properties.len();
            let is_mask_only = finding.properties.iter().any(|(key, _)| key == "mask-only");
            kept += bytes(values(&finding.properties, "dependency"));
            match self.hit(finding, &late_rules, &mut into.secrets) {
                Ok(_) if is_mask_only => kept += secrets * RECORD_BYTES,
                Ok(hit) => {
                    let texts = hit.trace.iter().chain(&hit.fix).map(|(_, text)| text).chain([&hit.message]);
                    kept += texts.map(|text| RECORD_BYTES + text.len()).sum::<usize>() + secrets * RECORD_BYTES;
                    kept += labels(&hit.rule);
                    into.hits.extend(Some(hit).filter(|hit| !self.shared.config.disabled_rules.contains(&hit.rule.id)));
                }
                Err(error) => drop(first_error.get_or_insert_with(|| format!("a finding was dropped: {error:#}"))),
            }
        }
        for reported in outcome.gaps.into_iter().take(most) {
            let texts = [&reported.path, &reported.rule_id].into_iter().flatten().chain([&reported.reason]);
            kept += RECORD_BYTES + texts.map(String::len).sum::<usize>();
            into.gaps.push(gap(reported, name, self.shared, self.pushed.map(|(file, _)| file)));
        }
        let failure = |reason| Problem { path: self.pushed_path(), ..Problem::new(reason).plugin(name) };
        into.failures.extend(first_error.map(failure));
        kept
    }

    pub fn span(&mut self, span: &wit::Span) -> Result<Span> {
        Ok(self.span_and_text(span)?.0)
    }

    fn hit(
        &mut self,
        finding: wit::Finding,
        late_rules: &HashMap<String, Arc<Rule>>,
        secrets: &mut Vec<Secret>,
    ) -> Result<Hit> {
        let spans = finding.trace.len() + finding.fix.len() + finding.secrets.len();
        ensure!(spans <= MAX_SPANS, "it has over {MAX_SPANS} spans");
        // Secrets come first, so that they are masked even if the rest is refused.
        for secret in &finding.secrets {
            let (span, text) = self.span_and_text(secret)?;
            secrets.push(Secret::new(span.file, text, span.range()));
        }
        secrets.extend(secret_texts(&finding).take(MAX_SPANS).map(Secret::of_text));
        let rule = self.plugin.rules.get(&finding.rule_id).or_else(|| late_rules.get(&finding.rule_id));
        let rule = rule.with_context(|| format!("the plugin did not declare the rule `{}`", finding.rule_id))?.clone();

        let trace = finding.trace.into_iter().map(|step| Ok((self.span(&step.span)?, step.note)));
        let trace = trace.collect::<Result<_>>()?;
        let fix = finding.fix.into_iter().map(|edit| Ok((self.span(&edit.span)?, edit.replacement)));
        let fix = fix.collect::<Result<_>>()?;
        let confidence = match finding.confidence {
            wit::Confidence::Low => Confidence::Low,
            wit::Confidence::Medium => Confidence::Medium,
            wit::Confidence::High => Confidence::High,
        };
        let entry = finding.properties.iter().find(|(key, _)| key == "entry");
        // A digest, since the name is never shown and may be of any length.
        let entry = entry.map(|(_, name)| sha256_hex(name.as_bytes())).unwrap_or_default();
        let (span, at_most) = (self.span(&finding.span)?, at_most(&finding.properties)?);
        let severity = self.shared.severity(span.file, &rule, at_most);
        Ok(Hit {
            trace,
            fix,
            dependency: dependency(&finding.properties),
            entry,
            severity,
            at_most,
            ..Hit::new(self.shared, span, rule, confidence, finding.message)
        })
    }

    fn span_and_text(&mut self, span: &wit::Span) -> Result<(Span, &str)> {
        let wit::Span { path, start, end } = span;
        let source = &self.shared.source;
        let (file, text) = match self.pushed {
            Some((file, text)) if source.path(file) == path => (file, text),
            _ => {
                let file = source.find(path).filter(|_| self.plugin.readable.matches(path));
                let file = file.with_context(|| format!("its span is in `{path}`, which the plugin may not read"))?;
                let text = match self.pulled.entry(file) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(self.shared.text(file).with_context(|| path.clone())?),
                };
                (file, text.text.as_str())
            }
        };
        let range = *start as usize..*end as usize;
        ensure!(text.get(range.clone()).is_some(), "its span {start}..{end} is not a range of the text of `{path}`");
        Ok((Span::new(file, range), text))
    }

    fn pushed_path(&self) -> Option<String> {
        self.pushed.map(|(file, _)| self.shared.source.path(file).to_owned())
    }
}

/// Without it the finding is only shown apart, and a plugin may have had a property of this name for its own use.
fn dependency(properties: &[(String, String)]) -> Option<Box<Dependency>> {
    let json = values(properties, "dependency").find(|json| json.len() <= MAX_DEPENDENCY_BYTES)?;
    serde_json::from_str::<Box<Dependency>>(json).ok().filter(|dependency| !dependency.package.is_empty())
}

/// The lowest of a finding's caps.
fn at_most(properties: &[(String, String)]) -> Result<Option<Severity>> {
    let caps = values(properties, "at-most").map(|name| Severity::from_str(name, false).ok());
    let caps: Vec<_> =
        caps.collect::<Option<_>>().context("its `at-most` is none of info, low, medium, high and critical")?;
    Ok(caps.into_iter().min())
}

/// By id, with the user's severities. Where two share an id, the more severe describes both.
pub fn rules(declared: Vec<wit::Rule>, plugin: &str, is_builtin: bool, config: &Config) -> HashMap<String, Arc<Rule>> {
    let mut rules = HashMap::<_, Arc<Rule>>::with_capacity(declared.len());
    for wit::Rule { id, title, help, severity, tags, properties } in declared {
        let installed = values(&properties, "installed-severity").find_map(|it| Severity::from_str(it, false).ok());
        let chosen = config.severities.get(&id).copied().or(installed.filter(|_| config.target.is_home));
        let severity = chosen.unwrap_or(match severity {
            wit::Severity::Info => Severity::Info,
            wit::Severity::Low => Severity::Low,
            wit::Severity::Medium => Severity::Medium,
            wit::Severity::High => Severity::High,
            wit::Severity::Critical => Severity::Critical,
        });
        if rules.get(&id).is_none_or(|earlier| earlier.severity < severity) {
            let folding = Folding {
                yields_to: values(&properties, "yields-to").cloned().collect(),
                is_builtin: is_builtin && values(&properties, "custom").next().is_none(),
            };
            let flag = |key| values(&properties, key).find_map(|value| value.parse().ok());
            let traits = RuleTraits { is_attack: flag("attack"), is_pin_change: flag("pin-change") == Some(true) };
            let rule = Rule { id: id.clone(), plugin: plugin.to_owned(), title, help, severity, tags, folding, traits };
            rules.insert(id, Arc::new(rule));
        }
    }
    rules
}

/// `pushed` is the file that the call was about.
pub fn gap(gap: wit::Gap, plugin: &str, Shared { source, config, .. }: &Shared, pushed: Option<FileId>) -> Problem {
    let loss = match gap.properties.iter().find(|(key, _)| key == "cause").map(|(_, cause)| cause.as_str()) {
        Some("limit") => Some(Loss::Limit),
        Some("undecidable") => None,
        _ => Some(Loss::Other),
    };
    let path = gap.path.or_else(|| pushed.map(|file| source.path(file).to_owned()));
    let file = path.as_deref().and_then(|path| pushed.filter(|&file| source.path(file) == path).or(source.find(path)));
    let is_lost = |loss| file.map_or(loss == Loss::Limit, |file| source.is_incomplete_after(file, loss));
    let blocking = !config.untrusted && loss.is_some_and(is_lost);
    Problem {
        path,
        plugin: Some(plugin.to_owned()),
        rule_id: gap.rule_id,
        reason: gap.reason,
        blocking,
        is_undecidable: loss.is_none(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `None` stands for an error.
    #[track_caller]
    fn check(caps: &[&str], expected: Option<Option<Severity>>) {
        let properties = Vec::from_iter(caps.iter().map(|cap| ("at-most".to_owned(), cap.to_string())));
        assert_eq!(at_most(&properties).ok(), expected);
    }

    #[test]
    fn a_cap_names_a_severity() {
        check(&[], Some(None));
        check(&["medium"], Some(Some(Severity::Medium)));
        check(&["high", "info", "low"], Some(Some(Severity::Info)));
        check(&["Medium"], None);
        check(&["low", ""], None);
    }
}
