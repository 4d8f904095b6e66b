//! `agentsec report`: works on reports that exist, with no plugin and no model.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::output::{Output, print};
use super::{EXIT_CODES, Exit};
use crate::config::{self, DataFormat, Destination, Format};
use crate::findings::{Baseline, FailOn, Report, shard};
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

        #[command(flatten)]
        output: OutputArgs,
    },
    /// Put the JSON reports of `scan --shard` together, as one scan would have written it
    #[command(after_help = EXIT_CODES)]
    Merge(MergeArgs),
}

#[derive(Args)]
pub struct MergeArgs {
    /// The report of each shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,

    /// Report only the findings that this file does not accept [default: that of the shards]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Exit with 1 on a finding this severe or worse [default: that of the shards]
    #[arg(long, value_name = "SEVERITY")]
    fail_on: Option<FailOn>,

    /// Exit with 0, and not 3, when the scan is incomplete
    #[arg(long)]
    allow_incomplete: bool,
}

#[derive(Args)]
pub struct OutputArgs {
    /// How to write the report
    #[arg(long, default_value = "text")]
    format: Format,

    /// Write the report to a file, and not to stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write the report in another format too, such as sarif=agentsec.sarif; may be repeated
    #[arg(long, value_name = "FORMAT=FILE")]
    also: Vec<Destination>,
}

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::List { format } => {
            let reports = saved::list(&config::reports_folder()?)?;
            Ok(print(format, Exit::Passed, |out| render::write_saved(&reports, format, out)))
        }
        Command::Render { file, output } => Ok(Exit::passed_if(output.write(&saved::read(&locate(file))?)?)),
        Command::Merge(args) => merge(args),
    }
}

fn merge(MergeArgs { files, output, baseline, fail_on, allow_incomplete }: MergeArgs) -> Result<Exit> {
    let baseline = baseline.map(|path| Baseline::parse(&path, &config::read_text(&path)?)).transpose()?;
    let shards = files.iter().map(|file| Ok((file.display().to_string(), saved::read(file)?)));
    let mut report = shard::merge(shards.collect::<Result<_>>()?, baseline, &SystemTime::now().into())?;
    report.fail_on = fail_on.unwrap_or(report.fail_on);
    Ok(Exit::of(&report, allow_incomplete, output.write(&report)?))
}

impl OutputArgs {
    /// Says whether all was written. An error means that nothing was.
    fn write(&self, report: &Report) -> Result<bool> {
        let written = Output::plain(self.format, self.output.as_deref(), &self.also)?.write(report);
        Ok(written.inspect_err(|error| tracing::error!("cannot write the report: {error}")).is_ok())
    }
}

/// A file of that name comes before a saved report of that id.
pub fn locate(file: PathBuf) -> PathBuf {
    let by_id = config::reports_folder().map(|folder| saved::path_of(&file.to_string_lossy(), &folder));
    by_id.ok().filter(|path| !file.exists() && path.is_file()).unwrap_or(file)
}
