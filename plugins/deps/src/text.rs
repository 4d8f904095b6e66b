//! Keeps what is said to the user short.

const LISTED_ITEMS: usize = 5;
const ITEM_CHARS: usize = 80;

/// At most `limit` characters, ending with a whole word where there is one.
pub fn shorten(text: &str, limit: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(limit) else { return text.to_owned() };
    let kept = text[..end].rsplit_once(char::is_whitespace).map_or(&text[..end], |(words, _)| words);
    format!("{}…", kept.trim_end())
}

/// The first few of `items`, and how many more there are.
pub fn list_first(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let more = items.len().saturating_sub(LISTED_ITEMS);
    let listed: Vec<_> = items.take(LISTED_ITEMS).map(|item| shorten(&item.to_string(), ITEM_CHARS)).collect();
    if more == 0 { listed.join(", ") } else { format!("{} and {more} more", listed.join(", ")) }
}
