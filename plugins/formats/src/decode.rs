//! Decodes base64, hex, and the escapes of URLs, markup and string literals.

use std::borrow::Cow;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;

const LENIENT: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
/// How far to look for the `}` or the `;` that ends an escape.
const MAX_ESCAPE_LEN: usize = 12;

/// Whether it is a digit of base64, standard or URL-safe.
pub const fn is_base64_digit(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'-' | b'_')
}

/// Decodes either alphabet, with or without padding. A last digit that completes no byte is ignored.
pub fn base64(digits: impl AsRef<[u8]>) -> Option<Vec<u8>> {
    let digits = digits.as_ref();
    let length = digits.iter().rposition(|&byte| byte != b'=').map_or(0, |last| last + 1);
    let mut digits = Cow::Borrowed(&digits[..length - usize::from(length % 4 == 1)]);
    if digits.contains(&b'-') || digits.contains(&b'_') {
        for digit in digits.to_mut() {
            match digit {
                b'-' => *digit = b'+',
                b'_' => *digit = b'/',
                _ => {}
            }
        }
    }
    LENIENT.decode(digits).ok()
}

/// Decodes either letter case. A last digit that completes no byte is ignored.
pub fn hex(digits: impl AsRef<[u8]>) -> Option<Vec<u8>> {
    let digits = digits.as_ref();
    hex::decode(&digits[..digits.len() - digits.len() % 2]).ok()
}

/// The byte of the `%41` that `bytes` starts with.
pub fn percent_escape(bytes: &[u8]) -> Option<u8> {
    let [b'%', high, low, ..] = *bytes else { return None };
    let mut byte = [0];
    hex::decode_to_slice([high, low], &mut byte).ok().map(|()| byte[0])
}

/// The byte of the `\x41` or `\101` that `text` starts with. Either is four characters long.
pub fn byte_escape(text: &str) -> Option<u8> {
    let digits = text.strip_prefix('\\')?.get(..3)?;
    digits.strip_prefix('x').map_or_else(|| u8::from_str_radix(digits, 8), |hex| u8::from_str_radix(hex, 16)).ok()
}

/// The character and the length of the `\u00e9`, `\u{e9}`, `\U000000e9` or surrogate pair that `text` starts with.
pub fn unicode_escape(text: &str) -> Option<(char, usize)> {
    if let Some(rest) = text.strip_prefix("\\u{") {
        let digits = up_to(rest, b'}')?;
        return Some((character(digits, 16)?, digits.len() + 4));
    }
    if let Some(rest) = text.strip_prefix("\\U") {
        return Some((character(rest.get(..8)?, 16)?, 10));
    }
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let decoded = char::decode_utf16([0, 6].into_iter().map_while(unit)).next()?.ok()?;
    Some((decoded, 6 * decoded.len_utf16()))
}

/// The character and the length of the `&#233;`, `&#xe9;` or predefined XML entity that `text` starts with.
pub fn entity(text: &str) -> Option<(char, usize)> {
    let name = up_to(text.strip_prefix('&')?, b';')?;
    let decoded = match name {
        "amp" => '&',
        "apos" => '\'',
        "gt" => '>',
        "lt" => '<',
        "quot" => '"',
        _ => {
            let code = name.strip_prefix('#')?;
            code.strip_prefix(['x', 'X']).map_or_else(|| character(code, 10), |hex| character(hex, 16))?
        }
    };
    Some((decoded, name.len() + 2))
}

fn up_to(text: &str, end: u8) -> Option<&str> {
    text.bytes().take(MAX_ESCAPE_LEN).position(|byte| byte == end).map(|length| &text[..length])
}

fn character(digits: &str, radix: u32) -> Option<char> {
    char::from_u32(u32::from_str_radix(digits, radix).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_read_in_any_alphabet_and_when_cut_short() {
        for digits in ["Pz8/Pj4+", "Pz8_Pj4-", "Pz8/Pj4+Q"] {
            assert_eq!(base64(digits).unwrap(), b"???>>>", "{digits}");
        }
        assert_eq!([base64("YQ=="), base64("YQ"), base64("YR"), hex("616")], [(); 4].map(|()| Some(b"a".to_vec())));
        assert_eq!([base64("Y Q="), hex("6g")], [None, None]);
    }

    #[test]
    fn escapes_give_their_character_and_length() {
        assert_eq!([percent_escape(b"%41!"), byte_escape(r"\x41!"), byte_escape(r"\101!")], [Some(b'A'); 3]);
        for (escape, expected) in [
            (r"\u00e9", Some('é')),
            (r"\u{e9}", Some('é')),
            (r"\U000000e9", Some('é')),
            (r"\ud83d\ude00", Some('😀')),
            ("&#233;", Some('é')),
            ("&#xE9;", Some('é')),
            ("&amp;", Some('&')),
            (r"\ud83d", None),
            (r"\u00é", None),
            ("&copy;", None),
        ] {
            let text = format!("{escape}; more");
            assert_eq!(unicode_escape(&text).or(entity(&text)), expected.map(|it| (it, escape.len())), "{escape}");
        }
    }
}
