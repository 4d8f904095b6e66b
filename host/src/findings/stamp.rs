//! What a report is of, and when it was made.

use super::Date;

/// It is for a reader, and no part of the JSON, which must not depend on where or when a scan ran.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stamp {
    /// The project's name and the way within it, such as `shop/src`, or a URL. It names no folder above the project.
    pub target: Option<String>,
    pub date: Option<Date>,
}
