//! Why a model gave no reply.

use std::time::Duration;

use super::Usage;

#[derive(Debug)]
pub struct Failure {
    pub error: Error,
    /// What its attempts probably cost.
    pub usage: Usage,
}

/// The text in these comes from a server, so it is masked before it is shown.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot reach {url}: {cause}; {}", unreachable_remedy(cause))]
    Unreachable { url: String, cause: String },
    #[error("{url} was silent for {}; raise --request-timeout", humantime::format_duration(*after))]
    TimedOut { url: String, after: Duration },
    #[error("the reply from {url} broke off; try again, and check the time limits of any proxy on the way")]
    BrokenOff { url: String },
    #[error("the `copilot` program {0}; check that it runs, or get the latest with `npm install -g @github/copilot`")]
    Program(String),
    #[error("{url} answered {status}: {message}; {}", remedy(*status))]
    Status { url: String, status: u16, message: String },
    #[error("{url} answered {status}: {message}; {remedy}")]
    Unauthorized { url: String, status: u16, message: String, remedy: String },
    #[error("{0}")]
    NoKey(String),
    #[error("the quota at {url} is spent: {message}; raise the account's limit or name another model")]
    Quota { url: String, message: String },
    #[error("the answer from {url} {problem}; check that --base-url and the provider in --model fit the server")]
    Unintelligible { url: String, problem: String },
    // Servers report as errors these three, which are really the outcome of a turn.
    #[error("the request was refused")]
    Refused,
    #[error("the model's tool call could not be parsed")]
    MalformedCall,
    #[error("the request does not fit the model's context")]
    Overflow { message: String },
}

impl Error {
    /// Whether every other conversation with this model would meet it too.
    pub fn is_fatal(&self) -> bool {
        match self {
            Self::Unreachable { .. }
            | Self::Unauthorized { .. }
            | Self::NoKey(_)
            | Self::Quota { .. }
            | Self::Program(_) => true,
            Self::Status { status, .. } => matches!(status, 300..=399 | 402 | 404 | 405 | 407),
            _ => false,
        }
    }

    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Unreachable { .. }
                | Self::TimedOut { .. }
                | Self::BrokenOff { .. }
                | Self::Status { status: 408 | 409 | 429 | 500..=599, .. }
        )
    }

    /// Whether the model probably read the request. A gateway that gives up waiting answers 504 or 524.
    pub(super) fn may_be_billed(&self) -> bool {
        match self {
            Self::TimedOut { .. } | Self::BrokenOff { .. } | Self::Program(_) | Self::Refused | Self::MalformedCall => {
                true
            }
            Self::Status { status, .. } => matches!(status, 504 | 524),
            _ => false,
        }
    }
}

fn unreachable_remedy(cause: &str) -> &'static str {
    if cause.contains("certificate") {
        "if a private CA signed it, name that with --ca-file"
    } else {
        "check --base-url and that the server is running"
    }
}

fn remedy(status: u16) -> &'static str {
    match status {
        300..=399 => "redirects are not followed, so give the final address as --base-url",
        402 => "check the account's billing",
        404 | 405 => "check --base-url, which usually ends in /v1, and the name in --model",
        407 => "put the proxy's user and password in HTTPS_PROXY",
        429 => "lower --max-concurrent or try again later",
        408 | 409 | 500.. => "try again later",
        _ => "check that the model takes tools, and any --reasoning-effort that you gave",
    }
}
