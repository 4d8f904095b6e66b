//! The formats.

use std::io::{self, Write};

use crate::config::Format;
use crate::findings::Report;
use crate::findings::detection::Detection;

/// JSON never comes here, since it is the same for every kind of report.
pub fn write(_report: &Report, _part: &Detection, _format: Format, _out: &mut dyn Write) -> io::Result<()> {
    Ok(())
}

/// The result in a few words.
pub fn outcome(_part: &Detection) -> String {
    String::new()
}
