//! The bounds on every instance. `docs/concepts/security.md` gives the threat behind each.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytesize::ByteSize;
use wasmtime::{Config, ResourceLimiter, bail};

/// How often running code checks its deadline, and whether the user interrupted.
pub const TICK: Duration = Duration::from_millis(50);
/// Compiling has no deadline, so its input is bounded instead.
pub const COMPONENT_BYTES: u64 = 128 << 20;
/// What one call can make the host copy out of a plugin.
pub const RETURNED_BYTES: usize = 64 << 20;
/// Of messages in one call.
pub const LOG_BYTES: usize = 64 << 10;
/// Of one backtrace, and of a function's name in it.
const FRAMES: usize = 32;
pub const FUNCTION_NAME_BYTES: usize = 1 << 10;
/// Of WASI's stdout and stderr, over an instance's life.
pub const STDIO_BYTES: usize = 1 << 20;
/// Each may be a real file descriptor.
pub const HANDLES: usize = 128;
/// A call of `link` gets `limits.time` once, and once more for each this many files.
pub const FILES_PER_LINK_TIME: usize = 500;
/// From one plugin in one scan.
pub const REQUESTS: usize = 1_000;
/// Of one request's URL, headers and body.
pub const REQUEST_BYTES: usize = 1 << 20;
pub const REQUEST_HEADERS: usize = 100;
/// Of one response's body.
pub const RESPONSE_BYTES: usize = 16 << 20;

/// A memory never shrinks, so an instance that has grown by this much in a link, or on a file of this size, is replaced.
pub const BLOAT_BYTES: u64 = 128 << 20;
pub const LARGE_FILE_BYTES: usize = 1 << 20;

/// Parsers recurse as deeply as the source nests.
const WASM_STACK: usize = 8 << 20;
/// The host's own frames share the stack.
const NATIVE_STACK: usize = WASM_STACK + (4 << 20);
/// Each memory reserves gigabytes of address space.
const MEMORIES: usize = 8;
const TABLES: usize = 32;
const CORE_INSTANCES: usize = 256;

pub fn engine_config() -> Config {
    let mut config = super::codegen::config();
    let frames = NonZeroUsize::new(FRAMES).filter(|_| tracing::enabled!(tracing::Level::DEBUG));
    config.async_stack_size(NATIVE_STACK).max_wasm_stack(WASM_STACK).wasm_backtrace_max_frames(frames);
    super::address_space::configure(&mut config);
    config
}

/// One budget for all the memories and tables of an instance.
pub struct MemoryBudget {
    limit: u64,
    used: u64,
    /// The latest growth went past the maximum that the plugin itself declared.
    is_past_maximum: bool,
}

impl MemoryBudget {
    pub fn new(limit: u64) -> Self {
        Self { limit, used: 0, is_past_maximum: false }
    }

    pub fn used(&self) -> u64 {
        self.used
    }

    /// Traps where it could refuse, so that the report can say why the plugin stopped.
    fn spend(&mut self, bytes: usize) -> wasmtime::Result<bool> {
        self.used = self.used.saturating_add(bytes as u64);
        if self.used > self.limit {
            bail!(
                "it needed more than {} of memory; `limits.memory` in plugins.toml allows more",
                ByteSize(self.limit)
            );
        }
        Ok(true)
    }
}

impl ResourceLimiter for MemoryBudget {
    fn memory_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> wasmtime::Result<bool> {
        self.is_past_maximum = maximum.is_some_and(|maximum| desired > maximum);
        self.spend(desired.saturating_sub(current))
    }

    /// A plugin that was only told so might skip some work, and say nothing.
    fn memory_grow_failed(&mut self, _: wasmtime::Error) -> wasmtime::Result<()> {
        if !self.is_past_maximum {
            bail!("the system had no more memory for it; raise `ulimit -v`, or ask for fewer `--threads`");
        }
        Ok(())
    }

    fn table_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.spend(desired.saturating_sub(current).saturating_mul(size_of::<usize>()))
    }

    fn instances(&self) -> usize {
        CORE_INSTANCES
    }

    fn tables(&self) -> usize {
        TABLES
    }

    fn memories(&self) -> usize {
        MEMORIES
    }
}
