//! Why a conversation ended without a result.

use super::limit::Limit;
use super::stall::Stall;

/// Each of these makes a scan incomplete. Its text is masked.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Stop {
    #[error("the review was interrupted")]
    Interrupted,
    #[error("the budget of {0} is spent; raise it, or scan fewer paths")]
    Spent(Limit),
    #[error("the budget of {0} has no room for it; run the review again to go on from here, or raise the budget")]
    LeftOut(Limit),
    #[error("{0}")]
    Failed(String),
    #[error("the model refused the work; name another model")]
    Refused,
    #[error("the model {}", .0.description())]
    Stalled(Stall),
    #[error("the model reached no result in {0} turns; scan fewer paths, or name a more capable model")]
    OutOfTurns(u32),
    #[error(
        "the work does not fit the model's context, even compressed; raise --context-window, or name another model"
    )]
    Overflow,
    #[error("text for the model could not be checked for secrets, so it was not sent")]
    Withheld,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Spent(limit)
    }
}
