//! Finds many keywords in one pass. Each step of an automaton waits for the one before, so this runs it on four
//! stretches of the text at once, which is about three times as fast.

use std::array::from_fn;
use std::ops::Range;

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::dfa::DFA;

const LANES: usize = 4;
/// The hits of this many bytes are held at a time.
const BLOCK_BYTES: usize = 64 << 10;

/// Keywords, each with a value.
pub struct Keywords<T> {
    automaton: DFA,
    values: Vec<T>,
}

impl<T: Copy> Keywords<T> {
    pub fn new<'k>(entries: impl IntoIterator<Item = (&'k str, T)>) -> Self {
        let (keywords, values): (Vec<_>, _) = entries.into_iter().unzip();
        let automaton = DFA::builder().ascii_case_insensitive(true).prefilter(false).build(keywords);
        Self { automaton: automaton.expect("the keywords are few"), values }
    }

    /// Every keyword in `text`, in any letter case, in the order of their ends. They may overlap.
    pub fn find(&self, text: &str) -> impl Iterator<Item = (Range<usize>, T)> {
        let blocks = (0..text.len()).step_by(BLOCK_BYTES).map(|start| start..text.len().min(start + BLOCK_BYTES));
        blocks.flat_map(|block| self.ends_in(text.as_bytes(), block)).flat_map(move |(end, state)| {
            let patterns = (0..self.automaton.match_len(state)).map(move |at| self.automaton.match_pattern(state, at));
            patterns.map(move |id| (end - self.automaton.pattern_len(id)..end, self.values[id]))
        })
    }

    /// Each offset at which some keywords end, with the state that lists them.
    fn ends_in(&self, text: &[u8], block: Range<usize>) -> Vec<(usize, StateID)> {
        let automaton = &self.automaton;
        let step = |state, &byte: &u8| automaton.next_state(Anchored::No, state, byte);
        let initial = automaton.start_state(Anchored::No).expect("the automaton is not anchored");
        let length = block.len() / LANES;
        let starts: [usize; LANES] = from_fn(|lane| block.start + lane * length);
        let lanes = starts.map(|start| &text[start..start + length]);
        // A keyword may begin before its lane does.
        let mut states = starts
            .map(|start| text[start.saturating_sub(automaton.max_pattern_len())..start].iter().fold(initial, step));

        let mut ends = Vec::new();
        let mut note = |end, state| ends.extend(automaton.is_match(state).then_some((end, state)));
        for (offset, bytes) in (0..length).map(|offset| lanes.map(|lane| lane[offset])).enumerate() {
            states = from_fn(|lane| step(states[lane], &bytes[lane]));
            if states.iter().any(|&state| automaton.is_special(state)) {
                starts.iter().zip(states).for_each(|(start, state)| note(start + offset + 1, state));
            }
        }
        let mut state = states[LANES - 1];
        for (at, byte) in text[..block.end].iter().enumerate().skip(block.start + LANES * length) {
            state = step(state, byte);
            note(at + 1, state);
        }
        ends.sort_unstable();
        ends
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_plain_search_does_across_lanes_and_blocks() {
        let keywords = Keywords::new(["key", "apikey", "ya", "a-long-keyword"].into_iter().zip(0..));
        for length in (0..70).chain(BLOCK_BYTES - 3..BLOCK_BYTES + 30) {
            let text: String = "ApiKEYa-long-keyword, ".chars().cycle().skip(length % 7).take(length).collect();
            let plain = keywords.automaton.try_find_overlapping_iter(text.as_str().into()).unwrap();
            let expected: Vec<_> = plain.map(|hit| (hit.range(), hit.pattern().as_usize())).collect();
            assert!(length < 30 || !expected.is_empty());
            assert!(keywords.find(&text).eq(expected), "{length}");
        }
    }
}
