//! Reads `agentsec.toml`. One that the user named may set anything; one that was only found may only tune.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer};

use super::{Settings, Target, yaml};
use crate::findings::Lines;

pub const NAME: &str = "agentsec.toml";
const MAX_SIZE: u64 = 1 << 20;

/// The keys that give whoever wrote them no power over the machine, the network or the user's source.
const TUNING_KEYS: &[&str] = &[
    "disable_rules",
    "exclude",
    "fail_on",
    "min_confidence",
    "no_builtin_rules",
    "rules",
    "scanners",
    "severity",
    "skip_scanners",
];

/// Reads a file of the user's own.
pub fn read_trusted(path: &Path) -> Result<Settings> {
    let text = read_text(path)?;
    let mut settings = if yaml::is_named_so(path) { yaml::parse(path, &text)? } else { parse(path, &text, |_| true)? };
    resolve_paths(&mut settings, path);
    Ok(settings)
}

/// Reads the file that lies in the target or the current directory, if any, and notes what it sets.
pub fn read_found(target: &Target, notes: &mut Vec<String>) -> Result<Settings> {
    let Some(path) = target.find(NAME) else { return Ok(Settings::default()) };
    let shown = path.display();
    let metadata = fs::symlink_metadata(&path).with_context(|| format!("cannot read {shown}"))?;
    if !metadata.is_file() {
        tracing::warn!("{shown} is ignored, since it is not a regular file; pass `--config {shown}` to accept it");
        return Ok(Settings::default());
    }
    ensure!(metadata.len() <= MAX_SIZE, "{shown} is over 1 MiB; shorten it, or pass `--untrusted` to disregard it");

    let text = read_text(&path)?;
    let flags = Settings::augment_args(clap::Command::default());
    let mut settings: Settings = parse(&path, &text, |key| {
        let flag = key.replace('_', "-");
        let gives_power = !TUNING_KEYS.contains(&key) && flags.get_arguments().any(|arg| arg.get_long() == Some(&flag));
        if gives_power {
            tracing::warn!("`{key}` in {shown} is ignored; pass `--{flag}`, or `--config {shown}` to trust the file");
        }
        !gives_power
    })?;

    resolve_paths(&mut settings, &path);
    settings.rules.retain(|rules| {
        // A path that does not exist is reported later, like any other.
        let outside = rules.canonicalize().is_ok_and(|real| !real.starts_with(&target.root));
        if outside {
            let rules = rules.display();
            tracing::warn!("`rules` in {shown} is ignored for {rules}, outside the target; pass `--rules {rules}`");
        }
        !outside
    });

    let table: toml::Table = parse(&path, &text, |key| TUNING_KEYS.contains(&key))?;
    notes.extend(table.iter().map(|(key, value)| format!("{NAME} sets {key} = {value}")));
    Ok(settings)
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}; check the path", path.display()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Reads the top-level keys that `accept` allows. An error gives the line but never quotes it: it may hold a secret.
pub fn parse<T: DeserializeOwned>(path: &Path, text: &str, accept: impl Fn(&str) -> bool) -> Result<T> {
    let parsed = DeTable::parse(text).and_then(|mut table| {
        *table.get_mut() =
            std::mem::take(table.get_mut()).into_iter().filter(|(key, _)| accept(key.get_ref())).collect();
        T::deserialize(Deserializer::from(table))
    });
    parsed.map_err(|error| {
        let offset = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let at = Lines::new(text).position(text, offset);
        anyhow!("{}:{}:{}: {}", path.display(), at.line, at.column, error.message())
    })
}

/// A path that is written in `file`, as it is reached from the current directory.
pub fn beside(file: &Path, path: &Path) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(path)
}

fn resolve_paths(settings: &mut Settings, file: &Path) {
    let Settings { rules, import_sarif, files, skills_dir, osv_db, also, baseline, .. } = settings;
    let Settings { plugins, output, cache_dir, ca_file, log_dir, system_message_file, prompt_file, .. } = settings;
    let lists = [rules, import_sarif, files, skills_dir].into_iter().flatten();
    let single = [plugins, output, cache_dir, ca_file, log_dir, system_message_file, prompt_file, osv_db, baseline];
    let lists = lists.chain(also.iter_mut().map(|copy| &mut copy.path).filter(|path| path.as_os_str() != "-"));
    for path in lists.chain(single.into_iter().flatten()) {
        *path = beside(file, path);
    }
}
