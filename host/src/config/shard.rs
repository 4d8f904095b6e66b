//! Which part of a divided scan this is.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;
use sha2::{Digest, Sha256};

/// Written `I/N`, where `I` is from 1 to `N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// By the path alone, so that machines agree whatever else they see, and a file's versions stay together.
    pub fn has(self, path: &str) -> bool {
        let number = Sha256::digest(path)[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        number % u64::from(self.count) + 1 == u64::from(self.index)
    }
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
