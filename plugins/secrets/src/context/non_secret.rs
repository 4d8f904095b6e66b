//! Recognises values that are not secrets: variable references, paths, placeholders and identifiers.

use super::value::Expect;
use super::words::{in_list, is_random, words};

/// Words that mean "secret". A value made of them names a field, a header or a variable.
const SECRET_WORDS: &str = "apikey auth authorization credential credentials key keys pass passphrase passwd password \
    passwords pw pwd secret secrets token tokens";
/// Words that mark a placeholder.
const PLACEHOLDER_WORDS: &str = "bar baz change changeit changeme changethis dummy enter example fake fill fixme foo \
    foobar here insert invalid masked mock my paste placeholder put redacted removed replace sample some tbd todo \
    unused wrong xxx your";
/// Whole values that are settings, types, or defaults that everyone knows. Masking one would hide ordinary words.
const COMMON_VALUES: &str = "always anonymous any array auto base64 basic bcrypt bearer blank bool boolean bytes char \
    column confirm current database default disable disabled email empty enable enabled encrypted environment error \
    external false field file function generate generated hash hashed hidden ignore include inherit input integer \
    internal keyring label localhost login mariadb missing mongodb mysql name never nil none null number object omit \
    optional plain plaintext postgres postgresql prompt rabbitmq random read redis require required same secure self \
    sensitive sha1 sha256 sha512 stdin string test testing text this true type undefined unknown unset user username \
    utf-8 value varchar void wordpress write";

/// Whether it holds a variable or a template slot, or is the code between two strings.
pub fn is_reference(value: &str) -> bool {
    const MARKERS: &[&str] = &["${", "{{", "#{", "<%", "{%", "<?", "\\("];
    const WRAPPERS: &[(&str, &str)] =
        &[("<", ">"), ("[", "]"), ("{", "}"), ("(", ")"), ("%", "%"), ("@", "@"), ("__", "__"), ("$", "$"), ("#", "#")];
    let is_identifier = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.:-".contains(&byte));
    let is_variable = |text: &str| is_identifier(text) && !(text.len() > 11 && is_random(text) && !text.contains('_'));
    let encloses = |open, close| {
        value.split(open).skip(1).any(|rest| rest.split_once(close).is_some_and(|(name, _)| is_identifier(name)))
    };
    MARKERS.iter().any(|marker| value.contains(marker))
        || WRAPPERS.iter().any(|(open, close)| value.starts_with(open) && value.ends_with(close))
        || value.strip_prefix(['$', ':']).is_some_and(is_variable)
        || value
            .strip_prefix(['@', '*', '&', '%', '!'])
            .is_some_and(|it| is_variable(it) && !it.contains(char::is_numeric))
        || [("{", "}"), ("<", ">"), ("$(", ")"), ("%(", ")")].into_iter().any(|(open, close)| encloses(open, close))
        || (!is_random(value)
            && (value.starts_with(['+', '.', ',', ')', ';', '$', '<', '{', '[', '\\', '-', '^', '`'])
                || value.contains("%s")))
        || value
            .rsplit_once('$')
            .is_some_and(|(_, name)| name.len() > 3 && name.bytes().all(|it| it.is_ascii_uppercase() || it == b'_'))
}

/// Whether it is a path, a URL, a secret store's reference, ciphertext or a version.
pub fn is_location(value: &str) -> bool {
    const PREFIXES: &[&str] = &[
        "./",
        "../",
        "~/",
        "ENC(",
        "ENC[",
        "{cipher}",
        "arn:",
        "classpath:",
        "env:",
        "env(",
        "file:",
        "os.environ",
        "projects/",
        "process.env",
        "ref+",
        "secret/",
        "secret:",
        "ssm:",
        "vault:",
    ];
    const EXTENSIONS: &str = "asc cer com conf crt css der env gpg html io jks js json key md net org p12 p8 pem pfx \
        php png ppk pub py sh svg ts txt xml yaml yml";
    let is_version =
        value.trim_start_matches(['^', '~', '>', '=', 'v']).split('.').take(2).all(|it| it.parse::<u16>().is_ok());
    PREFIXES.iter().any(|prefix| value.starts_with(prefix))
        || value.contains("://")
        || value.get(1..3) == Some(":\\")
        || (value.contains('/')
            && !is_random(value)
            && value.bytes().all(|it| it.is_ascii_alphanumeric() || b"/_-.:@".contains(&it)))
        || value.rsplit_once('.').is_some_and(|(_, extension)| in_list(EXTENSIONS, extension) || is_version)
}

/// Whether it is an entry of OWASP's or MITRE's lists, as in a report's `PASS: A01:2025` or `PASS: CWE-22`.
pub fn is_standard_id(value: &str) -> bool {
    const LISTS: [&str; 9] = ["A", "API", "ASI", "CAPEC-", "CVE-", "CWE-", "LLM", "M", "MCP"];
    let id = value.trim_end_matches(['.', ',', ';']);
    let (list, number) = id.split_at(id.find(|it: char| it.is_ascii_digit()).unwrap_or(id.len()));
    let is_number = |text: &str| text.split('-').all(|part| part.parse::<u32>().is_ok());
    let has_edition = || {
        number
            .split_once(":20")
            .is_some_and(|(rank, year)| rank.len() <= 2 && year.len() == 2 && is_number(rank) && is_number(year))
    };
    LISTS.contains(&list) && if list.ends_with('-') { is_number(number) } else { has_edition() }
}

/// Whether it is a placeholder, a setting, or a word for a secret.
pub fn is_placeholder(value: &str) -> bool {
    const FRAGMENTS: &[&str] = &["***", "...", "…", "xxxx", "changeme", "example", "placeholder", "redacted"];
    let lower = value.to_ascii_lowercase();
    let after_owner = ["your", "my", "the", "test", "some", "new", "old"].iter().find_map(|it| lower.strip_prefix(it));
    // `MyDog2019!` is a password, though `my-password` is not.
    let is_placeholder_word =
        |word: &str| in_list(PLACEHOLDER_WORDS, word) && !(in_list("my bar", word) && value.contains(char::is_numeric));
    in_list(COMMON_VALUES, value)
        || in_list(SECRET_WORDS, value)
        || after_owner.is_some_and(|rest| in_list(SECRET_WORDS, rest) || in_list("secretkey secretpassword", rest))
        || FRAGMENTS.iter().any(|fragment| lower.contains(fragment))
        || words(value).any(is_placeholder_word)
        || lower.bytes().all(|byte| lower.as_bytes()[0] == byte)
}

/// Whether a value that is not random is an identifier or a label.
pub fn is_name(value: &str, expect: Expect) -> bool {
    let value = value.trim_end_matches([':', '?', '*', '.', '=']);
    if !value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.: []()\\".contains(&byte)) {
        return false;
    }
    let digits = value.bytes().filter(u8::is_ascii_digit).count();
    let is_joined = value.contains(['-', '_', '.', ':']);
    let ends_in_number = value.len() - value.trim_end_matches(|it: char| it.is_ascii_digit()).len() >= 2;
    if value.contains(['[', '(', '\\']) {
        return true;
    }
    // `super-secret-key` is meant to be one.
    if words(value).any(|word| in_list("super top very", word)) {
        return false;
    }
    if words(value).any(|word| in_list(SECRET_WORDS, word)) {
        return !ends_in_number && (is_joined || digits < 2);
    }
    let is_constant = !value.contains(char::is_lowercase) && value.contains('_');
    let is_label = digits == 0 && value.contains(char::is_uppercase) && value.len() < 20;
    is_constant
        || is_label
        || (value.contains(['.', ':']) && digits < 2)
        || (is_joined && expect > Expect::Anything && !ends_in_number)
}
