//! The settings that shape a plugin's native code. The build script compiles the built-in plugins with them too.

pub fn config() -> wasmtime::Config {
    let mut config = wasmtime::Config::new();
    config.epoch_interruption(true).relaxed_simd_deterministic(true);
    // A backtrace names functions without these tables, which are slow to load.
    config.generate_address_map(false);
    config
}
