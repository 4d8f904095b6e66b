//! A day of the calendar, in UTC.

use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// Written `YYYY-MM-DD`, so that the order of the text is that of the days.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Date(String);

impl From<SystemTime> for Date {
    fn from(time: SystemTime) -> Self {
        Self(humantime::format_rfc3339(time).to_string().chars().take_while(|&it| it != 'T').collect())
    }
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let midnight = humantime::parse_rfc3339(&format!("{text}T00:00:00Z"));
        let date = midnight.ok().map(Self::from).filter(|date| date.0 == text);
        date.ok_or_else(|| "that is not a date; write one like `2030-01-31`".to_owned())
    }
}

impl TryFrom<String> for Date {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
