//! Decides whether a hit goes into the report, or is only counted.

use std::cell::OnceCell;
use std::ops::Range;

use super::accept::Hit;
use super::load::Shared;
use crate::findings::{Lines, suppressions};
use crate::source::{FileId, Source};

/// Whether a hit goes into the report, or why it is only counted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Listing {
    Listed,
    /// Its rule is off for its path.
    Disabled,
    Suppressed,
    Unsure,
}

/// From a hit's offset and rule to an offset on the line of the comment that covers it.
type FindComment = dyn Fn(usize, &str) -> Option<usize>;

/// Sorts the hits of one file.
pub struct Sieve<'a> {
    shared: &'a Shared,
    path: &'a str,
    text: &'a str,
    lines: &'a Lines,
    find_comment: Box<FindComment>,
    /// The file's lines, and those that it has in the commit of `--config-from`.
    versions: OnceCell<[Vec<String>; 2]>,
}

impl<'a> Sieve<'a> {
    pub fn new(shared: &'a Shared, file: FileId, text: &'a str, lines: &'a Lines) -> Self {
        let path = shared.source.path(file);
        Self { shared, path, text, lines, find_comment: Box::new(suppressions(path, text)), versions: OnceCell::new() }
    }

    pub fn listing(&self, hit: &Hit) -> Listing {
        let config = &self.shared.config;
        let is_heeded = |lines| self.shared.source.trusted.as_ref().is_none_or(|trusted| self.were_in(trusted, lines));
        if config.overrides.disables(self.path, &hit.rule.id) {
            Listing::Disabled
        } else if !config.untrusted && self.suppression(hit).is_some_and(is_heeded) {
            Listing::Suppressed
        } else if hit.confidence < config.min_confidence {
            Listing::Unsure
        } else {
            Listing::Listed
        }
    }

    /// The lines of a suppressed hit and of its comment, counted from 0.
    fn suppression(&self, hit: &Hit) -> Option<Range<usize>> {
        let Range { start, end } = hit.span.range();
        let (first, last) = (self.lines.number(start), self.lines.number(end.saturating_sub(1).max(start)));
        let top = match (self.find_comment)(start, &hit.rule.id) {
            Some(comment) => self.lines.number(comment).min(first),
            None if hit.is_waived => first - 1,
            None => return None,
        };
        Some(top.saturating_sub(1) as usize..last as usize)
    }

    /// They may have moved, but a comment vouches neither for code that changed under it nor for one more copy.
    fn were_in(&self, trusted: &Source, lines: Range<usize>) -> bool {
        let [now, then] = self.versions.get_or_init(|| {
            let old = trusted.find(self.path).and_then(|file| trusted.read_text(file).ok()).unwrap_or_default();
            [trimmed_lines(self.text, self.lines), trimmed_lines(&old, &Lines::new(&old))]
        });
        let Some(passage) = now.get(lines.clone()) else { return false };
        let copies = |text: &[String]| text.windows(passage.len()).filter(|other| *other == passage).count();
        copies(&now[..lines.end]) <= copies(then)
    }
}

fn trimmed_lines(text: &str, lines: &Lines) -> Vec<String> {
    (1..).map_while(|number| lines.line(text, number)).map(|line| line.trim().to_owned()).collect()
}
