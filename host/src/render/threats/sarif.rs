//! A threat model as SARIF: each threat is a result, beside the plugins' findings.

use std::io::{self, Write};

use serde_json::json;

use super::{View, as_scan};
use crate::findings::threats::Threat;
use crate::render::sarif::{self, location};

pub fn write(view: &View, out: &mut dyn Write) -> io::Result<()> {
    let mut log = sarif::of(&as_scan(view));
    for result in log["runs"][0]["results"].as_array_mut().into_iter().flatten() {
        let is_its = |threat: &&&Threat| result["partialFingerprints"][sarif::FINGERPRINT] == threat.fingerprint;
        let Some(threat) = view.threats.iter().find(is_its) else { continue };
        let related = threat.citations.iter().enumerate().skip(1).map(|(id, cited)| {
            let mut place = location::of(cited);
            place["id"] = json!(id);
            place
        });
        result["relatedLocations"] = related.collect();
        result["properties"]["threat"] = json!(threat);
    }
    crate::render::json::write(&log, out)
}
