//! A threat model as a document, with its diagrams in Mermaid.

use std::io::{self, Write};

use super::mermaid;
use super::view::{View, gherkin};
use crate::findings::threats::{Design, Subsystem, Threat};
use crate::render::markdown::escape::{cell, code, listing, place, text};
use crate::render::markdown::{coverage, finding};

pub fn write(view: &View, out: &mut dyn Write) -> io::Result<()> {
    let View { report, model, .. } = view;
    let name = model.design.as_ref().map(|design| format!(" of {}", text(&design.name))).unwrap_or_default();
    let incomplete = if report.complete { "" } else { " **This threat model is incomplete**: see Coverage." };
    writeln!(
        out,
        "# Threat model{name}\n\n> [!CAUTION]\n> A language model made this. Its quotes were found in the source, but \
         its reasoning can be wrong, and it does not list every threat.{incomplete}\n\n## Summary\n\nIt has {}.",
        view.total()
    )?;
    view.gate().iter().try_for_each(|gate| writeln!(out, "{gate}"))?;
    view.basis_with(code).iter().try_for_each(|basis| writeln!(out, "{basis}"))?;
    model.summary.iter().try_for_each(|summary| writeln!(out, "\n> {}", text(summary)))?;
    for (number, revision) in (1..).zip(&model.revisions) {
        writeln!(out, "\n## Follow-up {number}\n\n> {}\n\n{}\n", text(&revision.request), text(&revision.answer))?;
        view.changes(revision).iter().try_for_each(|change| writeln!(out, "- {}", text(change)))?;
    }
    for picture in view.pictures() {
        writeln!(out, "\n## What the Model Read in {}\n\n{}", code(&picture.path), listing(1, &picture.text))?;
    }
    if let Some(design) = &model.design {
        system(design, out)?;
        if !view.threats.is_empty() {
            writeln!(out, "\n## Attack Tree\n\n```mermaid\n{}```", mermaid::attack_tree(view, design))?;
            writeln!(out, "\nA dotted arrow leads to a threat that opens the way.")?;
        }
    }
    if !view.threats.is_empty() {
        table(view, out)?;
    }
    view.threats.iter().try_for_each(|it| threat(view, it, out))?;
    if !view.findings.is_empty() {
        writeln!(out, "\n## Plugin Findings")?;
    }
    (1..).zip(&view.findings).try_for_each(|(number, found)| finding::write(number, found, report, out))?;
    coverage::write(report, out)
}

fn system(design: &Design, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n## System\n\n{}\n\nIts type is {}.", text(&design.purpose), design.app_type.name())?;
    writeln!(out, "\n| Subsystem | Purpose | Files read | Examined |\n|---|---|--:|---|")?;
    for Subsystem { name, purpose, files, files_read, account } in &design.subsystems {
        let read = format!("{} of {}", files.iter().filter(|file| files_read.contains(file)).count(), files.len());
        row([name, purpose, &read, account.as_deref().unwrap_or("Not finished.")].map(text), out)?;
    }
    writeln!(out, "\n## Data Flow\n\n```mermaid\n{}```", mermaid::data_flow(design))?;
    writeln!(out, "\nA dashed box is a trust boundary, and a thick arrow crosses one.")
}

fn table(view: &View, out: &mut dyn Write) -> io::Result<()> {
    let headings = [&["Id", "Threat", "STRIDE", "Subsystem", "Severity", "DREAD"][..], &view.headings()].concat();
    writeln!(out, "\n## Threats\n")?;
    row(headings.iter().copied().map(text), out)?;
    writeln!(out, "{}|", "|---".repeat(headings.len()))?;
    for threat in &view.threats {
        let Threat { id, title, category, subsystems, severity, score, .. } = threat;
        let own = [id, title, category.title(), &subsystems.join(", ")].map(text);
        let added = view.cells(threat).into_iter().map(|it| text(&it));
        row(own.into_iter().chain([severity.to_string(), format!("{score:.1}")]).chain(added), out)?;
    }
    Ok(())
}

fn threat(view: &View, threat: &Threat, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n### {}. {}\n", text(&threat.id), text(&threat.title))?;
    writeln!(out, "- Category: {}\n- Severity: {}", threat.category.title(), threat.severity)?;
    view.details(threat).iter().try_for_each(|(label, value)| writeln!(out, "- {}: {}", text(label), text(value)))?;
    for (number, finding) in view.grounds(threat) {
        writeln!(out, "- Rests on F{number}: {} at {}", code(&finding.rule_id), place(&finding.location))?;
    }
    writeln!(out, "\n**Scenario.** {}\n\n**Impact.** {}", text(&threat.scenario), text(&threat.impact))?;
    for location in &threat.citations {
        writeln!(out, "\n{}", place(location))?;
        location.excerpt.iter().try_for_each(|it| writeln!(out, "\n{}", listing(it.first_line, &it.text)))?;
    }
    writeln!(out, "\n**Mitigation.** {}\n\n```gherkin\n{}\n```", text(&threat.mitigation), gherkin(threat))
}

fn row(cells: impl IntoIterator<Item = String>, out: &mut dyn Write) -> io::Result<()> {
    let cells: Vec<_> = cells.into_iter().map(|it| cell(&it)).collect();
    writeln!(out, "| {} |", cells.join(" | "))
}
