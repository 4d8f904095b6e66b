//! Python's versions. A local label, as in `2.0+cpu`, is dropped: the build has the flaws of its release.

use super::{Version, is_number, take_digits};

const SEPARATORS: [char; 3] = ['.', '-', '_'];
const EPOCH: i8 = 2;
const POST: i8 = 1;
/// Within each list, a word comes before its own prefixes.
const PRE_WORDS: &[(&str, i8)] =
    &[("alpha", -3), ("a", -3), ("beta", -2), ("b", -2), ("preview", -1), ("pre", -1), ("rc", -1), ("c", -1)];
const POST_WORDS: &[(&str, i8)] = &[("post", POST), ("rev", POST), ("r", POST)];
const DEV_WORDS: &[(&str, i8)] = &[("dev", -4)];

pub fn parse(text: &str) -> Option<Version> {
    let text = text.to_ascii_lowercase();
    let public = text.trim_start_matches('v').split('+').next()?;
    let (epoch, rest) = public.split_once('!').filter(|(epoch, _)| is_number(epoch)).unwrap_or(("0", public));
    let mut version = Version::default();
    version.number(EPOCH, epoch);
    let mut rest = version.release(rest)?;
    rest = suffix(&mut version, rest, PRE_WORDS);
    if let Some(mut after) = rest.strip_prefix('-')
        && let Some(digits) = take_digits(&mut after)
    {
        version.number(POST, digits);
        rest = after;
    } else {
        rest = suffix(&mut version, rest, POST_WORDS);
    }
    suffix(&mut version, rest, DEV_WORDS).is_empty().then(|| version.finish())
}

/// Adds one of `words` and its number, if `text` starts so, and returns the rest.
fn suffix<'a>(version: &mut Version, text: &'a str, words: &[(&str, i8)]) -> &'a str {
    let unseparated = |text: &'a str| text.strip_prefix(SEPARATORS).unwrap_or(text);
    let found = words.iter().find_map(|(word, rank)| Some((unseparated(text).strip_prefix(word)?, *rank)));
    let Some((after_word, rank)) = found else { return text };
    let mut rest = unseparated(after_word);
    version.number(rank, take_digits(&mut rest).unwrap_or("0"));
    rest
}
