//! Keeps the result of a conversation for as long as all that the model was shown stays the same.
//!
//! An entry is found by the model and the first request. It lists the calls that the model made, each look-up with
//! a digest of its answer. To recall it is to make those calls again, here, and to find the same answers.
//! Its file has a line of JSON, and a line with a checksum.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Task, Tool};
use crate::config::create_private;
use crate::findings::sha256_hex;
use crate::scan::Scanner;

pub struct Cache(PathBuf);

/// Where one task's entry is, or would be.
pub struct Slot(PathBuf);

#[derive(Default, Serialize, Deserialize)]
pub struct Calls {
    lookups: Vec<(Call, String)>,
    records: Vec<Call>,
    conclusion: Value,
}

#[derive(Serialize, Deserialize)]
struct Call {
    tool: String,
    arguments: Value,
}

impl Cache {
    /// Whoever can write to it can forge any verdict. A cache that can't be used costs only tokens, so it only warns.
    pub fn open(cache_dir: &Path) -> Option<Self> {
        let folder = cache_dir.join("reviews");
        let warn = |error: &_| {
            tracing::warn!("cannot keep verdicts in {}: {error}; `--cache-dir` names another", folder.display())
        };
        create_private(&folder).inspect_err(warn).ok()?;
        Some(Self(folder))
    }

    pub fn slot<T>(&self, task: &Task<T>, system_message: &str) -> Slot {
        let opening = task.opening(system_message);
        let key = json!([
            env!("CARGO_PKG_VERSION"),
            task.connection.model.identity(),
            opening.system,
            opening.tools,
            task.prompt
        ]);
        let pictures: String = task.pictures.iter().map(|picture| picture.sha256.as_str()).collect();
        Slot(self.0.join(sha256_hex(format!("{key}{pictures}").as_bytes()) + ".json"))
    }
}

impl Slot {
    pub async fn recall<T: Send + 'static>(&self, task: &Task<T>) -> Option<T> {
        let calls: Calls = self.read()?;
        for (call, expected) in &calls.lookups {
            if call.make(&task.lookups).await.is_none_or(|outcome| digest(&outcome) != *expected) {
                task.read.clear();
                return None;
            }
        }
        for call in &calls.records {
            call.make(&task.records).await?.ok()?;
        }
        task.conclusion.call(&calls.conclusion.to_string()).await.ok()
    }

    pub async fn keep(&self, calls: Calls, scanner: &Scanner) {
        if let Err(error) = self.write(calls, scanner).await {
            tracing::warn!("cannot keep a result in {}: {error}", self.0.display());
        }
    }

    /// `None` if it is missing or damaged. Damage can leave valid JSON, with another line or another verdict.
    fn read(&self) -> Option<Calls> {
        let text = std::fs::read_to_string(&self.0).ok()?;
        let (json, checksum) = text.rsplit_once('\n')?;
        (checksum == self.checksum(json)).then(|| serde_json::from_str(json).ok())?
    }

    /// It covers the file's name too, so that one task's result cannot stand in for another's.
    fn checksum(&self, json: &str) -> String {
        sha256_hex(&[self.0.file_name().unwrap_or_default().as_encoded_bytes(), json.as_bytes()].concat())
    }

    async fn write(&self, calls: Calls, scanner: &Scanner) -> Result<()> {
        let masked = scanner.mask_json(serde_json::to_value(calls)?).await?.to_string();
        let file = tempfile::NamedTempFile::new_in(self.0.parent().unwrap_or(&self.0))?;
        std::fs::write(&file, format!("{masked}\n{}", self.checksum(&masked)))?;
        file.persist(&self.0)?;
        Ok(())
    }
}

impl Calls {
    /// Arguments that are not JSON showed the model nothing of the target.
    pub fn looked_up(&mut self, tool: &str, arguments: &str, outcome: &Result<String, String>) {
        self.lookups.extend(Call::new(tool, arguments).map(|call| (call, digest(outcome))));
    }

    pub fn recorded(&mut self, tool: &str, arguments: &str) {
        self.records.extend(Call::new(tool, arguments));
    }

    pub fn concluded(&mut self, arguments: &str) {
        self.conclusion = serde_json::from_str(arguments).unwrap_or_default();
    }
}

impl Call {
    fn new(tool: &str, arguments: &str) -> Option<Self> {
        Some(Self { tool: tool.to_owned(), arguments: serde_json::from_str(arguments).ok()? })
    }

    async fn make(&self, tools: &[Tool]) -> Option<Result<String, String>> {
        Some(tools.iter().find(|tool| tool.spec.name == self.tool)?.call(&self.arguments.to_string()).await)
    }
}

/// An error's words may quote the arguments as they were spelt, so only the fact of one counts.
fn digest(outcome: &Result<String, String>) -> String {
    outcome.as_ref().map_or_else(|_| "error".to_owned(), |text| sha256_hex(text.as_bytes()))
}
