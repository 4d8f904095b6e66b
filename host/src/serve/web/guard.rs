//! Who gets an answer: only a client that has the token, and no page of another site, whatever name leads it here.

use anyhow::{Context, Result};
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use ring::hmac;
use rustls::crypto::CryptoProvider;
use sha2::{Digest, Sha256};

use super::error::{ApiError, ApiResult};
use super::page;
use crate::net;

/// Every response has these, unless it sets its own.
const HEADERS: [(HeaderName, &str); 5] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// It is never a cookie, which a browser would also send to every other port of this machine.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn new() -> Result<Self> {
        net::choose_cryptography();
        let mut bytes = [0; 24];
        let filled = CryptoProvider::get_default().and_then(|provider| provider.secure_random.fill(&mut bytes).ok());
        filled.context("the system gives no random numbers to make a token of")?;
        Ok(Self(BASE64_URL_SAFE_NO_PAD.encode(bytes)))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// Lets its holder read this one path. A report's script can see its own address, which so must not have the token.
    pub fn key_to(&self, path: &str) -> String {
        BASE64_URL_SAFE_NO_PAD
            .encode(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, self.0.as_bytes()), path.as_bytes()))
    }
}

/// Digests are compared, so that the time taken tells nothing of the secret.
fn is_same(given: Option<&str>, secret: &str) -> bool {
    given.is_some_and(|given| Sha256::digest(given) == Sha256::digest(secret))
}

pub async fn admit(State(token): State<Token>, request: Request, next: Next) -> Response {
    let accepted = request.headers().get(header::ACCEPT).and_then(|value| value.to_str().ok());
    let wants_page = accepted.is_some_and(|types| types.starts_with("text/html"));
    let mut response = match check(&token, &request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    if let Some(refusal) = response.extensions_mut().remove::<ApiError>().filter(|_| wants_page) {
        response = page::refuse(&refusal).into_response();
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn check(token: &Token, request: &Request) -> ApiResult<()> {
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    // Any port will do, so that a tunnel works. Another name could be one that a stranger's DNS points here.
    let host = text(header::HOST).unwrap_or_default();
    if !host.parse::<Authority>().is_ok_and(|it| matches!(it.host(), "127.0.0.1" | "localhost")) {
        return Err(ApiError::forbidden("the Host must be 127.0.0.1 or localhost"));
    }
    if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Err(ApiError::forbidden("the Origin is not this server's own page"));
    }
    let in_header = text(header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    let in_header = in_header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, given)| given);
    let in_query = |name: &str| request.uri().query()?.split('&').find_map(|pair| pair.strip_prefix(name));
    let has_key = || request.method() == Method::GET && is_same(in_query("key="), &token.key_to(request.uri().path()));
    if !is_same(in_header.or_else(|| in_query("token=")), token.reveal()) && !has_key() {
        let reason = "the token is missing or wrong; open the whole address that `agentsec serve` printed, which is \
                      new at each start";
        return Err(ApiError::new(StatusCode::UNAUTHORIZED, reason));
    }
    Ok(())
}
