//! A plugin or a pack, with what it may reach. Each line starts with our own words, since a CI runner would obey its.

use std::collections::HashSet;
use std::io::{self, Write};

use super::style::BOLD;
use crate::findings::{About, CatalogEntry, Details, PackDetails, PluginDetails, Provenance};
use crate::render::prose;

/// Labels and their values.
#[derive(Default)]
struct Rows(Vec<(&'static str, String)>);

/// `in_full` gives each rule, tool and spec a line.
pub fn details(all: &[Details], in_full: bool, out: &mut dyn Write) -> io::Result<()> {
    for (index, details) in all.iter().enumerate() {
        let About { version, description, .. } = details.about();
        write!(out, "{}", if index == 0 { "" } else { "\n" })?;
        writeln!(out, "{} {}", title(details), prose::line(&format!("{version}: {description}")))?;
        Rows::of(details, in_full).0.iter().try_for_each(|(label, value)| row("", label, value, out))?;
    }
    Ok(())
}

/// The rows that only one of two versions has. `old` is `None` if it can no longer be read.
pub fn changes(old: Option<&Details>, new: &Details, out: &mut dyn Write) -> io::Result<()> {
    let earlier = old.map_or("(not readable, so all is shown as new)", |old| &old.about().version);
    writeln!(out, "{} {}", title(new), prose::line(&format!("{earlier} -> {}", new.about().version)))?;
    let [before, after] = [old, Some(new)].map(|details| details.map(|it| Rows::of(it, true).0).unwrap_or_default());
    for (sign, own, other) in [("- ", &before, &after), ("+ ", &after, &before)] {
        let other: HashSet<_> = other.iter().collect();
        own.iter().filter(|it| !other.contains(it)).try_for_each(|(label, value)| row(sign, label, value, out))?;
    }
    // A rule's pattern can change while its row does not.
    if let (Some(Details::Pack(old)), Details::Pack(new)) = (old, new) {
        let changed = new.files.iter().filter(|(path, sha256)| old.files.get(*path) != Some(sha256));
        let removed = old.files.iter().filter(|(path, _)| !new.files.contains_key(*path));
        changed.chain(removed).try_for_each(|(path, _)| row("~ ", "file", path, out))?;
    }
    Ok(())
}

fn title(details: &Details) -> String {
    match details {
        Details::Plugin(details) => format!("{BOLD}{}{BOLD:#}", details.plugin.name),
        Details::Pack(pack) => format!("pack {BOLD}{}{BOLD:#}", pack.name),
    }
}

fn row(sign: &str, label: &str, value: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "  {sign}{label:8} {}", prose::line(value))
}

impl Rows {
    fn of(details: &Details, in_full: bool) -> Self {
        let mut rows = Self::default();
        match details {
            Details::Plugin(plugin) => rows.plugin(plugin, in_full),
            Details::Pack(pack) => rows.pack(pack, in_full),
        }
        rows
    }

    fn plugin(&mut self, details: &PluginDetails, in_full: bool) {
        let PluginDetails { plugin, imports, tools, .. } = details;
        self.origin(&plugin.source, &plugin.sha256, &details.about, &details.provenance);
        self.or_none("imports", Some(imports.join(", ")).filter(|all| !all.is_empty()));
        self.or_none("reads", &plugin.grants.read);
        let data = plugin.grants.data.iter();
        self.or_none("data", data.map(|(grant, paths)| format!("{grant} = {}", paths.join(", "))));
        self.or_none("network", &plugin.grants.network);
        if in_full {
            self.add("asks", details.asks_to_read.iter().map(|glob| format!("to read {glob}")));
            self.add("asks", details.takes_data.iter().map(|grant| format!("for the data grant {grant}")));
            self.add("config", &details.config_schema);
        }
        if let Some(reason) = &details.not_ready {
            return self.add("unready", [reason]);
        }
        let described = tools.iter().map(|tool| format!("{}: {}", tool.name, tool.description));
        if in_full {
            self.or_none("tool", described);
        } else {
            self.or_none("tool", tools.iter().map(|tool| &tool.name));
        }
        self.rules(&details.rules, in_full);
    }

    fn pack(&mut self, pack: &PackDetails, in_full: bool) {
        self.origin(&pack.source, &pack.sha256, &pack.about, &pack.provenance);
        self.rules(&pack.rules, in_full);
        if in_full {
            self.add("hides", pack.hides.iter().map(|(spec, rules)| format!("{}, by the {spec}", rules.join(", "))));
            // Any row can hide a finding, by standing in for a function's body, so none is left out.
            for (path, text) in &pack.specs {
                let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
                self.add("spec", lines.map(|line| format!("{path}: {line}")));
            }
        } else {
            self.or_none("specs", pack.specs.keys());
        }
        let skills = pack.skills.iter().map(|skill| {
            let effect = if skill.replaces_built_in { ", in place of the built-in one" } else { "" };
            format!("{}{effect}: {}", skill.name, skill.description)
        });
        self.or_none("skill", skills);
        let examples = Some(pack.examples).filter(|&count| count > 0);
        self.or_none("examples", examples.map(|count| format!("{count}, in place of the built-in ones")));
    }

    fn origin(&mut self, source: &str, sha256: &str, about: &About, provenance: &Provenance) {
        self.add("source", [source]);
        self.add("origin", &provenance.origin);
        self.add("sha256", [sha256]);
        let signed = provenance.signed.as_ref().zip(provenance.key.as_ref());
        self.add("signed", signed.map(|(release, key)| format!("as {release}, by {key}")));
        self.add("code", &about.source);
        self.add("licence", &about.license);
        self.add("author", &about.authors);
    }

    fn rules(&mut self, rules: &[CatalogEntry], in_full: bool) {
        let rule = |rule: &CatalogEntry| format!("{} ({}): {}", rule.id, super::catalog::severity(rule), rule.title);
        if in_full {
            self.or_none("rule", rules.iter().map(rule));
        } else {
            self.add("rules", [rules.len()]);
        }
    }

    fn add(&mut self, label: &'static str, values: impl IntoIterator<Item = impl ToString>) {
        self.0.extend(values.into_iter().map(|value| (label, value.to_string())));
    }

    fn or_none(&mut self, label: &'static str, values: impl IntoIterator<Item = impl ToString>) {
        let mut values = values.into_iter().peekable();
        self.add(label, values.peek().is_none().then_some("none"));
        self.add(label, values);
    }
}
