//! The command.

use anyhow::Result;

use super::{Exit, job};
use crate::config::verify_args::VerifyArgs;
use crate::workflow::{Job, Verifier};

pub async fn run(args: VerifyArgs) -> Result<Exit> {
    job::run(args.resolve()?, Job::Verification(Verifier)).await
}
