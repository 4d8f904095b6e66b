//! Arguments in, exit code out. Nothing outside this module prints.

mod baseline;
mod database;
mod detect;
mod diagnostics;
mod init;
mod inventory;
mod job;
mod learn;
mod manual;
mod mcp;
mod output;
mod plugin;
mod progress;
mod report;
mod routes;
mod rule;
mod sbom;
mod scan;
mod serve;
mod stats;
mod stop;
mod threat_model;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::config::learn_args::LearnArgs;
use crate::config::mcp_args::McpArgs;
use crate::config::serve_args::ServeArgs;
use crate::config::threat_args::ThreatArgs;
use crate::config::verify_args::VerifyArgs;
use crate::config::{ListingArgs, SbomArgs, ScanArgs};
use crate::findings::Report;

const EXIT_CODES: &str = "\
Exit codes:
  0  complete, and nothing at or above --fail-on
  1  findings at or above --fail-on
  2  bad usage or configuration; nothing was scanned
  3  no such findings, but the scan is incomplete";

#[derive(Parser)]
#[command(version, about, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Say which files are skipped and why, and show what plugins log
    #[arg(short, long, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Scan files and folders for security flaws
    #[command(after_help = EXIT_CODES)]
    Scan(Box<ScanArgs>),
    /// Have a model list the threats to an application or a design, by STRIDE
    ThreatModel(Box<ThreatArgs>),
    /// Have a model score code for quality, correctness and the handling of errors
    Verify(Box<VerifyArgs>),
    /// Judge an agent run's artifacts for prompt injection, leaked secrets and malicious patches
    #[command(after_help = detect::EXIT_CODES)]
    Detect(Box<detect::Command>),
    /// Have a model propose sources, sinks, sanitizers and guards, for scans without one
    Learn(Box<LearnArgs>),
    /// Start an agentsec.toml
    Init(init::Args),
    /// Accept today's findings, so that only new ones fail a scan
    #[command(subcommand)]
    Baseline(Box<baseline::Command>),
    /// Run scans and read their results in a browser
    Serve(Box<ServeArgs>),
    /// Offer the plugins as tools to an MCP client, over stdio
    Mcp(Box<McpArgs>),
    /// List saved reports, render one again, or merge shards
    #[command(subcommand)]
    Report(report::Command),
    /// List the models, agents, tools and MCP servers, with what each tool can reach
    Inventory(ListingArgs),
    /// List the routes and other entry points, with their handlers and guards
    Routes(ListingArgs),
    /// Write a CycloneDX bill of the packages, models, MCP servers and skills
    #[command(after_help = sbom::EXIT_CODES)]
    Sbom(SbomArgs),
    /// List, explain and test rules
    #[command(subcommand)]
    Rule(rule::Command),
    /// Write, publish, install and inspect plugins
    #[command(subcommand)]
    Plugin(plugin::Command),
    /// Keep the advisories that dependencies are checked against
    #[command(subcommand)]
    Db(database::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Exit {
    Passed = 0,
    Findings = 1,
    Usage = 2,
    Incomplete = 3,
}

impl Exit {
    fn of(report: &Report, allow_incomplete: bool, is_written: bool) -> Self {
        if report.fails_gate() {
            return Self::Findings;
        }
        Self::passed_if(is_written && (report.complete || allow_incomplete))
    }

    fn passed_if(is_whole: bool) -> Self {
        if is_whole { Self::Passed } else { Self::Incomplete }
    }
}

pub fn run() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| detect::refuse(error));
    diagnostics::install(cli.verbose);
    let result = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let result = result.map_err(anyhow::Error::from).and_then(|runtime| {
        let result = match cli.command {
            Command::Scan(args) => runtime.block_on(scan::run(*args)),
            Command::ThreatModel(args) => runtime.block_on(threat_model::run(*args)),
            Command::Verify(args) => runtime.block_on(verify::run(*args)),
            Command::Detect(command) => runtime.block_on(detect::run(*command)),
            Command::Learn(args) => runtime.block_on(learn::run(*args)),
            Command::Init(args) => init::run(args),
            Command::Baseline(command) => runtime.block_on(baseline::run(*command)),
            Command::Serve(args) => runtime.block_on(serve::run(*args)),
            Command::Mcp(args) => runtime.block_on(mcp::run(*args)),
            Command::Manual(command) => manual::run(command, Cli::command()),
            Command::Report(command) => report::run(command),
            Command::Inventory(args) => runtime.block_on(inventory::run(args)),
            Command::Routes(args) => runtime.block_on(routes::run(args)),
            Command::Sbom(args) => runtime.block_on(sbom::run(args)),
            Command::Rule(command) => runtime.block_on(rule::run(command)),
            Command::Plugin(command) => runtime.block_on(plugin::run(command)),
            Command::Db(command) => runtime.block_on(database::run(command)),
        };
        // An interrupted compilation, or a plugin stuck in a system call, must not keep the process alive.
        runtime.shutdown_background();
        result
    });
    let exit = result.unwrap_or_else(|error| {
        tracing::error!("{error:#}");
        Exit::Usage
    });
    ExitCode::from(exit as u8)
}
