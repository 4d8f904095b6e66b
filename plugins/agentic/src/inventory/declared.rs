//! Collects the descriptions of tools, and lists the items that have no code of their own: skills, and the tools of a
//! saved `tools/list`.

use std::collections::BTreeMap;
use std::ops::Range;

use agentsec_formats::value::{self, front_matter, line_of};
use agentsec_sdk::{File, Rule, Severity, files};

use super::listing::{Item, Reach};
use crate::instructions::{self, ToolTexts};
use crate::properties::{self, PIN_CHANGE};
use crate::skills::folder;
use crate::text::literal::Literal;
use crate::{Agentic, capabilities};

/// The host reports it, since only the host reads a baseline.
pub fn rule() -> Rule {
    let help = "A baseline pinned what this tool, skill or server said and could do when it was approved. A later \
                version can turn hostile with one sentence or one call. Read the difference, and run `agentsec \
                baseline create` to approve it.";
    let tags = ["CWE-494", "LLM04:2026", "LLM03:2025", "ASI04:2026", "MCP03:2025"];
    let rule =
        Rule::new("agentic.changed-after-approval", "Tool or skill has changed since it was approved", Severity::High);
    properties::add(rule.help(help).tags(tags), &[PIN_CHANGE])
}

/// Assigns each description in a file to the nearest of its tools, which come with their ranges.
pub fn describe(plugin: &Agentic, file: &File, tools: &mut [(Range<usize>, &mut Item)]) {
    if tools.is_empty() {
        return;
    }
    let locates = |id: &str| plugin.description_rules.contains(id);
    let hits = plugin.scanner.index(&file.live(), &[], locates).outcome.findings;
    let descriptions = hits.iter().map(|hit| hit.span.start as usize..hit.span.end as usize).collect();
    for text in instructions::descriptions_in(file, &ToolTexts { descriptions, ..ToolTexts::default() }) {
        let distance = |own: &Range<usize>| own.start.saturating_sub(text.end).max(text.start.saturating_sub(own.end));
        if let Some((_, tool)) = tools.iter_mut().min_by_key(|(own, _)| distance(own)) {
            tool.description.extend([Literal::decode(file.text, text).text(), "\n"]);
        }
    }
}

/// With their places.
pub fn saved_tools(file: &File) -> Vec<(Range<usize>, Item)> {
    let is_list = file.name().ends_with(".json") && file.text.contains("\"inputSchema\"");
    let Some(root) = is_list.then(|| value::json::parse(file.text).ok()).flatten() else { return Vec::new() };
    let tools = root.descendants().filter(|it| it.get("inputSchema").is_some());
    let item = |tool: &value::Node| {
        let name = tool.get("name")?;
        Some((tool.range.clone(), Item::new("tool", &name.text, file.path, line_of(file.text, name.range.start))))
    };
    tools.filter_map(item).collect()
}

/// A skill can do what its pages and its scripts do.
pub fn skill(plugin: &Agentic, manifest: &File) -> Item {
    let matter = front_matter::parse(manifest.text, &["name"]).unwrap_or_default();
    let own_folder = || folder(manifest.path).trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let name = Some(matter.text_of("name")).filter(|it| !it.is_empty()).unwrap_or_else(own_folder);
    let mut places = BTreeMap::new();
    for path in plugin.skills.files_of(manifest.path) {
        let Ok(text) = files::read_text(path) else { continue };
        for capability in capabilities::of_file(&File::new(path, &text)) {
            places
                .entry(capability.action.to_string())
                .or_insert_with(|| (path, line_of(&text, capability.range.start)));
        }
    }
    let reaches = places.into_iter().map(|(what, (path, line))| Reach { what, path: path.clone(), line });
    let description = front_matter::description(manifest.text, &matter).unwrap_or_default().to_owned();
    Item { description, reaches: Some(reaches.collect()), ..Item::new("skill", name, manifest.path, 1) }
}
