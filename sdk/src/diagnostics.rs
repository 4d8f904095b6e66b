//! Messages to the host. A plugin has no stdout or stderr.

#[cfg(target_arch = "wasm32")]
use crate::bindings::agentsec::plugin::diagnostics as host;
pub use crate::bindings::agentsec::plugin::diagnostics::Level;
#[cfg(not(target_arch = "wasm32"))]
use crate::testing::host;

/// Writes to the host's log, which `--verbose` shows.
pub fn log(level: Level, message: &str) {
    host::log(level, message);
}

/// Names the rule that is about to run, so that the host can charge time and a trap to it. An empty id names none.
pub fn enter_rule(id: &str) {
    host::enter_rule(id);
}
