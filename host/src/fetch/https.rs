//! The requests of one fetch: HTTPS only, few redirects, a limit on bytes, and credentials sent only to their origin.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytesize::ByteSize;
use reqwest::header::LOCATION;
use reqwest::{Method, RequestBuilder, Response, redirect};
use url::Url;

use crate::config::{Fetching, Remote};
use crate::net;

const MAX_REDIRECTS: usize = 5;
const READ_TIMEOUT: Duration = Duration::from_secs(60);

type Headers<'a> = &'a [(&'static str, &'static str)];

pub struct Https<'a> {
    remote: &'a Remote,
    fetching: &'a Fetching,
}

impl<'a> Https<'a> {
    pub fn new(remote: &'a Remote, fetching: &'a Fetching) -> Self {
        Self { remote, fetching }
    }

    /// Follows redirects itself, so that each gets the proxy and the login that fit its own server.
    pub async fn get(&self, mut url: Url, headers: Headers<'_>) -> Result<Response> {
        for _ in 0..=MAX_REDIRECTS {
            let response = self.request(Method::GET, &url, headers)?.send().await.map_err(failure)?;
            let Some(location) = response.headers().get(LOCATION).filter(|_| response.status().is_redirection()) else {
                return Ok(response);
            };
            let next = location.to_str().ok().and_then(|location| url.join(location).ok());
            url = next.context("the server redirects to an address that is not valid; check the URL")?;
            ensure!(url.scheme() == "https", "the server redirects away from HTTPS, which is not followed");
        }
        bail!("the server redirects over {MAX_REDIRECTS} times; give the final address")
    }

    pub async fn post(&self, url: &Url, headers: Headers<'_>, body: String) -> Result<Response> {
        self.request(Method::POST, url, headers)?.body(body).send().await.map_err(failure)
    }

    pub async fn read(&self, mut response: Response, into: &mut impl Write) -> Result<()> {
        let most = self.fetching.max_bytes;
        let admit = |bytes: u64| {
            ensure!(bytes <= most, "it is over {}; raise `--max-download-size`", ByteSize(most));
            Ok(())
        };
        admit(response.content_length().unwrap_or(0))?;
        let mut bytes = 0;
        while let Some(chunk) = response.chunk().await.map_err(failure)? {
            bytes += chunk.len() as u64;
            admit(bytes)?;
            into.write_all(&chunk).context("it cannot be saved; check the free space in the temporary folder")?;
        }
        Ok(())
    }

    fn request(&self, method: Method, url: &Url, headers: Headers<'_>) -> Result<RequestBuilder> {
        let client = net::client(url, self.fetching.ca_file.as_deref(), |client| {
            client.https_only(true).redirect(redirect::Policy::none()).read_timeout(READ_TIMEOUT)
        })?;
        let mut request = client.request(method, url.clone());
        if let Some((user, password)) = self.remote.login().filter(|_| url.origin() == self.remote.address().origin()) {
            request = request.basic_auth(user, Some(password));
        }
        Ok(headers.iter().fold(request, |request, (name, value)| request.header(*name, *value)))
    }
}

/// The response's body is not quoted, since it may repeat a credential.
pub fn successful(response: Response) -> Result<Response> {
    let status = response.status();
    let remedy = match status.as_u16() {
        200 => return Ok(response),
        401 | 403 | 404 => "check the URL; a private one needs a login, as in https://USER:TOKEN@HOST/PATH",
        408 | 429 | 500.. => "try again later",
        _ => "check the URL",
    };
    bail!("the server answered {status}; {remedy}")
}

fn failure(error: reqwest::Error) -> anyhow::Error {
    if error.is_timeout() {
        return anyhow!("the server was silent for {}; try again later", humantime::format_duration(READ_TIMEOUT));
    }
    let is_connect = error.is_connect();
    let cause = anyhow::Error::from(error.without_url()).root_cause().to_string();
    let remedy = match is_connect {
        true if cause.contains("certificate") => "if a private CA signed it, name that with `--ca-file`",
        true => "check the URL and the network",
        false => "the transfer broke off, so try again",
    };
    anyhow!("{cause}; {remedy}")
}
