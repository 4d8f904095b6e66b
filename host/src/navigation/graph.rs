//! Walks the call graph.

use std::collections::{BTreeMap, VecDeque};

use super::Code;
use crate::scan::{Function, FunctionId};

impl Code {
    /// Those that a model means by `send`, `Invoice.send` or `shop.mail.send`. The live ones come first.
    pub fn named(&self, name: &str) -> Vec<FunctionId> {
        let name = name.trim().trim_end_matches("()").replace("::", ".").replace("->", ".").replace('#', ".");
        let last = |name: &'_ str| name.rsplit('.').next().unwrap_or_default().to_owned();
        let wanted = last(&name);
        let ids = |test: &dyn Fn(&str) -> bool| -> Vec<_> {
            let functions = self.map.functions.iter().enumerate();
            functions.filter(|(_, it)| !it.name.is_empty() && test(&it.name)).map(|(id, _)| id).collect()
        };
        let mut found = ids(&|own| own.contains('.') && format!(".{name}").ends_with(&format!(".{own}")));
        if found.is_empty() {
            found = ids(&|own| last(own) == wanted);
        }
        found.sort_by_key(|&id| self.map.tests.contains(&*self.map.functions[id].path));
        found
    }

    /// The functions that these may run, each with the fewest calls that lead to it.
    pub fn reached_from(
        &self,
        starts: impl IntoIterator<Item = FunctionId>,
        most_calls: u32,
    ) -> BTreeMap<FunctionId, u32> {
        self.walk(starts, most_calls, |function| &function.calls)
    }

    /// The functions that may run these, likewise.
    pub fn leading_to(&self, ends: impl IntoIterator<Item = FunctionId>, most_calls: u32) -> BTreeMap<FunctionId, u32> {
        self.walk(ends, most_calls, |function| &function.callers)
    }

    fn walk(
        &self,
        starts: impl IntoIterator<Item = FunctionId>,
        most_calls: u32,
        next: fn(&Function) -> &[FunctionId],
    ) -> BTreeMap<FunctionId, u32> {
        let mut depths: BTreeMap<_, _> = starts.into_iter().map(|id| (id, 0)).collect();
        let mut pending: VecDeque<_> = depths.clone().into_iter().collect();
        while let Some((id, depth)) = pending.pop_front().filter(|&(_, depth)| depth < most_calls) {
            for &other in next(&self.map.functions[id]) {
                depths.entry(other).or_insert_with(|| {
                    pending.push_back((other, depth + 1));
                    depth + 1
                });
            }
        }
        depths
    }
}
