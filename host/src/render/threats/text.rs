//! A threat model for a terminal.

use std::io::{self, Write};

use super::view::{View, gherkin};
use crate::findings::threats::Threat;
use crate::findings::{Location, tally};
use crate::render::text::style::{self, BAD, BOLD, WARNING};
use crate::render::text::summary::{problem, section};
use crate::render::{facts, prose};

pub fn write(view: &View, out: &mut dyn Write) -> io::Result<()> {
    let View { report, model, .. } = view;
    if let Some(design) = &model.design {
        let (name, app_type) = (prose::line(&design.name), design.app_type.name());
        writeln!(out, "{BOLD}Threat model of {name}{BOLD:#} (type: {app_type})\n")?;
        let subsystems = design.subsystems.iter().map(|it| {
            let state = if it.account.is_some() { "" } else { " (not finished)" };
            indented(&format!("{}{state}: {}", it.name, it.purpose))
        });
        section(out, BOLD, "Subsystems", subsystems)?;
    }
    view.threats.iter().try_for_each(|it| threat(view, it, out))?;
    let findings = view.findings.iter().enumerate().map(|(index, it)| {
        format!("F{} {} {} at {}", index + 1, it.severity, prose::name(&it.rule_id), place(&it.location))
    });
    section(out, BOLD, "The plugins' findings", findings)?;
    section(out, BOLD, "The model's summary", model.summary.iter().map(|summary| indented(summary)))?;
    for (number, revision) in (1..).zip(&model.revisions) {
        let words = [format!("Asked: {}", revision.request), format!("Answer: {}", revision.answer)];
        let lines = [words.to_vec(), view.changes(revision)].concat();
        section(out, BOLD, &format!("Follow-up {number}"), lines.iter().map(|line| indented(line)))?;
    }
    let notes: Vec<_> = view.basis().iter().chain(&report.notes).map(|note| prose::line(note)).collect();
    section(out, BOLD, "Notes", notes.into_iter())?;
    section(out, WARNING, "Gaps (checked only in part)", report.gaps.iter().map(problem))?;
    section(out, BAD, "Failures", report.failures.iter().map(problem))?;
    facts::of(report).iter().try_for_each(|fact| writeln!(out, "{fact}"))?;

    let severities = tally(view.threats.iter().map(|threat| threat.severity)).into_iter().rev();
    let severities: Vec<_> = severities.map(|(it, number)| format!("{0}{number} {it}{0:#}", style::of(it))).collect();
    let colon = if severities.is_empty() { "" } else { ": " };
    writeln!(out, "\n{BOLD}{}{BOLD:#}{colon}{}.", view.total(), severities.join(", "))?;
    view.gate().iter().try_for_each(|gate| writeln!(out, "{gate}"))?;
    if !report.complete {
        writeln!(out, "{BAD}The threat model is incomplete{BAD:#}, so it may have missed something: see above.")?;
    }
    Ok(())
}

fn threat(view: &View, threat: &Threat, out: &mut dyn Write) -> io::Result<()> {
    let (colour, id, title) = (style::of(threat.severity), prose::name(&threat.id), prose::line(&threat.title));
    writeln!(out, "{colour}{}[{id}]{colour:#} {BOLD}{}: {title}{BOLD:#}", threat.severity, threat.category.title())?;
    for location in &threat.citations {
        writeln!(out, "  --> {}", place(location))?;
        if let Some(excerpt) = &location.excerpt {
            let mut lines = (u64::from(excerpt.first_line)..).zip(excerpt.text.lines());
            lines.try_for_each(|(number, line)| writeln!(out, "  {number:>4} | {}", prose::inert(line)))?;
        }
    }
    let grounds: Vec<_> = view.grounds(threat).iter().map(|(number, it)| format!("F{number} {}", it.rule_id)).collect();
    let account = [("Scenario", &threat.scenario), ("Impact", &threat.impact), ("Mitigation", &threat.mitigation)];
    let grounds = (!grounds.is_empty()).then(|| ("Rests on", grounds.join(", ")));
    let account = account.into_iter().map(|(label, text)| (label, text.clone()));
    for (label, text) in account.chain(view.details(threat)).chain(grounds) {
        writeln!(out, "  = {}", indented(&format!("{label}: {text}")))?;
    }
    writeln!(out, "  = Test:\n    {}\n", gherkin(threat).replace('\n', "\n    "))
}

fn place(location: &Location) -> String {
    format!("{}:{}", prose::name(&location.path), location.start.line)
}

fn indented(text: &str) -> String {
    prose::wrapped(text).replace('\n', "\n    ")
}
