//! The list of saved reports.

use std::io::{self, Write};

use anstyle::Style;

use super::style::BOLD;
use crate::findings::{Kind, SavedReport};
use crate::render::prose;

pub fn write(reports: &[SavedReport], out: &mut dyn Write) -> io::Result<()> {
    if reports.is_empty() {
        return writeln!(out, "No report is saved. Each run with a model saves one.");
    }
    let row = |it: &SavedReport| {
        [it.id.as_str(), it.kind.map_or("-", Kind::noun), it.model.as_deref().unwrap_or("-"), &it.outcome]
            .map(prose::name)
    };
    let rows: Vec<_> =
        [["ID", "KIND", "MODEL", "RESULT"].map(String::from)].into_iter().chain(reports.iter().map(row)).collect();
    let [ids, kinds, models] = [0, 1, 2].map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    for (index, [id, kind, model, outcome]) in rows.iter().enumerate() {
        let style = if index == 0 { BOLD } else { Style::new() };
        writeln!(out, "{style}{id:ids$}  {kind:kinds$}  {model:models$}  {outcome}{style:#}")?;
    }
    writeln!(out, "\nRead one with `agentsec report render ID`.")
}
