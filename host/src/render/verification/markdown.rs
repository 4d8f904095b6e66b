//! A verification as a document, for a pull request or a ticket.

use std::io::{self, Write};

use super::words;
use crate::findings::Report;
use crate::findings::verification::{CodeError, Verification};
use crate::render::markdown::escape::{cell, code, listing, place, text};
use crate::render::markdown::{coverage, finding};
use crate::render::prose;

pub fn write(report: &Report, part: &Verification, out: &mut dyn Write) -> io::Result<()> {
    let incomplete = if report.complete { "" } else { " **This verification is incomplete**: see Coverage." };
    writeln!(out, "# Code verification\n\n> [!CAUTION]")?;
    writeln!(out, "> A language model gave these scores. It can be wrong, and another run may differ.{incomplete}")?;
    let gate = words::gate(part).map(|gate| format!(" {gate}")).unwrap_or_default();
    writeln!(out, "\n## Scores\n\n**Total: {}.**{gate}", words::total(part))?;
    writeln!(out, "\n| Area | Score | Files read | Rationale |\n|---|--:|--:|---|")?;
    for area in &part.areas {
        let rationale = cell(&text(area.rationale.as_deref().unwrap_or_default()));
        writeln!(out, "| {} | {} | {} | {rationale} |", area.area.title(), words::score(area), area.files_read.len())?;
    }
    errors(report, &part.errors, out)?;
    writeln!(out, "\n## Security Findings\n\n{}", words::findings(report))?;
    (1..).zip(report.ranked_findings()).try_for_each(|(number, found)| finding::write(number, found, report, out))?;
    writeln!(out, "\n## Files\n\n{}\n", words::basis(part))?;
    for (label, paths) in [("Read", &part.files_read), ("Not read", &part.files_unread)] {
        let paths: Vec<_> = paths.iter().map(|path| code(path)).collect();
        writeln!(out, "- {label}: {}", if paths.is_empty() { "none".to_owned() } else { paths.join(", ") })?;
    }
    coverage::write(report, out)
}

fn errors(report: &Report, errors: &[CodeError], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n## Errors\n")?;
    if errors.is_empty() {
        return writeln!(out, "{}", words::no_errors(report));
    }
    writeln!(out, "| Error | File and line | Type | Severity |\n|---|---|---|---|")?;
    for (number, CodeError { title, location, area, severity, .. }) in (1..).zip(errors) {
        let (title, place) = (cell(&text(title)), cell(&place(location)));
        writeln!(out, "| E{number}. {title} | {place} | {} | {severity} |", area.title())?;
    }
    for (number, CodeError { title, location, explanation, fix_prompt, .. }) in (1..).zip(errors) {
        writeln!(out, "\n### E{number}. {}\n\n{}: {}", text(title), place(location), text(explanation))?;
        if let Some(excerpt) = &location.excerpt {
            writeln!(out, "\n{}", listing(excerpt.first_line, &excerpt.text))?;
        }
        writeln!(out, "\nThe fix prompt:\n\n{}", copyable(fix_prompt))?;
    }
    Ok(())
}

/// Code in a quotation, so that it is copied as it is, and yet no line can be a CI runner's command.
fn copyable(prompt: &str) -> String {
    let prompt = prose::inert(prompt);
    let fence = "`".repeat(prompt.split(|it| it != '`').map(str::len).fold(2, usize::max) + 1);
    format!("> {fence}text\n> {}\n> {fence}", prompt.replace('\n', "\n> "))
}
