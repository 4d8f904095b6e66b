//! Chooses the steps of a trace, and writes a note for each.

use rustc_hash::FxHashSet;

use crate::taint::{Event, Place};

/// A longer trace loses its middle steps.
const MAX_STEPS: usize = 12;
/// In bytes.
const MAX_NAME: usize = 60;

/// An event and its location. The event is `None` at the sink.
pub type Step = (Option<Event>, Place);

/// One step for each line. The source comes first, and the sink last unless it is on the source's line.
pub fn shortened(steps: impl Iterator<Item = Step>, mut line: impl FnMut(Place) -> Option<usize>) -> Vec<Step> {
    let mut steps: Vec<_> = steps.filter(|(_, place)| place.span.start < place.span.end).collect();
    let (sink, mut seen) = (steps.pop(), FxHashSet::default());
    let mut is_new = |&(_, place): &Step| seen.insert((place.file, line(place)));
    let mut kept: Vec<_> = steps.drain(..steps.len().min(1)).filter(&mut is_new).collect();
    let sink = sink.filter(&mut is_new);
    kept.extend(steps.into_iter().filter(is_new));
    if kept.len() > MAX_STEPS {
        kept.drain(MAX_STEPS / 2..kept.len() - MAX_STEPS / 2);
    }
    kept.extend(sink);
    kept
}

/// `code` is the text of the step's place. Only names are quoted from it, since a literal may be a secret.
pub fn note(event: Option<Event>, code: &str) -> String {
    let (name, unnamed, named) = match event {
        None | Some(Event::Built | Event::Decoded) => return "and it is used here".to_owned(),
        Some(Event::Source) => (leading_name(code), "the data comes from here", "the data comes from"),
        Some(Event::Stored) if code.ends_with(')') => (called_name(code), "it is stored here", "it is stored by"),
        Some(Event::Stored) => (leading_name(code), "it is stored here", "it is stored in"),
        Some(Event::Passed) => (called_name(code), "it is passed on here", "it is passed to"),
        Some(Event::Received) => (leading_name(code), "it arrives here", "it arrives as"),
        Some(Event::Returned) => (called_name(code), "it comes back here", "it comes back from"),
    };
    name.map_or_else(|| unnamed.to_owned(), |name| format!("{named} `{name}`"))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_$@.".contains(character)
}

fn valid(name: &str) -> Option<&str> {
    let name = name.trim_matches('.');
    Some(name).filter(|name| name.len() <= MAX_NAME && name.starts_with(|first: char| !first.is_numeric()))
}

/// The name that `code` starts with: `a.b` in `a.b["c"]`, or all of `$a->b`. For a declaration, the `a` of `String a`.
fn leading_name(code: &str) -> Option<&str> {
    let rest = code.trim_start_matches(|it| is_in_name(it) || "->".contains(it));
    let is_declaration = rest.starts_with(' ') && code.chars().all(|it| is_in_name(it) || " <>".contains(it));
    let name = if is_declaration { code.rsplit(' ').next()? } else { &code[..code.len() - rest.len()] };
    valid(name).filter(|_| !rest.starts_with(['"', '\'']))
}

/// `c.d`, from `a(b).c.d(e)`.
fn called_name(code: &str) -> Option<&str> {
    let mut depth = 0;
    let opening = code.rfind(|character| {
        depth += i32::from(character == ')') - i32::from(character == '(');
        depth == 0
    });
    let before = &code[..opening?];
    let name = &before[before.trim_end_matches(is_in_name).len()..];
    // The parentheses may be inside a string literal.
    let is_in_string = ['"', '\''].iter().any(|quote| before.matches(*quote).count() % 2 == 1);
    valid(name).filter(|_| code.ends_with(')') && !is_in_string).or_else(|| leading_name(code))
}
