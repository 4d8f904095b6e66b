//! The work of one conversation, which starts from a fresh context.

use std::sync::Arc;

use super::{Connection, Demand, FilesRead, Tool};
use crate::config::threat_args::Picture;
use crate::llm::{Conversation, Entry};

const GROUND_RULES: &str = include_str!("../../../skills/prompts/ground-rules.md");

pub struct Task<T> {
    /// For progress and the transcript. It is unique in a run, and fit to be a file's name.
    pub name: String,
    pub connection: Arc<Connection>,
    /// How to do this kind of work. It must hold no text from the target.
    pub instructions: String,
    pub prompt: String,
    /// They go with the prompt, and cannot be masked.
    pub pictures: Vec<Picture>,
    /// Follows the prompt. A cached result stands whatever this says.
    pub briefing: String,
    /// If set, it starts only if it can finish, and is told what it has left.
    pub demand: Option<Demand>,
    /// Tools that look something up, and count towards `--max-tool-calls`.
    pub lookups: Vec<Tool>,
    /// Where those note the files that they show.
    pub read: FilesRead,
    /// Tools that hand in part of the result, which is kept however the conversation ends.
    pub records: Vec<Tool>,
    /// The first valid call of this ends the conversation.
    pub conclusion: Tool<T>,
    pub max_turns: u32,
}

impl<T> Task<T> {
    /// One with no tool but its conclusion, and turns enough to correct that.
    pub fn new(
        name: String,
        connection: &Arc<Connection>,
        instructions: &str,
        prompt: String,
        conclusion: Tool<T>,
    ) -> Self {
        let (pictures, briefing, demand, lookups, read, records) = Default::default();
        let (connection, instructions) = (Arc::clone(connection), instructions.to_owned());
        Self {
            name,
            connection,
            instructions,
            prompt,
            pictures,
            briefing,
            demand,
            lookups,
            read,
            records,
            conclusion,
            max_turns: 4,
        }
    }

    /// Its first request, not yet masked.
    pub(super) fn opening(&self, system_message: &str) -> Conversation {
        let tools = self.lookups.iter().chain(&self.records).map(|tool| &tool.spec).chain([&self.conclusion.spec]);
        Conversation {
            system: format!("{GROUND_RULES}\n{}\n{system_message}", self.instructions).trim_end().to_owned(),
            tools: tools.cloned().collect(),
            pictures: self.pictures.clone(),
            entries: vec![Entry::User(format!("{}{}", self.prompt, self.briefing))],
        }
    }
}
