//! Masks a secret that one shard found in the text of another's findings, knowing only its digest.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::findings::{Excerpt, Finding, Report, Route, mask_ranges, sha256_hex};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SecretDigest {
    length: usize,
    /// Of its bytes, modulo 256. It spares hashing most of the text.
    sum: u8,
    sha256: String,
}

/// By length: the sums, and the digests.
#[derive(Default)]
pub struct Secrets<'a>(BTreeMap<usize, (HashSet<u8>, HashSet<&'a str>)>);

impl SecretDigest {
    pub fn of(secret: &str) -> Self {
        let sum = secret.bytes().fold(0, u8::wrapping_add);
        Self { length: secret.len(), sum, sha256: sha256_hex(secret.as_bytes()) }
    }
}

impl<'a> Secrets<'a> {
    pub fn new(digests: &'a [SecretDigest]) -> Self {
        let mut secrets = Self::default();
        for SecretDigest { length, sum, sha256 } in digests {
            let (sums, digests) = secrets.0.entry(*length).or_default();
            sums.insert(*sum);
            digests.insert(sha256);
        }
        secrets
    }

    pub fn mask_report(&self, report: &mut Report) {
        report.findings.iter_mut().for_each(|finding| self.mask_finding(finding));
        let rules = report.rules.iter_mut().flat_map(|rule| [&mut rule.title, &mut rule.help]);
        let reasons = report.gaps.iter_mut().chain(&mut report.failures).map(|problem| &mut problem.reason);
        let routes = report.routes.iter_mut().flat_map(|Route { method, route, handler, guards, access, .. }| {
            [method, route, handler].into_iter().chain(guards).chain(access)
        });
        let items = report.inventory.iter_mut().flat_map(|item| [&mut item.name, &mut item.description]);
        rules.chain(reasons).chain(routes).chain(items).for_each(|text| *text = self.masked(text));
    }

    pub fn mask_notes(&self, notes: &mut [String]) {
        notes.iter_mut().for_each(|note| *note = self.masked(note));
    }

    fn mask_finding(&self, finding: &mut Finding) {
        let steps = finding.trace.iter_mut().chain(finding.other_traces.iter_mut().flatten());
        let steps = steps.map(|step| (&mut step.location, &mut step.note));
        for (location, words) in steps.chain([(&mut finding.location, &mut finding.message)]) {
            location.excerpt.iter_mut().for_each(|excerpt| self.mask_excerpt(excerpt));
            *words = self.masked(words);
        }
        // Applying a masked edit would corrupt the file.
        if finding.fix.iter().any(|edit| self.masked(&edit.replacement) != edit.replacement) {
            finding.fix.clear();
        }
    }

    /// As one text, since a secret may span the lines of two parts.
    fn mask_excerpt(&self, excerpt: &mut Excerpt) {
        let mut passage = self.masked(&excerpt.passage());
        excerpt.after = passage.split_off(excerpt.before.len() + excerpt.text.len());
        excerpt.text = passage.split_off(excerpt.before.len());
        excerpt.before = passage;
    }

    fn masked(&self, text: &str) -> String {
        let bytes = text.as_bytes();
        let mut before = vec![0u8];
        bytes.iter().for_each(|byte| before.push(before[before.len() - 1].wrapping_add(*byte)));
        let mut ranges = Vec::new();
        for (&length, (sums, digests)) in &self.0 {
            let windows = (length..=bytes.len()).map(|end| end - length..end);
            let likely = windows.filter(|range| sums.contains(&before[range.end].wrapping_sub(before[range.start])));
            ranges.extend(likely.filter(|range| digests.contains(sha256_hex(&bytes[range.clone()]).as_str())));
        }
        mask_ranges(text, ranges)
    }
}
