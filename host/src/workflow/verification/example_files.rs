//! Reads examples from JSON. An error names the file, the record and the field, and quotes no value.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::examples::{Example, Kind};
use crate::config::read_text;
use crate::findings::Severity;
use crate::findings::verification::Area;
use crate::navigation;

const BUILT_IN: &str = include_str!("../../../../skills/examples/built-in.json");
/// In characters. Several examples go into every request of a reviewer.
const LONGEST_FIELD: usize = 8_000;

struct Record<'a>(&'a Map<String, Value>);

pub fn built_in() -> Result<Vec<Example>> {
    parse(BUILT_IN)
}

/// A file holds one record or a list of them. A folder holds such files, at any depth.
pub fn load(paths: &[PathBuf]) -> Result<Vec<Example>> {
    let all = paths.iter().map(|path| read_all(path)).collect::<Result<Vec<_>>>()?;
    Ok(all.into_iter().flatten().collect())
}

fn read_all(path: &Path) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for file in if path.is_dir() { json_files(path)? } else { vec![path.to_owned()] } {
        examples.extend(parse(&read_text(&file)?).with_context(|| file.display().to_string())?);
    }
    ensure!(!examples.is_empty(), "{} has no example; put records in a .json file", path.display());
    Ok(examples)
}

/// Hidden ones are left out, since editors and git keep JSON of their own there.
fn json_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = ignore::WalkBuilder::new(folder).standard_filters(false).hidden(true).follow_links(true).build();
    let mut paths = walk.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")));
    paths.sort();
    Ok(paths)
}

fn parse(text: &str) -> Result<Vec<Example>> {
    let records = match serde_json::from_str(text).context("it is not valid JSON")? {
        Value::Array(records) => records,
        record => vec![record],
    };
    (1..).zip(&records).map(|(number, it)| example(it).with_context(|| format!("record {number}"))).collect()
}

fn example(record: &Value) -> Result<Example> {
    let record = record.as_object().map(Record);
    let record = record.context("write an object with `type`, `language`, `severity`, `description` and `code`")?;
    Ok(Example {
        kind: record.choice("type", &[Kind::Good, Kind::Bad])?,
        language: navigation::language_named(&record.text("language")?),
        severity: record.choice("severity", Severity::value_variants())?,
        area: record.get("area").map(|_| record.choice("area", &Area::ALL)).transpose()?,
        description: record.text("description")?.trim().to_owned(),
        code: record.text("code")?,
    })
}

impl Record<'_> {
    fn get(&self, field: &str) -> Option<&Value> {
        self.0.iter().find(|(key, value)| key.eq_ignore_ascii_case(field) && !value.is_null()).map(|(_, value)| value)
    }

    fn text(&self, field: &str) -> Result<String> {
        let Some(value) = self.get(field) else { bail!("`{field}` is missing; add it") };
        let text = value.as_str().with_context(|| format!("`{field}` must be a string"))?.replace("\r\n", "\n");
        ensure!(!text.trim().is_empty(), "`{field}` is empty; fill it in");
        ensure!(text.chars().count() <= LONGEST_FIELD, "`{field}` is over {LONGEST_FIELD} characters; shorten it");
        Ok(text)
    }

    fn choice<T: Copy + Serialize>(&self, field: &str, choices: &[T]) -> Result<T> {
        let name = self.text(field)?.trim().to_lowercase().replace([' ', '-'], "_");
        let found = choices.iter().copied().find(|choice| json!(choice) == name);
        found.with_context(|| format!("`{field}` must be one of {}", json!(choices)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_area_has_good_and_bad_built_in_examples_in_several_languages() {
        let examples = built_in().unwrap();
        for (area, kind) in Area::ALL.into_iter().flat_map(|area| [(area, Kind::Good), (area, Kind::Bad)]) {
            let own = examples.iter().filter(|it| it.area == Some(area) && it.kind == kind);
            assert!(crate::findings::tally(own.map(|it| &it.language)).len() >= 3, "{area:?} {kind:?}");
        }
    }
}
