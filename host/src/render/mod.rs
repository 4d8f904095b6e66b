//! One module per output format, each a function of a report.

mod checklists;
mod cyclonedx;
mod detection;
mod facts;
mod fix_prompt;
mod github;
mod gitlab;
pub mod html;
mod json;
mod markdown;
mod prose;
mod runs;
#[cfg(test)]
pub mod sample;
mod sarif;
mod specs;
mod text;
mod threats;
mod verification;

use std::io::{self, Write};

pub use self::cyclonedx::write as write_sbom;
pub use self::facts::{of as facts, outcome};
pub use self::prose::{inert, name};
pub use self::specs::{write_proposals, write_specs};
pub use self::text::baseline::{BaselineChange, write as write_baseline_change};
pub use self::text::plugin::changes as write_changes;
use crate::config::{DataFormat, Format};
use crate::findings::detection::Verdict;
use crate::findings::{Catalog, Details, Inventory, Plan, PluginInfo, Report, RouteTable, SavedReport, TestResults};

pub fn write(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match (format, &report.threat_model, &report.verification, &report.detection) {
        (Format::Json, ..) => json::write(report, out),
        (_, Some(model), ..) => threats::write(report, model, format, out),
        (_, _, Some(verification), _) => verification::write(report, verification, format, out),
        (.., Some(detection)) => detection::write(report, detection, format, out),
        (Format::Text, ..) => text::write(report, out),
        (Format::Sarif, ..) => sarif::write(report, out),
        (Format::Markdown, ..) => markdown::write(report, out),
        (Format::Html, ..) => html::write(report, out),
        (Format::Github, ..) => github::write(report, out),
        (Format::Gitlab, ..) => gitlab::write(report, out),
    }
}

/// With no colours, for a file.
pub fn write_plain(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    if format != Format::Text {
        return write(report, format, out);
    }
    let mut coloured = Vec::new();
    write(report, format, &mut coloured)?;
    anstream::adapter::strip_bytes(&coloured).try_for_each(|text| out.write_all(text))
}

pub fn write_verdict(verdict: &Verdict, out: &mut dyn Write) -> io::Result<()> {
    json::write(verdict, out)
}

pub fn write_saved(reports: &[SavedReport], format: DataFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        DataFormat::Text => text::saved::write(reports, out),
        DataFormat::Json => {
            json::write(&serde_json::json!({"format_version": Report::FORMAT_VERSION, "reports": reports}), out)
        }
    }
}

pub fn write_plan(plan: &Plan, format: DataFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        DataFormat::Text => text::plan::write(plan, out),
        DataFormat::Json => json::write(plan, out),
    }
}

pub fn write_scanners(plugins: &[&PluginInfo], format: DataFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        DataFormat::Text => text::catalog::scanners(plugins, out),
        DataFormat::Json => {
            json::write(&serde_json::json!({"format_version": Report::FORMAT_VERSION, "plugins": plugins}), out)
        }
    }
}

/// `in_full` gives each rule, tool and spec a line of the text.
pub fn write_details(all: &[Details], in_full: bool, format: DataFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        DataFormat::Text => text::plugin::details(all, in_full, out),
        DataFormat::Json => {
            let (plugins, packs): (Vec<_>, Vec<_>) = all.iter().partition(|it| matches!(it, Details::Plugin(_)));
            let format_version = Report::FORMAT_VERSION;
            json::write(&serde_json::json!({"format_version": format_version, "plugins": plugins, "packs": packs}), out)
        }
    }
}

pub fn write_rule_list(catalog: &Catalog, format: DataFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        DataFormat::Text => text::catalog::list(catalog, out),
        DataFormat::Json => json::write(catalog, out),
    }
}

pub fn write_rule_help(catalog: &Catalog, format: DataFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        DataFormat::Text => text::catalog::explain(catalog, out),
        DataFormat::Json => json::write(catalog, out),
    }
}

pub fn write_test_results(results: &TestResults, format: DataFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        DataFormat::Text => text::rule_test::write(results, out),
        DataFormat::Json => json::write(results, out),
    }
}

pub fn write_inventory(inventory: &Inventory, format: DataFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        DataFormat::Text => text::inventory::write(inventory, out),
        DataFormat::Json => json::write(inventory, out),
    }
}

pub fn write_routes(table: &RouteTable, format: DataFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        DataFormat::Text => text::routes::write(table, out),
        DataFormat::Json => json::write(table, out),
    }
}
