//! `agentsec plugin`: writes, publishes, installs and shows plugins and packs.

mod authoring;
mod details;
mod install;
mod publish;
mod show;
mod update;

use anyhow::Result;
use clap::Subcommand;

use super::Exit;

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Authoring(authoring::Command),
    /// Push a component or a tested pack to an OCI registry, with your Docker credentials
    Publish(publish::PublishArgs),
    #[command(flatten)]
    Install(install::Command),
    /// Move to newer versions, and show what changes; no grant is widened
    Update(update::UpdateArgs),
    #[command(flatten)]
    Show(show::Command),
}

pub async fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Authoring(command) => authoring::run(command).await,
        Command::Install(command) => install::run(command).await,
        Command::Publish(args) => publish::run(args).await,
        Command::Update(args) => update::run(args).await,
        Command::Show(command) => show::run(command).await,
    }
}
