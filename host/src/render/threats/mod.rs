//! A threat model in each format.

mod as_scan;
mod diagram;
mod html;
mod markdown;
mod mermaid;
mod sarif;
mod text;
mod view;

use std::io::{self, Write};

use self::as_scan::as_scan;
use self::view::View;
pub use self::view::total;
use super::{facts, github, gitlab, json};
use crate::config::Format;
use crate::findings::Report;
use crate::findings::threats::ThreatModel;

pub fn write(report: &Report, model: &ThreatModel, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let view = View { report, model, threats: model.ranked(), findings: report.ranked_findings() };
    match format {
        Format::Text => text::write(&view, out),
        Format::Markdown => markdown::write(&view, out),
        Format::Html => html::write(&view, out),
        Format::Sarif => sarif::write(&view, out),
        Format::Github => {
            let scan = as_scan(&view);
            github::write(&scan, &facts::total(&scan), out)
        }
        Format::Gitlab => gitlab::write(&as_scan(&view), out),
        Format::Json => json::write(report, out),
    }
}
