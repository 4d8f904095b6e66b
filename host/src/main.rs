//! A security scanner whose detectors run in a WebAssembly sandbox.

mod advisories;
mod agent;
mod authoring;
mod cli;
mod config;
mod fetch;
mod findings;
mod llm;
mod navigation;
mod net;
mod refs;
mod registry;
mod render;
mod rule_test;
mod sandbox;
mod saved;
mod scan;
mod serve;
mod skills;
mod source;
mod threads;
mod workflow;

fn main() -> std::process::ExitCode {
    sandbox::limit_malloc_arenas();
    cli::run()
}

/// Draws the same cases on every run of a property test, so that a failure can be repeated.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};

    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
