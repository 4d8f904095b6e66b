//! Classifies a value by itself: how hard it is to guess, and whether it is a credential at all.

use agentsec_formats::decode;

use crate::context::{HASH_PREFIXES, Kind, in_list, is_random, login, words};
use crate::encoded;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// It is short, plain words, or built on a word such as `admin`.
    Guessable,
    /// A person chose it to be hard to guess.
    Chosen,
    Generated,
}

/// Words that default and sample passwords are built on.
const COMMON: &str = "abc abcd admin asdf change changeit default demo dev development guest hunter insecure key \
    letmein local pass passwd password pwd qwerty root secret strong supersecret test testing token user welcome";
/// Words that a random value does not hold by chance.
const SECRET_WORDS: &str = "auth password secret token";
const MIN_CHOSEN_LEN: usize = 8;
/// Shorter text that seems random may be an abbreviation with a number.
const MIN_GENERATED_LEN: usize = 12;

pub fn strength(written: &str, kind: Kind) -> Strength {
    let may_be_encoded = matches!(kind, Kind::Kubernetes | Kind::Header | Kind::Key);
    let decoded = may_be_encoded.then(|| encoded::base64_text(written)).flatten();
    let value = match decoded.as_deref().map(|text| (text.trim(), login(text))) {
        Some((_, Some((user, password)))) if !is_random(user) => password,
        Some((text, None)) if kind == Kind::Kubernetes => text,
        _ => written,
    };
    // A label may end in punctuation, and a slug may hold a digit.
    let is_slug =
        value.contains(['-', '_']) && !value.contains(char::is_uppercase) && !value.ends_with(char::is_numeric);
    let is_mixed = !is_slug
        && value
            .trim_end_matches(['!', '?', '*'])
            .contains(|it: char| it.is_ascii_digit() || "!#$%&*+=?@^~".contains(it));
    if is_generated(value) {
        Strength::Generated
    } else if value.len() < MIN_CHOSEN_LEN || !is_mixed || !value.contains(char::is_alphabetic) || is_common(value) {
        Strength::Guessable
    } else {
        Strength::Chosen
    }
}

fn is_generated(value: &str) -> bool {
    let has_random_piece = || value.split(['-', '_', '.', ' ']).any(|piece| piece.len() >= 20 && !is_common(piece));
    let has_subject = words(value).any(|word| in_list(SECRET_WORDS, word))
        || ["password", "secret"].iter().any(|it| without_leetspeak(value).contains(it));
    value.len() >= MIN_GENERATED_LEN && is_random(value) && (!has_subject || has_random_piece())
}

fn is_common(value: &str) -> bool {
    let stem = without_leetspeak(value.trim_end_matches(|it: char| !it.is_ascii_alphabetic()));
    let is_run_together = |word: &str| ["password", "secret"].iter().any(|it| word.contains(it));
    words(value).chain([&*stem]).any(|word| in_list(COMMON, word)) || is_run_together(&stem)
}

/// In lower case, with leetspeak undone: `P@ssw0rd` becomes `password`.
fn without_leetspeak(value: &str) -> String {
    let letter = |it: char| "@4310$57".find(it).map_or(it.to_ascii_lowercase(), |at| b"aaeiosst"[at] as char);
    value.chars().map(letter).collect()
}

/// Whether a generated value carries a label such as `insecure-`.
pub fn is_labelled_unsafe(value: &str) -> bool {
    value.split(['-', '_']).take(2).any(|label| in_list("change changeme insecure unsafe", label))
}

/// Whether it is a hash with its `$` escaped, or ciphertext that names its scheme.
pub fn is_hashed_or_encrypted(value: &str) -> bool {
    const PREFIXES: &[&str] =
        &["$ANSIBLE_VAULT", "AQICAH", "U2FsdGVkX1", "encrypted:", "gAAAAA", "pbkdf2:", "scrypt:", "{AES}", "{bcrypt}"];
    let plain = value.replace("\\$", "$").replace("$$", "$");
    let hash = plain.split_once(':').map_or(&*plain, |(_, rest)| rest);
    let is_stored_hash = value.starts_with('{') && value.contains("salt");
    PREFIXES.iter().any(|prefix| value.starts_with(prefix))
        || is_stored_hash
        || [&*plain, hash].iter().any(|text| HASH_PREFIXES.iter().any(|it| text.starts_with(it)))
}

/// Whether it is text, a pattern, a path, code, or the constant of the WebSocket handshake.
pub fn is_not_a_secret(value: &str) -> bool {
    is_escaped_text(value)
        || is_truncated(value)
        || is_pattern(value)
        || is_path(value)
        || is_code(value)
        || is_reference(value)
        || is_packed_table(value)
        || value.starts_with("258EAFA5-E914")
}

/// An address, a file, a route's `controller#action`, or rules such as `required|string`.
fn is_reference(value: &str) -> bool {
    const FILES: &str = "avif css gif html jpeg jpg js json mp4 pdf pem png svg webp yaml yml";
    let is_lower = |text: &str| text.len() > 3 && text.bytes().all(|it| it.is_ascii_lowercase() || b"_/".contains(&it));
    let host = value.strip_prefix("//").and_then(|rest| rest.split_once('/')).map(|(host, _)| host);
    host.is_some_and(|it| it.contains('.') && !it.contains('@'))
        || value.rsplit_once('.').is_some_and(|(_, last)| in_list(FILES, last) && !last.contains(char::is_uppercase))
        || value
            .split_once('#')
            .is_some_and(|(left, right)| left.contains(['_', '/']) && is_lower(left) && is_lower(right))
        || (value.contains('|') && value.split('|').any(|rule| in_list("nullable required sometimes string", rule)))
        || ["sha256-", "sha384-", "sha512-", "sha256:"].iter().any(|it| value.starts_with(it))
}

/// A generated parser's table. No key is this long and has so many different symbols.
fn is_packed_table(value: &str) -> bool {
    value.len() > 256 && !value.starts_with('{') && "!#$%&()[]^|~".chars().filter(|&it| value.contains(it)).count() >= 8
}

/// Whether the claims of a JSON Web Token name a test's user or a host that is not real.
pub fn has_made_up_claims(token: &str) -> bool {
    let claims = token.split('.').nth(1).and_then(decode::base64).unwrap_or_default();
    words(&String::from_utf8_lossy(&claims)).any(|word| in_list("doe dummy example localhost test testuser", word))
}

/// Words in another script, or with a character reference.
fn is_escaped_text(value: &str) -> bool {
    let is_external =
        |rest: &str| rest.get(..4).and_then(|it| u16::from_str_radix(it, 16).ok()).is_some_and(|it| it > 127);
    let escapes = value.split("\\u").skip(1).filter(|rest| is_external(rest)).count();
    let has_reference = value
        .split("&#")
        .skip(1)
        .any(|rest| rest.split_once(';').is_some_and(|(number, _)| number.parse::<u16>().is_ok_and(|it| it > 127)));
    escapes * 12 >= value.len() || has_reference
}

fn is_truncated(value: &str) -> bool {
    let is_token = value.chars().all(|it| it.is_ascii_alphanumeric() || "-_.+/=*…".contains(it));
    is_token && ["...", "…", "****"].iter().any(|marker| value.contains(marker))
}

/// A regular expression, or a format for `printf`.
fn is_pattern(value: &str) -> bool {
    let conversions: usize = ["%s", "%d", "%02d", "%v"].iter().map(|it| value.matches(it).count()).sum();
    ["a-z", "A-Z", "0-9"].iter().any(|class| value.contains(class) && value.contains('[')) || conversions >= 3
}

fn is_path(value: &str) -> bool {
    const ROOTS: &[&str] = &["/app/", "/etc/", "/home/", "/opt/", "/run/", "/tmp/", "/usr/", "/var/", "unix:/"];
    ROOTS.iter().any(|root| value.starts_with(root)) || in_list("id_dsa id_ecdsa id_ed25519 id_rsa", value)
}

/// A variable between two strings, a setting of its own such as `mode=fast`, or an identifier.
fn is_code(value: &str) -> bool {
    let is_identifier =
        |text: &str| text.len() > 1 && text.bytes().all(|it| it.is_ascii_alphabetic() || b"_.".contains(&it));
    let is_lower = |text: &str| is_identifier(text) && !text.contains(char::is_uppercase);
    let inner = value.trim_matches(['"', '\'', ' ', '=', ';']);
    let is_spliced =
        inner.strip_prefix('+').and_then(|it| it.strip_suffix('+')).is_some_and(|it| is_identifier(it.trim()));
    is_spliced
        || value == "String!"
        || inner.strip_prefix('$').is_some_and(|it| is_identifier(it) && !it.contains(char::is_lowercase))
        || value.split_once('=').is_some_and(|(name, setting)| is_lower(name) && is_lower(setting))
        || (is_identifier(value) && value.contains(['_', '.']) && words(value).any(|word| in_list("auth token", word)))
}
