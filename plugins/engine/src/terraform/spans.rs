//! A set of spans that is searched in logarithmic time.

use crate::syntax::tree::Span;

/// Spans by their starts, each with the furthest end so far.
pub struct Spans(Vec<(Span, u32)>);

impl Spans {
    pub fn new(mut spans: Vec<Span>) -> Self {
        spans.sort_unstable();
        let with_reach = spans.into_iter().scan(0, |reach, span| {
            *reach = span.end.max(*reach);
            Some((span, *reach))
        });
        Self(with_reach.collect())
    }

    pub fn touch(&self, span: Span) -> bool {
        self.last_before(span.end).is_some_and(|(_, reach)| reach > span.start)
    }

    pub fn hold(&self, span: Span) -> bool {
        self.last_before(span.start + 1).is_some_and(|(_, reach)| reach >= span.end)
    }

    pub fn end_with(&self, span: Span) -> bool {
        self.last_before(span.end).is_some_and(|(own, _)| own.end == span.end)
    }

    fn last_before(&self, offset: u32) -> Option<(Span, u32)> {
        self.0[..self.0.partition_point(|(span, _)| span.start < offset)].last().copied()
    }
}
