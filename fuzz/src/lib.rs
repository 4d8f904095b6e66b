//! What the fuzz targets share. The host is a binary, so its modules that read input are compiled here a second time.

#![allow(dead_code, unused_imports, reason = "the rest of the host is not compiled here")]

#[path = "../../host/src/config/mod.rs"]
mod config;
#[path = "../../host/src/findings/mod.rs"]
mod findings;
#[path = "../../host/src/fetch/protocol.rs"]
pub mod protocol;
#[path = "../../host/src/refs/mod.rs"]
pub mod refs;
#[path = "../../host/src/source/mod.rs"]
mod source;
#[path = "../../host/src/threads.rs"]
mod threads;

pub mod host;
pub mod plugins;
