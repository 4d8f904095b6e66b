//! Reads `agentsec.toml`. One that the user named may set anything; one that was only found may only tune.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer};

use super::flags::ScanFlags;
use super::{Settings, Target, yaml};
use crate::findings::Lines;

pub const NAME: &str = "agentsec.toml";
const MAX_SIZE: u64 = 1 << 20;

/// The keys that cannot run code, open a connection, write a file or send the user's source anywhere.
pub const TUNING_KEYS: &[&str] = &[
    "baseline",
    "disable_rules",
    "exclude",
    "fail_on",
    "min_confidence",
    "no_builtin_rules",
    "overrides",
    "rules",
    "scanners",
    "severity",
    "skip_scanners",
    "specs",
];

/// For a file that the user named, or one of their own.
pub fn parse_trusted(path: &Path, text: &str) -> Result<Settings> {
    let mut settings =
        if yaml::has_yaml_extension(path) { yaml::parse(path, text)? } else { parse(path, text, |_| true)? };
    resolve_paths(&mut settings, path);
    Ok(settings)
}

/// Reads the file that lies in the target, if any, and notes what it sets.
pub fn read_found(target: &Target, notes: &mut Vec<String>) -> Result<Settings> {
    let Some(path) = target.find(NAME) else {
        if target.revision.is_none() && Path::new(NAME).is_file() {
            tracing::warn!("{NAME} in the current directory is not the target's; pass `--config {NAME}` to use it");
        }
        return Ok(Settings::default());
    };
    let shown = path.display();
    if !target.has_file(&path) {
        tracing::warn!("{shown} is ignored, since it is not a regular file; pass `--config {shown}` to accept it");
        return Ok(Settings::default());
    }
    let is_small = target.in_revision(&path).is_some() || path.metadata()?.len() <= MAX_SIZE;
    ensure!(is_small, "{shown} is over 1 MiB; shorten it, or pass `--untrusted` to disregard it");

    let text = target.read_text(&path)?;
    let flags = ScanFlags::augment_args(clap::Command::default());
    let mut settings: Settings = parse(&path, &text, |key| {
        let flag = key.replace('_', "-");
        let is_key = key != "config_from" && flags.get_arguments().any(|arg| arg.get_long() == Some(&flag));
        let needs_trust = is_key && !TUNING_KEYS.contains(&key);
        if needs_trust {
            tracing::warn!("`{key}` in {shown} is ignored; pass `--{flag}`, or `--config {shown}` to trust the file");
        }
        !needs_trust
    })?;

    resolve_paths(&mut settings, &path);
    let is_inside = |key: &str, named: &Path| {
        let is_outside = target.is_outside(named);
        if is_outside {
            let named = named.display();
            tracing::warn!("`{key}` in {shown} is ignored for {named}, outside the target; pass `--{key} {named}`");
        }
        !is_outside
    };
    settings.rules.retain(|rules| is_inside("rules", rules));
    settings.specs.retain(|specs| is_inside("specs", specs));
    settings.baseline.take_if(|baseline| !is_inside("baseline", baseline));
    // Reading a FIFO would block for ever.
    if let Some(baseline) = settings.baseline.as_ref().filter(|it| target.has(it) && !target.has_file(it)) {
        bail!("`baseline` in {shown} names {}, which is not a regular file; name one", baseline.display());
    }

    let table: toml::Table = parse(&path, &text, |key| TUNING_KEYS.contains(&key))?;
    notes.extend(table.iter().map(|(key, value)| format!("{NAME} sets {key} = {value}")));
    Ok(settings)
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}; check the path", path.display()))?;
    Ok(decode(&bytes))
}

pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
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
    let Settings { rules, specs, import_sarif, files, skills_dir, osv_db, also, baseline, .. } = settings;
    let Settings { plugins, output, cache_dir, ca_file, log_dir, system_message_file, prompt_file, .. } = settings;
    let lists = [rules, specs, import_sarif, files, skills_dir].into_iter().flatten();
    let single = [plugins, output, cache_dir, ca_file, log_dir, system_message_file, prompt_file, osv_db, baseline];
    let lists = lists.chain(also.iter_mut().map(|copy| &mut copy.path).filter(|path| path.as_os_str() != "-"));
    for path in lists.chain(single.into_iter().flatten()) {
        *path = beside(file, path);
    }
}
