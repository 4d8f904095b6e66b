//! The data.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ThreatModel {}

impl ThreatModel {
    pub fn reaches(&self, _gate: super::FailOn) -> bool {
        false
    }
}
