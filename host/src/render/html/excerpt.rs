//! A location's source, with numbered lines and the match marked.

use askama::Template;

use crate::findings::{Excerpt, Location};

/// Write it in a template as `{{ Listing::of(location)|safe }}`: it escapes its own values.
#[derive(Template)]
#[template(path = "listing.html")]
pub struct Listing<'a> {
    /// Empty if the source is withheld.
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    number: u32,
    before: &'a str,
    marked: &'a str,
    after: &'a str,
}

impl<'a> Listing<'a> {
    pub fn of(location: &'a Location) -> Self {
        Self { lines: location.excerpt.iter().flat_map(lines).collect() }
    }
}

fn lines(Excerpt { first_line, text, highlight }: &Excerpt) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    text.split('\n').zip(0..).map(move |(line, index)| {
        let within = |offset: usize| line.floor_char_boundary(offset.saturating_sub(start));
        let (from, to) = (within(highlight.start), within(highlight.end.max(highlight.start)));
        start += line.len() + 1;
        let number = first_line.saturating_add(index);
        Line { number, before: &line[..from], marked: &line[from..to], after: &line[to..] }
    })
}
