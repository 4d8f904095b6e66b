//! What a scan produces, as plain data. Nothing here does I/O.

mod baseline;
mod catalog;
mod coverage;
mod date;
mod details;
pub mod detection;
mod finding;
mod fingerprint;
mod fold;
mod framework;
mod inventory;
mod location;
mod mark;
mod mask;
mod plan;
mod proposals;
mod report;
mod review;
mod routes;
mod rule_test;
mod saved;
pub mod shard;
mod suppression;
mod tally;
mod terminal;
pub mod threats;
mod twins;
pub mod verification;
mod way;

pub use baseline::{Baseline, Entry, Pin, Standing, hit_to_report};
pub use catalog::{Catalog, CatalogEntry};
pub use coverage::Coverage;
pub use date::Date;
pub use details::{About, Details, PackDetails, PluginDetails, Provenance, SkillDetails, ToolDetails};
pub use finding::{
    Assessment, Confidence, Edit, FailOn, Finding, Origin, Rule, Severity, Step, Verdict, VerdictStatus,
};
pub use fingerprint::{fingerprint, nth_fingerprint, sha256_hex};
pub use fold::{Candidate, Evidence, Folded, Folding, SourceSpan, fold_and_count};
pub use framework::{Citation, Framework, Item, ItemStatus, Judgment, Topic};
pub use inventory::{Inventory, InventoryItem};
pub use location::{Excerpt, Lines, Location, Position};
pub use mark::{Mark, Sink};
pub use mask::{WITHHELD, mask_ranges};
pub use plan::{LeftOut, Plan, PlannedStep};
pub use proposals::{Proposal, Proposals, row_line};
pub use report::{Grants, Kind, Omitted, PluginInfo, Problem, Report, Scope, SkipReason};
pub use review::{Assessor, CrossCutting, Profile, Review};
pub use routes::{Route, RouteTable};
pub use rule_test::{Difference, DifferenceKind, TestResults};
pub use saved::SavedReport;
pub use suppression::{listed_ids, suppressions};
pub use tally::tally;
pub use terminal::terminal_safe;
pub use twins::IMPORTED;
pub use way::{Way, WayId, code_digest, other_traces};
