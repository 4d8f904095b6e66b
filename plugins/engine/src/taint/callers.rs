//! Propagates taint to callers: finds the functions that may use another's result, or shared state that it wrote.

use super::contexts::{Shape, Summary};
use super::value::Value;
use super::{Solver, Topic};
use crate::facts::{Key, MODULE};
use crate::link::{Env, FileId, Ref};
use crate::rule::DIRECT;
use crate::syntax::languages::Modules;

/// Indirect taint is not followed into other files through a name that more functions than this mention, like `get`.
const MAX_LOOSE_MENTIONS: usize = 24;

/// How widely to search for the users of a tainted value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// Only in its file: its sources are generic ones, such as every parameter.
    File,
    /// In other files only through rare names: the taint is indirect, like a response's from its request.
    RareNames,
    Program,
}

impl Solver<'_> {
    pub(super) fn reach(&self, value: &Value) -> Reach {
        let has = |channels| value.has(&|flow| flow.channels & channels != 0 && !self.graph.is_local(flow));
        match (has(DIRECT), has(!0)) {
            (true, _) => Reach::Program,
            (_, true) => Reach::RareNames,
            _ => Reach::File,
        }
    }

    /// Schedules the callers of a function that produces taint from clean inputs.
    pub(super) fn visit_callers(&mut self, function: Ref, summary: &Summary) {
        let (codebase, outputs) = (self.resolver.codebase, summary.outputs.held());
        let body = codebase.body(function.file);
        let has_outputs = outputs.iter().any(|(variable, _)| body.variable(*variable).owner != MODULE);
        if function.id == MODULE || summary.result.is_clean() && !has_outputs {
            return;
        }
        let reach = outputs.iter().map(|(_, value)| self.reach(value)).fold(self.reach(&summary.result), Reach::max);
        if self.leaky.get(&function).is_some_and(|&known| known >= reach) {
            return;
        }
        self.leaky.insert(function, reach);
        self.notify(Topic::Leak(function));
        let own = body.function(function.id);
        for name in self.resolver.names(function) {
            match own.class.filter(|_| name == Key::CONSTRUCTOR && reach > Reach::File) {
                Some(class) => self.visit_family(name, self.resolver.canonical(function.at(class))),
                None => self.visit_mentions(name, function.file, reach),
            }
        }
        // A closure is analysed at its definition, so its parent counts as a caller.
        if own.is_anonymous {
            self.revisit(function.at(body.function(function.id).parent));
        }
    }

    /// Schedules each function that mentions a name which code in `file` has tainted.
    pub(super) fn visit_mentions(&mut self, name: Key, file: FileId, reach: Reach) {
        let codebase = self.resolver.codebase;
        let is_near = reach == Reach::File
            || reach == Reach::RareNames && codebase.mentioning(name).len() > MAX_LOOSE_MENTIONS
            || codebase.outline(file).is_test
            || codebase.modules() == Modules::None;
        self.visit(name, is_near.then_some(file));
    }

    /// Like `visit_mentions`, but only in the files of a class, its bases and its subclasses.
    pub(super) fn visit_family(&mut self, name: Key, class: Ref) {
        self.resolver.files_of_family(class).into_iter().for_each(|file| self.visit(name, Some(file)));
    }

    /// Schedules the functions that mention a name, in the file `only` or else in all non-test files.
    pub(super) fn visit(&mut self, name: Key, only: Option<FileId>) {
        let codebase = self.resolver.codebase;
        self.tainted_names.insert(name);
        if self.searched.insert((name, only)) {
            match only {
                Some(file) => codebase.mentioning_in(name, file).for_each(|function| self.revisit(function)),
                None => {
                    let live = codebase.mentioning(name).filter(|it| !codebase.outline(it.file).is_test);
                    live.for_each(|function| self.revisit(function));
                }
            }
        }
    }

    pub(super) fn is_in_scope(&self, function: Ref) -> bool {
        self.starts.scope.as_ref().is_none_or(|scope| scope.contains(&function))
    }

    fn revisit(&mut self, function: Ref) {
        // A getter may hand a field to a method that is in scope.
        if !self.is_in_scope(function) && self.starts.scope.iter().flatten().all(|own| own.file != function.file) {
            return;
        }
        self.context(function, Env::NONE, Shape::new());
        self.by_function[&function].clone().into_iter().for_each(|id| self.schedule(id));
    }
}
