//! Splits names and values into words, and tells words from random text.

/// The runs of letters in `text`, split where camel case starts a word: `dbAPIKey2` has `db`, `API` and `Key`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(u8::is_ascii_alphabetic)?;
        let capitals = bytes[start..].iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        let small = bytes[start + capitals..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        at = if capitals > 1 && small > 0 { start + capitals - 1 } else { start + capitals + small };
        Some(&text[start..at])
    })
}

/// Whether `word` is one of those in `list`, in any letter case. Spaces separate them.
pub fn in_list(list: &str, word: &str) -> bool {
    let (list, word) = (list.as_bytes(), word.as_bytes());
    let is_at = |start: usize| {
        (start == 0 || list[start - 1] == b' ')
            && list.get(start + word.len()).is_none_or(|&after| after == b' ')
            && list.get(start..start + word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word))
    };
    let [lower, upper] = [u8::to_ascii_lowercase, u8::to_ascii_uppercase].map(|case| word.first().map_or(0, case));
    memchr::memchr2_iter(lower, upper, list).any(is_at) && !word.contains(&b' ')
}

/// Whether under half of it is pronounceable, or a long piece often switches character class. A number is not random.
pub fn is_random(text: &str) -> bool {
    let spoken: usize = words(text).filter(|word| is_pronounceable(word)).map(str::len).sum();
    let written = text.bytes().filter(|byte| !b"-_. ".contains(byte)).count();
    let has_mixed_piece = || text.split(['-', '_', '.', '/']).any(switches_class_often);
    written >= 8
        && (spoken * 2 < written || has_mixed_piece())
        && text.bytes().any(|byte| byte.is_ascii_alphabetic())
        && text.is_ascii()
}

/// Whether digits or changes of letter case split it more often than they would an identifier.
fn switches_class_often(piece: &str) -> bool {
    let digit_runs = piece.split(|it: char| !it.is_ascii_digit()).filter(|run| !run.is_empty()).count();
    piece.len() >= 16 && (digit_runs >= 3 || (words(piece).count() + digit_runs) * 8 >= piece.len() * 3)
}

fn is_pronounceable(word: &str) -> bool {
    let is_vowel = |byte: &u8| matches!(byte | 0x20, b'a' | b'e' | b'i' | b'o' | b'u' | b'y');
    let vowels = word.bytes().filter(is_vowel).count();
    word.len() >= 3
        && vowels * 6 >= word.len()
        && vowels * 4 <= word.len() * 3
        && word.as_bytes().split(is_vowel).all(|run| run.len() < 5)
}
