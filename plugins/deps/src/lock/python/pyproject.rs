//! What a project requires itself, by the `pyproject.toml` beside its lock file.

use agentsec_formats::value::toml;

use super::key_of;
use crate::lock::Graph;
use crate::lock::graph::names_development;
use crate::paths;

pub fn add_roots(graph: &mut Graph, lock: &str) {
    let text = paths::read_beside(lock, "pyproject.toml").unwrap_or_default();
    let root = toml::parse(&text).unwrap_or_default();
    let grouped =
        |path: &[&str]| Vec::from_iter(root.children_at(path).map(|group| (group, names_development(&group.key))));
    let mut lists = [grouped(&["project", "optional-dependencies"]), grouped(&["dependency-groups"])].concat();
    lists.extend(root.children_at(&["tool", "pdm", "dev-dependencies"]).map(|group| (group, true)));
    lists.extend(root.get("project").and_then(|project| project.get("dependencies")).map(|list| (list, false)));
    for (list, is_development) in lists {
        list.children.iter().filter_map(|it| key_of(&it.text)).for_each(|key| graph.root(key, is_development));
    }

    let groups = grouped(&["tool", "poetry", "group"]).into_iter();
    let mut tables: Vec<_> = groups.filter_map(|(group, it)| Some((group.get("dependencies")?, it))).collect();
    tables.extend(grouped(&["tool", "poetry"]).into_iter().filter(|(table, _)| table.key.ends_with("dependencies")));
    for (table, is_development) in tables {
        table.children.iter().filter_map(|it| key_of(&it.key)).for_each(|key| graph.root(key, is_development));
    }
}
