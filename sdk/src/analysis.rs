//! Questions for agentsec's own engine, so that a plugin needs no parser.
//!
//! The engine sees only the files that the plugin may read. Each question is about all of them, so ask it in
//! [`scan_project`](crate::Plugin::scan_project). What the engine could not analyse is reported as the plugin's gap.
//!
//! ```
//! use agentsec_sdk::analysis::{self, Error};
//!
//! // A native test has no engine to ask; `agentsec plugin test` has.
//! assert_eq!(analysis::pattern("python", "eval(...)"), Err(Error::Denied));
//! ```

#[cfg(target_arch = "wasm32")]
use crate::bindings::agentsec::plugin::analysis as host;
pub use crate::bindings::agentsec::plugin::analysis::{Caller, Error, Hit, Route};
#[cfg(not(target_arch = "wasm32"))]
use crate::testing::host;

/// The matches of one Semgrep pattern.
pub fn pattern(language: &str, pattern: &str) -> Result<Vec<Hit>, Error> {
    matches(&serde_json::json!({"languages": [language], "pattern": pattern}).to_string())
}

/// The matches of one search or taint rule, as YAML. It needs no id or severity, and data is followed across files.
pub fn matches(rule: &str) -> Result<Vec<Hit>, Error> {
    host::matches(rule)
}

/// The routes, with their guards.
pub fn routes() -> Result<Vec<Route>, Error> {
    host::routes()
}

/// The functions that may call the one of this name, such as `send` or `Invoice.send`, in this file.
pub fn callers(path: &str, name: &str) -> Result<Vec<Caller>, Error> {
    host::callers(path, name)
}
