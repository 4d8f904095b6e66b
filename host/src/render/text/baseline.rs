//! Says what `baseline create` or `prune` did to the file.

use std::io::{self, Write};

use super::style::{BAD, BOLD, WARNING};
use super::summary;
use crate::findings::Report;
use crate::render::prose;

/// Each number counts entries.
pub struct BaselineChange {
    pub file: String,
    pub entries: u64,
    pub added: u64,
    pub dropped: u64,
    /// Kept though nothing matched them.
    pub unchecked: u64,
    pub expired: u64,
}

pub fn write(change: &BaselineChange, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let BaselineChange { file, entries, added, dropped, unchecked, expired } = change;
    summary::section(out, WARNING, "Gaps (checked only in part)", report.gaps.iter().map(summary::problem))?;
    summary::section(out, BAD, "Failures", report.failures.iter().map(summary::problem))?;
    let (file, findings) = (prose::name(file), prose::count(*entries, "finding"));
    writeln!(out, "{BOLD}{file} lists {findings}{BOLD:#}: {added} added, {dropped} dropped as fixed.")?;
    if *expired > 0 {
        writeln!(out, "Expired, and so not accepted: {expired}. Fix them, or change their `expires`.")?;
    }
    if !report.complete {
        writeln!(out, "{BAD}The scan is incomplete{BAD:#}, so nothing was dropped, and findings may be missing.")?;
    } else if *unchecked > 0 {
        writeln!(out, "Kept, since this scan did not cover their file or rule: {unchecked}.")?;
    }
    Ok(())
}
