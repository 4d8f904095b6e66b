//! Formats the route table for `agentsec routes`.

use rustc_hash::FxHashMap;
use serde_json::json;

use crate::access::{Kind, Protection};
use crate::facts::Expr;
use crate::link::{Codebase, FileId, Route, Spelling};
use crate::syntax::extract::is_container;

/// In bytes.
const MAX_NAME: usize = 80;

/// Reads names from the source, since facts hold none.
pub struct Names<'a> {
    codebase: &'a Codebase<'a>,
    read: &'a dyn Fn(&str) -> Option<String>,
    texts: FxHashMap<FileId, String>,
}

impl<'a> Names<'a> {
    pub fn new(codebase: &'a Codebase<'a>, read: &'a dyn Fn(&str) -> Option<String>) -> Self {
        Self { codebase, read, texts: FxHashMap::default() }
    }

    /// A file's path and text. `None` for a container, such as a template or a notebook.
    pub(super) fn file(&mut self, file: FileId) -> Option<(&'a str, &str)> {
        let path = self.codebase.path(file);
        (!is_container(path)).then(|| (path, self.text(file)))
    }

    pub(super) fn at(&mut self, (file, span): Spelling) -> String {
        name(self.text(file).get(span.range()).unwrap_or_default())
    }

    /// `GET /invoices/{id}`
    pub(super) fn title(&mut self, route: &Route) -> String {
        format!("{} {}", route.method, self.pattern(route))
    }

    /// `` `GET /invoices/{id}` (shop/views.py:12) ``
    pub(super) fn citation(&mut self, route: &Route) -> String {
        let (file, span) = route.handler;
        let line = 1 + self.text(file).get(..span.start as usize).unwrap_or_default().matches('\n').count();
        format!("`{}` ({}:{line})", self.title(route), self.codebase.path(file))
    }

    fn text(&mut self, file: FileId) -> &str {
        self.texts.entry(file).or_insert_with(|| (self.read)(self.codebase.path(file)).unwrap_or_default())
    }

    fn pattern(&mut self, route: &Route) -> String {
        let (handler, class) = (self.at(route.handler), route.class.map(|it| self.at(it)).unwrap_or_default());
        match route.pattern.as_str() {
            "" if matches!(route.method.as_str(), "RPC" | "GRAPHQL" | "EVENT" | "QUEUE") => handler,
            "" => "/".to_owned(),
            own => own
                .replace("[controller]", class.trim_end_matches("Controller"))
                .replace("[action]", handler.trim_end_matches("Async")),
        }
    }
}

/// Describes a route and its guards as JSON.
pub fn describe(protection: &Protection, names: &mut Names) -> String {
    let route = protection.route;
    let written = route.guards.iter().map(|it| it.written).chain(protection.guards.iter().filter_map(|it| it.written));
    let mut guards = Vec::new();
    for name in written.map(|it| names.at(it)).collect::<Vec<_>>() {
        if !name.is_empty() && !guards.contains(&name) {
            guards.push(name);
        }
    }
    let access = [
        ("authentication", !protection.guards.is_empty()),
        ("authorization", protection.has(&Kind::AUTHORIZING)),
        ("public", protection.is_public),
    ];
    let access: Vec<_> = access
        .into_iter()
        .filter(|&(name, is_so)| is_so && (name == "public") == protection.is_public)
        .map(|it| it.0)
        .collect();
    let (path, offset) = (names.codebase.path(route.handler.0), route.handler.1.start);
    let registration = route.registration.filter(|at| !is_container(names.codebase.path(at.file))).and_then(|at| {
        let Expr::Call(call) = names.codebase.body(at.file).bare(at.id).1 else { return None };
        Some(json!({"path": names.codebase.path(at.file), "start": call.span.start, "end": call.span.end}))
    });
    json!({
        "method": route.method, "route": names.pattern(route), "handler": names.at(route.handler),
        "path": path, "offset": offset, "end": route.handler.1.end, "registration": registration,
        "guards": guards, "access": access,
    })
    .to_string()
}

/// `auth.required`, from `auth.required("admin")` or `[Depends(auth.required)]`. A function with no name gives nothing.
fn name(code: &str) -> String {
    let code = code
        .trim_start_matches(['[', '"', '\'', ':', '&', ' ', '\n'])
        .trim_start_matches("new ")
        .trim_start_matches("Depends(");
    let end = code.find(|it: char| !it.is_alphanumeric() && !"_$.:#@/\\".contains(it)).unwrap_or(code.len());
    let is_keyword = matches!(&code[..end], "async" | "function" | "func" | "lambda" | "fn")
        || code[end..].trim_start().starts_with("=>");
    if is_keyword || end > MAX_NAME { String::new() } else { code[..end].to_owned() }
}
