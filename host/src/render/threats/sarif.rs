//! A threat model as SARIF: each threat is a result, beside the plugins' findings.

use std::io::{self, Write};

use serde_json::json;

use super::as_scan::as_scan;
use super::view::View;
use crate::render::sarif::{self, location};

pub fn write(view: &View, out: &mut dyn Write) -> io::Result<()> {
    sarif::write_extended(&as_scan(view), out, &|finding, result| {
        let Some(threat) = view.threats.iter().find(|it| it.fingerprint == finding.fingerprint) else { return };
        let related = threat.citations.iter().enumerate().skip(1).map(|(id, cited)| {
            let mut place = location::of(cited);
            place["id"] = json!(id);
            place
        });
        result["relatedLocations"] = related.collect();
        result["properties"]["threat"] = json!(threat);
    })
}
