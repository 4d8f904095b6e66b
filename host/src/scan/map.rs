//! Gathers the maps that a plugin's links give as properties, and reads their names and lines from masked text.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::linking::Focus;
use super::push::Pass;
use super::worker::Worker;
use super::{Progress, Scanner, pipeline, requests, routes};
use crate::findings::{Lines, Route};

/// In bytes.
const LONGEST_NAME: usize = 120;

/// The functions of a target, and how calls and data pass between them. Its names are masked but untrusted.
#[derive(Default)]
pub struct CodeMap {
    /// Those of one file stand together.
    pub functions: Vec<Function>,
    pub entries: Vec<Entry>,
    pub flows: Vec<Flow>,
    /// The paths of the tests and the examples.
    pub tests: HashSet<String>,
}

pub type FunctionId = usize;

pub struct Function {
    pub path: Arc<str>,
    /// `Invoice.send`. Empty if it has none.
    pub name: String,
    /// `None` for the code at the top of a file or a class.
    pub lines: Option<RangeInclusive<u32>>,
    /// It takes data from outside the program.
    pub reads_input: bool,
    pub sinks: Vec<String>,
    pub calls: Vec<FunctionId>,
    pub callers: Vec<FunctionId>,
    /// Its calls of code that the engine knows nothing about.
    pub unknown: Vec<UnknownCall>,
}

pub struct UnknownCall {
    pub callee: String,
    pub line: u32,
    pub is_tainted: bool,
}

pub struct Entry {
    pub route: Route,
    pub function: Option<FunctionId>,
    pub guards: Vec<FunctionId>,
}

/// A way from a source to a sink, however unsure.
pub struct Flow {
    pub kind: String,
    pub doubt: Option<String>,
    pub steps: Vec<(Arc<str>, u32)>,
}

/// The value of a property `map`. `docs/reference/linking.md` describes it.
#[derive(Deserialize)]
struct Declared {
    files: Vec<DeclaredFile>,
    #[serde(default)]
    entries: Vec<DeclaredEntry>,
    #[serde(default)]
    flows: Vec<DeclaredFlow>,
}

type Pair = [usize; 2];

#[derive(Deserialize)]
struct DeclaredFile {
    path: String,
    #[serde(default)]
    is_test: bool,
    functions: Vec<DeclaredFunction>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct DeclaredFunction {
    name: Pair,
    extent: Pair,
    class: Pair,
    reads_input: bool,
    calls: Vec<Pair>,
    sinks: Vec<String>,
    unknown: Vec<Pair>,
    unresolved: Vec<Pair>,
}

#[derive(Deserialize)]
struct DeclaredEntry {
    route: Pair,
    function: Pair,
    #[serde(default)]
    guards: Vec<Pair>,
}

#[derive(Deserialize)]
struct DeclaredFlow {
    kind: String,
    doubt: Option<String>,
    steps: Vec<Pair>,
}

/// A masked file.
struct Text {
    path: Arc<str>,
    text: Arc<str>,
    lines: Lines,
}

/// A plugin that fails gives no map, which the report of its scan says. `texts` are the masked files that it may name.
pub async fn map(scanner: &Scanner, texts: &HashMap<String, Arc<str>>) -> Result<CodeMap> {
    let shared = &scanner.shared;
    let plugins: Vec<_> = (0..shared.plugins.len()).filter(|&index| shared.plugins[index].maps).collect();
    if plugins.is_empty() {
        return Ok(CodeMap::default());
    }
    let pass = Pass::new(plugins).linking(Some(Focus::Target)).keeping_routes(true).keeping_maps();
    let gathered = pipeline::gather_target(scanner, pass, &shared.pushed_files(), &Progress::new(drop)).await;
    let (mut map, mut handlers) = (CodeMap::default(), HashMap::new());
    for json in gathered.maps {
        // An error of serde's would quote text that is not masked.
        let declared = serde_json::from_str(&json).ok().context("a plugin's map is not valid")?;
        map.add(declared, texts, &mut handlers);
    }
    for caller in 0..map.functions.len() {
        map.functions[caller].calls.clone().into_iter().for_each(|callee| map.functions[callee].callers.push(caller));
    }
    let mut routes = routes::located(scanner, gathered.routes).await;
    Route::arrange(&mut routes);
    for route in routes.into_iter().filter(|route| texts.contains_key(&route.path)) {
        let (function, guards) = handlers.get(&(route.path.as_str().into(), route.line)).cloned().unzip();
        map.entries.push(Entry { route, function, guards: guards.unwrap_or_default() });
    }
    Ok(map)
}

/// Leaves out the files that cannot be read or masked.
pub async fn masked_texts(scanner: &Scanner, paths: Vec<String>) -> Result<HashMap<String, Arc<str>>> {
    let step = |worker: &mut Worker, into: &mut Vec<_>, path: String| {
        let text = worker.shared.source.find(&path).and_then(|file| requests::read_masked(worker, file).ok());
        into.extend(text.map(|text| (path, text.into())));
    };
    let lanes = scanner.pool.fold(paths, step).await.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(lanes.into_iter().flatten().collect())
}

/// The function and the guards of the route at a path and a line.
type Handlers = HashMap<(Arc<str>, u32), (FunctionId, Vec<FunctionId>)>;

impl CodeMap {
    /// What names no file of `texts`, or no function, is left out.
    fn add(
        &mut self,
        Declared { files, entries, flows }: Declared,
        texts: &HashMap<String, Arc<str>>,
        handlers: &mut Handlers,
    ) {
        let (mut next, mut seen) = (self.functions.len(), HashSet::new());
        let mut open = |file: &DeclaredFile| {
            let text = texts.get(&file.path).filter(|_| seen.insert(file.path.clone()))?;
            let ids = next..next + file.functions.len();
            next = ids.end;
            Some((Text { path: file.path.as_str().into(), text: text.clone(), lines: Lines::new(text) }, ids))
        };
        let opened: Vec<_> = files.iter().map(&mut open).collect();
        let id = |&[file, function]: &Pair| opened.get(file)?.as_ref()?.1.clone().nth(function);
        let place = |&[file, offset]: &Pair| {
            let (text, _) = opened.get(file)?.as_ref()?;
            Some((text.path.clone(), text.lines.number(offset)))
        };
        for (file, opened) in files.into_iter().zip(&opened) {
            if let Some((text, _)) = opened {
                self.functions.extend(file.functions.into_iter().map(|function| text.function(function, id)));
            }
            self.tests.extend(file.is_test.then_some(file.path));
        }
        for DeclaredEntry { route, function, guards } in &entries {
            let code = id(function).map(|function| (function, guards.iter().filter_map(id).collect()));
            handlers.extend(place(route).zip(code));
        }
        for DeclaredFlow { kind, doubt, steps } in flows {
            let mut steps: Vec<_> = steps.iter().filter_map(place).collect();
            steps.dedup();
            self.flows.extend((!steps.is_empty()).then_some(Flow { kind, doubt, steps }));
        }
    }
}

impl Text {
    fn function(&self, declared: DeclaredFunction, id: impl Fn(&Pair) -> Option<FunctionId>) -> Function {
        let DeclaredFunction { name, extent: [start, end], class, reads_input, calls, sinks, unknown, unresolved } =
            declared;
        let name = match (self.at(class), self.at(name)) {
            (_, "") => String::new(),
            ("", name) => name.to_owned(),
            (class, name) => format!("{class}.{name}"),
        };
        let unknown = unresolved.into_iter().map(|it| (it, true)).chain(unknown.into_iter().map(|it| (it, false)));
        Function {
            path: self.path.clone(),
            name,
            lines: (start < end).then(|| self.lines.number(start)..=self.lines.number(end - 1)),
            reads_input,
            sinks,
            calls: BTreeSet::from_iter(calls.iter().filter_map(id)).into_iter().collect(),
            callers: Vec::new(),
            unknown: unknown.filter_map(|(span, is_tainted)| self.unknown_call(span, is_tainted)).collect(),
        }
    }

    /// Only a call of a plain name is kept: of `a.b(c).d(e)`, that is `a.b`.
    fn unknown_call(&self, [start, end]: Pair, is_tainted: bool) -> Option<UnknownCall> {
        let code = self.text.get(start..end)?.trim_start_matches("new ");
        let length = code.find(|it: char| !it.is_alphanumeric() && !"_$.:\\->@".contains(it)).unwrap_or(code.len());
        let callee = Some(&code[..length]).filter(|_| (1..=LONGEST_NAME).contains(&length))?;
        Some(UnknownCall { callee: callee.to_owned(), line: self.lines.number(start), is_tainted })
    }

    fn at(&self, [start, end]: Pair) -> &str {
        self.text.get(start..end).filter(|name| name.len() <= LONGEST_NAME && !name.contains('\n')).unwrap_or_default()
    }
}
