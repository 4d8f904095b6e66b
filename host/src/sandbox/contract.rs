//! Links a component to the plugin contract, or says why it does not fit.

use anyhow::{Result, anyhow, bail};
use wasmtime::Store;
use wasmtime::component::{Component, InstancePre, Linker};

use super::bindings::exports::agentsec::plugin::{linker, scanner, setup, tools};
use super::imports::State;

const PACKAGE: &str = "agentsec:plugin";
/// The major and minor version in `wit/plugin.wit`.
const VERSION: (u64, u64) = (1, 2);

/// A component whose imports are served, and where its exports are.
#[derive(Clone)]
pub struct Linked {
    pub pre: InstancePre<State>,
    setup: setup::GuestIndices,
    scanner: scanner::GuestIndices,
    tools: tools::GuestIndices,
    pub linker: Option<linker::GuestIndices>,
}

/// Those of one instance.
pub struct Exports {
    pub setup: setup::Guest,
    pub scanner: scanner::Guest,
    pub tools: tools::Guest,
    pub linker: Option<linker::Guest>,
}

impl Linked {
    fn new(pre: InstancePre<State>) -> wasmtime::Result<Self> {
        let [_, exports] = interfaces(pre.component());
        let has_linker = exports.iter().any(|name| name.starts_with(&format!("{PACKAGE}/linker@")));
        Ok(Self {
            setup: setup::GuestIndices::new(&pre)?,
            scanner: scanner::GuestIndices::new(&pre)?,
            tools: tools::GuestIndices::new(&pre)?,
            linker: has_linker.then(|| linker::GuestIndices::new(&pre)).transpose()?,
            pre,
        })
    }

    pub async fn instantiate(&self, store: &mut Store<State>) -> wasmtime::Result<Exports> {
        let instance = self.pre.instantiate_async(&mut *store).await?;
        Ok(Exports {
            setup: self.setup.load(&mut *store, &instance)?,
            scanner: self.scanner.load(&mut *store, &instance)?,
            tools: self.tools.load(&mut *store, &instance)?,
            linker: self.linker.as_ref().map(|linker| linker.load(store, &instance)).transpose()?,
        })
    }
}

/// `label` names the component in an error.
pub fn link(linker: &Linker<State>, component: &Component, label: &str) -> Result<Linked> {
    let (major, minor) = VERSION;
    // wasmtime would link a later minor version, and never call what that adds: a part of the scan, perhaps.
    if let Some(version) = interfaces(component).iter().flatten().find_map(|name| newer_version(name)) {
        bail!(
            "{label} was built for {PACKAGE}@{version}, but this agentsec knows only {major}.{minor}; \
             upgrade agentsec, or use an older release of the plugin"
        );
    }
    let linked = linker.instantiate_pre(component).map_err(|error| {
        anyhow!("{label} needs an import that agentsec does not offer; rebuild it without that import: {error:#}")
    })?;
    Linked::new(linked).map_err(|error| {
        anyhow!(
            "{label} does not fit the world {PACKAGE}@{major}.{minor}.0; build it against wit/plugin.wit: {error:#}"
        )
    })
}

/// The names of the interfaces that it imports, and of those that it exports.
pub fn interfaces(component: &Component) -> [Vec<String>; 2] {
    let (kind, engine) = (component.component_type(), component.engine());
    [
        kind.imports(engine).map(|(name, _)| name.to_owned()).collect(),
        kind.exports(engine).map(|(name, _)| name.to_owned()).collect(),
    ]
}

fn newer_version(interface: &str) -> Option<&str> {
    let (_, version) = interface.strip_prefix(PACKAGE)?.strip_prefix('/')?.split_once('@')?;
    let mut numbers = version.split('.').map(|number| number.parse::<u64>().ok());
    ((numbers.next()??, numbers.next()??) > VERSION).then_some(version)
}
