//! Runs every detector over a text and over what it encodes, and leaves one listed finding for each secret.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use agentsec_sdk::{Confidence, File, Finding, Gap, Outcome, Setup};

use crate::context::{self, Kind, continuation};
use crate::detection::{self, Detection, Evidence, Status, range};
use crate::downgrade::{Downgrade, Downgrader};
use crate::encoded::{self, Decoded};
use crate::format::Format;
use crate::gitleaks::{Gitleaks, Subject};
use crate::keyword_search::Ends;
use crate::keywords::{self, Trigger};
use crate::{outcome, private_key, token};

/// How many encodings may wrap a secret.
const MAX_DEPTH: usize = 3;
/// How many bytes may be decoded for each byte of a file.
const DECODING_FACTOR: usize = 4;
/// A fixed allowance on top, since a small file may be one URL that was escaped many times.
const DECODING_ALLOWANCE: usize = 256 * 1024;
/// The lengths of the texts that the host can mask.
const MASKABLE: Range<usize> = 4..1024;

pub fn scan(setup: &Setup, gitleaks: &Gitleaks, file: &File) -> Outcome {
    let budget = file.text.len().saturating_mul(DECODING_FACTOR).saturating_add(DECODING_ALLOWANCE);
    let mut search = Search { setup, gitleaks, budget, gaps: Vec::new() };
    let detections = search.text(file, 0);
    outcome::of(setup, detections, search.gaps)
}

struct Search<'a> {
    setup: &'a Setup,
    gitleaks: &'a Gitleaks,
    /// The bytes that may still be decoded.
    budget: usize,
    gaps: Vec<Gap>,
}

impl Search<'_> {
    fn text(&mut self, file: &File, depth: usize) -> Vec<Detection> {
        let ends = keywords::ends_in(file.text);
        let Tokens { by_format, by_family } = tokens(self.setup, file, &ends);
        let downgrader = Downgrader::new(self.setup, file, depth > 0);
        let mut detections = Vec::new();
        for (tokens, evidence) in [(by_format, Evidence::Format), (by_family, Evidence::Family)] {
            for Token { finding, format } in tokens {
                let downgrade = downgrader.by_format(&finding, format);
                let finding = self.add_masked_parts(file, finding, true);
                detections.push(self.detection_of(file, finding, evidence, downgrade));
            }
        }
        for (finding, is_allowed) in self.gitleaks.find(file, depth > 0, &mut self.gaps) {
            let status = if is_allowed { Status::Superseded } else { Status::Reported };
            detections.push(Detection {
                finding: self.add_masked_parts(file, finding, true),
                evidence: Evidence::Format,
                status,
                downgrade: None,
            });
        }

        let mut by_context = context::find(self.setup, file, &ends, depth > 0);
        by_context.sort_by_key(|found| Kind::ALL.iter().position(|kind| *kind == found.kind));
        for found in by_context {
            if self.setup.is_masking() || !has_format(file, found.range.clone()) {
                let downgrade = downgrader.by_context(&found);
                let context::Found { kind, range, confidence, is_reported, .. } = found;
                let span = file.span(range);
                let finding = Finding::new(kind.rule_id(), kind.message(), span.clone()).confidence(confidence);
                let finding = self.add_masked_parts(file, finding.secret(span), is_reported);
                detections.push(self.detection_of(file, finding, Evidence::Context, downgrade));
            }
        }
        if depth < MAX_DEPTH {
            for decoded in encoded::find(file.text) {
                detections.extend(self.decoded(file, &decoded, depth + 1));
            }
        }
        detection::resolve_overlaps(&mut detections, self.setup);
        detections
    }

    fn detection_of(
        &self,
        file: &File,
        finding: Finding,
        evidence: Evidence,
        downgrade: Option<Downgrade>,
    ) -> Detection {
        let subject = Subject { rule_id: &finding.rule_id, secret: range(&finding.span), matched: None };
        let status = if self.gitleaks.allows(file, &subject) { Status::Allowed } else { Status::Reported };
        Detection { finding, evidence, status, downgrade }
    }

    /// Adds what must be masked besides the matched text: its continuation, and its decoded forms.
    fn add_masked_parts(&self, file: &File, mut finding: Finding, is_reported: bool) -> Finding {
        let Some(secret) = finding.secrets.last().map(range) else { return finding };
        let rest =
            if is_reported { continuation::after(file, secret.clone()) } else { continuation::Continuation::default() };
        let mut texts = context::decoded::forms(&file.text[secret], is_reported);
        if let Some(joined) = rest.joined {
            texts.extend(context::decoded::forms(&joined, is_reported));
            texts.push(joined);
        }
        if finding.confidence == Confidence::Low && !self.setup.is_masking() {
            texts.retain(|text| !context::is_plain_word(text));
        }
        finding.secrets.extend(rest.ranges.into_iter().map(|range| file.span(range)));
        texts.iter().map(String::as_str).fold(finding, with_text)
    }

    /// The detections in the decoded text, with their spans mapped back to `file`.
    fn decoded(&mut self, file: &File, decoded: &Decoded, depth: usize) -> Vec<Detection> {
        let Some(budget) = self.budget.checked_sub(decoded.text.len()) else {
            if !self.setup.is_masking() {
                self.gaps.push(Gap::limit("it holds more encoded text than can be searched"));
                return Vec::new();
            }
            let span = file.span(decoded.range.clone());
            let finding = Finding::new(Kind::Key.rule_id(), Kind::Key.message(), span.clone()).secret(span);
            return vec![Detection {
                finding,
                evidence: Evidence::EncodedContext,
                status: Status::Reported,
                downgrade: None,
            }];
        };
        self.budget = budget;

        let mut seen = BTreeSet::new();
        let mut detections = Vec::new();
        let mut inside = self.text(&File::new(file.path, &decoded.text), depth);
        // A rule reports a block only once, so put first the secret that is most likely live.
        inside.sort_by_key(|detection| detection.downgrade);
        for Detection { mut finding, evidence, mut status, downgrade } in inside {
            for inner in std::mem::take(&mut finding.secrets).iter().map(range) {
                let outer = decoded.source(inner.clone());
                if file.text.get(outer.clone()) != Some(&decoded.text[inner.clone()]) {
                    finding = with_text(finding, &decoded.text[inner]);
                }
                finding.secrets.push(file.span(outer));
            }
            finding.secrets.dedup();
            finding.span = file.span(decoded.source(range(&finding.span)));
            finding.message += &format!(" It is written in {}.", decoded.encoding.name());
            if !seen.insert((finding.span.start, finding.rule_id.clone(), status)) {
                status = Status::Superseded;
            }
            let detection = self.detection_of(file, finding, evidence.encoded(), downgrade);
            detections.push(Detection { status: status.max(detection.status), ..detection });
        }
        detections
    }
}

fn with_text(finding: Finding, text: &str) -> Finding {
    if MASKABLE.contains(&text.len()) { finding.secret_text(text) } else { finding }
}

/// The tokens and keys that are recognised without context.
#[derive(Default)]
struct Tokens {
    by_format: Vec<Token>,
    by_family: Vec<Token>,
}

struct Token {
    finding: Finding,
    /// `None` for a private key.
    format: Option<&'static Format>,
}

fn tokens(setup: &Setup, file: &File, ends: &Ends) -> Tokens {
    let mut tokens = Tokens::default();
    let mut tail_end = 0;
    for (keyword, trigger) in keywords::find(file.text, ends) {
        let is_within =
            |found: &[Token]| found.last().is_some_and(|last| keyword.start < last.finding.span.end as usize);
        match trigger {
            Trigger::Family(_) if is_within(&tokens.by_family) => {}
            Trigger::Family(family) => {
                let found = family.check(setup, file, keyword);
                tokens.by_family.extend(found.map(|(finding, format)| Token { finding, format: Some(format) }));
            }
            // Random text can hold another format's keyword. Masking checks it anyway: two secrets may touch.
            _ if !setup.is_masking() && is_within(&tokens.by_format) => {}
            Trigger::Token { format, keyword: spelling } => {
                let found = token::check(setup, file, keyword, spelling, format, &mut tail_end);
                tokens.by_format.extend(found.map(|finding| Token { finding, format: Some(format) }));
            }
            Trigger::PrivateKey => {
                let found = private_key::check(setup, file, keyword);
                tokens.by_format.extend(found.map(|finding| Token { finding, format: None }));
            }
        }
    }
    tokens
}

/// Whether the whole value has a token's shape. If so, only that format's rule decides whether to report it.
fn has_format(file: &File, value: Range<usize>) -> bool {
    static BY_SHAPE: LazyLock<Setup> =
        LazyLock::new(|| Setup::new("{}", r#"{"masking": true}"#).expect("the context is JSON"));
    let value = File::new(file.path, &file.text[value]);
    tokens(&BY_SHAPE, &value, &keywords::ends_in(value.text))
        .by_format
        .iter()
        .any(|token| range(&token.finding.span) == (0..value.text.len()))
}
