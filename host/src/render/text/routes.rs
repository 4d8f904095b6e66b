//! The routes of a target, as a table for people.

use std::array;
use std::io::{self, Write};

use super::style::BOLD;
use crate::findings::{Route, RouteTable};
use crate::render::prose;

const HEADINGS: [&str; 6] = ["METHOD", "ROUTE", "HANDLER", "PLACE", "GUARDS", "ACCESS"];
/// A longer cell pushes only its own row out of line.
const MAX_WIDTH: usize = 60;

pub fn write(table: &RouteTable, out: &mut dyn Write) -> io::Result<()> {
    let rows: Vec<_> = table.routes.iter().map(cells).collect();
    if !rows.is_empty() {
        let widths: [_; 6] = array::from_fn(|column| {
            let widths = rows.iter().map(|row| row[column].chars().count()).filter(|&width| width <= MAX_WIDTH);
            widths.fold(HEADINGS[column].len(), usize::max)
        });
        let line = |row: &[String; 6]| {
            let padded: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
            padded.join("  ").trim_end().to_owned()
        };
        writeln!(out, "{BOLD}{}{BOLD:#}", line(&HEADINGS.map(str::to_owned)))?;
        rows.iter().try_for_each(|row| writeln!(out, "{}", line(row)))?;
        writeln!(out)?;
    }
    for (label, problems) in [("gap", &table.gaps), ("failure", &table.failures)] {
        problems.iter().try_for_each(|problem| writeln!(out, "{label}: {}", prose::line(&problem.to_string())))?;
    }
    let caveat = if table.complete { "" } else { " The list is incomplete." };
    writeln!(out, "{}.{caveat}", prose::count(rows.len() as u64, "route"))
}

/// GitHub's runner obeys a line that starts with `::`, so the first cell has none, and no cell is blank.
fn cells(Route { method, route, handler, path, line, guards, access }: &Route) -> [String; 6] {
    let (method, place) = (method.replace("::", r":\u{3a}"), format!("{path}:{line}"));
    let cells = [&method, route, handler, &place, &guards.join(", "), &access.join(", ")];
    cells.map(|cell| if cell.trim().is_empty() { "-".to_owned() } else { prose::name(cell) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_columns_line_up_and_the_targets_text_stays_text() {
        let route = |method: &str, route: &str, guards: &[&str]| Route {
            method: method.into(),
            route: route.into(),
            handler: "show".into(),
            path: "a.py".into(),
            line: 3,
            guards: guards.iter().map(|&guard| guard.into()).collect(),
            access: guards.iter().take(1).map(|_| "authentication".into()).collect(),
        };
        let routes = vec![route("GET", "/é", &["a", "b"]), route("::x", "\x1b\n", &[]), route(" ", "::y", &[])];
        let table = RouteTable { format_version: 1, complete: false, routes, gaps: Vec::new(), failures: Vec::new() };
        let mut out = Vec::new();
        write(&table, &mut out).unwrap();
        let expected = [
            r"METHOD    ROUTE     HANDLER  PLACE   GUARDS  ACCESS",
            r"GET       /é        show     a.py:3  a, b    authentication",
            r":\u{3a}x  \u{1b}\n  show     a.py:3  -       -",
            r"-         ::y       show     a.py:3  -       -",
            "",
            "3 routes. The list is incomplete.\n",
        ];
        assert_eq!(anstream::adapter::strip_str(str::from_utf8(&out).unwrap()).to_string(), expected.join("\n"));
    }
}
