//! `agentsec plugin`: writes, publishes, installs and shows plugins.

mod authoring;
mod install;
mod show;

use anyhow::Result;
use clap::Subcommand;

use super::Exit;

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Authoring(authoring::Command),
    #[command(flatten)]
    Install(install::Command),
    #[command(flatten)]
    Show(show::Command),
}

pub async fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Authoring(command) => authoring::run(command).await,
        Command::Install(command) => install::run(command).await,
        Command::Show(command) => show::run(command).await,
    }
}
