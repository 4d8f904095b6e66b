//! Builds a map of a program, for tools that navigate it: its functions, the calls between them, and the taint flows.
//!
//! ```text
//! {"files": [{"path": "app.py", "functions": [{"name": [4, 8], "extent": [0, 60], "calls": [[1, 2]], "sinks": ["ssrf"]}]}],
//!  "entries": [...], "flows": [...]}
//! ```
//!
//! A function is referred to as `[file, function]`: indices into those lists. The map has offsets, and no source text.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::access::Protection;
use crate::facts::{Call, CallModel, Expr, FALSE, MODULE, SpecId};
use crate::link::{Entries, Env, FileId, Ref, Resolver};
use crate::syntax::extract::is_container;
use crate::syntax::tree::Span;
use crate::taint::{Place, Results};

/// A call that may run more functions than this says little about any of them.
const MAX_TARGETS: usize = 8;
const MAX_WAYS: usize = 3;
/// The map and the findings share the link phase's output limit, so a larger map could crowd out the findings.
const MAX_BYTES: usize = 32 << 20;

type Pair = [u32; 2];

#[derive(Serialize)]
struct Map<'a> {
    files: Vec<File<'a>>,
    entries: Vec<Entry>,
    flows: Vec<Flow<'a>>,
}

#[derive(Serialize)]
struct File<'a> {
    path: &'a str,
    is_test: bool,
    /// The first is the file's top-level code.
    functions: Vec<Function<'a>>,
}

#[derive(Default, Serialize)]
struct Function<'a> {
    name: Pair,
    extent: Pair,
    #[serde(skip_serializing_if = "Option::is_none")]
    class: Option<Pair>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reads_input: bool,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    calls: BTreeSet<Pair>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    sinks: BTreeSet<&'a str>,
    /// Calls that resolve to neither project code nor a spec row. Those given tainted data go in `unresolved` instead.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown: Vec<Pair>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unresolved: Vec<Pair>,
}

#[derive(Serialize)]
struct Entry {
    /// The handler's file and offset, which identify it in the route table.
    route: Pair,
    function: Pair,
    guards: BTreeSet<Pair>,
}

#[derive(Serialize)]
struct Flow<'a> {
    kind: &'a str,
    doubt: Option<&'static str>,
    /// Each is a file and an offset.
    steps: Vec<Pair>,
}

/// The map as JSON, or `None` if it is too large.
pub fn describe(resolver: &Resolver, entries: &Entries, routes: &[Protection], results: &Results) -> Option<String> {
    let codebase = resolver.codebase;
    let file = |id| {
        let (path, outline) = (codebase.path(id), codebase.outline(id));
        // The offsets in a notebook's or a template's code are not the file's.
        let has_functions = outline.is_thorough && !is_container(path);
        File {
            path,
            is_test: outline.is_test,
            functions: if has_functions { functions(resolver, id, results) } else { Vec::new() },
        }
    };
    let mut files: Vec<_> = codebase.files().map(file).collect();
    for &Ref { file, id } in entries.sources.keys().map(|callable| &callable.function) {
        files[file as usize].functions.get_mut(id as usize).into_iter().for_each(|it| it.reads_input = true);
    }
    let entries = routes.iter().filter_map(|protection| entry(resolver, protection)).collect();
    let map = Map { files, entries, flows: flows(resolver, results) };
    serde_json::to_string(&map).ok().filter(|json| json.len() <= MAX_BYTES)
}

fn functions<'a>(resolver: &Resolver<'a>, file: FileId, results: &Results) -> Vec<Function<'a>> {
    let (body, outline) = (resolver.codebase.body(file), resolver.codebase.outline(file));
    let mut all = Vec::<Function>::new();
    for (id, own) in (0..).zip(&body.functions) {
        let class = own.class.map(|class| pair(body.classes[class as usize].span));
        all.push(Function { name: pair(own.label), extent: pair(own.extent), class, ..Function::default() });
        if own.is_anonymous
            && id != MODULE
            && let Some(parent) = all.get_mut(own.parent as usize)
        {
            parent.calls.insert([file, id]);
        }
    }
    for &(id, spec) in &outline.starts {
        all[id as usize].reads_input |= resolver.specs.is_graded(spec);
    }
    for &(id, spec) in outline.sinks.iter().filter(|&&(_, spec)| resolver.specs.is_graded(spec)) {
        all[id as usize].sinks.insert(kind(resolver, spec));
    }
    for (id, expr) in (0..).zip(&body.exprs) {
        if let Expr::Call(call) = expr {
            add_call(resolver, Ref { file, id }, call, results, &mut all[call.within as usize]);
        }
    }
    all
}

fn add_call<'a>(resolver: &Resolver<'a>, at: Ref, call: &Call, results: &Results, function: &mut Function<'a>) {
    let targets = resolver.targets(at, Env::NONE);
    if targets.all().count() <= MAX_TARGETS {
        function.calls.extend(targets.all().map(|it| id(it.function)));
    }
    let rows = resolver.rows_of_call(at, &targets.apis);
    let has_variable = call.arguments.iter().any(|argument| argument.key.is_none() && argument.value > FALSE);
    function
        .sinks
        .extend(rows.iter().filter_map(|row| row.sink()).filter(|_| has_variable || call.arguments.is_empty()));
    function.reads_input |= rows.iter().any(|row| row.source().is_some());
    if !targets.is_own() && rows.is_empty() && call.sinks.is_empty() && call.model == CallModel::Unknown {
        let is_tainted = results.library_calls.contains(&Place { file: at.file, span: call.span });
        if is_tainted { &mut function.unresolved } else { &mut function.unknown }.push(pair(call.span));
    }
}

fn entry(resolver: &Resolver, Protection { route, .. }: &Protection) -> Option<Entry> {
    let code = |expr| resolver.running(&resolver.objects(expr, Env::NONE), false).all().collect::<Vec<_>>();
    let guards = route.guards.iter().flat_map(|guard| code(guard.expr)).map(|it| id(it.function)).collect();
    Some(Entry { route: [route.handler.0, route.handler.1.start], function: id(route.function?.function), guards })
}

fn flows<'a>(resolver: &Resolver<'a>, results: &Results) -> Vec<Flow<'a>> {
    let mut all = Vec::new();
    for hit in &results.hits {
        for way in hit.ways.iter().take(MAX_WAYS) {
            let places = way.steps.iter().map(|&(_, place)| place).chain([hit.place]);
            let places = places.filter(|place| !is_container(resolver.codebase.path(place.file)));
            let steps = places.map(|place| [place.file, place.span.start]).collect();
            all.push(Flow { kind: kind(resolver, hit.spec), doubt: way.doubt.reason(), steps });
        }
    }
    all
}

/// `ssrf`, for a spec of `python.ssrf`.
fn kind<'a>(resolver: &Resolver<'a>, spec: SpecId) -> &'a str {
    let id = &resolver.specs.rule(spec).id;
    id.rsplit_once('.').map_or(id, |(_, kind)| kind)
}

fn id(function: Ref) -> Pair {
    [function.file, function.id]
}

fn pair(span: Span) -> Pair {
    [span.start, span.end]
}
