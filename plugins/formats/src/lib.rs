//! The parsers and decoders that the checks written in Rust share.

pub mod decode;
pub mod shell;
pub mod value;
