//! Readers of settings and of shell commands, for the checks that are written in Rust.

pub mod shell;
pub mod value;
