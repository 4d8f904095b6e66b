//! `agentsec mcp`. The protocol has stdout to itself.

use anyhow::Result;

use super::Exit;
use crate::config::mcp_args::McpArgs;
use crate::serve::mcp::Server;

pub async fn run(args: McpArgs) -> Result<Exit> {
    Server::new(args).await?.run().await?;
    Ok(Exit::Passed)
}
