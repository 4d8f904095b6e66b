//! The tools that answer from the map of the code, and the search by meaning.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::text::{around, bounded, listing, numbered};
use crate::agent::Tool;
use crate::navigation::{Code, Found, Navigator};
use crate::scan::{Entry, Flow, Function, FunctionId};

const LISTED: usize = 60;
const ROUTES: usize = 200;
const DEFINITIONS: usize = 4;
const RESULTS: usize = 12;
const FLOWS: usize = 15;
const MOST_CALLS: u32 = 6;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ListRoutes {
    /// Only those whose pattern, handler or file has this text.
    containing: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Name {
    /// Such as `send` or `Invoice.send`.
    name: String,
    /// Its file, if several have one.
    path: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Place {
    path: String,
    line: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SearchCode {
    /// Such as `where passwords are reset`.
    query: String,
}

pub fn tools(navigator: &Navigator) -> Vec<Tool> {
    let own = || navigator.clone();
    let mut tools = vec![Tool::new("search_code", "Find code by what it does.", own(), search)];
    if navigator.has_map() {
        tools.extend([
            Tool::new("find_definition", "Read a function.", own(), definition),
            Tool::new("find_callers", "List what calls a function.", own(), callers),
            Tool::new("find_callees", "List what a function calls.", own(), callees),
            Tool::new("find_flows", "List the inputs that reach a place, and the sinks that it reaches.", own(), flows),
        ]);
    }
    let routes = || Tool::new("list_routes", "List the routes, with their guards.", own(), routes);
    tools.extend(navigator.may_have_routes().then(routes));
    tools
}

/// `GET /invoices/{id} -> show (shop/views.py:12), guards: login_required (authentication)`
pub fn describe_route(Entry { route, .. }: &Entry) -> String {
    let guards = if route.guards.is_empty() { "none named".to_owned() } else { route.guards.join(", ") };
    let access = if route.access.is_empty() { String::new() } else { format!(" ({})", route.access.join(", ")) };
    format!(
        "{} {} -> {} ({}:{}), guards: {guards}{access}",
        route.method, route.route, route.handler, route.path, route.line
    )
}

async fn routes(navigator: Navigator, ListRoutes { containing }: ListRoutes) -> Result<String> {
    let (code, wanted) = (navigator.code().await?, containing.unwrap_or_default().to_lowercase());
    let lines = code.map.entries.iter().map(describe_route).filter(|line| line.to_lowercase().contains(&wanted));
    Ok(or_else(listing(&lines.collect::<Vec<_>>(), ROUTES), "No route matches."))
}

async fn definition(navigator: Navigator, name: Name) -> Result<String> {
    let code = navigator.code().await?;
    let (functions, mut answer) = (find(code, &name)?, String::new());
    for function in functions.iter().take(DEFINITIONS) {
        let (text, lines) = (code.text(&function.path), function.lines.as_ref());
        let source =
            text.zip(lines).map(|(text, lines)| numbered(text, *lines.start() as usize..=*lines.end() as usize));
        let _ = writeln!(answer, "{}\n{}", function.title(), source.unwrap_or_default());
    }
    let others: Vec<_> = functions.iter().skip(DEFINITIONS).map(|it| it.title()).collect();
    Ok(bounded(&(answer + &listing(&others, LISTED))))
}

async fn callers(navigator: Navigator, name: Name) -> Result<String> {
    neighbours(navigator.code().await?, &name, "is called by", |function| &function.callers)
}

async fn callees(navigator: Navigator, name: Name) -> Result<String> {
    neighbours(navigator.code().await?, &name, "calls", |function| &function.calls)
}

fn neighbours(code: &Code, name: &Name, verb: &str, of: fn(&Function) -> &[FunctionId]) -> Result<String> {
    let mut answer = String::new();
    for function in find(code, name)? {
        let others: Vec<_> =
            of(function).iter().map(|&id| format!("  {}", with_sinks(&code.map.functions[id]))).collect();
        let others = or_else(listing(&others, LISTED), "  none that could be resolved; `grep` finds the rest\n");
        let _ = write!(answer, "{} {verb}:\n{others}", with_sinks(function));
    }
    Ok(bounded(&answer))
}

async fn flows(navigator: Navigator, Place { path, line }: Place) -> Result<String> {
    let (code, path) = (navigator.code().await?, super::relative(&path));
    let id =
        code.function_at(path, line).with_context(|| format!("the calls in `{path}` are not known; use `grep`"))?;
    let (functions, before) = (&code.map.functions, code.leading_to([id], MOST_CALLS));
    let entries = code.map.entries.iter().filter(|entry| entry.function.is_some_and(|it| before.contains_key(&it)));
    let readers = before.keys().map(|&id| &functions[id]).filter(|it| it.reads_input);
    let after = code.reached_from([id], MOST_CALLS);
    let sinks = after.keys().map(|&id| &functions[id]).filter(|it| !it.sinks.is_empty());
    let is_here = |own: &str, line| own == path && code.function_at(path, line) == Some(id);
    let traced = code.map.flows.iter().filter(|flow| flow.steps.iter().any(|(own, line)| is_here(own, *line)));
    let parts: [(_, Vec<_>); 4] = [
        ("Data that was traced through it", traced.map(describe_flow).collect()),
        ("Routes that may call it", entries.map(describe_route).collect()),
        ("Functions that read input and may call it", readers.map(Function::title).collect()),
        ("Sinks that it may call", sinks.map(with_sinks).collect()),
    ];
    let parts = parts.map(|(title, lines)| format!("\n{title}:\n{}", or_else(listing(&lines, FLOWS), "none found\n")));
    Ok(bounded(&format!("In {}\n{}", functions[id].title(), parts.concat())))
}

async fn search(navigator: Navigator, SearchCode { query }: SearchCode) -> Result<String> {
    let code = navigator.code().await?;
    let describe = |found: Found| {
        let names = code.functions_in(found.path, &found.lines).map(|(_, it)| it.name.as_str());
        let name = names.filter(|name| !name.is_empty()).take(1).collect::<String>();
        let (first, last, (number, line)) = (found.lines.start(), found.lines.end(), found.line);
        format!("{}:{first}-{last} {name}\n  {number}| {}", found.path, around(line.trim(), 0))
    };
    let found: Vec<_> = code.search(&query, RESULTS).into_iter().map(describe).collect();
    Ok(or_else(listing(&found, RESULTS), "No code matches."))
}

fn find<'a>(code: &'a Code, Name { name, path }: &Name) -> Result<Vec<&'a Function>> {
    let path = super::relative(path.as_deref().unwrap_or_default());
    let named = code.named(name).into_iter().map(|id| &code.map.functions[id]);
    let found: Vec<_> = named.filter(|function| function.path.starts_with(path)).collect();
    ensure!(
        !found.is_empty(),
        "no function of the project is known as `{name}`; it may be a library's, or else use `grep`"
    );
    Ok(found)
}

fn with_sinks(function: &Function) -> String {
    match function.sinks.as_slice() {
        [] => function.title(),
        sinks => format!("{} [sinks: {}]", function.title(), sinks.join(", ")),
    }
}

fn describe_flow(Flow { kind, doubt, steps }: &Flow) -> String {
    let steps: Vec<_> = steps.iter().map(|(path, line)| format!("{path}:{line}")).collect();
    format!("{kind}: {}. {}", steps.join(" -> "), doubt.as_deref().unwrap_or_default()).trim_end().to_owned()
}

fn or_else(text: String, if_empty: &str) -> String {
    if text.is_empty() { if_empty.to_owned() } else { text }
}
