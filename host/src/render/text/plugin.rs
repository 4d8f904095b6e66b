//! A plugin, with what it may reach. Each line starts with our own words, since a CI runner would obey a plugin's.

use std::io::{self, Write};

use anstyle::Style;

use crate::findings::{CatalogEntry, PluginDetails, PluginInfo};
use crate::render::prose;

const BOLD: Style = Style::new().bold();

pub fn summary(plugin: &PluginInfo, imports: &[String], out: &mut dyn Write) -> io::Result<()> {
    let PluginInfo { name, version, description, source, sha256, grants, .. } = plugin;
    writeln!(out, "{BOLD}{name}{BOLD:#} {}", prose::line(&format!("{version}: {description}")))?;
    row("source", [source], out)?;
    row("sha256", [sha256], out)?;
    row("imports", [imports.join(", ")].iter().filter(|all| !all.is_empty()), out)?;
    row("reads", &grants.read, out)?;
    row("data", grants.data.iter().map(|(grant, paths)| format!("{grant} = {}", paths.join(", "))), out)?;
    row("network", &grants.network, out)
}

/// `in_full` gives each rule and tool a line.
pub fn details(plugins: &[PluginDetails], in_full: bool, out: &mut dyn Write) -> io::Result<()> {
    for (index, PluginDetails { plugin, rules, tools, imports }) in plugins.iter().enumerate() {
        write!(out, "{}", if index == 0 { "" } else { "\n" })?;
        summary(plugin, imports, out)?;
        if in_full {
            row("tool", tools.iter().map(|tool| format!("{}: {}", tool.name, tool.description)), out)?;
            let rule =
                |rule: &CatalogEntry| format!("{} ({}): {}", rule.id, super::catalog::severity(rule), rule.title);
            row("rule", rules.iter().map(rule), out)?;
        } else {
            row("tool", tools.iter().map(|tool| &tool.name), out)?;
            row("rules", [rules.len().to_string()], out)?;
        }
    }
    Ok(())
}

fn row(label: &str, values: impl IntoIterator<Item = impl AsRef<str>>, out: &mut dyn Write) -> io::Result<()> {
    let mut values = values.into_iter().peekable();
    if values.peek().is_none() {
        writeln!(out, "  {label:8} none")?;
    }
    values.try_for_each(|value| writeln!(out, "  {label:8} {}", prose::line(value.as_ref())))
}
