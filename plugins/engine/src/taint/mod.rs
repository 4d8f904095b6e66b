//! Follows taint from sources to sinks through a whole program, for many rules at once.
//!
//! It starts in the functions that contain a source. A callee that receives taint is analysed, and so are the callers
//! of a function that returns taint, until the summaries reach a fixpoint. Other code is never analysed.

mod callers;
mod constraints;
mod contexts;
mod doubt;
mod entries;
mod flows;
mod frame;
mod grading;
mod graph;
mod shared;
mod state;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use callers::Reach;
use contexts::{Context, Parts, Shape, Summary};
pub use doubt::Doubt;
use entries::Starts;
use grading::Grader;
pub use graph::{Event, Place, Way};
use graph::{Graph, Origin};
use rustc_hash::{FxHashMap, FxHashSet};
use shared::Cell;
use value::{Flow, Value};

use crate::facts::{Key, SpecId};
use crate::link::{Entries, Env, FileId, Ref, Resolver};
use crate::rule::{Channels, Model, Provenance, Specs};
use crate::semantics::control::Join;

/// Below this expression depth a callee is analysed immediately. Deeper, it is queued, which bounds the stack.
const MAX_NESTING: usize = 64;
const SPARE_STEPS: u64 = 30_000_000;
const STEPS_PER_BYTE: u64 = 10;

type ContextId = usize;

/// A sink that taint reaches.
pub struct Hit {
    pub spec: SpecId,
    pub place: Place,
    pub ways: Vec<Way>,
}

#[derive(Default)]
pub struct Results {
    pub hits: Vec<Hit>,
    /// Each call into the project that was given tainted data, and whether its function was found.
    pub calls: BTreeMap<Place, bool>,
    /// The calls of libraries that were given tainted data, and that no built-in model describes.
    pub library_calls: FxHashSet<Place>,
    /// The files whose functions took more steps than they may.
    pub cut_short: BTreeSet<FileId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sink {
    place: Place,
    spec: SpecId,
    must_be_built: bool,
}

/// What a context can depend on. A change to it schedules the context again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Topic {
    Summary(ContextId),
    /// A function is found to produce taint from clean inputs.
    Leak(Ref),
    Cell(Cell),
}

struct Solver<'a> {
    resolver: &'a Resolver<'a>,
    specs: Specs<'a>,
    model: &'a Model,
    batch: usize,
    /// The channels of the rules that have a sink somewhere.
    wanted: Channels,
    graph: Graph,
    starts: &'a Starts<'a>,
    /// Whether to record concatenation, because some source or sink counts only as part of a longer string.
    notes_building: bool,

    contexts: Vec<Context>,
    by_shape: FxHashMap<(Ref, Env, Shape), ContextId>,
    by_function: FxHashMap<Ref, Vec<ContextId>>,
    counts: FxHashMap<(Ref, Env), usize>,
    merged: FxHashMap<(Ref, Env), Parts>,
    /// The index into `PRECISIONS`. It rises as the graph grows.
    precision: usize,
    queue: BTreeSet<ContextId>,
    watchers: FxHashMap<Topic, BTreeSet<ContextId>>,
    nesting: usize,
    /// The steps that each file's functions may still take, so that one tangled bundle costs no other file its flows.
    allowances: Vec<u64>,
    /// The budget level at which the running function has used up its file's allowance.
    floor: u64,

    /// The functions that produce taint from clean inputs, and how far their callers were searched for.
    leaky: FxHashMap<Ref, Reach>,
    /// The names of those functions, and of the cells that hold taint.
    tainted_names: FxHashSet<Key>,
    /// The names whose mentions have been visited, in one file or (`None`) in all non-test files.
    searched: FxHashSet<(Key, Option<FileId>)>,
    /// The names of the database fields in which request data is stored.
    stored_names: FxHashSet<Key>,
    cells: FxHashMap<Cell, Value>,
    cell_parts: FxHashMap<(Cell, Key), Origin>,

    /// The flows that meet each sink, with the functions in which they do.
    hits: BTreeMap<Sink, Vec<(Flow, Ref)>>,
    calls: BTreeMap<Place, bool>,
    library_calls: FxHashSet<Place>,
}

/// `wanted` has the channels of each batch that are worth following. `privileged` are the handlers for administrators.
pub fn run<'a>(
    resolver: &'a Resolver<'a>,
    entries: &Entries,
    wanted: &[Channels],
    privileged: &BTreeSet<Ref>,
) -> Results {
    let (model, mut results, mut hits) = (resolver.specs.model, Results::default(), BTreeMap::<_, Vec<Way>>::new());
    let (starts, library) = (Starts::of(resolver, entries), Starts::of_library(resolver, entries));
    let grader = Grader::new(resolver, privileged);
    for (batch, &wanted) in wanted.iter().enumerate() {
        let sources =
            model.sources_of(Provenance::Library).iter().map(|&id| model.spec(id)).filter(|it| it.batch == batch);
        let of_library = sources.take_while(|_| !library.parameters.is_empty()).fold(0, |all, it| all | it.channels);
        for (starts, wanted) in [(&starts, wanted), (&library, wanted & model.with_labels(batch, of_library))] {
            if wanted == 0 {
                continue;
            }
            let mut solver = Solver::new(resolver, starts, batch, wanted);
            solver.solve();
            results.calls.extend(std::mem::take(&mut solver.calls));
            results.library_calls.extend(std::mem::take(&mut solver.library_calls));
            results.cut_short.extend(resolver.codebase.files().filter(|&file| solver.allowances[file as usize] == 0));
            for (&sink, flows) in &solver.hits {
                let rule = model.rule_of(sink.spec);
                let required = rule.wanted_by(&resolver.specs.sink(sink.spec).requires);
                let (channels, is_graded) = (rule.channels | rule.dormant, resolver.specs.is_graded(sink.spec));
                // If no flow has the sink's required label, decoding reactivated it or a later step added it.
                let mut ways = solver.graph.ways(flows, [required, rule.dormant, channels], is_graded, resolver.budget);
                for way in &mut ways {
                    if is_graded {
                        grader.grade(way, batch, channels);
                    } else if resolver.specs.rule(sink.spec).is_builtin() && grading::is_distant(way) {
                        way.doubt = Doubt::Distant;
                    }
                }
                ways.retain(|way| {
                    way.is_built() || !sink.must_be_built && !resolver.specs.source(way.source.0).must_be_built
                });
                hits.entry((sink.place, sink.spec)).or_default().extend(ways);
            }
        }
    }
    Results { hits: hits.into_iter().map(|((place, spec), ways)| Hit { spec, place, ways }).collect(), ..results }
}

/// The step allowance of a file with `size` bytes of facts.
fn allowance(size: usize) -> u64 {
    SPARE_STEPS + STEPS_PER_BYTE * size as u64
}

impl<'a> Solver<'a> {
    fn new(resolver: &'a Resolver<'a>, starts: &'a Starts<'a>, batch: usize, wanted: Channels) -> Self {
        let (specs, model, codebase) = (resolver.specs, resolver.specs.model, resolver.codebase);
        let allowances = codebase.files().map(|file| allowance(codebase.size(file))).collect();
        Self {
            resolver,
            specs,
            model,
            batch,
            wanted,
            graph: Default::default(),
            starts,
            notes_building: starts.scope.is_some()
                || resolver.active.named.iter().any(|it| specs.row(it.row).must_be_built)
                || model.sources_of(Provenance::Stored).iter().any(|&id| specs.source(id).must_be_built),
            stored_names: Default::default(),
            contexts: Default::default(),
            by_shape: Default::default(),
            by_function: Default::default(),
            counts: Default::default(),
            merged: Default::default(),
            precision: 0,
            queue: Default::default(),
            watchers: Default::default(),
            nesting: Default::default(),
            allowances,
            floor: Default::default(),
            leaky: Default::default(),
            tainted_names: Default::default(),
            searched: Default::default(),
            cells: Default::default(),
            cell_parts: Default::default(),
            hits: Default::default(),
            calls: Default::default(),
            library_calls: Default::default(),
        }
    }

    fn solve(&mut self) {
        let codebase = self.resolver.codebase;
        for file in codebase.files().take_while(|_| self.starts.scope.is_none()) {
            for &(id, spec) in &codebase.outline(file).starts {
                if self.channels_of(spec) != 0 {
                    let root = self.context(Ref { file, id }, Env::NONE, Shape::new());
                    self.schedule(root);
                }
            }
        }
        for &function in &self.starts.functions {
            let root = self.context(function, Env::NONE, Shape::new());
            self.schedule(root);
        }
        for &entry in self.starts.parameters.keys() {
            self.schedule(self.contexts.len());
            self.contexts.push(Context::calling(entry));
        }
        // Sweep from the newest context to the oldest, so that callees mostly settle before their callers rerun.
        let mut last = 0;
        while let Some(&id) =
            self.queue.range(..last).next_back().or(self.queue.last()).filter(|_| !self.resolver.budget.is_spent())
        {
            self.analyse(id);
            last = id;
        }
    }

    /// The channels of a spec that this run follows.
    fn channels_of(&self, spec: SpecId) -> Channels {
        let spec = self.model.spec(spec);
        if spec.batch == self.batch { spec.channels & self.wanted } else { 0 }
    }

    fn summary(&mut self, id: ContextId, caller: ContextId) -> Option<Rc<Summary>> {
        let context = &self.contexts[id];
        if context.summary.is_none() && !context.is_running {
            if self.nesting < MAX_NESTING { self.analyse(id) } else { self.schedule(id) }
        }
        self.watch(Topic::Summary(id), caller);
        // A recursive call starts from a summary with no effects, which the fixpoint then grows.
        let Context { summary, is_running, inputs, .. } = &self.contexts[id];
        summary.clone().or_else(|| is_running.then(|| Rc::new(Summary::passing(inputs, Value::default()))))
    }

    fn analyse(&mut self, id: ContextId) {
        self.queue.remove(&id);
        self.contexts[id].is_running = true;
        let mut summary = match self.contexts[id].entry {
            Some(entry) => self.enter(id, entry),
            None => self.run_within_allowance(id),
        };
        let context = &mut self.contexts[id];
        context.is_running = false;
        if let Some(earlier) = context.summary.as_deref() {
            let Summary { returns, result, outputs, left, checked } = earlier.clone();
            summary.checked.join(checked);
            summary.returns |= returns;
            let newer =
                (std::mem::replace(&mut summary.result, result), std::mem::replace(&mut summary.outputs, outputs));
            summary.result.join(newer.0);
            summary.outputs.join(newer.1);
            summary.left.iter_mut().zip(left).for_each(|(own, earlier)| own.join(earlier));
            if summary == *earlier {
                return;
            }
        }
        let (function, is_root, summary) = (context.function, context.placeholders.is_empty(), Rc::new(summary));
        context.summary = Some(summary.clone());
        self.notify(Topic::Summary(id));
        if is_root {
            self.visit_callers(function, &summary);
        }
    }

    /// If the allowance runs out, the summary conservatively returns the taint of all inputs.
    fn run_within_allowance(&mut self, id: ContextId) -> Summary {
        let (budget, file) = (self.resolver.budget, self.contexts[id].function.file as usize);
        let (before, outer) = (budget.left(), self.floor);
        self.floor = before.saturating_sub(self.allowances[file]);
        if self.graph.is_full() {
            self.allowances[file] = 0;
        }
        let summary = if self.allowances[file] > 0 { frame::run(self, id) } else { Summary::default() };
        self.allowances[file] = self.allowances[file].min(budget.left().saturating_sub(self.floor));
        // The callee's steps do not count against the caller's allowance.
        self.floor = outer.saturating_sub(before - budget.left());
        if self.allowances[file] > 0 {
            return summary;
        }
        let (inputs, mut result) = (&self.contexts[id].inputs, Value::default());
        inputs.held().iter().for_each(|(_, value)| result.join(value.whole()));
        Summary::passing(inputs, result)
    }

    fn schedule(&mut self, id: ContextId) {
        self.queue.insert(id);
    }

    fn watch(&mut self, topic: Topic, watcher: ContextId) {
        self.watchers.entry(topic).or_default().insert(watcher);
    }

    fn notify(&mut self, topic: Topic) {
        self.watchers.remove(&topic).into_iter().flatten().for_each(|id| self.schedule(id));
    }
}
