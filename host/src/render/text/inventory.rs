//! An inventory for people: each kind of thing under its heading.

use std::io::{self, Write};

use anstyle::Style;

use super::style::BOLD;
use crate::findings::{Inventory, InventoryItem};
use crate::render::prose;

const DIM: Style = Style::new().dimmed();
const MAX_OFFERS: usize = 50;
/// Each with its heading, and the noun that counts it.
const KINDS: [(&str, &str, &str); 5] = [
    ("model", "Models", "model"),
    ("agent", "Agents", "agent"),
    ("tool", "Tools", "tool"),
    ("skill", "Skills", "skill"),
    ("server", "MCP servers", "MCP server"),
];

pub fn write(inventory: &Inventory, out: &mut dyn Write) -> io::Result<()> {
    let mut counts = Vec::new();
    for (kind, heading, noun) in KINDS {
        let mut items: Vec<_> = inventory.items.iter().filter(|item| item.kind == kind).collect();
        if kind == "model" {
            items.sort_by_key(|model| &model.name);
        }
        // A model is one thing, however many places name it.
        let things: Vec<_> = items.chunk_by(|left, right| kind == "model" && left.name == right.name).collect();
        counts.push(prose::count(things.len() as u64, noun));
        if !things.is_empty() {
            writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
            for places in things {
                writeln!(out, "  {}", line(places[0], places.len() - 1))?;
                places[0].tools.iter().try_for_each(|tool| writeln!(out, "    {}", line(tool, 0)))?;
            }
            writeln!(out)?;
        }
    }
    for (label, problems) in [("gap", &inventory.gaps), ("failure", &inventory.failures)] {
        problems.iter().try_for_each(|problem| writeln!(out, "{label}: {}", prose::line(&problem.to_string())))?;
    }
    writeln!(out, "{}.{}", prose::list(&counts), if inventory.complete { "" } else { " The list is incomplete." })
}

/// The part of a vetting report from which a person decides.
pub fn write_offers(items: &[InventoryItem], out: &mut dyn Write) -> io::Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(out, "{BOLD}What it offers an agent{BOLD:#}")?;
    items.iter().take(MAX_OFFERS).try_for_each(|item| writeln!(out, "  {}", line(item, 0)))?;
    if items.len() > MAX_OFFERS {
        writeln!(out, "  - and {} more, which `agentsec inventory --untrusted` lists", items.len() - MAX_OFFERS)?;
    }
    writeln!(out)
}

/// It starts with a dash, since a CI runner would obey some names at the start of a line.
fn line(item: &InventoryItem, other_places: usize) -> String {
    let name = if item.name.is_empty() { "(no name)".to_owned() } else { prose::line(&item.name) };
    let others = if other_places > 0 { format!(" and {other_places} more") } else { String::new() };
    let reaches = match item.reaches.as_deref() {
        None if item.kind == "tool" => "  its code was not found".to_owned(),
        None | Some([]) => String::new(),
        Some(all) => {
            format!("  reaches {}", all.iter().map(|reach| prose::line(&reach.what)).collect::<Vec<_>>().join(", "))
        }
    };
    format!("- {name}  {DIM}{}:{}{others}{DIM:#}{reaches}", prose::name(&item.path), item.line)
}
