//! The data.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Detection {}

impl Detection {
    pub fn has_threat(&self) -> bool {
        false
    }
}
