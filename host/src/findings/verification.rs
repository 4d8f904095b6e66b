//! The data.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Verification {}

impl Verification {
    pub fn falls_short(&self) -> bool {
        false
    }
}
