//! Decodes the headers of a patch's mail, as `git am` does when it makes a commit's message of them.
//!
//! `Subject: =?UTF-8?q?Caf=C3=A9=20my=5Fkey?=` gives `Subject: Café my_key`.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use encoding_rs::{Encoding, UTF_8};
use gix::bstr::ByteSlice;
use regex::bytes::{Captures, Regex};

/// Whether this header, which may continue on the next line, declares an encoded body.
pub fn announces_encoding(line: &[u8], next: Option<&[u8]>) -> bool {
    line.to_ascii_lowercase().strip_prefix(b"content-transfer-encoding:").is_some_and(|value| {
        !matches!(value.trim(), b"7bit" | b"8bit" | b"binary") || matches!(next, Some([b' ' | b'\t', ..]))
    })
}

/// A word that cannot be decoded stays as it is.
pub fn decode_words(text: &[u8]) -> Vec<u8> {
    // A long header is folded anywhere, and RFC 2047 drops the white space between encoded words.
    static FOLD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\?=\s+=\?").expect("the pattern is valid"));
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i-u)=\?([^?\s]+)\?([bq])\?([^\n]*?)\?=").expect("the pattern is valid"));
    let decode = |word: &Captures| {
        let bytes = if word[2].eq_ignore_ascii_case(b"q") {
            Some(unescape(&word[3]))
        } else {
            STANDARD_NO_PAD.decode(word[3].trim_end_with(|character| character == '=')).ok()
        };
        let encoding = Encoding::for_label_no_replacement(&word[1]).unwrap_or(UTF_8);
        bytes.map_or_else(|| word[0].to_vec(), |bytes| encoding.decode(&bytes).0.as_bytes().to_vec())
    };
    WORD.replace_all(&FOLD.replace_all(text, b"?==?"), decode).into_owned()
}

fn unescape(text: &[u8]) -> Vec<u8> {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)=([[:xdigit:]]{2})|_").expect("the pattern is valid"));
    let byte = |found: &Captures| u8::from_str_radix(found.get(1)?.as_bytes().to_str().ok()?, 16).ok();
    ESCAPE.replace_all(text, |found: &Captures| [byte(found).unwrap_or(b' ')]).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encoded_words_are_decoded_and_joined() {
        for (header, expected) in [
            ("a =?UTF-8?q?Caf=C3=A9_my=5F?=\r\n =?utf-8?Q?key?= b", "a Café my_key b"),
            ("=?ISO-8859-1?B?Q2Fm6Q==?=", "Café"),
            ("=?UTF-8?b?*?= =41", "=?UTF-8?b?*?= =41"),
        ] {
            assert_eq!(decode_words(header.as_bytes()).to_str_lossy(), expected);
        }
    }
}
