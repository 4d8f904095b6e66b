//! Lists the findings about dependencies by the upgrade that ends them.

use std::io::{self, Write};

use super::grouped::place;
use super::style::BOLD;
use crate::findings::{Finding, Reach, Report, Upgrade};
use crate::render::prose;

/// Of each upgrade, besides those that fail the scan.
const NAMED: usize = 10;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for upgrade in report.upgrades() {
        let Upgrade { dependency, findings } = &upgrade;
        let (severity, style) = (findings[0].severity, super::style::of(findings[0].severity));
        writeln!(out, "{style}{severity}{style:#}{BOLD}: {}{BOLD:#}", prose::line(&upgrade.advice()))?;
        writeln!(out, "  --> {}", place(findings[0]))?;
        if let Some(origin) = &dependency.origin {
            writeln!(out, "  = {}", prose::wrapped(origin).replace('\n', "\n    "))?;
        }
        let named = findings.iter().filter(|finding| report.is_blocked_by(finding)).count().max(NAMED);
        findings.iter().take(named).try_for_each(|finding| flaw(report, finding, out))?;
        if findings.len() > named {
            writeln!(out, "  ... and {} more, which `--format html` shows", findings.len() - named)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn flaw(report: &Report, finding: &Finding, out: &mut dyn Write) -> io::Result<()> {
    let (style, severity, id) = (super::style::of(finding.severity), finding.severity, prose::name(&finding.rule_id));
    let dependency = finding.dependency.as_deref();
    let mut text = report.title(finding).unwrap_or(&finding.message).to_owned();
    let names = Vec::from_iter(finding.tags.iter().filter(|tag| tag.starts_with("CVE-")).cloned());
    text += &if names.is_empty() { ".".to_owned() } else { format!(" ({}).", names.join(", ")) };
    text.extend(dependency.and_then(|it| it.fixed.as_ref()).map(|fixed| format!(" Fixed in {fixed}.")));
    writeln!(out, "  - {style}{severity}[{id}]{style:#}: {}", prose::line(&text))?;

    let reach = dependency.filter(|it| it.reach != Reach::Unknown).and_then(|it| it.reach_reason.clone());
    let verdict = finding.verdict.as_ref().map(|it| format!("The model: {}. {}", it.status, it.reason));
    reach
        .into_iter()
        .chain(verdict)
        .try_for_each(|note| writeln!(out, "    {}", prose::wrapped(&note).replace('\n', "\n    ")))
}
