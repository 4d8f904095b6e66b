//! Requests to the hosts that the user lists under `network` in `plugins.toml`.
//!
//! No host is granted by default, under `--locked-down` or `--offline`, or while a model calls the plugin. So treat
//! [`Error::Denied`] as ordinary, and report what could not be checked as a [`Gap`](crate::Gap).
//!
//! ```
//! use agentsec_sdk::http::{Error, Request};
//!
//! let request = Request::get("https://api.example.com/licences").header("accept", "application/json");
//! // A native test has no host to grant anything.
//! assert_eq!(request.send(), Err(Error::Denied));
//! ```

pub use crate::bindings::agentsec::plugin::http::{Error, Request, Response};

impl Request {
    /// A request with no headers and no body. The URL must be HTTPS, unless its host is loopback.
    pub fn new(method: impl Into<String>, url: impl Into<String>) -> Self {
        Self { method: method.into(), url: url.into(), headers: Vec::new(), body: Vec::new() }
    }

    /// A `GET` request.
    pub fn get(url: impl Into<String>) -> Self {
        Self::new("GET", url)
    }

    /// A `POST` request.
    pub fn post(url: impl Into<String>, body: impl Into<Vec<u8>>) -> Self {
        Self { body: body.into(), ..Self::new("POST", url) }
    }

    /// Adds a header. Those that route or frame a request, such as `Host` and `Content-Length`, are refused.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Waits for the whole response. Any status is a success, and a redirect is returned and not followed.
    pub fn send(&self) -> Result<Response, Error> {
        #[cfg(target_arch = "wasm32")]
        return crate::bindings::agentsec::plugin::http::send(self);
        #[cfg(not(target_arch = "wasm32"))]
        Err(Error::Denied)
    }
}

impl Response {
    /// The first header of this name, in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}
