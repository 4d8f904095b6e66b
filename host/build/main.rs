//! Makes what the binary embeds.

mod cards;
#[path = "../src/sandbox/codegen.rs"]
mod codegen;
mod digests;
mod native;

use std::env;
use std::path::PathBuf;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    cards::list(&out)?;
    digests::list(&out)?;
    native::compile(&out)
}
