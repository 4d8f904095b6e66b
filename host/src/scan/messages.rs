//! Masks errors and warnings, which may quote a file before there is any scan to mask them.

use std::sync::LazyLock;
use std::thread;

use anyhow::Result;
use regex::Regex;
use tokio::runtime::{Builder, Runtime};

use super::load::MASKING_PLUGIN;
use super::masking::Masking;
use crate::config::PluginSpec;
use crate::findings::{WITHHELD, mask_ranges};
use crate::sandbox::Sandbox;

/// How serde repeats a value that it did not expect. Out of its context, a password in one cannot be recognised.
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"string "((?:[^"\\]|\\.)*)"|unknown variant `([^`]*)`"#).expect("the regex is valid")
});
static MASKING: LazyLock<Result<(Runtime, Masking)>> = LazyLock::new(|| {
    let runtime = Builder::new_multi_thread().worker_threads(1).enable_time().build()?;
    let sandbox = runtime.block_on(async { Sandbox::new(None) })?;
    Ok((runtime, Masking::new(sandbox.load(&PluginSpec::builtin(MASKING_PLUGIN)?, || {})?)))
});

/// It can be called from any thread, and blocks.
pub fn mask_message(message: &str) -> String {
    let is_word = |value: &str| value.len() < 16 && value.bytes().all(|it| it.is_ascii_alphabetic() || it == b'_');
    let values = VALUE.captures_iter(message).filter_map(|found| found.get(1).or(found.get(2)));
    let message = mask_ranges(message, values.filter(|value| !is_word(value.as_str())).map(|value| value.range()));
    let mask = || match &*MASKING {
        Ok((_, masking)) => masking.masker().mask(&message, &[]).unwrap_or_else(|error| format!("{WITHHELD} {error}")),
        Err(error) => format!("{WITHHELD} {error:#}"),
    };
    // The sandbox blocks on a runtime, which a thread of another runtime may not do.
    let masked = thread::scope(|scope| thread::Builder::new().spawn_scoped(scope, mask).ok()?.join().ok());
    masked.unwrap_or_else(|| WITHHELD.to_owned())
}
