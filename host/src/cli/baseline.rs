//! A placeholder.

#[derive(clap::Subcommand)]
pub enum Command {
    Create,
}

pub async fn run(_command: Command) -> anyhow::Result<super::Exit> {
    anyhow::bail!("not built")
}
