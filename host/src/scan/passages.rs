//! Tells whether a run of lines was in an earlier version of a file, wherever it stood.

use std::collections::HashMap;
use std::ops::Range;

/// Two versions of a file, with a number in place of each distinct line. Indentation plays no part.
pub struct Passages {
    now: Version,
    then: Version,
    /// For each passage that was asked about: where its copies start now, and how many it had then.
    copies: HashMap<Vec<usize>, (Vec<usize>, usize)>,
}

#[derive(Default)]
struct Version {
    lines: Vec<usize>,
    /// The indexes at which each line stands.
    places: HashMap<usize, Vec<usize>>,
}

impl Passages {
    pub fn new(now: &str, then: &str) -> Self {
        let mut numbers = HashMap::new();
        let [now, then] = [now, then].map(|text| {
            let mut version = Version::default();
            for (index, line) in text.split('\n').enumerate() {
                let next = numbers.len();
                let number = *numbers.entry(line.trim()).or_insert(next);
                version.lines.push(number);
                version.places.entry(number).or_default().push(index);
            }
            version
        });
        Self { now, then, copies: HashMap::new() }
    }

    /// Lines count from 0. A copy beyond as many as there were is not old.
    pub fn is_old(&mut self, lines: Range<usize>) -> bool {
        let Some(passage) = self.now.lines.get(lines.clone()) else { return false };
        let find = || (self.now.starts_of(passage), self.then.starts_of(passage).len());
        let (starts, earlier) = self.copies.entry(passage.to_vec()).or_insert_with(find);
        starts.partition_point(|&start| start <= lines.start) <= *earlier
    }
}

impl Version {
    /// Looks only around the passage's rarest line.
    fn starts_of(&self, passage: &[usize]) -> Vec<usize> {
        let places = passage.iter().map(|line| self.places.get(line).map_or(&[][..], Vec::as_slice));
        let (offset, places) = places.enumerate().min_by_key(|(_, places)| places.len()).unwrap_or_default();
        let starts = places.iter().filter_map(|place| place.checked_sub(offset));
        starts.filter(|&start| self.lines[start..].starts_with(passage)).collect()
    }
}
