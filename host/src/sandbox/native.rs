//! The built-in plugins as the build compiled them, which spares a first scan that work.

use wasmtime::Engine;
use wasmtime::component::Component;

/// By name, under zstd.
const COMPILED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/native.rs"));

/// `None` if this CPU lacks an instruction that the build took for granted.
#[expect(unsafe_code, reason = "wasmtime cannot check that native code is its own")]
pub fn load(engine: &Engine, name: &str) -> Option<Component> {
    let (_, compressed) = COMPILED.iter().find(|(own, _)| *own == name)?;
    let code = zstd::decode_all(*compressed).ok()?;
    // SAFETY: the code is part of this binary, and the same wasmtime made it.
    let loaded = unsafe { Component::deserialize(engine, code) };
    loaded.inspect_err(|error| tracing::debug!("the {name} plugin has to be compiled for this CPU: {error:#}")).ok()
}
