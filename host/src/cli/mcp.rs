//! A placeholder.

pub async fn run(_args: crate::config::mcp_args::McpArgs) -> anyhow::Result<super::Exit> {
    anyhow::bail!("not built")
}
