//! One conversation inside the `copilot` program, which keeps its history and so is told only what is new.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedReceiver;

use super::program::Program;
use super::turn::{Next, Turn};
use crate::config::threat_args::Picture;
use crate::llm::{Entry, ToolResult};

pub struct Session {
    pub id: String,
    /// The latest one.
    pub turn: Turn,
    program: Arc<Program>,
    events: UnboundedReceiver<Value>,
    silence: Duration,
}

/// Why the program gave no turn.
pub enum Fault {
    Ended,
    Silent,
    /// An object with a `message`, from a response or an event.
    Said(Value),
}

/// The result of a request.
pub async fn call(program: &Program, method: &str, parameters: Value) -> Result<Value, Fault> {
    let response = program.call(method, parameters).await.ok_or(Fault::Ended)?;
    response.get("result").cloned().ok_or_else(|| Fault::Said(response["error"].clone()))
}

impl Session {
    pub async fn create(program: &Arc<Program>, settings: Value, silence: Duration) -> Result<Self, Fault> {
        let created = call(program, "session.create", settings).await?;
        let id = created["sessionId"].as_str().ok_or(Fault::Ended)?.to_owned();
        Ok(Self { events: program.subscribe(&id), id, turn: Turn::default(), program: Arc::clone(program), silence })
    }

    /// Hands over the entries that follow the model's last turn, and follows its next.
    pub async fn advance(&mut self, news: &[Entry], pictures: &[Picture]) -> Result<(), Fault> {
        let mut last = std::mem::take(&mut self.turn);
        let (mut texts, mut results) = (Vec::new(), Vec::new());
        for entry in news {
            match entry {
                Entry::User(text) => texts.push(text.as_str()),
                Entry::Results(more) => results.extend(more),
                Entry::Assistant(_) => {}
            }
        }
        // The last tool result starts the model's turn, so the user's message must be sent first.
        if !texts.is_empty() {
            let mode = if results.is_empty() { "enqueue" } else { "immediate" };
            let mut message = json!({"sessionId": self.id, "prompt": texts.join("\n\n"), "mode": mode});
            if !pictures.is_empty() {
                let blob = |it: &Picture| json!({"type": "blob", "mimeType": it.media_type, "data": *it.base64});
                message["attachments"] = pictures.iter().map(blob).collect();
            }
            call(&self.program, "session.send", message).await?;
        }
        self.answer(&mut last, results).await?;
        loop {
            let event = self.event().await?;
            match self.turn.observe(&event) {
                Next::Listen => {}
                Next::Abort => self.abort(),
                Next::Reply => break,
            }
        }
        self.turn.error.take().filter(|_| !self.turn.was_answered()).map_or(Ok(()), |error| Err(Fault::Said(error)))
    }

    /// The program may ask for the results in any order, and for one only when it has another.
    async fn answer(&mut self, last: &mut Turn, mut results: Vec<&ToolResult>) -> Result<(), Fault> {
        while !results.is_empty() {
            let Some(ready) = results.iter().position(|it| last.calls.contains_key(&it.call_id)) else {
                last.observe(&self.event().await?);
                continue;
            };
            let result = results.remove(ready);
            if let Some(request) = &last.calls[&result.call_id] {
                let answer = json!({"sessionId": self.id, "requestId": request, "result": result.text()});
                call(&self.program, "session.tools.handlePendingToolCall", answer).await?;
            }
        }
        Ok(())
    }

    async fn event(&mut self) -> Result<Value, Fault> {
        tokio::time::timeout(self.silence, self.events.recv()).await.map_err(|_| Fault::Silent)?.ok_or(Fault::Ended)
    }

    fn abort(&self) {
        self.program.send("session.abort", json!({"sessionId": self.id}));
    }
}

/// A conversation that failed, or ran out of time, must spend no more.
impl Drop for Session {
    fn drop(&mut self) {
        self.abort();
    }
}
