//! A placeholder.

pub async fn run(_args: crate::config::serve_args::ServeArgs) -> anyhow::Result<super::Exit> {
    anyhow::bail!("not built")
}
