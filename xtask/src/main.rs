//! Tasks for those who work on agentsec: `cargo xtask TASK`.

mod bench;
mod eval;
mod pairs;
mod plugins;
mod techniques;
mod toolchain;
mod workspace;

use anyhow::{Result, bail};

const USAGE: &str = "usage: cargo xtask plugins [--check] [NAME...]
       cargo xtask bench [--rules SEMGREP_RULES] [--edit FILE] [--runs N] FOLDER...
       cargo xtask eval [--only PAIR,...] --model PROVIDER/NAME [FLAGS OF SCAN]
       cargo xtask techniques CTI_FOLDER ATTACK_VERSION ATLAS_DATA_FOLDER";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments.as_slice() {
        ["plugins", "--check", names @ ..] => plugins::check(names),
        ["plugins", names @ ..] => plugins::refresh(names),
        ["bench", arguments @ ..] => bench::run(arguments),
        ["eval", "--only", names, flags @ ..] => eval::run(&names.split(',').collect::<Vec<_>>(), flags),
        ["eval", flags @ ..] => eval::run(&[], flags),
        ["techniques", cti, version, atlas_data] => {
            techniques::refresh(cti.as_ref(), version, atlas_data.as_ref(), &workspace::Workspace::locate()?.root)
        }
        _ => bail!(USAGE),
    }
}
