//! The commands that ask the engine.

use agentsec_sdk::analysis::{self, Hit, Route};
use agentsec_sdk::{Span, files};

pub fn run(verb: &str, argument: &str) -> String {
    let (path, name) = argument.split_once(' ').unwrap_or_default();
    let answers = match verb {
        "matches" => analysis::matches(argument).map(|hits| hits.iter().map(hit).collect()),
        "routes" => analysis::routes().map(|routes| routes.iter().map(route).collect()),
        _ => analysis::callers(path, name)
            .map(|all| all.iter().map(|it| format!("{} {}", it.span.path, it.name)).collect()),
    };
    answers.map_or_else(|error| format!("{error:?}"), |lines: Vec<_>| lines.join("; "))
}

fn hit(Hit { span, message, trace }: &Hit) -> String {
    let source = trace.first().map(|source| format!(" from {}", source.path)).unwrap_or_default();
    format!("{} `{}`: {message}{source}", span.path, code(span))
}

fn route(Route { method, pattern, handler, registration, guards, .. }: &Route) -> String {
    format!(
        "{method} {pattern} `{}` {guards:?} `{}`",
        code(handler),
        registration.as_ref().map(code).unwrap_or_default()
    )
}

fn code(span: &Span) -> String {
    files::read_text(&span.path).unwrap()[span.start as usize..span.end as usize].to_owned()
}
