//! Finds credentials by their format or their context, also inside encoded text. The host masks with it too.

mod catalog;
mod context;
mod detection;
mod downgrade;
mod encoded;
mod family;
mod format;
mod gitleaks;
mod keyword_search;
mod keywords;
mod outcome;
mod placeholder;
mod private_key;
mod search;
mod shape;
mod structure;
#[cfg(test)]
mod tests;
mod token;
mod tools;

use agentsec_sdk::{File, Manifest, Outcome, Plan, Plugin, Result, Setup, Tool};

use crate::context::Kind;
use crate::gitleaks::Gitleaks;

/// The `secrets` plugin.
#[derive(Default)]
pub struct Secrets {
    setup: Setup,
    gitleaks: Gitleaks,
}

impl Plugin for Secrets {
    fn manifest() -> Manifest {
        Manifest::new("secrets", env!("CARGO_PKG_VERSION"), "Finds API tokens, private keys and passwords")
            .reads(["**"])
            .data(gitleaks::GRANT)
    }

    fn prepare(setup: &Setup) -> Result<Plan> {
        let plan = Plan::new(["**"])
            .cached()
            .rules(catalog::formats().map(format::Format::rule))
            .rules([private_key::rule()])
            .rules(Kind::ALL.map(Kind::rule));
        Gitleaks::prepare(setup, plan)
    }

    fn start(setup: &Setup, state: &[u8]) -> Result<Self> {
        Ok(Self { setup: setup.clone(), gitleaks: Gitleaks::start(state)? })
    }

    fn scan_file(&self, file: &File) -> Result<Outcome> {
        Ok(search::scan(&self.setup, &self.gitleaks, file))
    }

    fn tools() -> Vec<Tool<Self>> {
        vec![tools::formats()]
    }
}

agentsec_sdk::export!(Secrets);
