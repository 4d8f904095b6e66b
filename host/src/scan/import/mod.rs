//! Brings another scanner's hits into a scan, to be masked, merged and verified like a plugin's.

mod sarif;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use regex::Regex;
use url::Url;

use self::sarif::{Descriptor, Location, Log, Region, Run};
use super::accept::{Accepted, Hit, Span};
use super::load::Shared;
use super::masking::Secret;
use crate::config;
use crate::findings::{Confidence, IMPORTED, Lines, Problem, Rule, sha256_hex};
use crate::source::FileId;

const SECRET_CWES: [&str; 3] = ["CWE-259", "CWE-321", "CWE-798"];

static TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\bcwe-0*(\d+)|\b((?:A|LLM|ASI|MCP)\d\d:20\d\d)").expect("the regex is valid"));
static SECRET_WORDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?i)secret|leak|trufflehog|hard.?coded").expect("the regex is valid"));

/// One SARIF file.
pub struct Import {
    log: Log,
    pub sha256: String,
}

/// Places one run's hits in the target.
struct Placer<'a> {
    shared: &'a Shared,
    run: &'a Run,
    /// Where a relative path may start: the root, the scanned folder and the current directory.
    folders: &'a [Url],
    plugin: String,
    texts: HashMap<FileId, Option<(String, Lines)>>,
}

impl Import {
    /// An error is the user's mistake.
    pub fn read(path: &Path) -> Result<Self> {
        let text = config::read_text(path)?;
        let log = serde_json::from_str(&text);
        let log = log.with_context(|| format!("--import-sarif {} is not SARIF 2.1.0", path.display()))?;
        Ok(Self { log, sha256: sha256_hex(text.as_bytes()) })
    }

    /// The plugin that the findings of each run name.
    pub fn scanners(&self) -> impl Iterator<Item = String> {
        self.log.runs.iter().map(|run| {
            let name = run.tool.driver.name.to_lowercase();
            let words: Vec<_> =
                name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
            format!("{IMPORTED}{}", words.join("-"))
        })
    }

    pub fn add_to(&self, into: &mut Accepted, shared: &Shared) {
        let target = &shared.config.target;
        let as_url = |folder: &Path| Url::from_directory_path(folder.canonicalize().ok()?).ok();
        let folders: &Vec<_> = &[&target.root, &target.base, Path::new(".")].into_iter().filter_map(as_url).collect();
        for (run, plugin) in self.log.runs.iter().zip(self.scanners()) {
            Placer { shared, run, folders, plugin, texts: HashMap::new() }.add_to(into);
        }
    }
}

impl Placer<'_> {
    fn add_to(mut self, into: &mut Accepted) {
        let (run, config) = (self.run, &self.shared.config);
        let hits = run.results.iter().flatten().filter(|hit| hit.is_flaw());
        let (mut placed, mut lost) = (0, 0);
        for hit in hits {
            let rule = self.rule(hit);
            match hit.locations.first().and_then(|location| self.span(location)) {
                _ if config.disabled_rules.contains(&rule.id) => {}
                Some(span) => {
                    placed += 1;
                    self.add(hit, rule, span, into);
                }
                None if hit.is_suppressed() && !config.untrusted => {}
                None => {
                    lost += 1;
                    let path = hit.locations.first().and_then(|location| run.uris(location).pop());
                    let reason = format!("this imported hit ({}) is at no place in the scanned text", rule.severity);
                    into.gaps.push(Problem {
                        path,
                        rule_id: Some(rule.id),
                        ..Problem::new(reason).plugin(&self.plugin)
                    });
                }
            }
        }
        let failures = [
            (run.has_failed(), "its SARIF says that it did not finish"),
            (placed == 0 && lost > 0, "none of its hits is in the scanned files; run it on the same folder"),
        ];
        let failures = failures.into_iter().filter(|(holds, _)| *holds);
        into.failures.extend(failures.map(|(_, reason)| Problem::new(reason).plugin(&self.plugin)));
    }

    fn add(&mut self, hit: &sarif::Hit, rule: Rule, span: Span, into: &mut Accepted) {
        // Our own masker may not know this secret, and the scanner's message may quote it.
        let is_secret = rule.tags.iter().any(|tag| SECRET_CWES.contains(&tag.as_str()))
            || SECRET_WORDS.is_match(&self.plugin)
            || SECRET_WORDS.is_match(&rule.id);
        if let (true, Some((text, _))) = (is_secret, self.text(span.file)) {
            into.secrets.push(Secret::new(span.file, text, span.range()));
        }
        if !self.shared.is_chosen(span.file) || !self.shared.is_in_shard(span.file) {
            return;
        }
        let message = hit.message.text.clone().filter(|_| !is_secret).unwrap_or_else(|| rule.title.clone());
        let step = |step: Location| Some((self.span(&step)?, step.message.text.unwrap_or_default()));
        let trace = hit.flow().into_iter().filter_map(step).collect();
        let (rule, confidence) = (Arc::new(rule), Confidence::Medium.max(self.shared.config.min_confidence));
        into.hits.push(Hit {
            span,
            rule,
            confidence,
            message,
            trace,
            fix: Vec::new(),
            existed: false,
            is_waived: hit.is_suppressed(),
        });
    }

    fn rule(&self, hit: &sarif::Hit) -> Rule {
        let unknown = Descriptor::default();
        let described = self.run.descriptor(hit).unwrap_or(&unknown);
        let id = hit.rule_id().or(Some(&described.id)).filter(|id| !id.is_empty()).unwrap_or("unnamed").to_owned();
        let mut tags: Vec<_> = described.tags().filter_map(tag).collect();
        tags.dedup();
        Rule {
            plugin: self.plugin.clone(),
            title: described.short_description.text.clone().unwrap_or_else(|| id.clone()),
            help: described.help.text.clone().or(described.full_description.text.clone()).unwrap_or_default(),
            severity: self.shared.config.severities.get(&id).copied().unwrap_or(hit.severity(described)),
            id,
            tags,
        }
    }

    fn span(&mut self, location: &Location) -> Option<Span> {
        let file = self.run.uris(location).iter().find_map(|uri| self.file(uri))?;
        let (text, lines) = self.text(file)?;
        Some(Span::new(file, bytes(&location.physical_location.region, text, lines)?))
    }

    fn file(&self, uri: &str) -> Option<FileId> {
        let target = &self.shared.config.target;
        let uri = uri.replace('\\', "/");
        self.folders.iter().find_map(|folder| {
            let real = folder.join(&uri).ok()?.to_file_path().ok()?.canonicalize().ok()?;
            self.shared.source.find(&real.strip_prefix(&target.root).ok()?.to_str()?.replace('\\', "/"))
        })
    }

    fn text(&mut self, file: FileId) -> Option<&(String, Lines)> {
        let read = || self.shared.source.read_text(file).ok().map(|text| (Lines::new(&text), text));
        self.texts.entry(file).or_insert_with(|| read().map(|(lines, text)| (text, lines))).as_ref()
    }
}

/// Scanners spell a CWE as `external/cwe/cwe-089`, or with its title.
fn tag(text: &str) -> Option<String> {
    let found = TAG.captures(text)?;
    found.get(1).map(|number| format!("CWE-{}", number.as_str())).or(found.get(2).map(|id| id.as_str().to_uppercase()))
}

/// With no line, the first. A column past the end of its line is that end.
fn bytes(region: &Region, text: &str, lines: &Lines) -> Option<Range<usize>> {
    let offset = |line: usize, column: usize| lines.offset(text, line.try_into().ok()?, column);
    let first = region.start_line.unwrap_or(1).max(1);
    let start = offset(first, region.start_column.unwrap_or(1))?;
    let end = offset(region.end_line.unwrap_or(first).max(first), region.end_column.unwrap_or(usize::MAX));
    Some(start..end.filter(|&end| end > start).or_else(|| offset(first, usize::MAX))?)
}
