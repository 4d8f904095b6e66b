//! Reads the rule ids that a comment lists. The engine's tests include this file, so it imports nothing.

/// The ids in the rest of a comment. Commas separate them, and a word that follows no comma starts a reason.
pub fn listed_ids(list: &str) -> Vec<&str> {
    let mut ids = Vec::new();
    for item in list.split(',') {
        let mut words = item.split_whitespace();
        // Quotes, and the end of the comment, may touch an id.
        let id = words.next().unwrap_or_default().trim_matches(|it: char| !it.is_alphanumeric() && it != '_');
        ids.extend(Some(id).filter(|id| !id.is_empty()));
        if words.next().is_some() {
            break;
        }
    }
    ids
}
