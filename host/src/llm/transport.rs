//! Posts JSON to a model's server, and retries what is worth retrying.

use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Client, RequestBuilder, Response, redirect};
use serde_json::Value;
use url::Url;

use super::answer::{self, Answer};
use super::providers::Endpoint;
use super::rejection::Rejection;
use super::{Error, Reply, Usage, headers};
use crate::config::ModelConfig;
use crate::net;

const ATTEMPTS: u32 = 4;
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
/// A server that asks for a longer wait is reported, not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const CONNECT_TIME: Duration = Duration::from_secs(30);
/// A stream wraps each token in some 300 bytes.
const LARGEST_BODY: usize = 64 << 20;

/// The connection to one model, shared by every conversation.
pub struct Transport {
    client: Client,
    endpoint: Endpoint,
    url: Url,
    timeout: Duration,
}

struct Failed {
    error: Error,
    retry_after: Option<Duration>,
    /// About how many tokens the model wrote. `None` if it probably never read the request.
    written: Option<u64>,
}

impl Transport {
    /// `path` is under the endpoint's base.
    pub fn new(endpoint: Endpoint, path: &str, config: &ModelConfig) -> anyhow::Result<Self> {
        let timeout = config.limits.request_timeout;
        // A redirect would carry source code to a server that the user did not name.
        let client = net::client(&endpoint.base, config.ca_file.as_deref(), |client| {
            client.redirect(redirect::Policy::none()).connect_timeout(CONNECT_TIME).read_timeout(timeout)
        })?;
        let mut url = endpoint.base.clone();
        url.set_path(&format!("{}/{path}", endpoint.base.path().trim_end_matches('/')));
        if let Some((name, value)) = endpoint.wire.query {
            url.query_pairs_mut().append_pair(name, value);
        }
        Ok(Self { client, endpoint, url, timeout })
    }

    pub async fn sign_in(&self) -> anyhow::Result<()> {
        self.endpoint.key.get(None).await.map(drop)
    }

    /// Adds to `wasted` what the attempts that failed probably cost, given the request's size in `tokens`.
    pub async fn post(&self, body: &Value, tokens: u64, wasted: &mut Usage) -> Result<Reply, Error> {
        let (mut attempt, mut sent) = (1, self.key(None).await?);
        loop {
            let Failed { error, retry_after, written } = match self.attempt(body, sent.as_deref()).await {
                Ok(reply) => return Ok(reply),
                Err(failed) => failed,
            };
            *wasted += written.map(|written| Usage::estimated(tokens, written)).unwrap_or_default();
            let wait = retry_after.unwrap_or_else(|| backoff(attempt));
            if attempt == ATTEMPTS {
                return Err(error);
            } else if let Error::Unauthorized { .. } = error {
                let fresh = self.key(sent.as_deref()).await?;
                if std::mem::replace(&mut sent, fresh) == sent {
                    return Err(error);
                }
            } else if error.is_transient() && wait <= LONGEST_WAIT {
                tracing::debug!(attempt, ?wait, "retrying a model request");
                tokio::time::sleep(wait).await;
            } else {
                return Err(error);
            }
            attempt += 1;
        }
    }

    /// Without the query, which may hold a credential.
    pub fn shown(&self) -> &str {
        &self.url[..url::Position::AfterPath]
    }

    /// An answer that arrived but is not what the wire format expects.
    fn unintelligible(&self, problem: &str) -> Error {
        Error::Unintelligible { url: self.shown().to_owned(), problem: problem.to_owned() }
    }

    async fn key(&self, rejected: Option<&str>) -> Result<Option<String>, Error> {
        self.endpoint.key.get(rejected).await.map_err(|error| Error::NoKey(format!("{error:#}")))
    }

    async fn attempt(&self, body: &Value, key: Option<&str>) -> Result<Reply, Failed> {
        let mut response = self.request(body, key).send().await.map_err(|error| self.unanswered(error))?;
        let (status, retry_after) = (response.status(), retry_after(response.headers()));
        let mut bytes = Vec::new();
        let interruption = self.read(&mut response, &mut bytes).await.err();
        if !status.is_success() {
            let json = serde_json::from_slice(&bytes).unwrap_or_default();
            // Gemini may wrap the error of a stream in a list.
            let json = if let Value::Array(list) = json { list.into_iter().next().unwrap_or_default() } else { json };
            let error = self.rejection(status.as_u16(), &json, &String::from_utf8_lossy(&bytes), key);
            let written = error.may_be_billed().then_some(0);
            return Err(Failed { error, retry_after: retry_after.or_else(|| retry_delay(&json)), written });
        }

        let content_type = response.headers().get(CONTENT_TYPE).and_then(|it| it.to_str().ok()).unwrap_or_default();
        let (answer, written) = answer::read(self.endpoint.wire, content_type, &bytes);
        let (error, delay) = match (answer, interruption) {
            (Answer::Whole(json), _) => match (self.endpoint.wire.parse)(&json) {
                Some(reply) => return Ok(reply),
                None => (self.unintelligible("has no message"), None),
            },
            (Answer::Error(json), _) => {
                let status = json["error"]["code"].as_u64().and_then(|code| code.try_into().ok()).unwrap_or(502);
                (self.rejection(status, &json, &json.to_string(), key), retry_delay(&json))
            }
            (_, Some(error)) => (error, None),
            (Answer::BrokenOff, None) => (Error::BrokenOff { url: self.shown().to_owned() }, None),
            (Answer::NotJson, None) => (self.unintelligible("is not JSON"), None),
        };
        let written = (written > 0 || error.may_be_billed()).then_some(written);
        Err(Failed { error, retry_after: retry_after.or(delay), written })
    }

    fn request(&self, body: &Value, key: Option<&str>) -> RequestBuilder {
        let request = self.client.post(self.url.clone()).json(body);
        let request =
            self.endpoint.wire.headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let request = match (key, self.endpoint.key_header) {
            (None, _) => request,
            (Some(key), None) => request.bearer_auth(key),
            (Some(key), Some(header)) => request.header(header, key),
        };
        request.headers(self.endpoint.headers.clone())
    }

    /// What arrived before an error stays in `bytes`.
    async fn read(&self, response: &mut Response, bytes: &mut Vec<u8>) -> Result<(), Error> {
        while bytes.len() <= LARGEST_BODY {
            match response.chunk().await {
                Ok(Some(chunk)) => bytes.extend_from_slice(&chunk),
                Ok(None) => return Ok(()),
                Err(error) if error.is_timeout() => return Err(self.timed_out()),
                Err(_) => return Err(Error::BrokenOff { url: self.shown().to_owned() }),
            }
        }
        Err(self.unintelligible("is larger than 64 MiB"))
    }

    fn rejection(&self, status: u16, json: &Value, body: &str, key: Option<&str>) -> Error {
        let secrets = headers::secrets(&self.endpoint.headers).chain(key);
        Rejection { url: self.shown(), status, json, body }.into_error(secrets, self.endpoint.key.remedy())
    }

    fn timed_out(&self) -> Error {
        Error::TimedOut { url: self.shown().to_owned(), after: self.timeout }
    }

    fn unanswered(&self, error: reqwest::Error) -> Failed {
        let was_sent = !error.is_connect();
        let error = if was_sent && error.is_timeout() {
            self.timed_out()
        } else {
            let cause = anyhow::Error::new(error.without_url()).root_cause().to_string();
            Error::Unreachable { url: self.shown().to_owned(), cause }
        };
        Failed { error, retry_after: None, written: was_sent.then_some(0) }
    }
}

/// Doubles each time, with jitter so that parallel conversations don't return together.
fn backoff(attempt: u32) -> Duration {
    (FIRST_BACKOFF * 2u32.pow(attempt - 1)).mul_f64(0.75 + fastrand::f64() / 2.0)
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let read = |name: &str, per_second: f64| {
        let number: f64 = headers.get(name)?.to_str().ok()?.trim().parse().ok()?;
        Duration::try_from_secs_f64(number / per_second).ok()
    };
    read("retry-after-ms", 1000.0).or_else(|| read("retry-after", 1.0))
}

/// Gemini names the wait in the body, and may round it down to whole seconds.
fn retry_delay(answer: &Value) -> Option<Duration> {
    let delay = answer["error"]["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
    Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse::<f64>().ok()?.floor() + 1.0).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_that_a_server_asks_for_is_read() {
        let check = |headers: &[(&'static str, &str)]| {
            let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
            retry_after(&headers.collect()).map(|wait| wait.as_millis())
        };
        assert_eq!(check(&[("retry-after", "2")]), Some(2000));
        assert_eq!(check(&[("retry-after", "2"), ("retry-after-ms", "250")]), Some(250));
        for nonsense in ["-1", "NaN", "1e400", "soon"] {
            assert_eq!(check(&[("retry-after", nonsense)]), None);
        }
    }

    #[test]
    fn gemini_s_delay_is_read_and_rounded_up() {
        let check = |delay| retry_delay(&serde_json::json!({"error": {"details": [{}, {"retryDelay": delay}]}}));
        let waits = ["41s", "0.5s", "NaNs", "soon"].map(|delay| check(delay).map(|wait| wait.as_secs()));
        assert_eq!(waits, [Some(42), Some(1), None, None]);
    }

    #[test]
    fn backoff_grows() {
        assert!((1..ATTEMPTS).all(|attempt| backoff(attempt) < backoff(attempt + 1)));
    }
}
