//! A verification in each format.

mod as_scan;
mod html;
mod markdown;
mod text;
mod words;

use std::io::{self, Write};

use self::as_scan::as_scan;
pub use self::words::outcome as total;
use super::{github, gitlab, json, sarif};
use crate::config::Format;
use crate::findings::Report;
use crate::findings::verification::Verification;

pub fn write(report: &Report, part: &Verification, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => text::write(report, part, out),
        Format::Markdown => markdown::write(report, part, out),
        Format::Html => html::write(report, part, out),
        Format::Sarif => sarif::write(&as_scan(report, part), out),
        Format::Github => github::write(&as_scan(report, part), &total(part), out),
        Format::Gitlab => gitlab::write(&as_scan(report, part), out),
        Format::Json => json::write(report, out),
    }
}
