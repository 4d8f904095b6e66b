//! Masks secrets with the host's own instance of the secrets plugin, and with those that findings named.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind, BuildError, MatchKind};
use anyhow::{Result, anyhow, ensure};

use crate::config::Limits;
use crate::findings::shard::SecretDigest;
use crate::findings::{WITHHELD, mask_ranges};
use crate::sandbox::{Cancel, Component, Fault, Instance, wit};
use crate::source::FileId;

/// The lengths of the secrets that are masked wherever they stand. A shorter one would blank out ordinary
/// words, and a longer one is a key that is known by its own shape.
const MASKED_EVERYWHERE: Range<usize> = 8..1024;
/// The shortest secret that is masked in a message about its own file.
const MASKED_NEARBY: usize = 4;
/// The shortest part of a secret that is masked there, for a message may quote a single line of a key.
const PIECE: usize = 8;
/// The name under which the plugin sees text that is no file.
const LOOSE_TEXT: &str = "message.txt";

/// What all threads share.
#[derive(Clone)]
pub struct Masking(Arc<Inner>);

struct Inner {
    component: Component,
    /// Prepared on first use, so that a clean scan does not pay for it.
    state: OnceLock<Result<Vec<u8>, Fault>>,
    known: RwLock<Known>,
}

#[derive(Default)]
struct Known {
    ranges: BTreeMap<FileId, BTreeSet<(usize, usize)>>,
    values: BTreeSet<String>,
    searcher: Option<Result<AhoCorasick, BuildError>>,
}

/// Text that a plugin's finding named as secret.
#[derive(Clone)]
pub struct Secret {
    place: Option<(FileId, Range<usize>)>,
    value: Option<String>,
}

/// A file's text with its secrets blanked out.
pub struct Masked {
    pub text: String,
    /// Finds what was blanked out, in the messages that quote this file.
    secrets: Option<AhoCorasick>,
    pieces: HashSet<[u8; PIECE]>,
}

/// One thread's means of masking. It answers to no setting, and goes on working after an interrupt.
pub struct Masker {
    shared: Masking,
    instance: Option<Instance>,
}

impl Secret {
    pub fn new(file: FileId, text: &str, range: Range<usize>) -> Self {
        let value = MASKED_EVERYWHERE.contains(&range.len()).then(|| text[range.clone()].to_owned());
        Self { place: Some((file, range)), value }
    }

    /// A form of it that no file spells out, such as its decoded text.
    pub fn of_text(text: &str) -> Self {
        Self { place: None, value: MASKED_EVERYWHERE.contains(&text.len()).then(|| text.to_owned()) }
    }

    /// For one in a file that is not of the target.
    pub fn without_place(self) -> Self {
        Self { place: None, ..self }
    }

    /// `None` if it is masked only where it was found.
    pub fn digest(&self) -> Option<SecretDigest> {
        self.value.as_deref().map(SecretDigest::of)
    }
}

impl Masking {
    pub fn new(component: Component) -> Self {
        Self(Arc::new(Inner { component, state: OnceLock::new(), known: RwLock::default() }))
    }

    pub fn component(&self) -> Component {
        self.0.component.clone()
    }

    pub fn masker(&self) -> Masker {
        Masker { shared: self.clone(), instance: None }
    }

    /// From now on these are masked too. Call it before quoting anything, so that no thread has a head start.
    pub fn learn(&self, secrets: Vec<Secret>) {
        let mut known = self.0.known.write().unwrap_or_else(PoisonError::into_inner);
        let before = known.values.len();
        for Secret { place, value } in secrets {
            if let Some((file, range)) = place {
                known.ranges.entry(file).or_default().insert((range.start, range.end));
            }
            known.values.extend(value);
        }
        if known.values.len() > before {
            known.searcher = Some(searcher(&known.values));
        }
    }

    fn start(&self) -> Result<Instance> {
        let instance = || Instance::new(&self.0.component, Arc::default(), Limits::default(), Cancel::default());
        let state = self.0.state.get_or_init(|| Ok(instance()?.prepare("{}", r#"{"masking": true}"#)?.state));
        let mut instance = instance()?;
        instance.start(state.as_ref().map_err(|fault| anyhow!("{fault}"))?)?;
        Ok(instance)
    }
}

impl Masker {
    /// `file` is `None` for one that is not of the target.
    pub fn mask_file(&mut self, file: Option<FileId>, path: &str, text: &str) -> Result<Masked> {
        let mut ranges = self.find(path, text)?;
        let known = self.shared.0.known.read().unwrap_or_else(PoisonError::into_inner);
        ranges.extend(
            file.and_then(|file| known.ranges.get(&file)).into_iter().flatten().map(|&(start, end)| start..end),
        );

        let values: BTreeSet<_> = ranges.iter().filter_map(|range| text.get(range.clone())).collect();
        // A password that is known by its context on one line may stand bare on the next.
        let repeatable: Vec<_> = values.iter().filter(|value| MASKED_EVERYWHERE.contains(&value.len())).collect();
        if !repeatable.is_empty() {
            ranges.extend(searcher(repeatable)?.find_iter(text).map(|found| found.range()));
        }
        let nearby = values.iter().filter(|value| value.len() >= MASKED_NEARBY);
        let secrets = (!values.is_empty()).then(|| searcher(nearby)).transpose()?;
        let pieces = values.iter().flat_map(|value| value.as_bytes().array_windows().copied());
        let pieces = pieces.filter(|piece| !is_wordlike(piece)).collect();
        Ok(Masked { text: mask_ranges(text, ranges), secrets, pieces })
    }

    /// Masks text that is no file, and that may quote the files in `about`.
    pub fn mask(&mut self, text: &str, about: &[&Masked]) -> Result<String> {
        if text.is_empty() {
            return Ok(String::new());
        }
        let mut ranges = self.find(LOOSE_TEXT, text)?;
        for secrets in about.iter().flat_map(|file| &file.secrets) {
            ranges.extend(secrets.find_iter(text).map(|found| found.range()));
        }
        for file in about.iter().filter(|file| !file.pieces.is_empty()) {
            let quoted = text.as_bytes().array_windows().enumerate().filter(|(_, piece)| file.pieces.contains(*piece));
            ranges.extend(quoted.map(|(start, _)| start..start + PIECE));
        }
        Ok(mask_ranges(text, ranges))
    }

    pub fn mask_or_withhold(&mut self, text: &str) -> String {
        self.mask(text, &[]).unwrap_or_else(|_| WITHHELD.to_owned())
    }

    /// Passes on what a plugin logged.
    pub fn log(&mut self, plugin: &str, log: &str) {
        for line in self.mask_or_withhold(log).lines() {
            tracing::debug!("{plugin}: {line}");
        }
    }

    /// The error holds no word of the plugin's, which could quote the text.
    fn find(&mut self, path: &str, text: &str) -> Result<Vec<Range<usize>>> {
        let mut instance = self.instance.take().map_or_else(|| self.shared.start(), Ok)?;
        let outcome = instance.scan_file(path, text);
        self.instance = Some(instance).filter(Instance::is_reusable);
        let outcome = outcome.map_err(|_| anyhow!("the search for secrets was stopped"))?;
        ensure!(outcome.gaps.is_empty(), "the search for secrets was not complete");

        let spans = outcome.findings.iter().flat_map(|finding| &finding.secrets);
        let mut ranges: Vec<_> = spans.map(|span| span.start as usize..span.end as usize).collect();
        let texts = outcome.findings.iter().flat_map(secret_texts);
        let texts: Vec<_> = texts.filter(|text| MASKED_EVERYWHERE.contains(&text.len())).collect();
        if !texts.is_empty() {
            ranges.extend(searcher(texts)?.find_iter(text).map(|found| found.range()));
        }
        let known = self.shared.0.known.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(searcher) = &known.searcher {
            ranges.extend(searcher.as_ref().map_err(Clone::clone)?.find_iter(text).map(|found| found.range()));
        }
        Ok(ranges)
    }
}

pub fn secret_texts(finding: &wit::Finding) -> impl Iterator<Item = &str> {
    finding.properties.iter().filter(|(key, _)| key == "secret").map(|(_, text)| text.as_str())
}

/// A password may be made of words, which are not to vanish from the messages about it.
fn is_wordlike(piece: &[u8; PIECE]) -> bool {
    piece[1..].iter().all(|byte| byte.is_ascii_lowercase() || *byte == b' ')
}

fn searcher(values: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<AhoCorasick, BuildError> {
    // A DFA takes longer to build than it saves on the few files that are quoted.
    let kind = Some(AhoCorasickKind::ContiguousNFA);
    AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).kind(kind).build(values)
}
