//! Runs every detector over a text and over what it encodes, and leaves one finding for each secret.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::LazyLock;

use agentsec_sdk::{File, Finding, Gap, Outcome, Setup, Span};

use crate::context::{self, Kind};
use crate::encoded::{self, Decoded};
use crate::gitleaks::{Gitleaks, Subject};
use crate::keywords::{self, Lead};
use crate::{private_key, token};

/// How many encodings may wrap a secret.
const DEEPEST: usize = 3;
/// How many bytes may be decoded for each byte of a file.
const DECODING_FACTOR: usize = 4;
/// What the host accepts from one call, and in one finding.
const MOST_FINDINGS: usize = 10_000;
const MOST_SPANS: usize = 1_000;

pub fn scan(setup: &Setup, gitleaks: &Gitleaks, file: &File) -> Outcome {
    let budget = file.text.len().saturating_mul(DECODING_FACTOR);
    let mut search = Search { setup, gitleaks, budget, gaps: Vec::new() };
    let mut findings: Vec<_> =
        search.text(file, 0).into_iter().filter(|it| !it.is_allowed).map(|it| it.finding).collect();
    let mut gaps = search.gaps;
    if findings.len() > MOST_FINDINGS && setup.is_masking() {
        let spans: Vec<_> = findings.iter_mut().flat_map(|finding| std::mem::take(&mut finding.secrets)).collect();
        findings = spans.chunks(MOST_SPANS).map(|it| Finding { secrets: it.to_vec(), ..findings[0].clone() }).collect();
    } else if findings.len() > MOST_FINDINGS {
        gaps.push(Gap::new(format!("only the surest {MOST_FINDINGS} of its {} secrets are reported", findings.len())));
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.confidence));
        findings.truncate(MOST_FINDINGS);
    }
    findings.sort_by_key(|finding| finding.span.start);
    gaps.dedup();
    Outcome { findings, gaps, ..Outcome::default() }
}

struct Search<'a> {
    setup: &'a Setup,
    gitleaks: &'a Gitleaks,
    /// The bytes that may still be decoded.
    budget: usize,
    gaps: Vec<Gap>,
}

struct Claim {
    finding: Finding,
    basis: Basis,
    /// An allowed secret still claims its text, so that no other rule reports it.
    is_allowed: bool,
}

/// How a secret is known. Where two claims overlap, the earlier wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Basis {
    Format,
    EncodedFormat,
    Context,
    EncodedContext,
}

impl Search<'_> {
    fn text(&mut self, file: &File, depth: usize) -> Vec<Claim> {
        let formats = by_format(self.setup, file).into_iter().map(|finding| self.claim(file, finding, Basis::Format));
        let mut claims: Vec<_> = formats.collect();
        let users = self.gitleaks.find(file, depth > 0, &mut self.gaps);
        claims.extend(users.into_iter().map(|finding| Claim { finding, basis: Basis::Format, is_allowed: false }));

        let mut by_context = context::find(self.setup, file, depth > 0);
        by_context.sort_by_key(|found| Kind::ALL.iter().position(|kind| *kind == found.kind));
        for context::Found { kind, range, confidence } in by_context {
            if self.setup.is_masking() || !has_format(file, range.clone()) {
                let span = file.span(range);
                let finding = Finding::new(kind.rule_id(), kind.message(), span.clone()).confidence(confidence);
                claims.push(self.claim(file, finding.secret(span), Basis::Context));
            }
        }
        if depth < DEEPEST {
            for decoded in encoded::find(file.text) {
                claims.extend(self.decoded(file, &decoded, depth + 1));
            }
        }
        settle(claims, self.setup.is_masking())
    }

    fn claim(&self, file: &File, finding: Finding, basis: Basis) -> Claim {
        let subject = Subject { rule_id: &finding.rule_id, secret: range(&finding.span), matched: None };
        Claim { is_allowed: self.gitleaks.allows(file, &subject), finding, basis }
    }

    /// The claims on what a stretch of `file` encodes, moved to that stretch.
    fn decoded(&mut self, file: &File, decoded: &Decoded, depth: usize) -> Vec<Claim> {
        let Some(budget) = self.budget.checked_sub(decoded.text.len()) else {
            if !self.setup.is_masking() {
                self.gaps.push(Gap::new("it holds more encoded text than can be searched"));
                return Vec::new();
            }
            let span = file.span(decoded.range.clone());
            let finding = Finding::new(Kind::Key.rule_id(), Kind::Key.message(), span.clone()).secret(span);
            return vec![Claim { finding, basis: Basis::EncodedContext, is_allowed: false }];
        };
        self.budget = budget;

        let mut seen = BTreeSet::new();
        let mut claims = Vec::new();
        for Claim { mut finding, basis, is_allowed } in self.text(&File::new(file.path, &decoded.text), depth) {
            for span in finding.secrets.iter_mut().chain([&mut finding.span]) {
                *span = file.span(decoded.source(range(span)));
            }
            finding.message += &format!(" It is written in {}.", decoded.encoding.name());
            if seen.insert((finding.span.start, finding.rule_id.clone(), is_allowed)) {
                let basis = if basis < Basis::Context { Basis::EncodedFormat } else { Basis::EncodedContext };
                let claim = self.claim(file, finding, basis);
                claims.push(Claim { is_allowed: is_allowed || claim.is_allowed, ..claim });
            }
        }
        claims
    }
}

fn by_format(setup: &Setup, file: &File) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for (keyword, lead) in keywords::find(file.text) {
        // Random text can hold another format's keyword. The masker looks anyway: two secrets may touch.
        if !setup.is_masking() && findings.last().is_some_and(|last| keyword.start < last.span.end as usize) {
            continue;
        }
        findings.extend(match lead {
            Lead::Token { format, keyword: spelling } => token::check(setup, file, keyword, spelling, format),
            Lead::PrivateKey => private_key::check(setup, file, keyword),
        });
    }
    findings
}

/// Whether the whole value is shaped like a token. Its format then decides, also that it is public or a placeholder.
fn has_format(file: &File, value: Range<usize>) -> bool {
    static BY_SHAPE: LazyLock<Setup> =
        LazyLock::new(|| Setup::new("{}", r#"{"masking": true}"#).expect("the context is JSON"));
    let value = File::new(file.path, &file.text[value]);
    by_format(&BY_SHAPE, &value).iter().any(|finding| range(&finding.span) == (0..value.text.len()))
}

/// Drops each claim that overlaps a better one. The masker drops only those that would hide nothing more.
fn settle(mut claims: Vec<Claim>, is_masking: bool) -> Vec<Claim> {
    claims.sort_by_key(|claim| (claim.basis, claim.is_allowed, std::cmp::Reverse(claim.finding.confidence)));
    // The text that is taken, as ranges that do not overlap, by their starts.
    let mut taken = BTreeMap::<usize, usize>::new();
    let mut encoded = BTreeSet::new();
    claims.retain(|Claim { finding, basis, .. }| {
        let Range { mut start, mut end } = range(finding.secrets.first().unwrap_or(&finding.span));
        let rival = taken.range(..end).next_back().filter(|(_, rival_end)| **rival_end > start);
        let loses = match rival {
            Some((&rival_start, &rival_end)) if is_masking => rival_start <= start && end <= rival_end,
            _ => rival.is_some(),
        };
        // One block of base64 can hold several secrets, and one of them being allowed says nothing of the rest.
        let is_encoded = matches!(basis, Basis::EncodedFormat | Basis::EncodedContext);
        if loses && *basis != Basis::Format && !(is_encoded && !is_masking && encoded.contains(&(start, end))) {
            return false;
        }
        if is_encoded {
            encoded.insert((start, end));
        }
        while let Some((&other_start, &other_end)) = taken.range(..end).next_back().filter(|(_, it)| **it > start) {
            taken.remove(&other_start);
            (start, end) = (start.min(other_start), end.max(other_end));
        }
        if start < end {
            taken.insert(start, end);
        }
        true
    });
    claims
}

fn range(span: &Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
