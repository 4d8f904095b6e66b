//! Sends a plugin's requests, to the hosts that it was granted and to no other.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, Method, redirect};
use url::Url;

use super::bindings::agentsec::plugin::http::{Error, Request, Response};
use super::limits::{REQUEST_BYTES, REQUEST_HEADERS, REQUESTS, RESPONSE_BYTES};
use crate::config::PluginSpec;
use crate::net;

/// `CONNECT` would open a tunnel, and `TRACE` would echo what a proxy added.
const METHODS: [Method; 7] =
    [Method::GET, Method::HEAD, Method::POST, Method::PUT, Method::PATCH, Method::DELETE, Method::OPTIONS];
/// These could reach another site behind the same address, or hide a second request in the first.
const RESERVED_HEADERS: [&str; 10] = [
    "connection",
    "content-length",
    "expect",
    "forwarded",
    "host",
    "keep-alive",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];
const RESERVED_PREFIXES: [&str; 2] = ["proxy-", "x-forwarded-"];

/// One plugin's grant in one scan. Its instances share it, and so the count of requests.
pub struct Network {
    /// Each is `host` or `host:port`, as a parsed URL spells it.
    hosts: Vec<String>,
    time: Duration,
    sent: AtomicUsize,
    /// By whether the host is loopback, and by scheme. Making one is slow, so it waits for the first request.
    clients: Mutex<HashMap<(bool, String), Client>>,
    refusals: Mutex<BTreeSet<Refusal>>,
}

/// Why the host did not see a request through. The report says so, whatever the plugin makes of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Refusal {
    #[error("a request was denied, since it went beyond the plugin's `network` grant")]
    Denied,
    #[error("a request was over {} MiB or {REQUEST_HEADERS} headers", REQUEST_BYTES >> 20)]
    LargeRequest,
    #[error("a response was over {} MiB", RESPONSE_BYTES >> 20)]
    LargeResponse,
    #[error("a request took over {0:?}; `limits.time` in plugins.toml allows more")]
    Slow(Duration),
    #[error("it tried to send over {REQUESTS} requests")]
    TooMany,
}

impl Network {
    pub fn new(spec: &PluginSpec) -> Self {
        let (sent, clients, refusals) = Default::default();
        // The other half of the call is left for the plugin to do without the answer.
        Self { hosts: spec.network.clone(), time: spec.limits.time / 2, sent, clients, refusals }
    }

    /// Each kind that has happened so far. They hold no word of the plugin's.
    pub fn refusals(&self) -> BTreeSet<Refusal> {
        self.refusals.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Dropping the future ends the request, which is how a deadline or an interrupt stops it.
    pub(super) async fn send(&self, request: Request) -> Result<Response, Error> {
        let request = self.admit(request)?;
        if self.sent.fetch_add(1, Ordering::Relaxed) >= REQUESTS {
            return Err(self.refuse(Refusal::TooMany));
        }
        let response = tokio::time::timeout(self.time, self.exchange(request)).await;
        response.unwrap_or_else(|_| Err(self.refuse(Refusal::Slow(self.time))))
    }

    /// The URL that is checked is the one that is sent, so no second parser can read it otherwise.
    fn admit(&self, Request { method, url, headers, body }: Request) -> Result<reqwest::Request, Error> {
        let denied = || self.refuse(Refusal::Denied);
        let url = Url::parse(&url).ok().filter(|url| self.grants(url)).ok_or_else(denied)?;
        let method = METHODS.into_iter().find(|known| known.as_str() == method).ok_or_else(denied)?;
        let header_bytes: usize = headers.iter().map(|(name, value)| name.len() + value.len()).sum();
        if url.as_str().len() + header_bytes + body.len() > REQUEST_BYTES || headers.len() > REQUEST_HEADERS {
            return Err(self.refuse(Refusal::LargeRequest));
        }

        let mut request = reqwest::Request::new(method, url);
        *request.headers_mut() = headers.iter().map(header).collect::<Option<HeaderMap>>().ok_or_else(denied)?;
        let needs_length = [Method::POST, Method::PUT, Method::PATCH].contains(request.method());
        if needs_length || !body.is_empty() {
            request.headers_mut().insert(reqwest::header::CONTENT_LENGTH, body.len().into());
            *request.body_mut() = Some(body.into());
        }
        Ok(request)
    }

    fn grants(&self, url: &Url) -> bool {
        let (Some(host), Some(port)) = (url.host_str(), url.port_or_known_default()) else { return false };
        let is_local = net::is_loopback(url);
        let is_private = url.scheme() == "https" || url.scheme() == "http" && is_local;
        let has_user = !url.username().is_empty() || url.password().is_some();
        let with_port = format!("{host}:{port}");
        let covers = |entry: &String| *entry == with_port || entry == host && (is_local || url.port().is_none());
        is_private && !has_user && self.hosts.iter().any(covers)
    }

    async fn exchange(&self, request: reqwest::Request) -> Result<Response, Error> {
        let mut response = self.client(request.url())?.execute(request).await.map_err(failed)?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(failed)? {
            if body.len() + chunk.len() > RESPONSE_BYTES {
                return Err(self.refuse(Refusal::LargeResponse));
            }
            body.extend_from_slice(&chunk);
        }
        let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
        let headers = response.headers().iter().map(|(name, value)| (name.to_string(), text(value))).collect();
        Ok(Response { status: response.status().as_u16(), headers, body })
    }

    fn client(&self, url: &Url) -> Result<Client, Error> {
        let mut clients = self.clients.lock().unwrap_or_else(PoisonError::into_inner);
        match clients.entry((net::is_loopback(url), url.scheme().to_owned())) {
            Entry::Occupied(entry) => Ok(entry.get().clone()),
            Entry::Vacant(entry) => {
                // With every port of a loopback host to choose from, idle connections could use up the descriptors.
                let idle = if net::is_loopback(url) { 0 } else { usize::MAX };
                let client = net::client(url, None, |client| {
                    client.redirect(redirect::Policy::none()).pool_max_idle_per_host(idle)
                });
                Ok(entry.insert(client.map_err(failed)?).clone())
            }
        }
    }

    fn refuse(&self, refusal: Refusal) -> Error {
        self.refusals.lock().unwrap_or_else(PoisonError::into_inner).insert(refusal);
        if refusal == Refusal::Denied { Error::Denied } else { Error::Failed(refusal.to_string()) }
    }
}

/// `None` if it is malformed or reserved.
fn header((name, value): &(String, String)) -> Option<(HeaderName, HeaderValue)> {
    let name = HeaderName::try_from(name).ok()?;
    let is_reserved = RESERVED_HEADERS.contains(&name.as_str())
        || RESERVED_PREFIXES.iter().any(|prefix| name.as_str().starts_with(prefix));
    HeaderValue::try_from(value).ok().filter(|_| !is_reserved).map(|value| (name, value))
}

/// Only the root cause, since the layers above it can name the user's proxy.
fn failed(error: impl Into<anyhow::Error>) -> Error {
    Error::Failed(error.into().root_cause().to_string())
}
