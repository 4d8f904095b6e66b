//! Decides from a name, such as `dbPassword` or `API_KEY`, whether its value is a secret.

use super::kind::Kind;
use super::value::Expect;
use super::words::{in_list, words};

/// Every name that [`meaning`] accepts contains one of these.
pub const KEYWORDS: &[&str] = &["pass", "pw", "secret", "token", "key", "auth", "cred", "salt", "pepper", "psk"];

/// Trailing words that only give a stage or an encoding, as in `API_KEY_PROD`. They are ignored.
const VARIANTS: &str = "b base data default dev development encoded hex live local new old plain plaintext prod \
    production raw staging str string val value";
/// A word anywhere that makes the name a flag, a label or a reference.
const UI_WORDS: &str = "allow ask btn button change enable enter err error existing forgot has hide icon incorrect \
    input invalid is label lbl message missing msg must need no page prompt reset route should show toggle url use \
    weak wrong";
/// Before `key` or `token`, a word that makes it a credential.
const CREDENTIAL_WORDS: &str = "access account admin aes api app application auth authentication bearer bot cipher \
    client consumer crypto decryption deploy encrypt encryption hmac jwt licence license master oauth personal priv \
    private refresh secret security server service shared preshared sign signing subscription validation webhook";
/// Before `key` or `token`, a word that makes it public, or only an identifier.
const HARMLESS: &str = "anon cache continuation csrf foreign gpg host idempotency index next object page partition pgp \
    primary project pub public publishable recaptcha row search site sort ssh sync unique verification verify xsrf";
/// After a word such as `password`, one that names metadata, as in `password_file`.
const ATTRIBUTES: &str = "address alg algorithm alphabet arn characters chars checksum class code description digest \
    dir endpoint etag expiry field file fingerprint format guid hash header id identifier ids label len length name \
    param path pattern prefix ref regex sha sum thumbprint type uid uri url uuid version";

/// The kind of secret that `name` suggests, and how secret-like its value must be.
pub fn meaning(name: &str) -> Option<(Kind, Expect)> {
    let mut words: Vec<_> = words(name).map(str::to_ascii_lowercase).collect();
    while words.len() > 1 && words.last().is_some_and(|last| in_list(VARIANTS, last)) {
        words.pop();
    }
    let (last, before) = words.split_last()?;
    let (kind, expect) = by_last_word(last, before.last().map_or("", String::as_str)).or_else(|| {
        let is_inside = before.iter().any(|word| in_list("apikey password secret token", word))
            || before.windows(2).any(|pair| pair == ["api", "key"]);
        (is_inside && !in_list(ATTRIBUTES, last)).then_some((Kind::Key, Expect::Random))
    })?;
    if before.iter().any(|word| in_list("dummy example fake mock public sample", word)) && kind == Kind::Key {
        return None;
    }
    let is_ui_text = before.iter().any(|word| in_list(UI_WORDS, word));
    Some((kind, if is_ui_text { expect.max(Expect::Mixed) } else { expect }))
}

fn by_last_word(last: &str, previous: &str) -> Option<(Kind, Expect)> {
    // What stands before a suffix, whether or not the two are written as one word.
    let before = |suffix| last.strip_suffix(suffix).map(|rest| if rest.is_empty() { previous } else { rest });
    if ["password", "passwd", "passphrase", "passcode", "passwort", "pword"].into_iter().any(|it| last.ends_with(it))
        || (previous == "pass" && in_list("phrase word", last))
        || in_list("masterauth psk", last)
    {
        return Some((Kind::Password, Expect::Anything));
    }
    if let Some(owner) = ["pass", "pwd", "pw"].into_iter().find_map(before) {
        const OWNERS: &str = "admin auth bind database db email ftp key ldap login mail mongo mysql pg proxy redis \
            require root sftp smtp sql ssh store user";
        return match owner {
            _ if in_list(OWNERS, owner) => Some((Kind::Password, Expect::Anything)),
            _ if in_list("by com encom old over sur tres under", owner) => None,
            _ => Some((Kind::Password, Expect::Mixed)),
        };
    }
    if let Some(owner) = before("secret") {
        let is_signing_secret =
            in_list("api app client consumer cookie hmac jwt session shared signing token webhook", owner);
        return Some((Kind::Key, if is_signing_secret { Expect::Anything } else { Expect::Mixed }));
    }
    if let Some(owner) = ["key", "token"].into_iter().find_map(before) {
        return match owner {
            "secret" if last.ends_with("key") => Some((Kind::Key, Expect::Anything)),
            _ if in_list(CREDENTIAL_WORDS, owner) => Some((Kind::Key, Expect::Mixed)),
            _ if in_list(HARMLESS, owner) => None,
            _ => Some((Kind::Key, Expect::Random)),
        };
    }
    in_list("auth authorization credential credentials creds pepper salt secrets", last)
        .then_some((Kind::Key, Expect::Random))
}
