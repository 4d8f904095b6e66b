//! The tools by which an assessor hands in findings and judgments, and the checks that those must pass.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::duplicates::{MOST_LINES, Reported};
use super::routing::Share;
use crate::agent::{FilesRead, Tool, relative};
use crate::config::Config;
use crate::findings::{
    Assessment, Citation, Confidence, Excerpt, ItemStatus, Judgment, Lines, Rule, Scope, Severity, Topic, suppressions,
};
use crate::navigation::Navigator;
use crate::scan::{Claim, Scanner};
use crate::skills::family;
use crate::workflow::{evidence, prose};

/// Never high, since only a model reported these findings.
pub const CONFIDENCE: Confidence = Confidence::Medium;
const LONGEST_TITLE: usize = 100;
/// The lines that a model names are the finding's excerpt, if they are no more than this.
const EXCERPT_LINES: usize = 20;
const EXCERPT_BYTES: usize = 2_000;

#[derive(Clone)]
pub struct Recorder {
    scanner: Scanner,
    navigator: Navigator,
    config: Arc<Config>,
    topics: Arc<[Topic]>,
    /// The files of its share, and those that it has looked up.
    shown: Arc<[String]>,
    read: FilesRead,
    /// Whether a plugin has a hit in its share, by which an item may fail.
    has_hits: bool,
    recorded: Arc<Mutex<Recorded>>,
}

/// All of it is masked.
#[derive(Default)]
pub struct Recorded {
    pub findings: Vec<Reported>,
    /// By the item's id.
    pub judgments: BTreeMap<String, Judgment>,
    /// Calls whose path, lines or quote were not in the target.
    pub rejected: u64,
    pub suppressed: u64,
    /// The items of what was reported, even if the user wants no such finding.
    failed: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReportFinding {
    path: String,
    start_line: u32,
    end_line: u32,
    /// The flawed code, copied exactly from those lines.
    quote: String,
    /// The CWE number, such as 89.
    cwe: u16,
    /// The id of the checklist's item that it falls under.
    item: Option<String>,
    /// How bad it is if real.
    severity: Severity,
    /// The flaw in a few words.
    title: Option<String>,
    /// What an attacker can do, and the fix.
    message: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AssessItem {
    /// Its id in the checklist.
    item: String,
    /// What you checked, and what you found.
    reason: String,
    status: ItemStatus,
    /// For FAIL and PARTIAL.
    severity: Option<Severity>,
    /// For PASS and PARTIAL: a file that you have read.
    path: Option<String>,
    /// For PASS and PARTIAL: where the quote starts.
    line: Option<u32>,
    /// For PASS and PARTIAL: the code that shows it, copied exactly.
    quote: Option<String>,
}

impl Recorder {
    pub fn new(context: &super::Context, share: &Share, read: &FilesRead, has_hits: bool) -> Self {
        let (scanner, config, read) = (context.scanner.clone(), Arc::clone(&context.config), read.clone());
        let (topics, shown) = (share.topics().into(), share.files().into());
        let navigator = context.toolbox.navigator.clone();
        Self { scanner, navigator, config, topics, shown, read, has_hits, recorded: Arc::default() }
    }

    pub fn tools(&self) -> Vec<Tool> {
        let report = Tool::new("report_finding", "Report one flaw.", self.clone(), Self::report_finding);
        let assess = || Tool::new("assess_item", "Judge one item of the checklist.", self.clone(), Self::assess_item);
        [report].into_iter().chain((!self.topics.is_empty()).then(assess)).collect()
    }

    /// Otherwise a model that did nothing would pass for one that found nothing.
    pub fn check_is_done(&self) -> Result<()> {
        self.unjudged()
            .map_or(Ok(()), |left| bail!("first call `assess_item` for {left}; NOT_ASSESSED is an answer too"))
    }

    pub fn take(&self) -> Recorded {
        std::mem::take(&mut self.lock())
    }

    async fn report_finding(self, report: ReportFinding) -> Result<String> {
        let ReportFinding { path, start_line, end_line, quote, cwe, item, severity, title, message } = report;
        ensure!((1..10_000).contains(&cwe), "`cwe` is not a CWE number");
        let topic =
            item.filter(|id| !id.is_empty() && !self.topics.is_empty()).map(|id| self.topic(&id)).transpose()?;
        let message = prose("message", &message)?;
        let path = relative(&path).to_owned();
        let (range, text) = self.find(&path, start_line, end_line, &quote).await?;
        self.lock().failed.extend(topic.map(|topic| topic.id.clone()));

        let mut rule = rule(cwe, severity);
        if self.config.disabled_rules.contains(&rule.id) {
            return Ok(format!("The user wants no findings of CWE-{cwe}; go on."));
        } else if self.config.overrides.disables(&path, &rule.id) {
            return Ok(format!("The user wants no findings of CWE-{cwe} in that file; go on."));
        } else if self.scanner.chosen_files().all(|(chosen, _)| chosen != path) {
            // An error, so that a `finish_review` in the same turn waits for the model to read it.
            ensure!(
                self.config.diff.is_none() && self.config.scope != Scope::Staged,
                "not recorded: only changed files are under review, and `{path}` is not among them. If a change causes \
                 this flaw or lets input reach it, call `report_finding` on the changed line that does, and name this \
                 place in `message`. Otherwise go on"
            );
            return Ok("The user wants no findings in that file; go on.".to_owned());
        }
        rule.severity = self.config.severities.get(&rule.id).copied().unwrap_or(severity);
        let heeds_comments = !self.config.untrusted && self.config.target.revision.is_none();
        let is_suppressed = heeds_comments && suppressions(&path, &text)(range.start, &rule.id, false).is_some();
        // Locating masks a text for the secrets of its own file too, which masking it alone would not.
        let locate = |message| {
            let (rule, path, range) = (rule.clone(), path.clone(), range.clone());
            self.scanner.locate(Claim { rule, confidence: CONFIDENCE, message, path, range })
        };
        let mut finding = locate(message).await?;
        let title = match title.as_deref().map(str::trim).filter(|title| !title.is_empty()) {
            Some(title) => locate(title.to_owned()).await?.message,
            None => finding.message.split_inclusive(". ").take(1).collect(),
        };
        let title = title.trim().trim_end_matches('.').chars().take(LONGEST_TITLE).collect();
        finding.assessment = Some(Assessment { title, explanation: finding.message.clone(), severity: rule.severity });
        let lines = start_line.min(finding.location.start.line)..=end_line.max(finding.location.end.line);
        finding.location.excerpt = excerpt(&text, &lines, range).or(finding.location.excerpt);
        finding.tags.extend(topic.into_iter().flat_map(Topic::ids).cloned());
        let function = self.short_function(&path, finding.location.start.line).await;
        let (reported, mut recorded) = (Reported { finding, rule, lines, function }, self.lock());
        let is_same = |known: &&mut Reported| known.finding.is_same_flaw(&reported.finding);
        if let Some(known) = recorded.findings.iter_mut().find(is_same) {
            let is_news = known.finding.add_tags(&reported.finding.tags);
            ensure!(is_news, "you have reported this already; go on, or call `finish_review`");
        } else if is_suppressed {
            recorded.suppressed += 1;
        } else {
            recorded.findings.push(reported);
        }
        Ok("Recorded.".to_owned())
    }

    async fn short_function(&self, path: &str, line: u32) -> Option<RangeInclusive<u32>> {
        let code = self.navigator.code().await.ok()?;
        let lines = code.map.functions[code.function_at(path, line)?].lines.clone();
        lines.filter(|lines| lines.contains(&line) && lines.end() - lines.start() < MOST_LINES)
    }

    async fn assess_item(
        self,
        AssessItem { item, reason, status, severity, path, line, quote }: AssessItem,
    ) -> Result<String> {
        let id = &self.topic(&item)?.id;
        let reason = self.scanner.mask(&prose("reason", &reason)?).await?;
        let severity = match status {
            ItemStatus::Fail | ItemStatus::Partial => {
                Some(severity.with_context(|| format!("{status} needs a `severity`"))?)
            }
            ItemStatus::Pass | ItemStatus::NotAssessed => None,
        };
        let evidence = match (status, path, line, quote) {
            (ItemStatus::Pass | ItemStatus::Partial, Some(path), Some(line), Some(quote)) => {
                vec![self.cite(relative(&path), line, &quote).await?]
            }
            (ItemStatus::Pass | ItemStatus::Partial, ..) => {
                bail!(
                    "{status} needs the `path`, `line` and `quote` of code that shows it; with none, say NOT_ASSESSED"
                )
            }
            (ItemStatus::Fail, ..) if !self.has_hits && !self.lock().failed.contains(id) => {
                bail!("FAIL needs a finding; first call `report_finding` with `item` set to {id}")
            }
            (ItemStatus::Fail | ItemStatus::NotAssessed, ..) => Vec::new(),
        };
        let earlier = self.lock().judgments.insert(id.clone(), Judgment { status, severity, reason, evidence });
        ensure!(earlier.is_none_or(|earlier| earlier.status != status), "you have judged {id} so already; go on");
        Ok(self
            .unjudged()
            .map_or("Recorded. Every item is judged.".to_owned(), |left| format!("Recorded. Left: {left}.")))
    }

    fn unjudged(&self) -> Option<String> {
        let recorded = self.lock();
        let left = self.topics.iter().map(|topic| topic.id.as_str()).filter(|id| !recorded.judgments.contains_key(*id));
        Some(left.collect::<Vec<_>>().join(", ")).filter(|left| !left.is_empty())
    }

    async fn cite(&self, path: &str, line: u32, quote: &str) -> Result<Citation> {
        let (range, text) = self.find(path, line, line, quote).await?;
        let is_seen = self.read.contains(path) || self.shown.iter().any(|shown| shown == path);
        ensure!(is_seen, "you have not read `{path}`; call `read_file` first");
        let line = Lines::new(&text).number(range.start);
        Ok(Citation { path: path.to_owned(), line, quote: text[range].replace("\r\n", "\n") })
    }

    /// A quote's bytes, and the masked text of its file.
    async fn find(&self, path: &str, first: u32, last: u32, quote: &str) -> Result<(Range<usize>, String)> {
        evidence::check(&self.scanner, path, first..=last, quote).await.inspect_err(|_| self.lock().rejected += 1)
    }

    /// Models drop an id's year.
    fn topic(&self, id: &str) -> Result<&Topic> {
        let ids = || self.topics.iter().map(|topic| topic.id.as_str()).collect::<Vec<_>>().join(", ");
        let found =
            self.topics.iter().find(|topic| topic.ids().any(|own| own == id) || topic.id.split(':').next() == Some(id));
        found.with_context(|| format!("`item` must be one of {}", ids()))
    }

    fn lock(&self) -> MutexGuard<'_, Recorded> {
        self.recorded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `None` if the lines are too many, or no more than a quote's excerpt has anyway.
fn excerpt(text: &str, lines: &RangeInclusive<u32>, quote: Range<usize>) -> Option<Excerpt> {
    let index = Lines::new(text);
    let start = index.offset(text, *lines.start(), 1)?;
    let end = index.offset(text, *lines.end(), usize::MAX).unwrap_or(text.len()).max(quote.end);
    let fits = (3..=EXCERPT_LINES).contains(&lines.clone().count()) && end - start <= EXCERPT_BYTES;
    let [before, own, after] =
        [start..quote.start, quote.clone(), quote.end..end].map(|it| text[it].replace("\r\n", "\n"));
    let highlight = before.len()..before.len() + own.len();
    let text = before + &own + after.trim_end();
    fits.then(|| Excerpt { first_line: *lines.start(), text, highlight, ..Excerpt::default() })
}

/// One rule for each CWE, so that its id is the same whatever words a model chooses.
fn rule(cwe: u16, severity: Severity) -> Rule {
    let tag = format!("CWE-{cwe}");
    Rule {
        id: format!("model.cwe-{cwe}"),
        plugin: "model".to_owned(),
        title: family(&tag).unwrap_or(&tag).to_owned(),
        help: "A model reported this, and the quoted code was found in the file. Check its reasoning yourself."
            .to_owned(),
        severity,
        tags: vec![tag],
        folding: Default::default(),
        traits: Default::default(),
    }
}
