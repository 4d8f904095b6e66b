//! `agentsec plugin new`, `build` and `test`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::Subcommand;
use tokio::task::block_in_place;

use crate::authoring::{self, Language, Project};
use crate::cli::output::print;
use crate::cli::{Exit, progress};
use crate::config::{Config, DataFormat, FixtureArgs};
use crate::findings::terminal_safe;
use crate::scan::{Cancel, Event, Scanner};
use crate::{render, rule_test};

const TEST_HELP: &str = "\
DIR/fixtures is scanned as one target, so the plugin can read every file in it.
A comment `ruleid: ID` says that the rule must match on the next line, and `ok: ID` that it must not.
`todoruleid: ID` and `todook: ID` allow either.
Grants, limits and config come from DIR/plugins.toml, if there is one.

Exit codes:
  0  every test passes
  1  a difference, or a plugin that fails
  2  bad usage, a failed build, or no fixtures";

#[derive(Subcommand)]
pub enum Command {
    /// Make a project for a plugin, with a scanner and its tests
    New {
        /// Of the plugin, and of the new folder
        name: String,
        /// The language to write it in
        #[arg(long, default_value = "rust")]
        lang: Language,
        /// Take the Rust SDK from a checkout of agentsec or from its git repository, and not from crates.io
        #[arg(long, value_name = "PATH|GIT_URL")]
        sdk: Option<String>,
    },
    /// Build a plugin's project into the component DIR/NAME.wasm
    Build {
        /// The plugin's project
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,
    },
    /// Build a plugin, and test it in the sandbox against its annotated fixtures
    #[command(after_help = TEST_HELP)]
    Test(FixtureArgs),
}

pub async fn run(command: Command) -> Result<Exit> {
    match command {
        Command::New { name, lang, sdk } => new(&name, lang, sdk.as_deref()),
        Command::Build { folder } => build(&folder),
        Command::Test(args) => test(&args).await,
    }
}

fn new(name: &str, language: Language, sdk: Option<&str>) -> Result<Exit> {
    authoring::create(name, language, sdk)?;
    if language == Language::Rust && sdk.is_none() {
        tracing::warn!(
            "the project takes agentsec-sdk from crates.io; until it is published there, \
             make the project with `--sdk PATH` or `--sdk GIT_URL`"
        );
    }
    let layout = language.layout();
    Ok(print(DataFormat::Text, Exit::Passed, |out| {
        writeln!(out, "Made {name}. Its scanner is in {}. To build and test it:\n", layout.source)?;
        writeln!(out, "    cd {name}\n    {}\n    agentsec plugin test", layout.first_steps.join("\n    "))
    }))
}

fn build(folder: &Path) -> Result<Exit> {
    let project = Project::open(folder)?;
    block_in_place(|| project.build())?;
    let path = project.component().display().to_string();
    Ok(print(DataFormat::Text, Exit::Passed, |out| writeln!(out, "Built {}.", terminal_safe(&path))))
}

async fn test(args: &FixtureArgs) -> Result<Exit> {
    let (config, progress) = (Arc::new(ready_to_test(args)?), progress::bar());
    let results = async {
        let scanner = Scanner::load(config, progress.clone(), Cancel::default()).await?;
        rule_test::test_plugin(&scanner, &args.fixtures(), &progress).await
    };
    let results = results.await;
    progress.send(Event::Finished);
    let results = results?;
    let exit = if results.is_pass() { Exit::Passed } else { Exit::Findings };
    let format = args.common.format;
    Ok(print(format, exit, |out| render::write_test_results(&results, format, out)))
}

/// A project is built every time, so that what is tested is never stale.
fn ready_to_test(args: &FixtureArgs) -> Result<Config> {
    if let Some(component) = &args.component {
        return args.resolve(component);
    }
    let project = Project::open(&args.folder)?;
    let config = args.resolve(project.component())?;
    block_in_place(|| project.build())?;
    Ok(config)
}
