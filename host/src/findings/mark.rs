//! Pairs today's hits with those of an earlier version of the code.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

/// Digests by which two hits are the same.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub identity: String,
    /// Of the hit's first line, to tell equal hits in one file apart.
    pub line: String,
}

/// Says of each new mark whether it has a twin among the old. Each old one is the twin of one at most.
pub fn have_twins<'a>(new: &[&'a Mark], old: impl IntoIterator<Item = &'a Mark>) -> Vec<bool> {
    let (mut in_line, mut anywhere) = (HashMap::<_, usize>::new(), HashMap::<_, usize>::new());
    for Mark { identity, line } in old {
        *in_line.entry((identity, line)).or_default() += 1;
        *anywhere.entry(identity).or_default() += 1;
    }
    let take = |unclaimed: Option<&mut usize>| unclaimed.filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    let mut paired = Vec::with_capacity(new.len());
    for Mark { identity, line } in new {
        paired.push(take(in_line.get_mut(&(identity, line))) && take(anywhere.get_mut(identity)));
    }
    new.iter().zip(paired).map(|(mark, is_paired)| is_paired || take(anywhere.get_mut(&mark.identity))).collect()
}
