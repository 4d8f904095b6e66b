//! `agentsec db`: keeps the advisories that the `deps` plugin reads.

use anyhow::Result;
use bytesize::ByteSize;
use clap::Subcommand;
use indicatif::HumanCount;

use super::Exit;
use super::output::print;
use crate::advisories::{Downloader, Stored};
use crate::config::{DataFormat, UpdateArgs};

const UPDATE_HELP: &str = "\
The folder can be copied to a machine with no network, and named there with `agentsec scan --osv-db DIR`.

Exit codes:
  0  every ecosystem was downloaded
  2  bad usage
  3  some could not be, and their earlier advisories were kept";

#[derive(Subcommand)]
pub enum Command {
    /// Download the OSV advisories
    #[command(after_help = UPDATE_HELP)]
    Update(UpdateArgs),
}

pub async fn run(Command::Update(args): Command) -> Result<Exit> {
    let downloader = Downloader::new(args.resolve()?)?;
    let mut exit = Exit::Passed;
    for ecosystem in &downloader.update.ecosystems {
        exit = match downloader.download(ecosystem).await {
            Ok(Stored { advisories, bytes }) => print(DataFormat::Text, exit, |out| {
                let folder = downloader.update.folder.join(ecosystem);
                let (advisories, size) = (HumanCount(advisories), ByteSize(bytes).display().si());
                writeln!(out, "{ecosystem}: {advisories} advisories ({size}) in {}", folder.display())
            }),
            Err(error) => {
                tracing::error!("cannot update the advisories for {ecosystem}: {error:#}");
                Exit::Incomplete
            }
        };
    }
    Ok(exit)
}
