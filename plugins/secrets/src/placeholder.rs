//! Tells a placeholder that a person typed from a token that a provider generated.

use crate::shape::Alphabet;

/// Each is long enough that a real token is most unlikely to hold it in one letter case.
const WORDS: &[&str] =
    &["changeme", "dummy", "example", "fake", "placeholder", "redacted", "replace", "sample", "xxxxx", "your"];

/// Fragments of the values in providers' own manuals and emulators.
const DOCUMENTED: &[&str] = &[
    "16C7e42F292c",   // GitHub's access tokens
    "1B4a2e77838347", // GitHub's refresh token
    "4eC39HqLyjWD",   // Stripe's test key
    "Eby8vdM02xNO",   // Azure's storage emulator
    "C2y6yDjf5/R+",   // Azure's Cosmos DB emulator
    "dqTcvCH1vGWJ",   // Telegram's bot token
    "aGmWKa4JsXZ-",   // Google's API key
    "01gtgztp8f4k",   // Paddle's API key
    "G3DFPBEJYMOD",   // Dynatrace's token
];

/// This many characters that repeat or count up, as in `00000000` and `abcdefgh`, were typed by someone.
const PATTERN_LENGTH: usize = 8;

/// Whether a token's random part, drawn from `alphabet`, is a placeholder.
pub fn is_placeholder(random: &str, alphabet: Alphabet) -> bool {
    is_hand_typed(random) || (alphabet.has(b'z') && alphabet.has(b'Z') && is_words(random))
}

/// Whether text that should be random was typed by a person, whatever its alphabet.
pub fn is_hand_typed(random: &str) -> bool {
    DOCUMENTED.iter().any(|fragment| random.contains(fragment))
        || WORDS.iter().any(|word| has_word(random, word))
        || random.as_bytes().windows(PATTERN_LENGTH).any(is_pattern)
        || has_few_characters(random)
}

/// Whether under five characters make up the whole text.
pub fn has_few_characters(text: &str) -> bool {
    text.bytes().fold(0_u128, |seen, byte| seen | 1 << (byte & 0x7f)).count_ones() < 5
}

fn has_word(text: &str, word: &str) -> bool {
    // By chance, about one long token in ten thousand holds a given four letters. Few start with them.
    let reach = if word.len() < 5 { text.len().min(16) } else { text.len() };
    text.as_bytes()[..reach].windows(word.len()).any(|window| {
        window.eq_ignore_ascii_case(word.as_bytes())
            && (window[1..] == word.as_bytes()[1..] || window.iter().all(u8::is_ascii_uppercase))
    })
}

fn is_pattern(window: &[u8]) -> bool {
    let steps_by = |step| window.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == step);
    steps_by(0) || steps_by(1)
}

/// Whether it reads like `some-css-class` or `A_CONSTANT`.
fn is_words(text: &str) -> bool {
    let mut characters = text.bytes().filter(u8::is_ascii_alphanumeric);
    characters.clone().all(|byte| byte.is_ascii_lowercase()) || characters.all(|byte| byte.is_ascii_uppercase())
}
