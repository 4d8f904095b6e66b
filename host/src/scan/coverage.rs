//! Accounts for each file of a scan: as analysed, as not analysed, or as a skip, a gap or a failure.

use super::load::Shared;
use super::push::Gathered;
use crate::findings::{Kind, Problem};
use crate::source::{Class, FileId, FileKind, Loss, ReadError};

impl Gathered {
    /// Takes in what the listing missed. A file that is pushed too gives the same problem, which a report lists once.
    pub fn miss(&mut self, shared: &Shared) {
        let missed = &shared.source.missed;
        for (path, why) in &missed.left_out {
            self.leave_out(shared, path, why, false);
        }
        self.accepted.gaps.extend_from_slice(&missed.gaps);
        self.accepted.failures.extend_from_slice(&missed.failures);
    }

    /// For a file that a plugin wanted.
    pub fn unreadable(&mut self, shared: &Shared, file: FileId, why: &ReadError) {
        let source = &shared.source;
        let loss = if let ReadError::Skipped(reason) = why { Loss::of_skip(*reason) } else { None };
        let is_lost = !shared.config.untrusted && loss.is_some_and(|loss| source.is_incomplete_after(file, loss));
        self.leave_out(shared, source.path(file), why, is_lost);
        self.count(source.path(file), source.class(file), false);
    }

    /// For a file that could be read. `text` is empty if no plugin wanted it.
    pub fn account(&mut self, shared: &Shared, file: FileId, text: &str, is_analysed: bool) {
        let path = shared.source.path(file);
        let class = Class::of(path, text);
        self.count(path, class, is_analysed);
        if let (FileKind::Code(language), false) = (class.kind, is_analysed) {
            tracing::debug!("{path}: not analysed");
            // Whoever runs no plugin that reads code has not asked for it to be analysed.
            let is_asked_for = || shared.plugins.iter().any(|plugin| plugin.reads_code);
            if shared.config.untrusted && shared.config.kind == Kind::Scan && is_asked_for() {
                let reason = format!("not analysed, since no plugin that ran has rules for it: {language}");
                self.accepted.gaps.push(Problem::new(reason));
            }
        }
    }

    fn count(&mut self, path: &str, Class { kind, is_vendored }: Class, is_analysed: bool) {
        match kind {
            FileKind::Code(_) if is_vendored => self.coverage.vendored += 1,
            FileKind::Code(language) => self.coverage.code.count(language, is_analysed, 1),
            FileKind::Lock | FileKind::OtherLock if !is_vendored => {
                self.coverage.lock_files.count(path.rsplit('/').next().unwrap_or(path), is_analysed, 1);
            }
            _ => {}
        }
    }

    fn leave_out(&mut self, shared: &Shared, path: &str, why: &ReadError, is_lost: bool) {
        tracing::debug!("{path}: {why}");
        let problem = || Problem::new(why.to_string()).path(path).blocking(is_lost);
        match why {
            ReadError::Skipped(reason) if is_lost || (shared.config.untrusted && reason.may_hide_code()) => {
                self.accepted.gaps.push(problem());
            }
            ReadError::Skipped(reason) => *self.skips.entry(*reason).or_default() += 1,
            ReadError::Opaque(_) => self.accepted.gaps.push(problem()),
            ReadError::Io(_) | ReadError::Edited => self.accepted.failures.push(problem()),
        }
    }
}

/// A gap for each plugin that wants files which its new version has requested, and which it was not granted.
pub fn ungranted(shared: &Shared, files: &[FileId]) -> Vec<Problem> {
    let reason = "it could not scan the files that its new version asks for; in plugins.toml, move the globs of \
                  `requested` to `read`, or delete them";
    let lacking = shared.plugins.iter().filter(|plugin| {
        let mut paths = files.iter().map(|&file| shared.source.path(file));
        paths
            .any(|path| plugin.requested.matches(path) && plugin.wanted.matches(path) && !plugin.readable.matches(path))
    });
    lacking.map(|plugin| Problem::new(reason).plugin(&plugin.info.name).blocking(true)).collect()
}
