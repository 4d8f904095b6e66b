//! Posts JSON to a model's server, and retries what is worth retrying.

use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Client, RequestBuilder, Response, redirect};
use serde_json::Value;
use url::Url;

use super::Error;
use super::providers::Endpoint;
use super::rejection::Rejection;
use crate::config::ModelConfig;
use crate::net;

const ATTEMPTS: u32 = 4;
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
/// A server that asks for a longer wait is reported, not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const LARGEST_BODY: usize = 16 << 20;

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
}

impl Transport {
    /// `path` is under the endpoint's base.
    pub fn new(endpoint: Endpoint, path: &str, config: &ModelConfig) -> anyhow::Result<Self> {
        let timeout = config.limits.request_timeout;
        // A redirect would carry source code to a server that the user did not name.
        let client = net::client(&endpoint.base, config.ca_file.as_deref(), |client| {
            client.redirect(redirect::Policy::none()).read_timeout(timeout)
        })?;
        let mut url = endpoint.base.clone();
        url.set_path(&format!("{}/{path}", endpoint.base.path().trim_end_matches('/')));
        Ok(Self { client, endpoint, url, timeout })
    }

    pub async fn sign_in(&self) -> anyhow::Result<()> {
        self.endpoint.key.get(None).await.map(drop)
    }

    /// A stream of events is answered as an array of them.
    pub async fn post(&self, body: &Value) -> Result<Value, Error> {
        let (mut attempt, mut sent) = (1, self.key(None).await?);
        loop {
            let Failed { error, retry_after } = match self.attempt(body, sent.as_deref()).await {
                Ok(answer) => return Ok(answer),
                Err(failed) => failed,
            };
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
    pub fn unintelligible(&self, problem: &str) -> Error {
        Error::Unintelligible { url: self.shown().to_owned(), problem: problem.to_owned() }
    }

    async fn key(&self, rejected: Option<&str>) -> Result<Option<String>, Error> {
        self.endpoint.key.get(rejected).await.map_err(|error| Error::NoKey(format!("{error:#}")))
    }

    async fn attempt(&self, body: &Value, key: Option<&str>) -> Result<Value, Failed> {
        let response = self.request(body, key).send().await.map_err(|error| self.broken(error))?;
        let (status, retry_after) = (response.status(), retry_after(response.headers()));
        let is_stream =
            response.headers().get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"text/event-stream"));
        let bytes = self.read(response).await?;
        let body = &String::from_utf8_lossy(&bytes);
        let json = if is_stream { Some(events(body)) } else { serde_json::from_str(body).ok() };
        let status = match &json {
            _ if !status.is_success() => status.as_u16(),
            // Gateways and streams pass on an error inside a 200.
            Some(json) if !json["error"].is_null() => {
                json["error"]["code"].as_u64().and_then(|code| code.try_into().ok()).unwrap_or(502)
            }
            _ => return json.ok_or_else(|| self.unintelligible("is not JSON").into()),
        };
        let rejection = Rejection { url: self.shown(), status, json: &json.unwrap_or_default(), body };
        Err(Failed { error: rejection.into_error(&self.endpoint.key, key), retry_after })
    }

    fn request(&self, body: &Value, key: Option<&str>) -> RequestBuilder {
        let request = self.client.post(self.url.clone()).json(body);
        let request =
            self.endpoint.wire.headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        match (key, self.endpoint.key_header) {
            (None, _) => request,
            (Some(key), None) => request.bearer_auth(key),
            (Some(key), Some(header)) => request.header(header, key),
        }
    }

    async fn read(&self, mut response: Response) -> Result<Vec<u8>, Failed> {
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|error| self.broken(error))? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > LARGEST_BODY {
                return Err(self.unintelligible("is larger than 16 MiB").into());
            }
        }
        Ok(bytes)
    }

    fn broken(&self, error: reqwest::Error) -> Failed {
        let url = self.shown().to_owned();
        if error.is_timeout() && !error.is_connect() {
            return Error::TimedOut { url, after: self.timeout }.into();
        }
        Error::Unreachable { url, cause: anyhow::Error::new(error.without_url()).root_cause().to_string() }.into()
    }
}

impl From<Error> for Failed {
    fn from(error: Error) -> Self {
        Self { error, retry_after: None }
    }
}

/// The events of a stream, or else the one that is an error.
fn events(stream: &str) -> Value {
    let data = stream.lines().filter_map(|line| serde_json::from_str::<Value>(line.strip_prefix("data:")?).ok());
    let events: Vec<_> = data.collect();
    events.iter().find(|event| !event["error"].is_null()).cloned().unwrap_or(Value::Array(events))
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
    fn backoff_grows() {
        assert!((1..ATTEMPTS).all(|attempt| backoff(attempt) < backoff(attempt + 1)));
    }
}
