//! A placeholder.

#[derive(clap::Subcommand)]
pub enum Command {
    Man,
}

pub fn run(_command: Command, _cli: clap::Command) -> anyhow::Result<super::Exit> {
    anyhow::bail!("not built")
}
