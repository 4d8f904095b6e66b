//! `agentsec report`: works on reports that exist, with no plugin and no model.

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use super::Exit;
use super::output::{Output, print};
use crate::config::{self, DataFormat, Format};
use crate::{render, saved};

#[derive(Subcommand)]
pub enum Command {
    /// List the saved reports, the newest first
    List {
        /// How to write the list
        #[arg(long, default_value = "text")]
        format: DataFormat,
    },
    /// Write a JSON report in any format
    Render {
        /// A JSON report, or the id of a saved one
        file: PathBuf,

        /// How to write the report
        #[arg(long, default_value = "text")]
        format: Format,

        /// Write the report to a file, and not to stdout
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::List { format } => {
            let reports = saved::list(&config::reports_folder()?)?;
            Ok(print(format, Exit::Passed, |out| render::write_saved(&reports, format, out)))
        }
        Command::Render { file, format, output } => {
            let report = saved::read(&locate(file))?;
            let written = Output::plain(format, output.as_deref())?.write(&report);
            Ok(Exit::passed_if(
                written.inspect_err(|error| tracing::error!("cannot write the report: {error}")).is_ok(),
            ))
        }
    }
}

/// A file of that name comes before a saved report of that id.
fn locate(file: PathBuf) -> PathBuf {
    let by_id = config::reports_folder().map(|folder| saved::path_of(&file.to_string_lossy(), &folder));
    by_id.ok().filter(|path| !file.exists() && path.is_file()).unwrap_or(file)
}
