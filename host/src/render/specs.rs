//! Proposed specs: the file for a person to review, and a few lines about it.

use std::io::{self, Write};
use std::path::Path;

use super::prose::{self, count};
use crate::findings::{Citation, Finding, Proposal, Proposals, row_line};

const FINDINGS_NAMED: usize = 20;

pub fn write_specs(proposals: &Proposals, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "# Proposed by {}. Check each row against the code, and delete any that is wrong:",
        comment(&proposals.model)
    )?;
    writeln!(
        out,
        "# a wrong sanitizer or guard hides real flaws. Each row's effect is with the rows above it in use.\nspecs:"
    )?;
    for Proposal { row, reason, evidence: Citation { path, line, quote }, added, removed } in &proposals.rows {
        writeln!(out, "\n  # {}\n  # See {}:{line}: {}", comment(reason), comment(path), comment(quote))?;
        for (verb, findings) in [("Adds", added), ("Removes", removed)] {
            for Finding { rule_id, severity, location, .. } in findings.iter().take(FINDINGS_NAMED) {
                writeln!(
                    out,
                    "  # {verb} {} ({severity}) at {}:{}",
                    comment(rule_id),
                    comment(&location.path),
                    location.start.line
                )?;
            }
            if findings.len() > FINDINGS_NAMED {
                writeln!(out, "  # {verb} {} more", findings.len() - FINDINGS_NAMED)?;
            }
        }
        if added.is_empty() && removed.is_empty() {
            writeln!(out, "  # Changes no finding")?;
        }
        writeln!(out, "{}", row_line(row))?;
    }
    Ok(())
}

pub fn write_proposals(proposals: &Proposals, file: &Path, out: &mut dyn Write) -> io::Result<()> {
    proposals
        .failures
        .iter()
        .try_for_each(|failure| writeln!(out, "Incomplete: {}", prose::line(&failure.to_string())))?;
    let (model, tokens) = (prose::name(&proposals.model), count(proposals.tokens, "token"));
    if proposals.rows.is_empty() {
        return writeln!(out, "{model} proposed no row, in {tokens}. Nothing was written.");
    }
    let total = |part: fn(&Proposal) -> usize| count(proposals.rows.iter().map(part).sum::<usize>() as u64, "finding");
    let (rows, file) = (count(proposals.rows.len() as u64, "row"), prose::name(&file.to_string_lossy()));
    let (added, removed) = (total(|it| it.added.len()), total(|it| it.removed.len()));
    writeln!(out, "{model} proposed {rows}, in {tokens}. That would add {added} and remove {removed}.")?;
    writeln!(out, "Nothing has changed yet. Review {file}, and then pass it with `--specs` or the key `specs`.")
}

/// Text that stays within a comment's line.
fn comment(text: &str) -> String {
    let plain = text.split(|it: char| it.is_whitespace() || it.is_control()).filter(|word| !word.is_empty());
    prose::line(&Vec::from_iter(plain).join(" "))
}
