//! Compiles the built-in components to native code, since a CI runner's cache is empty on every run.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs};

use wasmtime::Engine;

use super::{Result, codegen};

const ZSTD_LEVEL: i32 = 9;

pub fn compile(out: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed=plugins/dist");
    let mut table = Vec::new();
    // This Cranelift knows only the builder's architecture. A binary for another compiles on its first run.
    if env::var("CARGO_CFG_TARGET_ARCH")? == env::consts::ARCH {
        let engine = engine()?;
        for entry in fs::read_dir("plugins/dist")? {
            let entry = entry?;
            if let Some(name) = entry.file_name().display().to_string().strip_suffix(".wasm.zst") {
                refresh(&engine, &fs::read(entry.path())?, &out.join(name))?;
                table.push(format!(r#"({name:?}, include_bytes!(concat!(env!("OUT_DIR"), "/", {name:?})))"#));
            }
        }
    }
    table.sort();
    Ok(fs::write(out.join("native.rs"), format!("&[{}]", table.join(", ")))?)
}

/// For the CPUs that most users have, and not for the builder's.
#[expect(unsafe_code, reason = "wasmtime checks the CPU before it loads the code")]
fn engine() -> Result<Engine> {
    let mut config = codegen::config();
    config.target(&env::var("TARGET")?)?;
    if env::consts::ARCH == "x86_64" {
        // SAFETY: this process runs none of the code.
        unsafe { config.cranelift_flag_enable("x86-64-v3") };
    }
    Ok(Engine::new(&config)?)
}

/// A change to a skill runs this script too, and should not cost a compilation.
fn refresh(engine: &Engine, component: &[u8], path: &Path) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    // This program holds the compiler and its settings.
    (fs::read(env::current_exe()?)?, component).hash(&mut hasher);
    let (stamp, made_from) = (path.with_extension("stamp"), hasher.finish().to_le_bytes());
    if !fs::read(&stamp).is_ok_and(|earlier| earlier == made_from) {
        let code = engine.precompile_component(&zstd::decode_all(component)?)?;
        fs::write(path, zstd::bulk::compress(&code, ZSTD_LEVEL)?)?;
        fs::write(stamp, made_from)?;
    }
    Ok(())
}
