//! Read-only access to what the user granted: files of the target, and named data such as rule packs.
//!
//! ```
//! use agentsec_sdk::{files, testing};
//!
//! testing::add_file("web/package.json", "{}");
//! assert_eq!(files::glob("**/package.json")?, ["web/package.json"]);
//! assert_eq!(files::read_text("web/package.json")?, "{}");
//! assert_eq!(files::read_text("web/yarn.lock"), Err(files::Error::NotFound));
//! # Ok::<_, agentsec_sdk::Error>(())
//! ```

#[cfg(target_arch = "wasm32")]
use crate::bindings::agentsec::plugin::files as host;
pub use crate::bindings::agentsec::plugin::files::Error;
#[cfg(not(target_arch = "wasm32"))]
use crate::testing::host;

/// The granted paths of the target that match a glob, in order.
pub fn glob(pattern: &str) -> Result<Vec<String>, Error> {
    host::glob(pattern)
}

/// A file of the target, decoded as [`scan_file`](crate::Plugin::scan_file) receives it.
pub fn read_text(path: &str) -> Result<String, Error> {
    host::read_text(path)
}

/// A file of the target, as it is stored.
pub fn read_bytes(path: &str) -> Result<Vec<u8>, Error> {
    host::read_bytes(path)
}

/// The paths and sizes that match a glob in a data grant, in order.
pub fn glob_data(grant: &str, pattern: &str) -> Result<Vec<(String, u64)>, Error> {
    host::glob_data(grant, pattern)
}

/// At most `length` bytes of a file in a data grant.
pub fn read_data(grant: &str, path: &str, offset: u64, length: u32) -> Result<Vec<u8>, Error> {
    host::read_data(grant, path, offset, length)
}

/// A whole file of a data grant, decoded as the target's files are.
pub fn read_data_text(grant: &str, path: &str) -> Result<String, Error> {
    host::read_data_text(grant, path)
}
