//! Maven's versions, in which any text has a place.

use super::{RELEASE, Version, is_number, runs};

const SERVICE_PACK: i8 = 1;
const UNKNOWN_WORD: i8 = 2;
/// Comes before a number that follows a hyphen or a word, so that `1-1` is below `1.1`.
const HYPHEN: i8 = 3;

pub fn parse(text: &str) -> Option<Version> {
    let text = text.to_ascii_lowercase();
    let mut version = Version::default();
    for (segment_index, segment) in text.split('-').enumerate() {
        for (piece_index, piece) in segment.split('.').enumerate() {
            let mut runs = runs(if piece.is_empty() { "0" } else { piece }).enumerate().peekable();
            while let Some((run_index, run)) = runs.next() {
                if !is_number(run) {
                    end_segment(&mut version);
                    qualifier(&mut version, run, runs.peek().is_some());
                    continue;
                }
                let follows_word = version.0.last().is_some_and(|part| part.rank < HYPHEN);
                if follows_word || run_index > 0 || (piece_index == 0 && segment_index > 0) {
                    end_segment(&mut version);
                    version.word(HYPHEN, "");
                }
                version.number(RELEASE, run);
            }
        }
    }
    end_segment(&mut version);
    (!text.is_empty()).then(|| version.finish())
}

fn end_segment(version: &mut Version) {
    version.trim_zeros();
    version.0.pop_if(|part| part.rank == HYPHEN);
}

fn qualifier(version: &mut Version, word: &str, is_numbered: bool) {
    match (word, is_numbered) {
        ("alpha", _) | ("a", true) => version.word(-5, ""),
        ("beta", _) | ("b", true) => version.word(-4, ""),
        ("milestone", _) | ("m", true) => version.word(-3, ""),
        ("rc" | "cr", _) => version.word(-2, ""),
        ("snapshot", _) => version.word(-1, ""),
        ("ga" | "final" | "release", _) => {}
        ("sp", _) => version.word(SERVICE_PACK, ""),
        _ => version.word(UNKNOWN_WORD, word),
    }
}
