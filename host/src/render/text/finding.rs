//! Draws one finding: its headline, its source from the first stop to the last, and its notes.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Message, Padding, Renderer, Snippet};

use crate::findings::{Assessment, Edit, Excerpt, Finding, Location, Position};
use crate::render::prose;

/// Source lines are windowed to this many columns. It is fixed, so that a report is the same everywhere.
const WIDTH: usize = 120;
/// The middle of a longer match is left out.
const UNFOLDED_LINES: u32 = 3;

/// `others` tells of the like findings in its file, for which it stands.
pub fn render(finding: &Finding, title: Option<&str>, others: Option<String>) -> String {
    let title = title.map(prose::line);
    let title = title.filter(|title| *title != finding.rule_id);
    let message = prose::line(&finding.message);
    let needs_message = title.as_ref().is_some_and(|title| *title != message);
    let headline = Level::ERROR.with_name(finding.severity.to_string()).primary_title(title.unwrap_or(message));
    let mut groups = vec![headline.id(prose::name(&finding.rule_id)).element(place(&finding.location))];

    let stops = stops(finding);
    let mut path = &finding.location.path;
    for stops in stops.chunk_by(Stop::shares_excerpt) {
        let location = stops[0].location;
        if location.path != *path || (location.excerpt.is_none() && !finding.trace.is_empty()) {
            groups.push(Group::with_level(Level::ERROR).element(Padding).element(place(location)));
            path = &location.path;
        }
        let fold = !finding.trace.is_empty() || location.end.line >= location.start.line + UNFOLDED_LINES;
        groups.push(match &location.excerpt {
            Some(excerpt) => Group::with_level(Level::ERROR).element(snippet(excerpt, stops).fold(fold)),
            None => Group::with_level(Level::ERROR).elements(stops.iter().map(Stop::withheld)),
        });
    }

    let message = needs_message.then(|| note(None, &finding.message));
    let others = others.map(|others| note(Some("in this file"), &others));
    groups.push(
        Group::with_level(Level::ERROR).element(Padding).elements(message).elements(others).elements(notes(finding)),
    );

    let drawn = Renderer::styled().term_width(WIDTH).error(super::style::of(finding.severity)).render(&groups);
    // Each group draws its own empty gutter line.
    let mut lines: Vec<_> = drawn.lines().collect();
    lines.dedup();
    lines.join("\n")
}

/// A place to show, which is the finding's own or a step of its trace.
struct Stop<'a> {
    location: &'a Location,
    label: Option<String>,
    kind: AnnotationKind,
}

impl Stop<'_> {
    fn shares_excerpt(&self, other: &Self) -> bool {
        let [this, other] = [self.location, other.location];
        let same = |(a, b): (&Excerpt, &Excerpt)| a.first_line == b.first_line && a.text == b.text;
        this.path == other.path && this.excerpt.as_ref().zip(other.excerpt.as_ref()).is_some_and(same)
    }

    fn withheld(&self) -> Message<'static> {
        let label = self.label.as_ref().map(|label| format!("{label} ")).unwrap_or_default();
        note(None, &format!("{label}(the source is withheld: it could not be checked for secrets)"))
    }
}

fn stops(finding: &Finding) -> Vec<Stop<'_>> {
    let steps = finding.trace.iter().zip(1..).map(|(step, number)| Stop {
        location: &step.location,
        label: Some(format!("{number}. {}", prose::line(&step.note))),
        kind: AnnotationKind::Context,
    });
    let mut stops: Vec<_> = steps.collect();
    match stops.iter_mut().rfind(|stop| stop.location.is_same_place(&finding.location)) {
        Some(sink) => sink.kind = AnnotationKind::Primary,
        None => stops.push(Stop { location: &finding.location, label: None, kind: AnnotationKind::Primary }),
    }
    stops
}

/// A snippet would count its own column, which is wrong in a line that was cut or escaped.
fn place(location: &Location) -> annotate_snippets::Origin<'static> {
    let Position { line, column } = location.start;
    annotate_snippets::Origin::path(prose::name(&location.path)).line(line as usize).char_column(column as usize)
}

fn snippet(excerpt: &Excerpt, stops: &[Stop]) -> Snippet<'static, Annotation<'static>> {
    let source = prose::inert(&excerpt.text);
    let escaped = |offset| prose::inert(&excerpt.text[..excerpt.text.floor_char_boundary(offset)]).len();
    let annotations = stops.iter().filter_map(|stop| {
        let highlight = &stop.location.excerpt.as_ref()?.highlight;
        let span = stop.kind.span(escaped(highlight.start)..escaped(highlight.end));
        Some(span.label(stop.label.clone()).highlight_source(stop.kind == AnnotationKind::Primary))
    });
    Snippet::source(source).line_start(excerpt.first_line as usize).annotations(annotations)
}

fn notes(finding: &Finding) -> Vec<Message<'static>> {
    let fixes = finding.fix.iter().map(|edit| Level::NOTE.with_name("fix").message(fix(edit, &finding.location)));
    let mut notes: Vec<_> = fixes.collect();
    if let Some(Assessment { title, explanation, severity }) = finding.second_opinion() {
        notes.push(note(Some("the model"), &format!("{title} ({severity}). {explanation}")));
    }
    if let Some(verdict) = &finding.verdict {
        notes.push(note(Some("verdict"), &format!("{}. {}", verdict.status, verdict.reason)));
    }
    let label = if finding.may_be_older { "already present in" } else { "introduced in" };
    notes.extend(finding.commit.iter().map(|commit| note(Some(label), commit)));
    let finder = prose::finders(finding);
    let tags = if finding.tags.is_empty() { String::new() } else { format!("; {}", finding.tags.join(", ")) };
    notes.push(note(Some("found by"), &format!("{finder}, with {} confidence{tags}", finding.confidence)));
    notes
}

fn note(name: Option<&'static str>, text: &str) -> Message<'static> {
    name.map_or(Level::NOTE.no_name(), |name| Level::NOTE.with_name(name)).message(prose::wrapped(text))
}

fn fix(edit: &Edit, location: &Location) -> String {
    let Edit { path, start, end, replacement } = edit;
    let file = if *path == location.path { String::new() } else { format!(" of {}", prose::name(path)) };
    let replacement = prose::name(replacement);
    if start == end {
        return format!("insert `{replacement}` at {}:{}{file}", start.line, start.column);
    }
    let old = if file.is_empty() && (*start, *end) == (location.start, location.end) {
        "the marked text".to_owned()
    } else {
        format!("{}:{} to {}:{}{file}", start.line, start.column, end.line, end.column)
    };
    if replacement.is_empty() { format!("remove {old}") } else { format!("replace {old} with `{replacement}`") }
}
