//! The token formats, as data. `docs/reference/secret-formats.md` says how to add one.

mod ai;
mod azure;
mod cloud;
mod databases;
mod development;
mod families;
mod infrastructure;
mod messaging;
mod monitoring;
mod payments;
mod registries;
mod services;

pub use self::families::FAMILIES;
use crate::format::Format;

/// The formats, under their headings in the manual.
pub const GROUPS: &[(&str, &[Format])] = &[
    ("AI", ai::FORMATS),
    ("Azure", azure::FORMATS),
    ("Other clouds", cloud::FORMATS),
    ("Databases", databases::FORMATS),
    ("Source hosts and development", development::FORMATS),
    ("Package registries", registries::FORMATS),
    ("Infrastructure", infrastructure::FORMATS),
    ("Messaging", messaging::FORMATS),
    ("Monitoring", monitoring::FORMATS),
    ("Payments", payments::FORMATS),
    ("Other services", services::FORMATS),
];

/// Every format.
pub fn formats() -> impl Iterator<Item = &'static Format> {
    GROUPS.iter().flat_map(|&(_, formats)| formats)
}
