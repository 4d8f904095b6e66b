//! Maps the models, agents, tools and MCP servers of a project, and what each tool can reach.

mod declared;
mod listing;
#[cfg(test)]
mod tests;
mod trifecta;

use std::cell::LazyCell;

use agentsec_engine::{Loader, Scanner};
use agentsec_sdk::{Rule, Setup};

pub use self::listing::tool;
pub use self::trifecta::check;

const PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/inventory.bin"));

pub fn rules() -> [Rule; 2] {
    [trifecta::rule(), declared::rule()]
}

/// Most scans never meet an agent, so its rules are loaded on first use.
pub struct Explorer(LazyCell<Scanner>);

impl Default for Explorer {
    fn default() -> Self {
        Self(LazyCell::new(|| {
            let setup = Setup::default();
            let loader = Loader::with_pack(&setup, PACK).expect("the build script compiled it");
            Scanner::new(loader.finish().set, &setup)
        }))
    }
}
