//! Progress as a stream of typed events, for whatever draws it.

use std::sync::Arc;

use serde::Serialize;

use super::Stats;

/// Something that happened during a run. Any thread may send one. None holds text of the target, but for paths.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// The server has no room for the run until another ends.
    Queued,
    /// The target's URL is to be fetched.
    Fetching,
    /// A plugin is not in the compile cache, so loading it will take seconds.
    Compiling { plugin: String },
    /// The plugins are ready, and this much is to be scanned.
    Scanning { files: u64, bytes: u64 },
    /// One of those files is done with.
    Scanned { bytes: u64 },
    /// Under `--stats`: the plugins are done, and this is where their time went.
    Timed(Stats),
    /// The model is to give a verdict on this many findings.
    Verifying { findings: u64 },
    /// One of those findings is done with.
    Verified,
    /// This many assessors are to search for flaws.
    Assessing { assessors: u64 },
    /// One of those assessors is done.
    Assessed,
    /// The model is to write the summary.
    Summarizing,
    /// This many areas of the code are to be scored.
    Scoring { areas: u64 },
    /// One of those areas is done with.
    Scored,
    /// The model is to put this many pictures into words.
    ReadingPictures { pictures: u64 },
    /// The model is to revise a threat model.
    Revising,
    /// The model is to plan a threat model.
    Planning,
    /// The user is to be asked about that plan, so nothing may be drawn until the next stage.
    AwaitingApproval,
    /// This many subsystems are to be searched for threats.
    Modelling { subsystems: u64 },
    /// One of those subsystems is done with.
    Modelled,
    /// The model is to look for threats across them.
    CrossCutting,
    /// The model is asked for the first time in a conversation of this name.
    ConversationStarted { conversation: String },
    /// It called one of its tools.
    ToolCalled { conversation: String, tool: String },
    /// It reached its result, or was dropped.
    ConversationEnded { conversation: String, concluded: bool },
    /// A request to the model has ended, and this much is spent in all.
    ModelAnswered { calls: u64, tokens: u64 },
    /// This many rule files are to be tested.
    Testing { rule_files: u64 },
    /// One of those rule files is done with.
    Tested,
    /// The run is over, and its report or error is about to be printed.
    Finished,
}

/// Where events go.
#[derive(Clone)]
pub struct Progress(Arc<dyn Fn(Event) + Send + Sync>);

impl Progress {
    pub fn new(listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self(Arc::new(listener))
    }

    pub fn send(&self, event: Event) {
        (self.0)(event);
    }
}
