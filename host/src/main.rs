//! A security scanner whose detectors run in a WebAssembly sandbox.

mod advisories;
mod agent;
mod authoring;
mod cli;
mod config;
mod findings;
mod llm;
mod net;
mod registry;
mod render;
mod rule_test;
mod sandbox;
mod saved;
mod scan;
mod serve;
mod skills;
mod source;
mod workflow;

fn main() -> std::process::ExitCode {
    cli::run()
}
