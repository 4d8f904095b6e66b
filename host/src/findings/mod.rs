//! What a scan produces, as plain data. Nothing here does I/O.

mod catalog;
mod details;
pub mod detection;
mod finding;
mod fingerprint;
mod framework;
mod inventory;
mod location;
mod mask;
mod plan;
mod report;
mod review;
mod rule_test;
mod saved;
mod suppression;
mod tally;
mod terminal;
pub mod threats;
pub mod verification;

pub use catalog::{Catalog, CatalogEntry};
pub use details::{PluginDetails, ToolDetails};
pub use finding::{Confidence, Edit, FailOn, Finding, Origin, Rule, Severity, Step, Verdict, VerdictStatus};
pub use fingerprint::{fingerprint, sha256_hex};
pub use framework::{Citation, Framework, Item, ItemStatus, Judgment, Topic};
pub use inventory::{Inventory, InventoryItem};
pub use location::{Excerpt, Lines, Location, Position};
pub use mask::{WITHHELD, mask_ranges};
pub use plan::{Plan, PlannedStep};
pub use report::{Coverage, Grants, Kind, Omitted, PluginInfo, Problem, Report, Scope, SkipReason};
pub use review::{Assessor, CrossCutting, Profile, Review};
pub use rule_test::{Difference, DifferenceKind, TestResults};
pub use saved::SavedReport;
pub use suppression::{is_suppressed, listed_ids, may_suppress};
pub use tally::tally;
pub use terminal::terminal_safe;
