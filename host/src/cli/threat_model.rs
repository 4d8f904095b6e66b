//! The command.

use anyhow::Result;

use super::{Exit, job};
use crate::config::threat_args::ThreatArgs;
use crate::workflow::{Job, Modeller};

pub async fn run(args: ThreatArgs) -> Result<Exit> {
    job::run(args.resolve()?, Job::ThreatModel(Modeller)).await
}
