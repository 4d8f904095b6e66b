//! One row of a scan's list of findings, and the advice that many rows share.

use crate::findings::{Finding, Location, Report};
use crate::render::{fix_prompt, prose};

pub struct Entry<'a> {
    pub finding: &'a Finding,
    pub title: &'a str,
    /// The number of its [`Advice`], from 1.
    pub advice: usize,
}

/// A rule's help. The page holds each once, and its script copies it into the rows.
#[derive(PartialEq, Eq)]
pub struct Advice<'a>(&'a str);

impl<'a> Entry<'a> {
    /// Adds the finding's advice to `advice`, unless it is there.
    pub fn new(finding: &'a Finding, report: &'a Report, advice: &mut Vec<Advice<'a>>) -> Self {
        let own = Advice(fix_prompt::advice(finding, report.rule(finding)));
        let index = advice.iter().position(|known| *known == own).unwrap_or_else(|| {
            advice.push(own);
            advice.len() - 1
        });
        Self { finding, title: report.title(finding).unwrap_or(&finding.rule_id), advice: index + 1 }
    }

    /// A trace usually ends at the finding's own place.
    pub fn needs_own_listing(&self) -> bool {
        !self.finding.trace.iter().any(|step| step.location.is_same_place(&self.finding.location))
    }

    pub fn prompt_opening(&self) -> String {
        fix_prompt::opening(self.finding)
    }

    /// What a search looks in, beside the row's severity and tags: each word of the finding's own, once. The code is
    /// that of the marked lines, since those around them would bring up a flaw's neighbours.
    pub fn words(&self) -> String {
        let Finding { rule_id, message, location, commit, verdict, .. } = self.finding;
        let mut texts = vec![format!("{} {rule_id} {message}", self.title)];
        texts.push(prose::finders(self.finding));
        texts.extend(commit.clone());
        texts.extend(verdict.iter().map(|it| format!("{} {}", it.status, it.reason)));
        texts.extend(self.finding.second_opinion().map(|it| format!("{} {}", it.title, it.explanation)));
        texts.extend(self.finding.steps().map(|step| step.note.clone()));
        for place in self.finding.steps().map(|step| &step.location).chain([location]) {
            texts.push(format!("{}:{} {}", place.path, place.start.line, marked_lines(place).unwrap_or_default()));
        }
        let mut words: Vec<_> = texts.iter().flat_map(|text| text.split_whitespace()).collect();
        words.sort_unstable();
        words.dedup();
        words.join(" ")
    }
}

impl<'a> Advice<'a> {
    /// Paragraphs and code, in turn.
    pub fn blocks(&self) -> Vec<&'a str> {
        let block = |(index, part): (usize, &'a str)| match part.split_once('\n') {
            Some((_language, code)) if index % 2 == 1 => code.trim_end(),
            _ => part.trim(),
        };
        self.0.split("```").enumerate().map(block).collect()
    }

    pub fn prompt_ending(&self) -> String {
        fix_prompt::ending(self.0)
    }
}

fn marked_lines(location: &Location) -> Option<&str> {
    let excerpt = location.excerpt.as_ref()?;
    let (text, marked) = (&excerpt.text, &excerpt.highlight);
    let start = text.get(..marked.start)?.rfind('\n').map_or(0, |at| at + 1);
    let end = text.get(marked.end..)?.find('\n').map_or(text.len(), |at| marked.end + at);
    text.get(start..end)
}
