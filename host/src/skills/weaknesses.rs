//! The families of CWEs: those that two reviewers may each choose for one flaw.

/// A family's name, and its numbers.
const FAMILIES: &str = include_str!("../../../skills/weaknesses.tsv");

/// The name of the family of a tag such as `CWE-89`. One that has none is its own, and any other tag has none.
pub fn family(tag: &str) -> Option<&str> {
    let (number, mut rows) = (tag.strip_prefix("CWE-")?, FAMILIES.lines().filter_map(|row| row.split_once('\t')));
    Some(rows.find(|(_, numbers)| numbers.split(' ').any(|own| own == number)).map_or(tag, |(name, _)| name))
}
