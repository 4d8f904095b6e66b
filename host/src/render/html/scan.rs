//! The page of a scan: a summary, and findings that can be filtered.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use askama::Template;
use clap::ValueEnum;

use super::entry::{Advice, Entry};
use super::excerpt::Listing;
use super::page::Page;
use crate::findings::{Framework, Report, Severity, Upgrade, tally};
use crate::render::checklists;
use crate::render::prose::{self, count};

/// How many of the commonest rules the summary shows.
const COMMON_RULES: usize = 5;
/// How many findings are drawn at a time. Later ones wait in `<noscript>`, which a browser that runs scripts reads as
/// mere text, so that the size of a report does not delay its first rows.
const PAGE_SIZE: usize = 200;
const SCRIPT: &str = concat!(include_str!("assets/trace.js"), include_str!("assets/scan.js"));

#[derive(Template)]
#[template(path = "scan.html")]
struct Scan<'a> {
    page: Page<'a>,
    report: &'a Report,
    verdict: Option<&'a Verdict>,
    entries: Vec<Entry<'a>>,
    advice: Vec<Advice<'a>>,
    /// Where each finding is in the list, from 1, by its fingerprint.
    numbers: HashMap<&'a str, usize>,
    upgrades: Vec<Upgrade<'a>>,
    severities: Vec<Bar<Severity>>,
    common_rules: Vec<Bar<&'a str>>,
    plugins: BTreeMap<&'a str, u64>,
    /// The checklists' items that have a finding, by id.
    items: BTreeMap<String, Choice>,
    assessed: &'a [Framework],
}

struct Bar<T> {
    label: T,
    count: u64,
    percent: u64,
}

struct Choice {
    title: String,
    count: usize,
}

/// Shown at the top of the page, in place of the summary.
pub struct Verdict {
    pub headline: &'static str,
    pub has_threat: bool,
    pub rows: Vec<VerdictRow>,
}

/// The result for one kind of threat.
pub struct VerdictRow {
    pub title: &'static str,
    pub words: String,
    /// The fingerprints of its findings.
    pub findings: Vec<String>,
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write_page("Security scan", report, None, out)
}

pub fn write_page(
    title: &'static str,
    report: &Report,
    verdict: Option<&Verdict>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let findings = || report.findings.iter();
    let severities = tally(findings().map(|finding| finding.severity));
    let severities = Severity::value_variants().iter().rev().map(|it| (*it, severities.get(it).copied().unwrap_or(0)));
    let mut rules = Vec::from_iter(tally(findings().map(|finding| finding.rule_id.as_str())));
    rules.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    rules.truncate(COMMON_RULES);
    let items = checklists::of(report).into_iter().flat_map(|framework| framework.items).filter_map(|item| {
        let count = findings().filter(|finding| finding.tags.contains(&item.id)).count();
        (count > 0).then_some((item.id, Choice { title: item.title, count }))
    });
    let mut advice = Vec::new();
    let page = Scan {
        page: Page::new(title, report, include_str!("assets/scan.css"), SCRIPT),
        report,
        verdict,
        entries: report.ranked_findings().into_iter().map(|finding| Entry::new(finding, report, &mut advice)).collect(),
        advice,
        numbers: report.ranked_findings().into_iter().map(|finding| finding.fingerprint.as_str()).zip(1..).collect(),
        upgrades: report.upgrades(),
        severities: bars(severities.collect()),
        common_rules: bars(rules),
        plugins: tally(findings().map(|finding| finding.plugin.as_str())),
        items: items.collect(),
        assessed: report.review.as_ref().map_or(&[], |review| &review.frameworks),
    };
    page.write_into(out)
}

impl Scan<'_> {
    fn totals(&self) -> String {
        let findings = count(self.report.findings.len() as u64, "finding");
        format!("{findings} in {}.", count(self.report.coverage.files, "scanned file"))
    }

    fn route_count(&self) -> String {
        count(self.report.routes.len() as u64, "route")
    }

    fn number(&self, fingerprint: &str) -> usize {
        self.numbers.get(fingerprint).copied().unwrap_or_default()
    }
}

/// The longest is full.
fn bars<T>(counts: Vec<(T, u64)>) -> Vec<Bar<T>> {
    let most = counts.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    counts.into_iter().map(|(label, count)| Bar { label, count, percent: (count * 100).div_ceil(most) }).collect()
}
