//! A placeholder.

#[derive(clap::Args)]
pub struct ServeArgs {}
