//! Write a scanner for agentsec: implement [`Plugin`], and name it in [`export!`].
//!
//! ```
//! use agentsec_sdk::{File, Finding, Manifest, Outcome, Plan, Plugin, Result, Rule, Setup, Severity};
//!
//! #[derive(Default)]
//! struct PlainHttp;
//!
//! impl Plugin for PlainHttp {
//!     fn manifest() -> Manifest {
//!         Manifest::new("plain-http", "1.0.0", "Finds unencrypted URLs").reads(["**/*.toml"])
//!     }
//!
//!     fn prepare(_: &Setup) -> Result<Plan> {
//!         let rule = Rule::new("plain-http", "Unencrypted URL", Severity::Low).tags(["CWE-319"]);
//!         Ok(Plan::new(["**/*.toml"]).rules([rule]))
//!     }
//!
//!     fn scan_file(&self, file: &File) -> Result<Outcome> {
//!         let urls = file.text.match_indices("http://");
//!         Ok(urls.map(|(at, _)| Finding::new("plain-http", "Use HTTPS.", file.span(at..at + 7))).collect())
//!     }
//! }
//!
//! agentsec_sdk::export!(PlainHttp);
//!
//! let outcome = PlainHttp.scan_file(&File::new("app.toml", "url = 'http://example.com'"))?;
//! assert_eq!(outcome.findings[0].span.start, 7);
//! # Ok::<_, agentsec_sdk::Error>(())
//! ```
//!
//! `agentsec plugin new NAME` makes such a project, and `agentsec plugin build` makes it a component.
//!
//! | To | See |
//! |---|---|
//! | add a trace, a fix or a secret to a finding | [`Finding::new`] |
//! | take settings from the user | [`Setup::config`] |
//! | read other files, or granted data | [`files`] |
//! | find patterns, flows, routes and callers, with no parser | [`analysis`] |
//! | analyse the whole program | [`Plan::links`] |
//! | skip files that were clean and have not changed | [`Plan::cached`] |
//! | offer a function to a model | [`Tool`] |
//! | ask a granted host | [`http`] |
//! | run unit tests natively, on files in memory | [`testing`] |

#![warn(missing_docs)]

pub mod analysis;
pub mod diagnostics;
pub mod files;
pub mod http;
#[cfg(not(target_arch = "wasm32"))]
pub mod testing;

mod builders;
mod file;
mod layout;
mod linking;
mod plugin;
mod setup;
mod tool;

#[doc(hidden)]
pub mod glue;

#[doc(hidden)]
#[allow(unsafe_code, reason = "the canonical ABI is generated unsafe code")]
pub mod bindings {
    wit_bindgen::generate!({
        path: "wit",
        world: "linking-plugin",
        pub_export_macro: true,
        export_macro_name: "export_world",
        default_bindings_module: "agentsec_sdk::bindings",
        additional_derives: [PartialEq],
    });
}

pub use anyhow::{Context, Error, Result, anyhow, bail};
pub use bindings::agentsec::plugin::types::{Confidence, Edit, Finding, Gap, Outcome, Rule, Severity, Span, Step};
pub use bindings::exports::agentsec::plugin::setup::{Manifest, Plan};
pub use bindings::exports::agentsec::plugin::tools::Answer;
pub use file::File;
pub use linking::{FileFacts, Indexed, Linked, Request};
pub use plugin::Plugin;
pub use setup::Setup;
pub use tool::Tool;

/// Makes a [`Plugin`] the exports of this crate's component. It expands to nothing on a native target.
#[macro_export]
macro_rules! export {
    ($plugin:ty) => {
        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code, reason = "the canonical ABI is generated unsafe code")]
        const _: () = {
            type Exports = $crate::glue::Exports<$plugin>;
    $crate::bindings::export_world!(Exports with_types_in $crate::bindings);
        };
    };
}
