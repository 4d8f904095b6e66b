//! Brings another scanner's hits into a scan, to be masked, merged and verified like a plugin's.

mod sarif;

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use regex::Regex;
use url::Url;

use self::sarif::{Descriptor, Location, Log, Notification, Region, Run};
use super::accept::{Accepted, Hit, Span};
use super::load::Shared;
use super::masking::Secret;
use crate::config::{self, Patterns};
use crate::findings::{Confidence, IMPORTED, Lines, Problem, Rule, Scope, SkipReason, sha256_hex};
use crate::source::{FileId, ReadError};

const SECRET_CWES: [&str; 3] = ["CWE-259", "CWE-321", "CWE-798"];

static TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\bcwe-0*(\d+)|\b((?:A|LLM|ASI|MCP)\d\d:20\d\d)").expect("the regex is valid"));
static SECRET_WORDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?i)secret|leak|trufflehog|hard.?coded").expect("the regex is valid"));
/// Stricter, since a tag such as `resource-leak` is on many rules.
static SECRET_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?i)secret|hard.?coded|^credentials?$").expect("the regex is valid"));

/// One SARIF file.
pub struct Import {
    name: String,
    log: Log,
    pub sha256: String,
}

/// Places one run's hits in the target.
struct Placer<'a> {
    shared: &'a Shared,
    run: &'a Run,
    /// Where a relative path may start: the root, the scanned folder and the current directory.
    folders: &'a [Url],
    excluded: Option<&'a Patterns>,
    plugin: String,
    texts: HashMap<FileId, Option<(String, Lines)>>,
}

impl Import {
    /// An error is the user's mistake.
    pub fn read(path: &Path) -> Result<Self> {
        let text = config::read_text(path)?;
        let log = serde_json::from_str(&text);
        let log = log.with_context(|| format!("--import-sarif {} is not SARIF 2.1.0", path.display()))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, log, sha256: sha256_hex(text.as_bytes()) })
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
        let excluded = Patterns::new(&shared.config.exclude, target).ok();
        if self.log.runs.is_empty() {
            let reason = format!("--import-sarif {} holds no run of a scanner; check that the scanner ran", self.name);
            into.failures.push(Problem::new(reason));
        }
        for (run, plugin) in self.log.runs.iter().zip(self.scanners()) {
            Placer { shared, run, folders, excluded: excluded.as_ref(), plugin, texts: HashMap::new() }.add_to(into);
        }
    }
}

impl Placer<'_> {
    fn add_to(mut self, into: &mut Accepted) {
        let (run, config) = (self.run, &self.shared.config);
        // With no place, a suppression cannot be compared with the commit of `--config-from`.
        let heeds_suppressions = !config.untrusted && self.shared.source.trusted.is_none();
        let (mut placed, mut lost) = (0, 0);
        for hit in run.results.iter().flatten().filter(|hit| hit.is_flaw()) {
            let (rule, is_secret) = self.rule(hit);
            // Whether or not the hit is listed, another finding may quote its line.
            if is_secret {
                into.secrets.extend(hit.locations.iter().filter_map(|location| self.secret(location)));
            }
            match hit.locations.first().and_then(|location| self.span(location)) {
                _ if config.disabled_rules.contains(&rule.id) => {}
                Some(span) => {
                    placed += 1;
                    into.hits.extend(self.place(hit, rule, span, is_secret));
                }
                None if hit.is_suppressed() && heeds_suppressions => {}
                None => {
                    lost += 1;
                    let list = if self.could_fail_gate(hit, &rule) { &mut into.failures } else { &mut into.gaps };
                    let reason = format!("this imported hit ({}) is at no place in the scanned text", rule.severity);
                    list.push(Problem { rule_id: Some(rule.id), ..self.problem(reason, hit.locations.first()) });
                }
            }
        }
        into.gaps.extend(run.errors().map(|Notification { text, location }| {
            self.problem(format!("its SARIF reports an error: {text}"), location.as_ref())
        }));
        let failures = [
            (run.has_failed(), "its SARIF says that it did not finish"),
            (placed == 0 && lost > 0, "none of its hits is in the scanned files; run it on the same folder"),
        ];
        let failures = failures.into_iter().filter(|(holds, _)| *holds);
        into.failures.extend(failures.map(|(_, reason)| Problem::new(reason).plugin(&self.plugin)));
    }

    /// It names the plugin, so it is masked, with the secrets of its file too.
    fn problem(&self, reason: String, location: Option<&Location>) -> Problem {
        let listed = location.and_then(|it| self.file(it)).map(|file| self.shared.source.path(file).to_owned());
        let path = listed.or_else(|| self.run.uris(location?).pop());
        Problem { path, ..Problem::new(reason).plugin(&self.plugin) }
    }

    fn secret(&mut self, location: &Location) -> Option<Secret> {
        let span = self.span(location)?;
        Some(Secret::new(span.file, &self.text(span.file)?.0, span.range()))
    }

    /// `None` if the hit is not this scan's to report.
    fn place(&mut self, hit: &sarif::Hit, rule: Rule, span: Span, is_secret: bool) -> Option<Hit> {
        if !self.shared.is_in_shard(span.file) {
            return None;
        }
        let flow = if self.shared.is_chosen(span.file) {
            hit.flows().next().unwrap_or_default()
        } else {
            self.changed_flow(hit)?
        };
        // Our own masker may not know this secret, and the scanner's words may quote it.
        let words = |text: Option<String>| text.filter(|_| !is_secret);
        let message = words(hit.message.text.clone()).unwrap_or_else(|| rule.title.clone());
        let step = |step: Location| Some((self.span(&step)?, words(step.message.text).unwrap_or_default()));
        let trace = flow.into_iter().filter_map(step).collect();
        let (rule, confidence) = (Arc::new(rule), Confidence::Medium.max(self.shared.config.min_confidence));
        Some(Hit { trace, is_waived: hit.is_suppressed(), ..Hit::new(self.shared, span, rule, confidence, message) })
    }

    /// In a scan of changes, the first of a hit's flows that has a step in a changed file.
    fn changed_flow(&self, hit: &sarif::Hit) -> Option<Vec<Location>> {
        self.shared.source.changes.as_ref()?;
        hit.flows().find(|flow| flow.iter().filter_map(|step| self.file(step)).any(|file| self.shared.is_chosen(file)))
    }

    /// Whether a hit that has no place might have failed the scan if it had one.
    fn could_fail_gate(&self, hit: &sarif::Hit, rule: &Rule) -> bool {
        let (config, location) = (&self.shared.config, hit.locations.first());
        let Some(file) = location.and_then(|location| self.file(location)) else {
            return config.fail_on.is_reached_by(rule.severity) && !location.is_some_and(|it| self.is_left_out(it));
        };
        let path = self.shared.source.path(file);
        config.fail_on.is_reached_by(config.overrides.severity(path, &rule.id).unwrap_or(rule.severity))
            && !config.overrides.disables(path, &rule.id)
            && (self.shared.is_chosen(file) || self.changed_flow(hit).is_some())
    }

    /// Whether a file that is not listed is excluded, ignored, or outside the named paths. One that does not exist
    /// may only be misspelt, so it has to be excluded or ignored.
    fn is_left_out(&self, location: &Location) -> bool {
        let (config, paths) = (&self.shared.config, self.paths(location));
        let is_unnamed = |path: &Path| {
            let is_picked =
                |within: &Path| config.only.is_empty() || config.only.iter().any(|it| within.starts_with(it));
            !config.target.contains(path) || !path.strip_prefix(&config.target.root).is_ok_and(is_picked)
        };
        // A scan of the index or of the history is not about what only the working tree has.
        let is_unwanted =
            |path: &Path| config.scope != Scope::WorkingTree || is_unnamed(path) || self.is_excluded(path);
        match paths.iter().find_map(|path| Some((path, path.canonicalize().ok()?))) {
            Some((path, real)) => self.is_excluded(path) || is_unwanted(path) && is_unwanted(&real),
            None => paths.iter().any(|path| self.is_excluded(path)),
        }
    }

    fn is_excluded(&self, path: &Path) -> bool {
        let source = &self.shared.source;
        let Ok(path) = path.strip_prefix(&self.shared.config.target.root) else { return false };
        // A scan of changes does not list again what its base left out.
        let earlier = source.changes.iter().flat_map(|changes| &changes.base.missed.left_out);
        self.excluded.is_some_and(|patterns| patterns.cover(path))
            || source.missed.left_out.iter().chain(earlier).any(|(left_out, why)| {
                matches!(why, ReadError::Skipped(SkipReason::Excluded | SkipReason::Ignored))
                    && path.starts_with(left_out)
            })
    }

    /// Also says whether the hit is a secret.
    fn rule(&self, hit: &sarif::Hit) -> (Rule, bool) {
        let unknown = Descriptor::default();
        let described = self.run.descriptor(hit).unwrap_or(&unknown);
        let id = hit.rule_id().or(Some(&described.id)).filter(|id| !id.is_empty()).unwrap_or("unnamed").to_owned();
        let mut tags = Vec::new();
        for tag in hit.tags(described).filter_map(tag) {
            if !tags.contains(&tag) {
                tags.push(tag);
            }
        }
        let is_secret = tags.iter().any(|tag| SECRET_CWES.contains(&tag.as_str()))
            || [&self.plugin, &id].into_iter().any(|name| SECRET_WORDS.is_match(name))
            || hit.tags(described).any(|tag| SECRET_TAG.is_match(tag));
        // Trivy quotes the line of a secret in its rule's help.
        let help = described.help.text.clone().or(described.full_description.text.clone()).filter(|_| !is_secret);
        let rule = Rule {
            plugin: self.plugin.clone(),
            title: described.short_description.text.clone().unwrap_or_else(|| id.clone()),
            help: help.unwrap_or_default(),
            severity: self.shared.config.severities.get(&id).copied().unwrap_or(hit.severity(described)),
            id,
            tags,
            folding: Default::default(),
            traits: Default::default(),
        };
        (rule, is_secret)
    }

    fn span(&mut self, location: &Location) -> Option<Span> {
        let file = self.file(location)?;
        let (text, lines) = self.text(file)?;
        Some(Span::new(file, bytes(&location.physical_location.region, text, lines)?))
    }

    fn file(&self, location: &Location) -> Option<FileId> {
        self.paths(location).iter().find_map(|path| {
            let real = path.canonicalize().ok()?;
            self.shared
                .source
                .find(&real.strip_prefix(&self.shared.config.target.root).ok()?.to_str()?.replace('\\', "/"))
        })
    }

    /// Each absolute path that a location could mean.
    fn paths(&self, location: &Location) -> Vec<PathBuf> {
        let uris = self.run.uris(location);
        let urls = uris.iter().flat_map(|uri| self.folders.iter().map(|folder| folder.join(&uri.replace('\\', "/"))));
        urls.filter_map(|url| url.ok()?.to_file_path().ok()).collect()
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
