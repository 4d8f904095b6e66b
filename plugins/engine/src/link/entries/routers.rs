//! How routers nest, and so which prefixes and guards apply to a route.

use rustc_hash::FxHashMap;

use super::Middleware;
use crate::link::{FileId, Ref};

/// Limits on the mount points of one router, and on the nesting depth of routers.
const MAX_MOUNTS: usize = 8;
const MAX_DEPTH: usize = 24;

/// Something that holds routes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Router {
    /// A call, a decorator or an object that matches a spec row.
    Expr(Ref),
    Function(Ref),
    Class(Ref),
    File(FileId),
    /// Between a call and what it mounts.
    Within(Ref),
    /// In an OpenAPI file, by its number.
    Operation(usize),
}

#[derive(Default)]
pub struct Node {
    /// Alternative path prefixes.
    pub prefixes: Vec<String>,
    /// Each guard, with the path prefix that it applies to.
    pub guards: Vec<(Middleware, String)>,
    /// The default HTTP methods of its routes.
    pub methods: Vec<String>,
    /// Where it is mounted.
    pub mounts: Vec<Router>,
    /// The routers that created or enclose it. Used only if it is mounted nowhere.
    pub owners: Vec<Router>,
}

/// The prefixes, guards and methods that apply to a route, outermost first.
#[derive(Clone, Default)]
pub struct Chain {
    pub prefixes: Vec<String>,
    pub guards: Vec<Middleware>,
    pub methods: Vec<String>,
}

#[derive(Default)]
pub struct Routers(FxHashMap<Router, Node>);

impl Routers {
    pub fn node(&mut self, router: Router) -> &mut Node {
        self.0.entry(router).or_default()
    }

    pub fn has(&self, router: Router) -> bool {
        self.0.contains_key(&router)
    }

    /// The classes that have no parent router.
    pub fn outermost_classes(&self) -> Vec<Ref> {
        let nodes = self.0.iter().filter(|(_, node)| node.mounts.is_empty() && node.owners.is_empty());
        nodes.filter_map(|(router, _)| if let Router::Class(class) = router { Some(*class) } else { None }).collect()
    }

    /// One chain for each path by which a router can be reached.
    pub fn chains(&self, router: Router) -> Vec<Chain> {
        let mut all = Vec::new();
        self.extend(router, Chain::default(), &mut Vec::new(), &mut all);
        all
    }

    fn extend(&self, router: Router, inner: Chain, around: &mut Vec<Router>, all: &mut Vec<Chain>) {
        let is_cut = around.contains(&router) || around.len() >= MAX_DEPTH;
        let Some(node) = self.0.get(&router).filter(|_| !is_cut) else { return all.push(inner) };
        let path = inner.prefixes.concat();
        let fits = |(_, start): &&(Middleware, String)| {
            path.trim_start_matches('/').starts_with(start.trim_matches(['/', '*']))
        };
        let guards = [Vec::from_iter(node.guards.iter().filter(fits).map(|(guard, _)| *guard)), inner.guards].concat();
        let methods = if inner.methods.is_empty() { &node.methods } else { &inner.methods };
        around.push(router);
        for prefix in node.prefixes.iter().map(Some).chain(node.prefixes.is_empty().then_some(None)) {
            let chain = Chain {
                prefixes: prefix.into_iter().chain(&inner.prefixes).cloned().collect(),
                guards: guards.clone(),
                methods: methods.clone(),
            };
            let outer = if node.mounts.is_empty() { &node.owners } else { &node.mounts };
            if outer.is_empty() {
                all.push(chain.clone());
            }
            for &outer in outer {
                if all.len() < MAX_MOUNTS {
                    self.extend(outer, chain.clone(), around, all);
                }
            }
        }
        around.pop();
    }
}
