//! A plugin's Rust project, which cargo compiles and which is then wrapped as a component.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use wit_component::ComponentEncoder;

const TARGET: &str = "wasm32-unknown-unknown";
/// Rust keeps a stack in linear memory. Its default is too small for deeply nested source.
const STACK_BYTES: usize = 8 << 20;
/// Ends the name of a function that every plugin exports.
const EXPORT: &[u8] = b"#describe";

pub struct Project {
    folder: PathBuf,
    name: String,
}

/// A line of cargo's JSON output.
#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        let name = package_name(folder).with_context(|| {
            format!("{} is no plugin's Rust project; `agentsec plugin new` makes one", folder.display())
        })?;
        Ok(Self { folder: folder.to_owned(), name })
    }

    /// Where [`Self::build`] puts its result.
    pub fn component(&self) -> PathBuf {
        self.folder.join(format!("{}.wasm", self.name))
    }

    /// Blocks. Cargo's own messages go straight to stderr.
    pub fn build(&self) -> Result<()> {
        self.check_target()?;
        let module = self.compile()?;
        ensure!(
            memchr::memmem::find(&module, EXPORT).is_some(),
            "`{}` exports no plugin; add `agentsec_sdk::export!(YourType);` to its lib.rs",
            self.name
        );
        let component = ComponentEncoder::default().validate(true).module(&module).and_then(|it| it.encode());
        let component =
            component.context("cannot make a component; remove any dependency that needs JavaScript or C")?;
        let path = self.component();
        fs::write(&path, component).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Cargo would fail too, but with the remedy buried under an error for each crate.
    fn check_target(&self) -> Result<()> {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        let libraries = self.run(rustc.args(["--print", "target-libdir", "--target", TARGET]))?;
        ensure!(
            Path::new(libraries.trim()).is_dir(),
            "Rust's wasm target is missing; run `rustup target add {TARGET}`"
        );
        Ok(())
    }

    fn compile(&self) -> Result<Vec<u8>> {
        let messages = self.run(
            Command::new("cargo")
                .args(["rustc", "--lib", "--crate-type=cdylib", "--release", "--target", TARGET])
                .args(["--message-format=json-render-diagnostics", "--"])
                .arg(format!("-Clink-arg=-zstack-size={STACK_BYTES}")),
        )?;
        // The target folder may be anywhere, so cargo is asked. The project's own artifact comes last.
        let artifacts = messages.lines().rev().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
        let module = artifacts.flat_map(|it| it.filenames).find(|path| path.extension().is_some_and(|it| it == "wasm"));
        let module = module.context("cargo built no .wasm file")?;
        fs::read(&module).with_context(|| format!("cannot read {}", module.display()))
    }

    /// In the project's folder, so that its own toolchain file and cargo settings apply.
    fn run(&self, command: &mut Command) -> Result<String> {
        let program = command.get_program().display().to_string();
        let output = command.current_dir(&self.folder).stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot run `{program}`; install Rust from https://rustup.rs"))?;
        ensure!(output.status.success(), "`{program}` failed in {}; see its messages above", self.folder.display());
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

pub fn package_name(folder: &Path) -> Result<String> {
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).context("cannot read its Cargo.toml")?;
    let manifest: toml::Table = toml::from_str(&manifest).context("its Cargo.toml is not valid")?;
    let name = manifest.get("package").and_then(|package| package.get("name")?.as_str());
    Ok(name.context("its Cargo.toml names no package")?.to_owned())
}
