//! Decides whether a hit goes into the report, or is only counted.

use std::cell::RefCell;
use std::ops::Range;

use super::accept::Hit;
use super::ignores::{Cover, Digests};
use super::load::Shared;
use super::passages::Passages;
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

/// From a hit's offset, rule and whether it is a secret, to an offset on the line of the comment that covers it.
type FindComment = dyn Fn(usize, &str, bool) -> Option<usize>;

/// Decides the [`Listing`] of the hits in one file.
pub struct Lister<'a> {
    shared: &'a Shared,
    file: FileId,
    path: &'a str,
    text: &'a str,
    lines: &'a Lines,
    find_comment: Box<FindComment>,
    /// The file's lines, and those that it has in the commit of `--config-from`.
    passages: RefCell<Option<Passages>>,
    digests: RefCell<Digests>,
}

impl<'a> Lister<'a> {
    pub fn new(shared: &'a Shared, file: FileId, text: &'a str, lines: &'a Lines) -> Self {
        let path = shared.source.path(file);
        Self {
            shared,
            file,
            path,
            text,
            lines,
            find_comment: Box::new(suppressions(path, text)),
            passages: RefCell::default(),
            digests: RefCell::default(),
        }
    }

    pub fn listing(&self, hit: &Hit) -> Listing {
        let config = &self.shared.config;
        let is_heeded = |lines| self.shared.source.trusted.as_ref().is_none_or(|trusted| self.were_in(trusted, lines));
        if config.overrides.disables(self.path, &hit.rule.id) {
            Listing::Disabled
        } else if !config.untrusted && (self.suppression(hit).is_some_and(is_heeded) || self.is_ignored(hit, is_heeded))
        {
            Listing::Suppressed
        } else if hit.confidence < config.min_confidence {
            Listing::Unsure
        } else {
            Listing::Listed
        }
    }

    /// Whether a comment covers only those of a hit's ways that the commit of `--config-from` had.
    pub fn is_commented_flow(&self, hit: &Hit) -> bool {
        self.shared.source.trusted.is_some() && hit.ways().next().is_some() && self.listing(hit) == Listing::Suppressed
    }

    /// Whether an entry of its plugin's ignore file covers it. One with no commit is heeded where a comment would be.
    fn is_ignored(&self, hit: &Hit, is_heeded: impl Fn(Range<usize>) -> bool) -> bool {
        let Some(ignores) = self.shared.ignores.get(&hit.rule.plugin) else { return false };
        let (first, last) = self.first_and_last_line(hit);
        let digest = |number| self.digests.borrow_mut().get(self.text, self.lines, number);
        let cover = ignores.cover(self.shared, (self.file, &hit.rule), first..=last, digest);
        cover.is_some_and(|cover| cover == Cover::Commit || is_heeded(first as usize - 1..last as usize))
    }

    fn first_and_last_line(&self, hit: &Hit) -> (u32, u32) {
        let Range { start, end } = hit.span.range();
        (self.lines.number(start), self.lines.number(end.saturating_sub(1).max(start)))
    }

    /// The lines of a suppressed hit and of its comment, counted from 0.
    fn suppression(&self, hit: &Hit) -> Option<Range<usize>> {
        let (first, last) = self.first_and_last_line(hit);
        let is_secret = hit.rule.plugin == super::load::MASKING_PLUGIN;
        let top = match (self.find_comment)(hit.span.range().start, &hit.rule.id, is_secret) {
            Some(comment) => self.lines.number(comment).min(first),
            None if hit.is_waived => first - 1,
            None => return None,
        };
        Some(top.saturating_sub(1) as usize..last as usize)
    }

    /// They may have moved, but a comment vouches neither for code that changed under it nor for one more copy.
    fn were_in(&self, trusted: &Source, lines: Range<usize>) -> bool {
        let read = || {
            let old = trusted.find(self.path).and_then(|file| trusted.read_text(file).ok()).unwrap_or_default();
            Passages::new(self.text, &old)
        };
        self.passages.borrow_mut().get_or_insert_with(read).is_old(lines)
    }
}
