//! The colours that all text for a terminal shares.

use anstyle::{AnsiColor, Style};

use crate::findings::Severity;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::BrightGreen.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::BrightRed.on_default().bold();

pub fn of(severity: Severity) -> Style {
    let colour = match severity {
        Severity::Critical => AnsiColor::BrightMagenta,
        Severity::High => AnsiColor::BrightRed,
        Severity::Medium => AnsiColor::Yellow,
        Severity::Low => AnsiColor::BrightCyan,
        Severity::Info => AnsiColor::BrightBlue,
    };
    colour.on_default().bold()
}
