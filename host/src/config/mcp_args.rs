//! A placeholder.

#[derive(clap::Args)]
pub struct McpArgs {}
