//! The forms that a result can take, and where each goes.

use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::Deserialize;

use super::DataFormat;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Text,
    Json,
    Sarif,
    Markdown,
    Html,
    Github,
    Gitlab,
}

impl Format {
    /// The nearest form of a result that is no report.
    pub fn for_data(self) -> DataFormat {
        if self == Self::Json { DataFormat::Json } else { DataFormat::Text }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ProgressStyle {
    /// A bar, if stderr is a terminal
    #[default]
    Auto,
    /// One event a line
    Json,
    None,
}

/// One more copy of the report, written `FORMAT=FILE`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Destination {
    pub format: Format,
    /// `-` stands for stdout.
    pub path: PathBuf,
}

impl FromStr for Destination {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').filter(|(_, path)| !path.is_empty());
        let (name, path) = parts.ok_or("write a format and a file, such as `sarif=agentsec.sarif`")?;
        let format = <Format as ValueEnum>::from_str(name, true).map_err(|_| {
            let names = Format::value_variants().iter().filter_map(Format::to_possible_value);
            let names: Vec<_> = names.map(|it| it.get_name().to_owned()).collect();
            format!("`{name}` is not a format; the formats are {}", names.join(", "))
        })?;
        Ok(Self { format, path: path.into() })
    }
}

impl TryFrom<String> for Destination {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
