//! Writes a report in each output format.
//!
//! Imports point one way, down this list:
//!
//! 1. this module, which picks the renderer by the report's kind;
//! 2. `threats`, `verification` and `detection`, which each render one kind, and do not know each other;
//! 3. a module for each format, which renders a scan and lends its parts to the other kinds;
//! 4. what the formats share: `facts`, `checklists`, `clusters`, `fix_prompt`, `json` and `prose`.

mod checklists;
mod clusters;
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
#[cfg(test)]
pub mod sample;
mod sarif;
mod specs;
mod text;
mod threats;
mod verification;

use std::io::{self, Write};

pub use self::cyclonedx::write as write_sbom;
pub use self::facts::of as facts;
pub use self::prose::{inert, name};
pub use self::specs::{write_proposals, write_specs};
pub use self::text::baseline::{BaselineChange, write as write_baseline_change};
pub use self::text::plugin::changes as write_changes;
use crate::config::{DataFormat, Format};
use crate::findings::detection::Verdict;
use crate::findings::{
    Body, Catalog, Details, Inventory, Plan, PluginInfo, Report, RouteTable, SavedReport, TestResults,
};

pub fn write(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match &report.body {
        Body::Scan => write_scan(report, format, out),
        Body::ThreatModel(model) => threats::write(report, model, format, out),
        Body::Verification(verification) => verification::write(report, verification, format, out),
        Body::Detection(detection) => detection::write(report, detection, format, out),
    }
}

fn write_scan(report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => text::write(report, out),
        Format::Json => json::write(report, out),
        Format::Sarif => sarif::write(report, out),
        Format::Markdown => markdown::write(report, out),
        Format::Html => html::write(report, out),
        Format::Github => github::write(report, &facts::total(report), out),
        Format::Gitlab => gitlab::write(report, out),
    }
}

/// The result in a few words, for a list of runs.
pub fn outcome(report: &Report) -> String {
    let total = match &report.body {
        Body::Scan => facts::total(report),
        Body::ThreatModel(model) => threats::total(model),
        Body::Verification(verification) => verification::total(verification),
        Body::Detection(detection) => detection::total(detection),
    };
    facts::outcome(report, &total)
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
