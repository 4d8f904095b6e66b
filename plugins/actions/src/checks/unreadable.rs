//! An expression that cannot be read. It is a gap, since nothing is known of its value.

use agentsec_formats::value::line_of;
use agentsec_sdk::Gap;

use crate::expression::{Expression, embedded};
use crate::project::Document;
use crate::report::Report;

pub fn check(document: &Document, report: &mut Report) {
    let is_unreadable = |text: &str| embedded(text).into_iter().any(|bytes| Expression::parse(&text[bytes]).is_none());
    let mut values = document.root.at_any(&["env", "jobs", "runs"]).into_iter().flat_map(|it| it.descendants());
    if let Some(value) = values.find(|value| is_unreadable(&value.text)) {
        let line = line_of(&document.text, value.range.start);
        let reason =
            format!("line {line}: an expression is malformed or nests too deeply; fix it, so that it is checked");
        report.gap(Gap::new(reason).path(&document.path));
    }
}
