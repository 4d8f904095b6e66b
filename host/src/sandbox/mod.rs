//! Runs plugins in WebAssembly, with what they were granted and no more. Only this module knows wasmtime.

mod address_space;
mod analysis;
mod cache;
mod cancel;
mod codegen;
mod contract;
mod crash;
mod imports;
mod instance;
mod limits;
mod native;
mod network;
mod reads;

use std::collections::BTreeMap;
use std::io::Read as _;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;

use anyhow::{Context, Result, anyhow, bail, ensure};
use wasmtime::Engine;
use wasmtime::component::{HasSelf, Linker};

pub use self::address_space::{affordable_threads, limit_malloc_arenas};
pub use self::analysis::Analyst;
use self::cache::Cache;
pub use self::cancel::Cancel;
use self::imports::State;
pub use self::imports::{CallTime, Part};
pub use self::instance::{Fault, Instance};
pub use self::limits::COMPONENT_BYTES;
pub use self::network::{Network, Refusal};
pub use self::reads::Read;
use crate::config::{PluginSource, PluginSpec};
use crate::findings::sha256_hex;
use crate::source::{DataGrant, Globs, Source};

mod bindings {
    wasmtime::component::bindgen!({
        path: "wit",
        world: "linking-plugin",
        imports: { "agentsec:plugin/http.send": async },
        exports: { default: async },
        additional_derives: [serde::Serialize, serde::Deserialize],
    });
}

/// The records of the plugin contract. Whatever a plugin puts in them is unchecked.
pub mod wit {
    pub use super::bindings::agentsec::plugin::types::{Confidence, Finding, Gap, Outcome, Rule, Severity, Span};
    pub use super::bindings::exports::agentsec::plugin::linker::{Indexed, Linked, Request};
    pub use super::bindings::exports::agentsec::plugin::setup::{Manifest, Plan};
    pub use super::bindings::exports::agentsec::plugin::tools::{Answer, Tool};
}

/// Compiles plugins.
pub struct Sandbox {
    linker: Linker<State>,
    cache: Option<Cache>,
    runtime: tokio::runtime::Handle,
}

/// A compiled plugin, whose imports the host can serve.
#[derive(Clone)]
pub struct Component {
    /// Of the file, as it is stored.
    pub sha256: String,
    linked: contract::Linked,
    runtime: tokio::runtime::Handle,
}

/// All that an instance can reach. The default is nothing.
#[derive(Clone, Default)]
pub struct Grants {
    /// The files of the target that match the globs.
    pub read: Option<(Arc<Source>, Globs)>,
    /// More files that `read`'s globs apply to, which can be read but not listed.
    pub root_settings: Option<Arc<Source>>,
    pub data: Arc<BTreeMap<String, DataGrant>>,
    pub network: Option<Arc<Network>>,
    pub analyst: Option<Arc<Analyst>>,
    /// Set once an instance asks for a path beyond `read`.
    pub overreached: Arc<AtomicBool>,
}

impl Grants {
    /// The paths that may be read, of those that are wanted.
    fn list(&self, wanted: &Globs) -> Vec<String> {
        let Some((source, granted)) = &self.read else { return Vec::new() };
        let paths = source.files().map(|file| source.path(file));
        paths.filter(|path| wanted.matches(path) && granted.matches(path)).map(str::to_owned).collect()
    }
}

impl Sandbox {
    /// Needs a tokio runtime, whose timer ends a call that waits.
    pub fn new(cache_dir: Option<PathBuf>) -> Result<Self> {
        let engine = Engine::new(&limits::engine_config())?;
        let mut linker = Linker::new(&engine);
        wasmtime_wasi::p2::add_to_linker_async(&mut linker)?;
        bindings::LinkingPlugin::add_to_linker::<_, HasSelf<_>>(&mut linker, |state| state)?;

        let ticking = engine.weak();
        thread::Builder::new().name("epoch".to_owned()).spawn(move || {
            while ticking.upgrade().map(|engine| engine.increment_epoch()).is_some() {
                thread::sleep(limits::TICK);
            }
        })?;
        let cache = cache_dir.and_then(|folder| Cache::open(&folder, &engine));
        Ok(Self { linker, cache, runtime: tokio::runtime::Handle::current() })
    }

    /// Calls `compiling` first if the plugin has to be compiled.
    pub fn load(&self, spec: &PluginSpec, compiling: impl FnOnce()) -> Result<Component> {
        let label = spec.source.label();
        let from_disk;
        let stored = match &spec.source {
            PluginSource::Builtin(compressed) => *compressed,
            PluginSource::File(path) => {
                from_disk = read_component(path).with_context(|| format!("cannot read {label}; check `source`"))?;
                &from_disk
            }
            PluginSource::Remote { copy, .. } => {
                ensure!(
                    copy.exists(),
                    "{label} is not downloaded, and a scan downloads nothing; run `agentsec plugin fetch`"
                );
                from_disk = read_component(copy).context("its download is damaged; run `agentsec plugin fetch`")?;
                &from_disk
            }
        };
        let is_builtin = matches!(spec.source, PluginSource::Builtin(_));
        let sha256 = is_builtin.then(|| native::sha256(&spec.name)).flatten().unwrap_or_else(|| sha256_hex(stored));
        if let Some(pinned) = spec.sha256.as_ref().filter(|pinned| !pinned.eq_ignore_ascii_case(&sha256)) {
            bail!(
                "{label} has the digest {sha256}, not {pinned}; restore the file, or change `sha256` if you trust it"
            );
        }
        spec.provenance.verify(stored)?;

        let engine = self.linker.engine();
        let compile = || {
            let is_prebuilt = is_builtin && !address_space::is_tight();
            if let Some(component) = is_prebuilt.then(|| native::load(engine, &spec.name)).flatten() {
                return Ok(component);
            }
            compiling();
            let component = match spec.source {
                PluginSource::Builtin(_) => wasmtime::component::Component::new(engine, zstd::decode_all(stored)?),
                _ => wasmtime::component::Component::new(engine, stored),
            };
            component.map_err(|error| anyhow!("{label} is not a valid component; rebuild it: {}", error.root_cause()))
        };
        let component = match &self.cache {
            Some(cache) => cache.get_or_compile(&sha256, compile)?,
            None => compile()?,
        };
        let linked = contract::link(&self.linker, &component, &label)?;
        Ok(Component { sha256, linked, runtime: self.runtime.clone() })
    }
}

impl Component {
    /// The names of the interfaces that it imports, and of those that it exports.
    pub fn interfaces(&self) -> [Vec<String>; 2] {
        contract::interfaces(self.linked.pre.component())
    }

    pub fn asks_the_engine(&self) -> bool {
        self.interfaces()[0].iter().any(|name| name.starts_with("agentsec:plugin/analysis@"))
    }

    /// Whether it exports the optional `linker` interface.
    pub fn can_link(&self) -> bool {
        self.linked.linker.is_some()
    }
}

pub fn read_component(path: &std::path::Path) -> Result<Vec<u8>> {
    ensure!(path.metadata()?.is_file(), "it is not a regular file");
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limits::COMPONENT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limits::COMPONENT_BYTES, "it is over {} MiB", limits::COMPONENT_BYTES >> 20);
    match bytes.as_slice() {
        [0, b'a', b's', b'm', 1, 0, 0, 0, ..] => bail!("it is a core module; `wasm-tools component new` converts one"),
        [0, b'a', b's', b'm', ..] => Ok(bytes),
        _ => bail!("it is not a WebAssembly component"),
    }
}
