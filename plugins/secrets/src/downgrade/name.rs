//! Classifies the name of a value or of its section, as evidence of whether the value is live.

use super::file_role::FileRole;
use crate::context::{in_list, words};

/// Services whose keys ship in every page or app.
const FOR_CLIENTS: &str = "amplitude aptabase bugsnag captcha countly docsearch hcaptcha indexnow instrumentation \
    logrocket mixpanel posthog raygun recaptcha rudderstack segment solvemedia trackjs turnstile";
/// Services and purposes that have keys for browsers beside secret ones.
const ALSO_FOR_CLIENTS: &str = "airbrake algolia amap analytics appinsights browser cesium crisp firebase frontend \
    geoapify giphy honeybadger inkeep map mapbox mapillary maps maptiler orama pusher rollbar rum sentry stadia \
    telemetry tenor thunderforest tile tiles tinymce tomtom tracking typesense widget";
/// Services that issue their own credentials, which work wherever they are written.
const ISSUERS: &str = "anthropic azure browserstack cloudflare cloudinary cohere datadog deepl deepseek digitalocean \
    discord dockerhub gemini github gitlab gmail groq heroku hub mailgun mailjet mistral netlify ngrok npm openai \
    paypal postmark pypi sauce sendgrid slack snyk sonar sonatype stripe telegram twilio vercel";
/// Words that make a name ending in `key` or `salt` the name of a secret.
const SECRET_PURPOSES: &str = "access account admin aes api app application auth authentication authorization bearer \
    bot cipher client consumer cookie credential credentials creds crypt crypto decryption deploy enc encrypt \
    encryption fernet hmac jwt licence license master oauth pass password pepper personal preshared priv private \
    secret secrets security server service session shared sign signing storage subscription token validation webhook";
/// Before `key` or `token`, words that make it an identifier and not a credential.
const IDENTIFIERS: &str = "asset attachment cancellation change checksum commit correlation cursor dedup dedupe delta \
    design digest document etag experiment feature fingerprint flag i18n issue item layout lock lookup record resume \
    revision route schema style template theme thumbnail trace translation version view";
/// The same, though some services give these names to credentials.
const MAYBE_IDENTIFIERS: &str =
    "blob bucket content device event file hash image message query resource routing share update";
/// Services that a project runs itself, and keys that it generates itself.
const SELF_HOSTED: &str = "admin cookie crypto database db elastic encryption jwt keycloak keystore ldap mariadb \
    master minio mongo mongodb mssql mysql pepper pg pgpassword postgres postgresql rabbitmq redis root sa salt \
    session signing test truststore";

fn has(name: &str, list: &str) -> bool {
    words(name).any(|word| in_list(list, word))
}

pub fn is_private(name: &str) -> bool {
    has(name, "admin master password private secret")
}

/// Whether it names a nonce, a digest, an identifier or a client-side key.
pub fn is_not_a_secret(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    lower.ends_with("sec-websocket-key")
        || lower == "hashed_secret"
        || words(name).last().is_some_and(|last| in_list("nonce", last))
        || (!is_private(name) && has(name, "authenticity csrfmiddlewaretoken etag pagination") && !has(name, "api"))
        || (!is_private(name)
            && has(name, FOR_CLIENTS)
            && has(name, "key token")
            && !has(name, "access api auth personal"))
}

/// Whether it is a name such as `revisionKey`.
pub fn is_identifier_key(name: &str) -> bool {
    let all: Vec<_> = words(name).collect();
    let [others @ .., owner, last] = &all[..] else { return false };
    in_list("key token", last)
        && in_list(IDENTIFIERS, owner)
        && !others.iter().any(|word| in_list(SECRET_PURPOSES, word) || in_list(ISSUERS, word))
}

/// Whether it ends in a word such as `key`, and nothing in it says that its value is secret.
pub fn is_vague(name: &str) -> bool {
    let is_clear = |word: &str| {
        let word = word.to_ascii_lowercase();
        let stem = ["key", "token"].iter().find_map(|it| word.strip_suffix(it)).filter(|it| !it.is_empty());
        let is_known = |word| in_list(SECRET_PURPOSES, word) || in_list(ISSUERS, word);
        is_known(&word) || stem.is_some_and(is_known) || word.ends_with("secret") || word.ends_with("token")
    };
    let is_about_thing = (has(name, IDENTIFIERS) || has(name, MAYBE_IDENTIFIERS))
        && !words(name).filter(|it| !in_list("token", it)).any(is_clear);
    !name.is_empty() && (is_about_thing || !words(name).any(is_clear))
}

pub fn names_issuer(name: &str) -> bool {
    has(name, ISSUERS)
}

/// Whether it could be the name of a key for browsers, if its service has such keys.
pub fn may_be_client_key(name: &str) -> bool {
    let deploys = has(name, "firebase sentry") && has(name, "token");
    !name.is_empty()
        && !is_private(name)
        && !names_issuer(name)
        && !deploys
        && !has(name, "auth personal server signing")
}

/// Whether a line that opens a block or a call speaks of a service that has keys for browsers.
pub fn has_client_service(text: &str) -> bool {
    // Code is full of maps and browsers.
    let is_service = |word: &str| in_list(FOR_CLIENTS, word) || in_list(ALSO_FOR_CLIENTS, word);
    words(text).any(|word| is_service(word) && !in_list("browser frontend map segment widget", word))
}

/// Whether it names an object store's access key id, which is in effect a user name.
pub fn is_account(name: &str) -> bool {
    has(name, "access") && has(name, "key") && has(name, "minio s") && !is_private(name)
}

pub fn is_hashed_or_encrypted(name: &str) -> bool {
    has(name, "ciphertext crypted encrypted hashed sealed")
}

/// Whether its value may only identify an OAuth client or a tenant, or be built into a page.
pub fn may_be_public(name: &str) -> bool {
    let is_bundled = ["GATSBY_", "REACT_APP_", "VITE_", "VUE_APP_"].iter().any(|it| name.starts_with(it));
    (has(name, "consumer tenant") && has(name, "key") && !has(name, "api") && !is_private(name))
        || (may_be_client_key(name) && is_bundled)
}

pub fn names_client_service(name: &str) -> bool {
    has(name, FOR_CLIENTS) || has(name, ALSO_FOR_CLIENTS)
}

/// Whether the value is the id under which a CI server keeps a credential.
pub fn is_credential_id(name: &str, value: &str) -> bool {
    has(name, "credential credentials creds")
        && !is_private(name)
        && value.split('-').map(str::len).eq([8, 4, 4, 4, 12])
}

pub fn is_default(name: &str) -> bool {
    has(name, "default fallback initial")
}

/// Whether the project picks such a value itself, so that a development value grants access to nothing else.
pub fn is_self_chosen(name: &str) -> bool {
    let is_bare = words(name).all(|word| in_list("app base key pass password", word)) && !name.is_empty();
    is_bare
        || has(name, SELF_HOSTED)
        || (has(name, "secret") && !has(name, "access api aws client oauth stripe webhook"))
}

/// Whether another service may have issued the value. A header or a URL gives it no name.
pub fn may_be_issued(name: &str) -> bool {
    let is_for_api = has(name, "api apikey bot oauth personal") && !is_self_chosen(name);
    name.is_empty() || names_issuer(name) || is_for_api
}

/// The stage that a name such as `DEMO_PASSWORD` is for.
pub fn stage(name: &str) -> Option<FileRole> {
    if has(name, "prod production") {
        return Some(FileRole::Production);
    }
    has(name, "demo dev development dummy fake mock test testing").then_some(FileRole::Development)
}

/// The stage that a line such as `development:` or `class TestConfig(Config):` opens the settings of.
pub fn stage_of_section(heading: &str) -> Option<FileRole> {
    let first = heading.split(' ').next()?;
    if first == "if" {
        let is_plain = !heading.contains(['!', '|']) && !has(heading, "false not or prod production");
        return (is_plain && has(heading, "debug dev development testing")).then_some(FileRole::Development);
    }
    if in_list("def fn fun func function", first) {
        let name = heading.split('(').next()?;
        return has(name, "demo dummy fake mock").then_some(FileRole::Development);
    }
    let name = match heading.strip_prefix("class ") {
        Some(class) => class.split(['(', ':', ' ']).next()?,
        None => heading.split_once(':').map(|(key, _)| key).filter(|key| words(key).count() == 1)?,
    };
    stage(name)
}

/// Whether a line opens a Compose service such as `db-test:` or `pgdev:`.
pub fn is_development_service(heading: &str) -> bool {
    let Some(name) = heading.strip_suffix(':') else { return false };
    has(name, "dev development local mock test testing")
        || ["dev", "test"].iter().filter_map(|it| name.strip_suffix(it)).any(|rest| in_list(SELF_HOSTED, rest))
}
