//! The formats.

use std::io::{self, Write};

use crate::config::Format;
use crate::findings::Report;
use crate::findings::verification::Verification;

/// JSON never comes here, since it is the same for every kind of report.
pub fn write(_report: &Report, _part: &Verification, _format: Format, _out: &mut dyn Write) -> io::Result<()> {
    Ok(())
}

/// The result in a few words.
pub fn outcome(_part: &Verification) -> String {
    String::new()
}
