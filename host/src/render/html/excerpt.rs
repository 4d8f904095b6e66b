//! A location's source, with numbered lines and the match marked.

use std::ops::Range;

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
    text: &'a str,
    marked: Range<usize>,
    /// It lies around the excerpt, and shows only while its step of a trace is the current one.
    is_around: bool,
}

impl<'a> Listing<'a> {
    /// The indentation that all lines share is dropped, so that a narrow screen has room for the code.
    pub fn of(location: &'a Location) -> Self {
        let lines: Vec<_> = location.excerpt.iter().flat_map(lines).collect();
        let shared = lines.iter().filter_map(|line| line.text.find(|it| it != ' ' && it != '\t')).min().unwrap_or(0);
        Self { lines: lines.into_iter().map(|line| line.without_first(shared)).collect() }
    }
}

impl<'a> Line<'a> {
    fn without_first(self, bytes: usize) -> Self {
        let marked = self.marked.start.saturating_sub(bytes)..self.marked.end.saturating_sub(bytes);
        Self { text: self.text.get(bytes..).unwrap_or_default(), marked, ..self }
    }

    /// What precedes the match, the match, and what follows it.
    fn parts(&self) -> (&'a str, &'a str, &'a str) {
        (&self.text[..self.marked.start], &self.text[self.marked.clone()], &self.text[self.marked.end..])
    }
}

fn lines(Excerpt { first_line, text, highlight, before, after }: &Excerpt) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    let own = text.split('\n').map(move |text| {
        let within = |offset: usize| text.floor_char_boundary(offset.saturating_sub(start));
        let marked = within(highlight.start)..within(highlight.end.max(highlight.start));
        start += text.len() + 1;
        Line { number: 0, text, marked, is_around: false }
    });
    let around = |text| Line { number: 0, text, marked: 0..0, is_around: true };
    let top = first_line.saturating_sub(before.lines().count() as u32);
    let all = before.lines().map(around).chain(own).chain(after.split('\n').skip(1).map(around));
    all.zip(0..).map(move |(line, index)| Line { number: top.saturating_add(index), ..line })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::findings::Lines;
    use crate::render::sample::find;

    /// A line is its number, `+` if it is around the excerpt, and its text with the match in brackets.
    #[track_caller]
    fn check(text: &str, matched: &str, expected: &[&str]) {
        let mut location = find("a.py", text, matched);
        location.excerpt = location.excerpt.map(|excerpt| Lines::new(text).surround(text, excerpt));
        let describe = |line: &Line| {
            let ((before, marked, after), sign) = (line.parts(), if line.is_around { '+' } else { ':' });
            format!("{}{sign}{before}[{marked}]{after}", line.number).replace("[]", "")
        };
        assert_eq!(Vec::from_iter(Listing::of(&location).lines.iter().map(describe)), expected);
    }

    #[test]
    fn lines_keep_their_numbers_and_lose_the_indentation_that_they_share() {
        check("a\nb\nrun(x)\n\ne\n", "x", &["1+a", "2:b", "3:run([x])", "4+", "5+e"]);
        check("    if é:\n \n      run(x)", "é:\n \n      run", &["1:if [é:]", "2:", "3:[  run](x)"]);
        check("\t\trun(x)", "\trun", &["1:[run](x)"]);
    }
}
