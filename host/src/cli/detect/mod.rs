//! The command.

use anyhow::Result;

use super::{Exit, job};
pub use crate::config::detect_args::DetectArgs as Command;
use crate::workflow::{Detector, Job};

pub async fn run(args: Command) -> Result<Exit> {
    job::run(args.resolve()?, Job::Detection(Detector)).await
}
