//! Which part of a divided scan this is.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

/// Written `I/N`, where `I` is from 1 to `N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        let shard = numbers.filter(|&(index, count)| (1..=count).contains(&index));
        let shard = shard.map(|(index, count)| Self { index, count });
        shard.ok_or_else(|| format!("`{text}` is not a shard; write one like `2/4`, counting from 1"))
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
