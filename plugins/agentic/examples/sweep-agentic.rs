//! Runs the plugin natively on a folder, as under `--untrusted`, which spares a component's build.

use std::path::Path;

use agentsec_agentic::Agentic;
use agentsec_sdk::{Context, Plugin, Result, Setup, testing};

fn main() -> Result<()> {
    let folder = std::env::args().nth(1).context("usage: sweep-agentic FOLDER")?;
    let (plugin, plan) = testing::start::<Agentic>(&Setup::new("{}", r#"{"untrusted": true}"#)?)?;
    agentsec_engine::testing::sweep(
        Path::new(&folder),
        &plan.rules,
        |file, hints| plugin.index_file(file, hints),
        |part, facts| plugin.link(part, facts),
    )
}
