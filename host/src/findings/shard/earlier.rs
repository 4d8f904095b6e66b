//! Compares hits with those of earlier commits, alike in a whole scan and in a merge.

use serde::{Deserialize, Serialize};

use super::HitRecord;
use crate::findings::pairing::{OldSink, Sink, recognise};
use crate::findings::way::OldWay;

/// Each list has the hits at one place together.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Earlier {
    /// Those of the commit that is compared with.
    pub base_hits: Vec<HitRecord>,
    /// Those of the commit of `--config-from`, if a comment covers a flow of data.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trusted_hits: Vec<HitRecord>,
}

impl Earlier {
    /// Flags the ways that existed, and says of each hit whether the base commit had it with all its ways. Each comes
    /// with whether a comment covers it.
    pub fn recognise(&self, hits: Vec<(Sink, bool)>) -> Vec<bool> {
        let (mut sinks, is_commented): (Vec<_>, Vec<_>) = hits.into_iter().unzip();
        let existed = recognise(&mut sinks, &old_sinks(&self.base_hits));
        let mut commented: Vec<_> = sinks.into_iter().zip(is_commented).filter(|it| it.1).map(|it| it.0).collect();
        recognise(&mut commented, &old_sinks(&self.trusted_hits));
        existed
    }
}

fn old_sinks(hits: &[HitRecord]) -> Vec<OldSink<'_>> {
    fn way(hit: &HitRecord) -> Option<OldWay<'_>> {
        Some(OldWay { id: &hit.way.as_ref()?.id, is_gone: hit.source_is_gone })
    }
    let places = hits.chunk_by(|a, b| a.place == b.place);
    places
        .filter_map(|hits| Some(OldSink { mark: hits[0].mark.as_ref()?, ways: hits.iter().filter_map(way).collect() }))
        .collect()
}
