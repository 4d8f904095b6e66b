//! The target's code as a model finds its way in it: masked text, the plugins' map, and a search by meaning.

mod graph;
mod languages;
mod non_production;
mod search;
mod terms;

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use anyhow::Result;
use tokio::sync::OnceCell;

pub use self::languages::{language, language_named};
pub use self::non_production::is_minified;
pub use self::search::Found;
pub use self::terms::Terms;
use crate::scan::{CodeMap, Function, FunctionId, Scanner};

/// Code that lies between functions, or in a file that has no map, is cut at this length.
const SECTION_LINES: u32 = 120;

/// Reads the code when it is first asked for. Clones share it.
#[derive(Clone)]
pub struct Navigator {
    scanner: Scanner,
    code: Arc<OnceCell<Code>>,
}

/// Every file of the target that is in a programming language.
pub struct Code {
    pub map: CodeMap,
    texts: HashMap<String, Arc<str>>,
    functions: HashMap<Arc<str>, Range<FunctionId>>,
}

/// Some lines of a file: a function with what precedes it, or a part of a long one.
pub struct Section<'a> {
    pub lines: RangeInclusive<u32>,
    pub text: &'a str,
}

impl Navigator {
    pub fn new(scanner: &Scanner) -> Self {
        Self { scanner: scanner.clone(), code: Arc::default() }
    }

    pub async fn code(&self) -> Result<&Code> {
        self.code.get_or_try_init(|| Box::pin(Code::read(&self.scanner))).await
    }

    /// Whether some plugin gives a map, and has found functions if it was asked yet.
    pub fn has_map(&self) -> bool {
        self.code.get().map_or(self.scanner.maps(), |code| !code.map.functions.is_empty())
    }

    pub fn may_have_routes(&self) -> bool {
        self.code.get().map_or(self.scanner.maps(), |code| !code.map.entries.is_empty())
    }
}

impl Code {
    async fn read(scanner: &Scanner) -> Result<Self> {
        let paths = scanner.files().filter(|path| language(path).is_some()).map(str::to_owned);
        let texts = scanner.read_all_masked(paths.collect()).await?;
        let map = scanner.map(&texts).await?;
        let mut functions = HashMap::<_, Range<_>>::new();
        for (id, function) in map.functions.iter().enumerate() {
            functions.entry(function.path.clone()).or_insert(id..id).end = id + 1;
        }
        Ok(Self { map, texts, functions })
    }

    pub fn text(&self, path: &str) -> Option<&Arc<str>> {
        self.texts.get(path)
    }

    pub fn functions_of(&self, path: &str) -> impl Iterator<Item = (FunctionId, &Function)> {
        let ids = self.functions.get(path).cloned().unwrap_or_default();
        ids.map(|id| (id, &self.map.functions[id])).filter(move |(_, function)| *function.path == *path)
    }

    /// The innermost.
    pub fn function_at(&self, path: &str, line: u32) -> Option<FunctionId> {
        let around = self.functions_of(path).filter(|(_, it)| it.lines.as_ref().is_some_and(|own| own.contains(&line)));
        let innermost = around.min_by_key(|(_, it)| it.lines.as_ref().map(|own| own.end() - own.start()));
        innermost.or_else(|| self.functions_of(path).next()).map(|(id, _)| id)
    }

    /// They cover the text, and each ends with a function where it can.
    pub fn sections<'a>(&self, path: &str, text: &'a str) -> Vec<Section<'a>> {
        let mut extents: Vec<_> = self.functions_of(path).filter_map(|(_, it)| it.lines.clone()).collect();
        extents.retain(|lines| lines.end() - lines.start() < 2 * SECTION_LINES);
        extents.sort_by_key(|lines| (*lines.start(), std::cmp::Reverse(*lines.end())));
        extents.dedup_by(|inner, outer| inner.end() <= outer.end());
        let mut extents = extents.into_iter().peekable();
        let (mut sections, mut first, mut start, mut end) = (Vec::new(), 1, 0, 0);
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            end += line.len();
            let ends_function = extents.next_if(|lines| *lines.end() <= number).is_some();
            let is_in_function = extents.peek().is_some_and(|lines| lines.contains(&number));
            if ends_function || number - first >= SECTION_LINES && !is_in_function || end == text.len() {
                sections.push(Section { lines: first..=number, text: &text[start..end] });
                (first, start) = (number + 1, end);
            }
        }
        sections
    }

    /// Those that start in some lines of a file. The code at its top counts as starting with it.
    pub fn functions_in(
        &self,
        path: &str,
        lines: &RangeInclusive<u32>,
    ) -> impl Iterator<Item = (FunctionId, &Function)> {
        self.functions_of(path).filter(|(_, function)| lines.contains(&function.first_line()))
    }
}

impl Function {
    pub fn first_line(&self) -> u32 {
        self.lines.as_ref().map_or(1, |lines| *lines.start())
    }

    /// `shop/views.py:12 Invoice.send`
    pub fn title(&self) -> String {
        let name = match (self.name.as_str(), &self.lines) {
            (_, None) => "(top level)",
            ("", _) => "(anonymous)",
            (name, _) => name,
        };
        format!("{}:{} {name}", self.path, self.first_line())
    }
}
