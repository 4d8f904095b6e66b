//! A project in Rust, which cargo compiles and which is then wrapped as a component.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use wit_component::ComponentEncoder;

use super::Project;
use super::language::Layout;
use super::tool::Tool;

pub const LAYOUT: Layout = Layout {
    manifest: "Cargo.toml",
    source: "src/lib.rs",
    first_steps: &["cargo test"],
    template: &[
        (".gitignore", include_str!("template/rust/gitignore")),
        ("Cargo.toml", include_str!("template/rust/manifest.toml")),
        ("README.md", include_str!("template/rust/README.md")),
        ("src/lib.rs", include_str!("template/rust/lib.rs")),
    ],
};

const REMEDY: &str = "install Rust from https://rustup.rs";
const TARGET: &str = "wasm32-unknown-unknown";
/// Rust keeps a stack in linear memory. Its default is too small for deeply nested source.
const STACK_BYTES: usize = 8 << 20;
/// Ends the name of a function that every plugin exports.
const EXPORT: &[u8] = b"#describe";

/// A line of cargo's JSON output.
#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

pub fn build(project: &Project, output: &Path) -> Result<()> {
    check_target(&project.folder)?;
    let module = compile(&project.folder)?;
    ensure!(
        memchr::memmem::find(&module, EXPORT).is_some(),
        "`{}` exports no plugin; add `agentsec_sdk::export!(YourType);` to its lib.rs",
        project.manifest.name
    );
    let component = ComponentEncoder::default().validate(true).module(&module).and_then(|it| it.encode());
    let component = component.context("cannot make a component; remove any dependency that needs JavaScript or C")?;
    fs::write(output, component).with_context(|| format!("cannot write {}", output.display()))
}

/// Cargo would fail too, but with the remedy buried under an error for each crate.
fn check_target(folder: &Path) -> Result<()> {
    let rustc = Tool::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()), folder, REMEDY);
    let libraries = rustc.read(&mut rustc.command(["--print", "target-libdir", "--target", TARGET]))?;
    ensure!(Path::new(libraries.trim()).is_dir(), "Rust's wasm target is missing; run `rustup target add {TARGET}`");
    Ok(())
}

fn compile(folder: &Path) -> Result<Vec<u8>> {
    let cargo = Tool::new("cargo", folder, REMEDY);
    let messages = cargo.read(
        cargo
            .command(["rustc", "--lib", "--crate-type=cdylib", "--release", "--target", TARGET])
            .args(["--message-format=json-render-diagnostics", "--"])
            .arg(format!("-Clink-arg=-zstack-size={STACK_BYTES}")),
    )?;
    // The target folder may be anywhere, so cargo is asked. The project's own artifact comes last.
    let artifacts = messages.lines().rev().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
    let module = artifacts.flat_map(|it| it.filenames).find(|path| path.extension().is_some_and(|it| it == "wasm"));
    let module = module.context("cargo built no .wasm file")?;
    fs::read(&module).with_context(|| format!("cannot read {}", module.display()))
}
