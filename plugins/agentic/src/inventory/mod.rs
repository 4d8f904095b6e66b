//! Maps the models, agents, tools and MCP servers of a project, and what each tool can reach.

mod declared;
mod listing;
#[cfg(test)]
mod tests;
mod trifecta;

use std::cell::LazyCell;
use std::collections::BTreeSet;

use agentsec_engine::{Loader, Scanner};
use agentsec_sdk::{Rule, Setup};

pub use self::listing::tool;
pub use self::trifecta::check;
use crate::properties::{self, HAS_TOOLS};

const PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/inventory.bin"));

pub fn rules() -> [Rule; 2] {
    [trifecta::rule(), declared::rule()]
}

/// Most scans never meet an agent, so its rules are loaded on first use.
pub struct Explorer(LazyCell<Rules>);

struct Rules {
    scanner: Scanner,
    /// The ids of those that find an agent with tools.
    agents_with_tools: BTreeSet<String>,
}

impl Default for Explorer {
    fn default() -> Self {
        Self(LazyCell::new(|| {
            let setup = Setup::default();
            let set = Loader::with_pack(&setup, PACK).expect("the build script compiled it").finish().set;
            Rules { agents_with_tools: properties::ids_with(&set, HAS_TOOLS), scanner: Scanner::new(set, &setup) }
        }))
    }
}
