//! NuGet's files.

pub mod config;
pub mod lock;
pub mod project;
