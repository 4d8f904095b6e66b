//! The built-in plugins as the build hashed and compiled them, which spares a scan that work.

use wasmtime::Engine;
use wasmtime::component::Component;

/// By name, under zstd.
const COMPILED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/native.rs"));
/// By name, of each component as it is stored.
const DIGESTS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/digests.rs"));

pub fn sha256(name: &str) -> Option<String> {
    DIGESTS.iter().find(|(own, _)| *own == name).map(|&(_, digest)| digest.to_owned())
}

/// `None` if this CPU lacks an instruction that the build took for granted.
#[expect(unsafe_code, reason = "wasmtime cannot check that native code is its own")]
pub fn load(engine: &Engine, name: &str) -> Option<Component> {
    let (_, compressed) = COMPILED.iter().find(|(own, _)| *own == name)?;
    let code = zstd::decode_all(*compressed).ok()?;
    // SAFETY: the code is part of this binary, and the same wasmtime made it.
    let loaded = unsafe { Component::deserialize(engine, code) };
    loaded.inspect_err(|error| tracing::debug!("the {name} plugin has to be compiled for this CPU: {error:#}")).ok()
}

#[cfg(test)]
mod tests {
    use crate::config::{PluginSource, PluginSpec};
    use crate::findings::sha256_hex;

    #[test]
    fn each_digest_is_that_of_the_embedded_component() {
        for name in ["agentic", "deps", "rules", "secrets"] {
            let PluginSource::Builtin(stored) = PluginSpec::builtin(name).unwrap().source else { panic!("{name}") };
            assert_eq!(super::sha256(name), Some(sha256_hex(stored)));
        }
    }
}
