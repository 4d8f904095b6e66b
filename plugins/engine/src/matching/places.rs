//! The stretches of a text where a match is of use, because the rest of its formula matches there.

use crate::syntax::tree::Span;

/// Sorted, and apart from one another.
pub struct Places(Vec<Span>);

impl Places {
    /// The spans are sorted by their starts.
    pub fn of(spans: impl Iterator<Item = Span>) -> Self {
        let mut merged: Vec<Span> = Vec::new();
        for span in spans {
            match merged.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => merged.push(span),
            }
        }
        Self(merged)
    }

    /// An empty span counts too, so to touch is enough.
    pub fn meets(&self, span: Span) -> bool {
        self.0.get(self.0.partition_point(|own| own.end < span.start)).is_some_and(|own| own.start <= span.end)
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|span| span.range().len()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_meets_them_if_it_overlaps_or_touches_one() {
        let places = Places::of([2..9, 3..5, 20..20].into_iter().map(Span::new));
        for (range, expected) in
            [(0..1, false), (0..2, true), (6..7, true), (10..19, false), (10..30, true), (21..22, false)]
        {
            assert_eq!(places.meets(Span::new(range.clone())), expected, "{range:?}");
        }
        assert_eq!(places.bytes(), 7);
    }
}
