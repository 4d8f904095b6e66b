//! One skill: YAML front matter, and a body of Markdown.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use cap_std::ambient_authority;
use cap_std::fs::Dir;
use serde::{Deserialize, Serialize};

use super::{Field, Signals};
use crate::findings::{Framework, Item, Topic};

/// A body is sent with every request of its assessor.
const LARGEST: usize = 256 << 10;
const LONGEST_NAME: usize = 64;

/// It serializes as the front matter that a model is shown. Keys that other programs define are passed over.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Card {
    pub name: String,
    pub description: String,
    pub when_to_load: String,
    pub signals: Vec<String>,
    pub source: String,
    pub version: String,
    #[serde(skip_serializing)]
    pub title: Option<String>,
    /// What an assessor must judge, one by one.
    #[serde(skip_serializing)]
    pub items: Vec<Topic>,
    /// Whether it is used when no card's signals are found.
    #[serde(skip_serializing)]
    pub default: bool,
    /// What a threat may have besides its own fields.
    #[serde(skip_serializing)]
    pub adds_fields: Vec<Field>,
    #[serde(skip)]
    pub body: String,
    #[serde(skip)]
    folder: Option<PathBuf>,
}

impl Card {
    /// `folder` is the skill's own, if it has one.
    pub fn parse(text: &str, folder: Option<&Path>) -> Result<Self> {
        ensure!(text.len() <= LARGEST, "it is over 256 KiB; move some of it to files beside it");
        let text = text.replace("\r\n", "\n");
        let parts = text.strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
        let (front, body) = parts.context("it does not start with front matter between two `---` lines")?;
        let card = serde_saphyr::from_str_with_options::<Self>(front, serde_saphyr::options! { with_snippet: false });
        let card = card.map_err(|error| anyhow!("its front matter is not valid: {error}"))?;
        check_name(&card.name, "its `name`")?;
        card.adds_fields.iter().try_for_each(|field| check_name(&field.name, "each name in its `adds_fields`"))?;
        Signals::new(&card.signals).context("its `signals` are not valid")?;
        Ok(Self { body: body.trim().to_owned(), folder: folder.map(Path::to_owned), ..card })
    }

    pub fn framework(&self, items: Vec<Item>) -> Framework {
        Framework { skill: self.name.clone(), title: self.title.clone().unwrap_or_else(|| self.name.clone()), items }
    }

    /// A document in the skill's own folder. A model names it, so it can lead nowhere else.
    pub fn document(&self, path: &str) -> Result<String> {
        let folder = self.folder.as_ref().context("this skill has no other files; leave `file` out")?;
        ensure!(path.ends_with(".md") || path.ends_with(".txt"), "only a skill's .md and .txt files can be read");
        let bytes = Dir::open_ambient_dir(folder, ambient_authority()).and_then(|folder| folder.read(path));
        let bytes = bytes.ok().with_context(|| format!("`{path}` is not a file of this skill"))?;
        ensure!(bytes.len() <= LARGEST, "`{path}` is over 256 KiB");
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

fn check_name(name: &str, what: &str) -> Result<()> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.'));
    ensure!(
        is_plain && (1..=LONGEST_NAME).contains(&name.len()),
        "{what} must be 1 to {LONGEST_NAME} letters, digits, `-`, `_` or `.`"
    );
    Ok(())
}
