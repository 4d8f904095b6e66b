//! Composer's versions. A branch, such as `dev-main` or `2.x-dev`, is none.

use super::{RELEASE, Version, is_number, runs};

pub fn parse(text: &str) -> Option<Version> {
    let text = text.to_ascii_lowercase();
    let mut version = Version::default();
    let rest = version.release(text.trim_start_matches('v').split('+').next()?)?;
    for run in rest.split(['.', '-', '_']).flat_map(runs) {
        match run {
            "dev" => version.word(-4, ""),
            "alpha" | "a" => version.word(-3, ""),
            "beta" | "b" => version.word(-2, ""),
            "rc" => version.word(-1, ""),
            "stable" => {}
            "patch" | "pl" | "p" => version.word(1, ""),
            _ if is_number(run) => version.number(RELEASE, run),
            "x" | "*" => return None,
            _ => version.word(-5, run),
        }
    }
    Some(version.finish())
}
