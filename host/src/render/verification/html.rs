//! The page of a verification: score cards, and a table of errors with their fix prompts.

use std::io::{self, Write};

use askama::Template;

use super::words as sentences;
use crate::findings::verification::{AreaResult, Gate, TOP_SCORE, TOP_TOTAL, Verification};
use crate::findings::{Finding, Report};
use crate::render::fix_prompt;
use crate::render::html::{Listing, Page};
use crate::render::prose::count;

#[derive(Template)]
#[template(path = "verification.html")]
struct Scores<'a> {
    page: Page<'a>,
    report: &'a Report,
    part: &'a Verification,
}

pub fn write(report: &Report, part: &Verification, out: &mut dyn Write) -> io::Result<()> {
    let page = Page::new("Code verification", report, include_str!("../html/assets/verification.css"), "");
    Scores { page, report, part }.write_into(out)
}

impl Scores<'_> {
    /// A partial total has no colour, so that it is not taken for a verdict.
    fn total_tone(&self) -> &'static str {
        tone(self.part.total.filter(|_| self.part.out_of == TOP_TOTAL), TOP_TOTAL)
    }

    fn area_tone(&self, area: &AreaResult) -> &'static str {
        tone(area.score, TOP_SCORE)
    }

    fn gate_tone(&self) -> &'static str {
        if self.part.gate() == Some(Gate::Met) { "good" } else { "bad" }
    }

    /// The class of each step of an area's meter.
    fn steps(&self, area: &AreaResult) -> Vec<&'static str> {
        let class = |step| area.score.map_or("unknown", |score| if step <= score { "earned" } else { "lost" });
        (1..=TOP_SCORE).map(class).collect()
    }

    fn work(&self, area: &AreaResult) -> String {
        let errors = self.part.errors.iter().filter(|error| error.area == area.area).count();
        format!("{} · {} read", count(errors as u64, "error"), count(area.files_read.len() as u64, "file"))
    }

    fn fix_prompt(&self, finding: &Finding) -> String {
        fix_prompt::of(finding, self.report.rule(finding))
    }
}

fn tone(score: Option<u8>, top: u8) -> &'static str {
    match score.map(|score| u32::from(score) * 100 / u32::from(top)) {
        None => "info",
        Some(80..) => "good",
        Some(50..) => "warn",
        Some(_) => "bad",
    }
}
