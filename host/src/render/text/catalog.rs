//! What can be looked for: the plugins, their rules as a table, and one rule with its help.

use std::io::{self, Write};

use super::style::BOLD;
use crate::findings::{Catalog, CatalogEntry, PluginInfo};
use crate::render::prose;

/// A longer id pushes only its own title out of line.
const MAX_ID_WIDTH: usize = 48;

pub fn scanners(plugins: &[&PluginInfo], out: &mut dyn Write) -> io::Result<()> {
    for PluginInfo { name, version, description, source, .. } in plugins {
        writeln!(out, "{BOLD}{name}{BOLD:#} {}", prose::line(&format!("{version} ({source}): {description}")))?;
    }
    Ok(())
}

/// Each line starts with our own words, since a CI runner would obey a plugin's there.
pub fn list(catalog: &Catalog, out: &mut dyn Write) -> io::Result<()> {
    let widest = |width: fn(&CatalogEntry) -> usize| catalog.rules.iter().map(width).max().unwrap_or(0);
    let (plugins, ids) = (widest(|rule| rule.plugin.len()), widest(|rule| rule.id.len()).min(MAX_ID_WIDTH));
    for rule in &catalog.rules {
        let style = rule.severity.map(super::style::of).unwrap_or_default();
        let (plugin, id, title) = (&rule.plugin, prose::name(&rule.id), prose::line(&rule.title));
        let line = format!("{style}{:8}{style:#}  {plugin:plugins$}  {id:ids$}  {title}", severity(rule));
        writeln!(out, "{}", line.trim_end())?;
        for mark in marks(rule) {
            writeln!(out, "{:8}  {mark}", "")?;
        }
    }
    for gap in &catalog.gaps {
        writeln!(out, "gap: {}", prose::line(&gap.to_string()))?;
    }

    let mut parts = vec![prose::count(catalog.rules.len() as u64, "rule")];
    let off = catalog.rules.iter().filter(|rule| !rule.enabled).count();
    let with_gaps = catalog.rules.iter().filter(|rule| !rule.gaps.is_empty()).count();
    parts.extend((off > 0).then(|| format!("{off} switched off")));
    parts.extend((with_gaps > 0).then(|| format!("{with_gaps} that cannot run in full")));
    writeln!(out, "\n{}. `agentsec rule explain ID` says more.", parts.join(", "))
}

/// There are several rules only if several plugins share an id.
pub fn explain(catalog: &Catalog, out: &mut dyn Write) -> io::Result<()> {
    for (index, rule) in catalog.rules.iter().enumerate() {
        let style = rule.severity.map(super::style::of).unwrap_or_default();
        let (id, title) = (prose::name(&rule.id), prose::line(&rule.title));
        let blank = if index == 0 { "" } else { "\n" };
        writeln!(out, "{blank}{style}{}[{id}]{style:#}: {BOLD}{title}{BOLD:#}", severity(rule))?;
        writeln!(out, "plugin: {}", rule.plugin)?;
        if !rule.tags.is_empty() {
            writeln!(out, "tags: {}", prose::line(&rule.tags.join(", ")))?;
        }
        for mark in marks(rule) {
            writeln!(out, "{mark}")?;
        }
        if !rule.help.trim().is_empty() {
            writeln!(out, "\n{}", markdown(rule.help.trim()))?;
        }
        if let Some(specs) = rule.specs.as_ref().filter(|specs| !specs.is_empty()) {
            writeln!(out, "\n{BOLD}Specs{BOLD:#}")?;
            specs.iter().try_for_each(|row| writeln!(out, "  - {}", prose::name(row)))?;
        }
    }
    Ok(())
}

pub fn severity(rule: &CatalogEntry) -> String {
    rule.severity.map_or_else(|| "unknown".to_owned(), |severity| severity.to_string())
}

fn marks(rule: &CatalogEntry) -> impl Iterator<Item = String> {
    let off = (!rule.enabled).then(|| "off: `disable_rules` names it".to_owned());
    off.into_iter().chain(rule.gaps.iter().map(|reason| format!("gap: {}", prose::line(reason))))
}

/// Wraps the prose, and leaves code as it is.
fn markdown(text: &str) -> String {
    let mut in_fence = false;
    let lines = text.lines().map(|line| {
        in_fence ^= line.trim_start().starts_with("```");
        let shown = if in_fence || line.starts_with([' ', '\t']) { prose::inert(line) } else { prose::wrapped(line) };
        // GitHub's runner obeys a line that starts with `::`.
        if shown.trim_start().starts_with("::") { shown.replacen("::", r":\u{3a}", 1) } else { shown }
    });
    lines.collect::<Vec<_>>().join("\n")
}
