//! The sources that spec rows define: calls, field reads, and the parameters of entry points.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::contexts::Summary;
use super::doubt::Doubt;
use super::graph::{Event, Place};
use super::state::State;
use super::value::{Flow, Value};
use super::{ContextId, Solver};
use crate::facts::{Expr, Key, MODULE, VariableId, with_key};
use crate::link::{Callable, Entries, Env, Ref, Resolver, public_functions};
use crate::rule::rows::{Row, Subject};
use crate::rule::{DIRECT, Provenance};
use crate::syntax::tree::Span;

/// Limit on the call depth from a library's public function to a sink.
const MAX_LIBRARY_DEPTH: usize = 4;
/// The search for callers of sinks stops at this many functions.
const MAX_LIBRARY_FUNCTIONS: usize = 400;
/// The kind of sink that opens a file.
pub(super) const PATHS: &str = "path-traversal";

#[derive(Default)]
pub struct Starts<'a> {
    /// The expressions that rows make sources, each with where it is written.
    pub(super) sites: FxHashMap<Ref, (Span, Vec<&'a Row>)>,
    /// The functions that hold one.
    pub(super) functions: BTreeSet<Ref>,
    pub(super) parameters: BTreeMap<Callable, Vec<(VariableId, Provenance)>>,
    /// As in [`Entries`].
    pub(super) segments: FxHashMap<Ref, bool>,
    pub(super) parts: FxHashMap<Key, bool>,
    /// If there is one, only these functions and those that they call are analysed.
    pub(super) scope: Option<BTreeSet<Ref>>,
}

impl<'a> Starts<'a> {
    pub fn of(resolver: &'a Resolver<'a>, entries: &Entries) -> Self {
        let (parameters, segments, parts) = (entries.sources.clone(), entries.segments.clone(), entries.parts.clone());
        let (mut starts, specs) = (Self { parameters, segments, parts, ..Self::default() }, resolver.specs);
        let is_wanted = |row: &&Row| row.source().is_some_and(|it| !specs.model.sources_of(it).is_empty());
        let names = |subject| -> BTreeSet<_> {
            let named = resolver.active.named.iter().filter(|it| it.subject == subject);
            named.filter(|it| is_wanted(&specs.row(it.row))).map(|it| it.name).collect()
        };
        for at in names(Subject::Call).into_iter().flat_map(|name| resolver.calls_named(name)) {
            let Expr::Call(call) = resolver.codebase.body(at.file).expr(at.id) else { continue };
            let rows = resolver.rows_of_call(at, &resolver.targets(at, Env::NONE).apis);
            starts.add(at, call.within, call.span, rows.into_iter().filter(is_wanted).collect());
        }
        for name in names(Subject::Read) {
            for file in resolver.live_files_mentioning(name) {
                for read in with_key(&resolver.codebase.body(file).reads, name) {
                    let at = Ref { file, id: read.expr };
                    let rows = resolver.rows(&resolver.apis_of_read(at), Subject::Read).filter(is_wanted).collect();
                    starts.add(at, read.within, read.span, rows);
                }
            }
        }
        starts
    }

    /// Makes sources of a library's public parameters. They get a separate run, limited to functions near a sink.
    pub fn of_library(resolver: &Resolver, entries: &Entries) -> Self {
        let (mut scope, mut starts) = (BTreeSet::new(), Self::default());
        if resolver.specs.model.sources_of(Provenance::Library).is_empty() {
            return starts;
        }
        let candidates = || {
            scope = near_sinks(resolver);
            scope.clone()
        };
        for function in public_functions(resolver, entries, candidates) {
            let (callable, parameters) =
                (Callable::of(function, Env::NONE), &resolver.codebase.function(function).parameters);
            if !entries.sources.contains_key(&callable) {
                starts
                    .parameters
                    .insert(callable, parameters.iter().map(|it| (it.variable, Provenance::Library)).collect());
            }
        }
        Self { scope: Some(scope), ..starts }
    }

    fn add(&mut self, at: Ref, within: u32, span: Span, rows: Vec<&'a Row>) {
        if !rows.is_empty() {
            self.functions.insert(at.at(within));
            self.sites.entry(at).or_insert((span, Vec::new())).1.extend(rows);
        }
    }
}

/// The functions within `MAX_LIBRARY_DEPTH` calls of a sink whose rule has library parameters as sources.
fn near_sinks(resolver: &Resolver) -> BTreeSet<Ref> {
    let (codebase, specs) = (resolver.codebase, resolver.specs);
    let rules: BTreeSet<_> =
        specs.model.sources_of(Provenance::Library).iter().flat_map(|&id| &specs.model.spec(id).rules).collect();
    let is_wanted = |sink: &u32| rules.contains(&specs.model.spec(*sink).rules[0]);
    let has_sink = |row: &Row| row.sink().is_some_and(|kind| specs.model.sinks_of(kind).iter().any(is_wanted));
    let mut latest = Vec::new();
    for file in codebase.files().filter(|&file| !codebase.outline(file).is_test) {
        latest.extend(
            codebase.outline(file).sinks.iter().filter(|(_, sink)| is_wanted(sink)).map(|&(id, _)| Ref { file, id }),
        );
    }
    let names: BTreeSet<_> =
        resolver.active.named.iter().filter(|it| has_sink(specs.row(it.row))).map(|it| it.name).collect();
    for at in names.into_iter().flat_map(|name| resolver.calls_named(name)) {
        let is_sink = resolver.rows_of_call(at, &resolver.targets(at, Env::NONE).apis).into_iter().any(has_sink);
        if let Expr::Call(call) = codebase.body(at.file).expr(at.id) {
            latest.extend(is_sink.then_some(at.at(call.within)));
        }
    }
    let mut all = BTreeSet::new();
    for depth in 0..=MAX_LIBRARY_DEPTH {
        let mut callers = Vec::new();
        while let Some(at) = latest.pop() {
            if at.id == MODULE || !all.insert(at) {
                continue;
            }
            let function = codebase.function(at);
            latest.push(at.at(function.parent));
            if let Some(class) = function.class {
                latest.extend(resolver.constructors(resolver.canonical(at.at(class))));
            }
            for (call, _) in if depth < MAX_LIBRARY_DEPTH { resolver.callers(at) } else { Vec::new() } {
                if let Expr::Call(site) = codebase.body(call.file).expr(call.id) {
                    callers.push(call.at(site.within));
                }
            }
        }
        callers.retain(|caller| !all.contains(caller));
        latest = Vec::from_iter(BTreeSet::from_iter(callers));
        if all.len() + latest.len() > MAX_LIBRARY_FUNCTIONS {
            break;
        }
    }
    all
}

impl Solver<'_> {
    /// The initial taint of a source of this provenance, for every rule that uses such sources.
    pub(super) fn originate_rows(&mut self, provenance: Provenance, place: Place) -> Value {
        let mut taint = Value::default();
        for &spec in self.model.sources_of(provenance) {
            let channels = self.channels_of(spec);
            if channels != 0 {
                let origin = self.graph.source(spec, place, provenance == Provenance::Library);
                taint.add(Flow::starting(origin, channels | DIRECT));
            }
        }
        taint
    }

    /// Marks taint as one route segment, which has no slash and so is doubtful for path traversal.
    pub(super) fn as_segment(&self, taint: Value) -> Value {
        let paths = self.model.channels_of_kinds(self.batch, &[PATHS.to_owned()]);
        taint.doubted_for(Doubt::Segment, |_| paths)
    }

    /// Calls an entry point as a framework or a library's user would.
    pub(super) fn enter(&mut self, id: ContextId, entry: Callable) -> Summary {
        let (at, mut inputs) = (entry.function, State::default());
        let function = self.resolver.codebase.function(at);
        for &(variable, provenance) in &self.starts.parameters[&entry] {
            let Some(parameter) = function.parameters.iter().find(|it| it.variable == variable) else { continue };
            let span = if parameter.span == Span::default() { function.span } else { parameter.span };
            let mut taint = self.originate_rows(provenance, Place { file: at.file, span });
            if self.starts.segments.get(&at.at(variable)) == Some(&true) {
                taint = self.as_segment(taint);
            }
            inputs.add(variable, self.validated_parameter(at, parameter, taint));
        }
        let invocation = self.invoke(id, entry, &inputs, None);
        // Fields that a constructor or a setter taints are visible to every method.
        if let (Some(summary), Some(receiver), Some(class)) =
            (invocation.summary.clone(), function.receiver, function.class)
        {
            let object = self.instantiate(&invocation, &summary.outputs.get(receiver), Event::Passed);
            object
                .fields()
                .iter()
                .filter(|(name, _)| *name != Key::RESULT)
                .for_each(|(name, field)| self.write_field(id, at.at(class), *name, field));
        }
        Summary::default()
    }
}
