//! One line of the list of saved reports.

use serde::Serialize;

use super::Kind;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct SavedReport {
    /// Its file's name without the extension, by which `report render` finds it.
    pub id: String,
    pub file: String,
    /// When the run ended, in RFC 3339.
    pub time: String,
    /// The last name in the target's path.
    pub target: String,
    /// `None` if the file cannot be read as a report. `outcome` then says why.
    pub kind: Option<Kind>,
    pub model: Option<String>,
    pub outcome: String,
}
