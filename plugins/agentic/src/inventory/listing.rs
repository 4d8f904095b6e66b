//! The `inventory` tool, which lists a project a page at a time.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_engine::{Landmark, Part, Place};
use agentsec_sdk::{Answer, Context, File, Result, Tool, files};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::declared;
use crate::{Agentic, configuration};

const DESCRIPTION: &str = "Lists the models, agents, tools, skills and MCP servers in the code and its configuration, \
with the tools of each agent and what each tool can reach, such as a shell, files, a database or any URL. A tool has \
no `reaches` if its code was not found. If the answer has `next`, call again with it as `from`.";

const SOURCES: &str = "**/*.{py,ipynb,js,jsx,mjs,cjs,ts,tsx,mts,cts,go,rs,java,kt,cs,json}";
/// A page ends with the file that passes either, so that it fits a model's context and the host's deadline.
const PAGE_ITEMS: usize = 40;
const PAGE_BYTES: usize = 2 << 20;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Query {
    /// The path to start at. Files are listed in the order of their paths.
    #[serde(default)]
    from: String,
    /// For the host. A model is not offered text that is written to steer it.
    #[serde(default)]
    #[schemars(skip)]
    descriptions: bool,
}

#[derive(Default, Serialize)]
struct Page {
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
    items: Vec<Item>,
    gaps: Vec<Gap>,
}

#[derive(Serialize)]
pub(super) struct Item {
    pub kind: String,
    pub name: String,
    pub path: String,
    pub line: usize,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reaches: Option<Vec<Reach>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<Item>,
}

#[derive(Serialize)]
pub(super) struct Reach {
    pub what: String,
    pub path: String,
    pub line: usize,
}

#[derive(Serialize)]
struct Gap {
    path: String,
    reason: String,
}

pub fn tool() -> Tool<Agentic> {
    Tool::new("inventory", DESCRIPTION, |plugin, query: Query| Answer::new(&page(plugin, &query)?))
}

fn page(plugin: &Agentic, Query { from, descriptions }: &Query) -> Result<Page> {
    let mut paths = BTreeSet::new();
    for glob in [SOURCES].iter().chain(configuration::FILES) {
        paths.extend(files::glob(glob).context("the files cannot be listed")?);
    }
    let (mut page, mut bytes) = (Page::default(), 0);
    for path in paths.into_iter().filter(|path| path >= from) {
        if page.items.len() + page.gaps.len() >= PAGE_ITEMS || bytes >= PAGE_BYTES {
            page.next = Some(path);
            break;
        }
        match files::read_text(&path) {
            Ok(text) => {
                bytes += text.len();
                let file = &File::new(&path, &text);
                page.items
                    .extend((plugin.skills.manifest_of(&path) == Some(&path)).then(|| declared::skill(plugin, file)));
                page.add_code(plugin, file, *descriptions);
                page.add_configuration(file);
            }
            Err(error) => page.gaps.push(Gap { path, reason: format!("not read: {}", error.name()) }),
        }
    }
    page.items.iter_mut().filter(|_| !descriptions).for_each(|item| item.description.clear());
    Ok(page)
}

impl Page {
    fn add_code(&mut self, plugin: &Agentic, file: &File, describes: bool) {
        let found = plugin.explorer.0.scanner.explore(file, |_| true);
        let placed = |it: Landmark| (it.place.span.start as usize..it.place.span.end as usize, Item::from(it));
        let mut items: Vec<_> = found.landmarks.into_iter().map(placed).chain(declared::saved_tools(file)).collect();
        let tools = items.iter_mut().filter(|(_, item)| describes && item.kind == "tool");
        declared::describe(plugin, file, &mut Vec::from_iter(tools.map(|(place, item)| (place.clone(), item))));
        self.items.extend(items.into_iter().map(|(_, item)| item));
        self.gaps.extend(found.gaps.into_iter().map(|gap| Gap { path: file.path.to_owned(), reason: gap.reason }));
    }

    fn add_configuration(&mut self, file: &File) {
        let path = || file.path.to_owned();
        let listed = match configuration::list(file) {
            Ok(listed) => listed,
            Err(reason) => return self.gaps.push(Gap { path: path(), reason }),
        };
        let (mut line, mut counted) = (1, 0);
        for configuration::Listed { kind, name, offset, reaches } in listed {
            line += file.text[counted..offset].matches('\n').count();
            counted = offset;
            let reach = |what: &&str| Reach { what: (*what).to_owned(), path: path(), line };
            let reaches = reaches.map(|all| all.iter().map(reach).collect());
            self.items.push(Item { reaches, ..Item::new(kind, &name, file.path, line) });
        }
    }
}

impl Item {
    pub(super) fn new(kind: &str, name: &str, path: &str, line: usize) -> Self {
        let [kind, name, path] = [kind, name, path].map(str::to_owned);
        Self { kind, name, path, line, description: String::new(), reaches: None, tools: Vec::new() }
    }
}

impl From<Landmark> for Item {
    fn from(Landmark { kind, name, place, parts }: Landmark) -> Self {
        let (reaches, tools) = match parts.as_slice() {
            [] => (None, Vec::new()),
            _ if kind == "agent" => (None, parts.into_iter().map(Self::from).collect()),
            _ => {
                // Of several branches that reach one thing, the first gives the place.
                let all = parts.into_iter().rev().flat_map(|part| part.reaches).collect();
                (Some(reaches(all)), Vec::new())
            }
        };
        Self { reaches, tools, ..Self::new(&kind, &name, &place.span.path, place.line) }
    }
}

impl From<Part> for Item {
    fn from(tool: Part) -> Self {
        let item = Self::new("tool", &tool.name, &tool.place.span.path, tool.place.line);
        Self { reaches: tool.is_known.then(|| reaches(tool.reaches)), ..item }
    }
}

fn reaches(places: BTreeMap<String, Place>) -> Vec<Reach> {
    places.into_iter().map(|(what, place)| Reach { what, path: place.span.path, line: place.line }).collect()
}
