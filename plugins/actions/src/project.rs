//! Reads the workflows and actions of the target, and finds the one that a local `uses` names.

use std::collections::BTreeMap;
use std::ops::Range;

use agentsec_formats::value::{Value, yaml};
use agentsec_sdk::{File, Gap, Span, files};

use crate::expression;
use crate::report::Report;

const WORKFLOWS: &str = ".github/workflows/";
/// Real workflows have some tens of kilobytes.
const MAX_FILE_BYTES: usize = 1 << 20;
/// Bounds the memory of all trees, with their aliases expanded.
const MAX_PROJECT_BYTES: usize = 96 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Workflow,
    Action,
}

pub struct Document {
    pub path: String,
    pub text: String,
    pub kind: Kind,
    pub root: Value,
}

pub struct Project {
    documents: BTreeMap<String, Document>,
}

impl Kind {
    pub fn of(path: &str) -> Option<Self> {
        let stem = path.strip_suffix(".yml").or(path.strip_suffix(".yaml"))?;
        let (folder, name) = stem.split_at(stem.rfind('/').map_or(0, |at| at + 1));
        let is_workflow = folder.strip_suffix(WORKFLOWS).is_some_and(|root| root.is_empty() || root.ends_with('/'));
        if is_workflow { Some(Self::Workflow) } else { (name == "action").then_some(Self::Action) }
    }
}

impl Project {
    pub fn read(paths: impl IntoIterator<Item = String>, report: &mut Report) -> Self {
        let (mut documents, mut room) = (BTreeMap::new(), MAX_PROJECT_BYTES);
        for path in paths {
            match Document::read(&path, &mut room) {
                Ok(document) => documents.extend(document.map(|document| (path, document))),
                Err(gap) => report.gap(gap.path(path)),
            }
        }
        Self { documents }
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.values()
    }

    /// `root` is that of the repository. An action's path may start with the folder that a checkout was given.
    pub fn resolve(&self, root: &str, path: &str, kind: Kind) -> Option<&Document> {
        let named = |path: &str| match kind {
            Kind::Workflow => self.documents.get(&format!("{root}{path}")),
            Kind::Action => {
                let slash = if path.is_empty() { "" } else { "/" };
                ["yml", "yaml"].iter().find_map(|it| self.documents.get(&format!("{root}{path}{slash}action.{it}")))
            }
        };
        named(path).or_else(|| named(path.split_once('/')?.1))
    }
}

impl Document {
    fn read(path: &str, room: &mut usize) -> Result<Option<Self>, Gap> {
        let lost = |reason: &str| Gap::limit(format!("not checked as a workflow: {reason}"));
        let Some(kind) = Kind::of(path) else { return Ok(None) };
        let text = files::read_text(path).map_err(|_| lost("it could not be read"))?;
        if text.len() > MAX_FILE_BYTES {
            return Err(lost("it is larger than 1 MiB; split it"));
        }
        let root = match yaml::parse(&text, 0..text.len()) {
            Ok(root) => root.into_owned(),
            // Other tools have files of this name too.
            Err(_) if kind == Kind::Action && !text.contains("runs") => return Ok(None),
            Err(error) if error.is_limit => return Err(lost(&error.describe(&text))),
            Err(error) => return Err(Gap::new(format!("{}; fix it, so that it is checked", error.describe(&text)))),
        };
        *room = room.checked_sub(root.weight()).ok_or_else(|| lost("the workflows are too large together"))?;
        Ok(Some(Self { path: path.to_owned(), text, kind, root }))
    }

    pub fn file(&self) -> File<'_> {
        File::new(&self.path, &self.text)
    }

    /// The folder of its repository, which in a collection of projects is not the target's.
    pub fn repository(&self) -> &str {
        self.path.rfind(".github/").map_or("", |at| &self.path[..at])
    }

    /// Its steps, and the jobs, which may have a `uses` and an `if` too.
    pub fn steps_and_jobs(&self) -> Vec<&Value> {
        let mut all = self.root.at_any(&["jobs/*", "jobs/*/steps/*", "runs/steps/*"]);
        all.sort_by_key(|owner| owner.range.start);
        all
    }

    pub fn span(&self, place: Range<usize>) -> Span {
        self.file().span(place)
    }

    /// A key with its value, or only the key if they take several lines.
    pub fn entry(&self, value: &Value) -> Span {
        let is_short = self.text.get(value.entry_range()).is_some_and(|source| !source.contains('\n'));
        self.span(if is_short { value.entry_range() } else { value.name_range() })
    }

    pub fn locate(&self, value: &Value, part: &str) -> Span {
        self.span(value.locate(&self.text, part))
    }

    /// Each `${{ ... }}` of a value: its bytes in the decoded text, and where it is written.
    pub fn expressions(&self, value: &Value) -> Vec<(Range<usize>, Span)> {
        let decoded = expression::embedded(&value.text);
        let written = expression::embedded(self.text.get(value.range.clone()).unwrap_or_default());
        let place = |at: usize| match written.get(at).filter(|_| written.len() == decoded.len()) {
            Some(own) => value.range.start + own.start..value.range.start + own.end,
            // Escapes disguise one.
            None => value.range.clone(),
        };
        decoded.iter().enumerate().map(|(at, own)| (own.clone(), self.span(place(at)))).collect()
    }
}
