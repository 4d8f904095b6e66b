//! State that outlives a call: a module's variables, an object's fields, and what middleware puts on a request.
//!
//! Any function may run after any other, so each such *cell* holds all that is ever stored in it.

use super::callers::Reach;
use super::graph::{Origin, StepId};
use super::state::State;
use super::value::{Flow, Value};
use super::{ContextId, Solver, Topic};
use crate::facts::{Key, MODULE, Variable};
use crate::link::{Env, FileId, Ref};
use crate::rule::{DIRECT, Provenance};
use crate::semantics::control::Join;
use crate::syntax::languages::Modules;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Global(Ref),
    /// A field that the methods of this class set.
    Field(Ref, Key),
    /// A field that the methods of its subclasses set.
    FieldBelow(Ref, Key),
    Request(Key),
    /// A field of a model's records.
    Stored(Key, Key),
}

impl Solver<'_> {
    /// Adds to a function's variables what other functions may have left in them.
    pub(super) fn read_cells(&mut self, id: ContextId, state: &mut State) {
        let (codebase, at) = (self.resolver.codebase, self.contexts[id].function);
        let names: Vec<_> = codebase.mentioned_by(at).filter(|name| self.tainted_names.contains(name)).collect();
        if names.is_empty() {
            return;
        }
        let (function, body) = (codebase.function(at), codebase.body(at.file));
        let globals = body.globals.iter().map(|&(_, variable)| variable).take_while(|_| at.id == MODULE);
        let own = function.parameters.iter().map(|it| it.variable).chain(function.receiver);
        for id_of_variable in own.chain(function.captures.iter().copied()).chain(globals) {
            let (variable, mut value) = (body.variable(id_of_variable), Value::default());
            if variable.owner == MODULE && names.binary_search(&variable.name).is_ok() {
                let origin = self.resolver.origin(at.at(id_of_variable));
                // Top-level code runs in order, so it does not read its own globals through cells.
                if at.id != MODULE || origin.file != at.file {
                    value = self.read(id, Cell::Global(origin));
                }
            }
            let class = body.function(variable.owner).class.filter(|_| variable.is_receiver);
            for &name in names.iter().take_while(|_| variable.is_request || class.is_some()) {
                let cells = match class.map(|class| self.resolver.canonical(at.at(class))) {
                    Some(class) => {
                        let lineage = self.resolver.lineage(class);
                        lineage
                            .classes
                            .iter()
                            .map(|&it| Cell::Field(it, name))
                            .chain([Cell::FieldBelow(class, name)])
                            .collect()
                    }
                    None => vec![Cell::Request(name)],
                };
                cells.into_iter().for_each(|cell| value.join(self.read(id, cell).under(Some(name))));
            }
            if !value.is_clean() {
                state.add(id_of_variable, value);
            }
        }
    }

    /// What `object.name` holds, if the object is a module or a class.
    pub(super) fn read_member(&mut self, id: ContextId, object: Ref, env: Env, name: Key) -> Value {
        let mut value = Value::default();
        self.cells_of_member(object, env, name).into_iter().for_each(|cell| value.join(self.read(id, cell)));
        value
    }

    pub(super) fn write_member(&mut self, id: ContextId, object: Ref, env: Env, name: Key, value: &Value) {
        let value = value.map(|flow| if flow.channels & DIRECT == 0 { Flow { channels: 0, ..flow } } else { flow });
        self.cells_of_member(object, env, name).into_iter().for_each(|cell| self.write(id, cell, name, &value));
    }

    /// Writes to cells what a function has stored after step `since`. Indirect taint, such as a row returned by a
    /// library lookup, is too weak to follow between requests.
    pub(super) fn write_cells(&mut self, id: ContextId, last: &State, since: StepId) {
        let (codebase, at, inputs) =
            (self.resolver.codebase, self.contexts[id].function, self.contexts[id].placeholders.clone());
        let body = codebase.body(at.file);
        for (id_of_variable, value) in last.held() {
            let variable = body.variable(*id_of_variable);
            let class = body.function(variable.owner).class.filter(|_| variable.is_receiver);
            let is_request = variable.is_request && (variable.parameter.is_some() || variable.owner == MODULE);
            let is_global = variable.owner == MODULE
                && variable.name != Key::NONE
                && (at.id == MODULE || self.is_shared_name(variable));
            // An argument stored in a field reaches only that caller's object, through the summary.
            let is_shared = |flow: Flow| {
                flow.step > since
                    && (flow.channels & DIRECT != 0 || at.id == MODULE)
                    && !(class.is_some() && inputs.contains(&flow.origin))
            };
            if !is_global && !is_request && class.is_none() || !value.has(&|&flow| is_shared(flow)) {
                continue;
            }
            let value = value.map(|flow| if is_shared(flow) { flow } else { Flow { channels: 0, ..flow } });
            if is_global {
                let origin = self.resolver.origin(at.at(*id_of_variable));
                self.write(id, Cell::Global(origin), codebase.variable(origin).name, &value);
            }
            for (name, field) in value.fields() {
                if let Some(class) = class {
                    self.write_field(id, at.at(class), *name, field);
                } else if is_request {
                    self.write(id, Cell::Request(*name), *name, field);
                }
            }
        }
    }

    pub(super) fn write_field(&mut self, id: ContextId, class: Ref, name: Key, value: &Value) {
        let lineage = self.resolver.lineage(self.resolver.canonical(class));
        for (index, &own) in lineage.classes.iter().enumerate() {
            self.write(id, if index == 0 { Cell::Field(own, name) } else { Cell::FieldBelow(own, name) }, name, value);
        }
    }

    /// Records a database write. Only the channels are kept, since a stored-data flow starts at the read.
    pub(super) fn write_stored(&mut self, model: Key, name: Key, value: &Value) {
        let wanted =
            self.model.sources_of(Provenance::Stored).iter().fold(0, |all, &spec| all | self.channels_of(spec));
        let whole = value.whole();
        let direct = whole.own.iter().filter(|flow| !self.graph.is_local(flow) && !flow.doubt.is_great());
        let (cell, channels) = (Cell::Stored(model, name), direct.fold(0, |all, flow| all | flow.channels) & wanted);
        let held = self.cells.entry(cell).or_default();
        if channels & !held.channels() != 0 {
            held.add(Flow::starting(0, channels));
            self.stored_names.insert(name);
            self.notify(Topic::Cell(cell));
            self.visit(name, None);
        }
    }

    /// Whether other functions mean the same thing by a name at the top of a file.
    fn is_shared_name(&self, variable: &Variable) -> bool {
        match self.resolver.codebase.modules() {
            Modules::Go => true,
            Modules::Python | Modules::Php | Modules::Ruby => variable.is_declared || !variable.values.is_empty(),
            _ => variable.is_declared,
        }
    }

    fn cells_of_member(&self, object: Ref, env: Env, name: Key) -> Vec<Cell> {
        let cell = |&object| match object {
            crate::link::Object::Class(class) => Some(Cell::Field(class, name)),
            _ => Some(Cell::Global(self.resolver.origin(self.resolver.global_in(object, name)?))),
        };
        // Only a top-level name can be a module, and resolving one needs no search for callers.
        let body = self.resolver.codebase.body(object.file);
        if body.root(object.id).is_none_or(|root| body.variable(root).owner != MODULE) {
            return Vec::new();
        }
        self.resolver.objects(object, env).iter().filter_map(cell).collect()
    }

    pub(super) fn read(&mut self, reader: ContextId, cell: Cell) -> Value {
        self.watch(Topic::Cell(cell), reader);
        self.cells.get(&cell).cloned().unwrap_or_default()
    }

    fn write(&mut self, writer: ContextId, cell: Cell, name: Key, value: &Value) {
        let (value, within) = (value.pruned(1), self.contexts[writer].function);
        let mut placed = |key: Key, part: &Value| {
            let origin: Origin = *self.cell_parts.entry((cell, key)).or_insert_with(|| self.graph.placeholder(None));
            part.own.iter().for_each(|&flow| self.graph.link(flow, origin, within, None));
            let mut own = Value::default();
            // Drop `DIRECT`, or taint would spread from cell to cell until all had it.
            own.add(Flow::starting(origin, part.channels() & !DIRECT));
            own
        };
        let fields = value.fields().iter().map(|(key, field)| (*key, placed(*key, field))).collect();
        let mut grown = Value::of(placed(Key::NONE, &value).own, fields);
        let held = self.cells.entry(cell).or_default();
        grown.join(held.clone());
        if grown != *held {
            *held = grown;
            self.notify(Topic::Cell(cell));
            self.visit_readers(cell, name, within.file, self.reach(&value));
        }
    }

    fn visit_readers(&mut self, cell: Cell, name: Key, writer: FileId, reach: Reach) {
        let codebase = self.resolver.codebase;
        match cell {
            Cell::Field(class, _) | Cell::FieldBelow(class, _) if reach > Reach::File => {
                self.visit_family(name, class);
                // `Class.field`
                let users = codebase.spellings(codebase.class(class).name).into_iter();
                let users = users.flat_map(|own| codebase.mentioning(own)).filter(|it| codebase.sees(writer, it.file));
                users.for_each(|user| self.visit(name, Some(user.file)));
            }
            _ => {
                let file = if let Cell::Global(variable) = cell { variable.file } else { writer };
                // Cell writes are rare, so even common names are followed across files.
                let reach = if reach == Reach::File { reach } else { Reach::Program };
                codebase.spellings(name).into_iter().for_each(|name| self.visit_mentions(name, file, reach));
            }
        }
    }
}
