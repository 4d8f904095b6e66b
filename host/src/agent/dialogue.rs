//! One conversation: ask, run the calls, send back their results, until the model concludes or is dropped.

use std::ops::ControlFlow;
use std::time::Instant;

use serde_json::{Value, json};

use super::cache::Calls;
use super::compress::{self, Exchange};
use super::pace::Pace;
use super::stall::{Stall, StallDetector};
use super::transcript::Transcript;
use super::{Agent, Stop, Task, Tool};
use crate::llm::{Conversation, Ending, Entry, ToolCall, ToolResult, tokens_in};
use crate::scan::Event;

/// The model is told to conclude when this many turns are left, so that it can still correct one mistake.
const LAST_TURNS: u32 = 2;
/// The turns that it may take once it was told that its allowance is spent: one to conclude, and one to correct that.
const LAST_CHANCES: u32 = 2;
const NO_ROOM: &str = "your budget has no room for this look-up; conclude from what you have read";
const MAX_COMPRESSIONS: u32 = 4;

pub struct Dialogue<'a, T> {
    agent: &'a Agent,
    task: &'a Task<T>,
    conversation: Conversation,
    stalls: StallDetector,
    pace: Pace<'a>,
    transcript: Option<Transcript<'a>>,
    calls: Calls,
    /// Since the last compression, and what that handed over.
    exchanges: Vec<Exchange>,
    handover: String,
    compressions: u32,
    /// Whether the first message was sent, and so can no longer grow.
    has_asked: bool,
    has_concluded: bool,
}

/// What a call is for.
enum Role<'a> {
    Record(&'a Tool),
    Conclusion,
    Lookup(&'a Tool),
    Unknown,
}

impl<'a, T: Send + 'static> Dialogue<'a, T> {
    /// Gives the result, and the calls on which it rests.
    pub async fn hold(agent: &'a Agent, task: &'a Task<T>) -> Result<(T, Calls), Stop> {
        agent.budget.check()?;
        task.connection.check()?;
        let allowance = task.demand.map(|demand| agent.budget.allow(demand)).transpose();
        let pace = Pace::new(&agent.budget, allowance.map_err(Stop::LeftOut)?);
        agent.progress.send(Event::ConversationStarted { conversation: task.name.clone() });
        let (stalls, calls, exchanges, handover, compressions, has_asked, has_concluded) = Default::default();
        let conversation = task.opening(&agent.system_message);
        let transcript = agent.records.transcripts.as_ref().and_then(|all| all.start(&task.name));
        let mut dialogue = Self {
            agent,
            task,
            conversation,
            stalls,
            pace,
            transcript,
            calls,
            exchanges,
            handover,
            compressions,
            has_asked,
            has_concluded,
        };
        let result = dialogue.converse().await;
        dialogue.has_concluded = result.is_ok();
        dialogue.log(|| json!({"role": "end", "error": result.as_ref().err().map(Stop::to_string)})).await;
        Ok((result?, std::mem::take(&mut dialogue.calls)))
    }

    async fn converse(&mut self) -> Result<T, Stop> {
        let task = self.task;
        self.conversation.system = self.mask(&self.conversation.system).await?;
        let system = self.conversation.system.clone();
        self.log(|| json!({"role": "system", "model": task.connection.model.name, "text": system})).await;
        for picture in &task.pictures {
            self.log(|| json!({"role": "picture", "path": picture.path, "sha256": picture.sha256})).await;
        }
        self.start_afresh().await?;
        let conclusion = &task.conclusion.spec.name;
        let (mut message, mut chances) = (None, None);
        for turns_left in (1..=task.max_turns).rev() {
            if self.is_nearly_full() {
                self.compress().await?;
            }
            let (affordable, limit) = self.pace.turns(self.conversation.estimated_tokens());
            chances = chances.or((affordable <= 1).then_some(LAST_CHANCES));
            if chances == Some(0) && self.pace.has_allowance() {
                return Err(limit.into());
            } else if turns_left == LAST_TURNS || chances == Some(LAST_CHANCES) {
                let also = if task.records.is_empty() { "" } else { "Hand in all that you have in this turn. " };
                message =
                    Some(format!("You are out of turns. {also}Call `{conclusion}` now, from what you have read."));
            } else if self.pace.has_allowance() && chances.is_none() {
                let (turns, tokens) = (affordable.min(turns_left.into()), self.pace.left().tokens);
                let left =
                    format!("You have about {tokens} tokens left, which is at most {turns} turns with this one.");
                message = Some(message.map_or(left.clone(), |nudge| format!("{nudge} {left}")));
            }
            chances = chances.map(|left| left.saturating_sub(1));
            if let Some(text) = message.take() {
                self.say(&text).await?;
            }
            match self.turn().await? {
                ControlFlow::Break(result) => return Ok(result),
                ControlFlow::Continue(None) => self.stalls.progressed(),
                ControlFlow::Continue(Some(stall)) if self.stalls.may_nudge() => message = stall.nudge(conclusion),
                ControlFlow::Continue(Some(stall)) => return Err(Stop::Stalled(stall)),
            }
        }
        Err(Stop::OutOfTurns(task.max_turns))
    }

    async fn turn(&mut self) -> Result<ControlFlow<T, Option<Stall>>, Stop> {
        self.has_asked = true;
        let (size, started) = (self.conversation.estimated_tokens(), Instant::now());
        let reply = self.agent.ask(&self.task.connection, &self.conversation, self.pace.price(size)).await?;
        self.pace.note_turn(size, reply.usage, started.elapsed());
        self.log(|| json!({"role": "assistant", "ending": reply.ending.name(), "turn": reply.raw})).await;
        self.conversation.entries.extend(reply.raw.map(Entry::Assistant));
        let stall = match reply.ending {
            Ending::Whole(calls) if !calls.is_empty() => return self.run_calls(calls).await,
            Ending::Whole(_) => Stall::NoCall,
            Ending::CutOff => Stall::CutOff,
            Ending::Malformed => Stall::Malformed,
            Ending::Refused => return Err(Stop::Refused),
            Ending::Overflow => return self.compress().await.map(|()| ControlFlow::Continue(None)),
        };
        Ok(ControlFlow::Continue(Some(stall)))
    }

    async fn run_calls(&mut self, calls: Vec<ToolCall>) -> Result<ControlFlow<T, Option<Stall>>, Stop> {
        let mut calls: Vec<_> = calls.into_iter().enumerate().collect();
        // Results in the same turn as the conclusion must still be recorded. Look-ups in it can be skipped.
        calls.sort_by_key(|(_, call)| match self.role(call) {
            Role::Record(_) => 0,
            Role::Conclusion => 1,
            Role::Lookup(_) | Role::Unknown => 2,
        });
        let mut results = Vec::new();
        // What the next request can take in addition.
        let mut room = self.pace.left().tokens.saturating_sub(self.pace.price(self.conversation.estimated_tokens()));
        let (mut stall, mut record_rejected) = (Stall::Invalid, false);
        for (index, call) in calls {
            let ToolCall { name, arguments, .. } = &call;
            let role = self.role(&call);
            if !matches!(role, Role::Unknown) {
                self.agent
                    .progress
                    .send(Event::ToolCalled { conversation: self.task.name.clone(), tool: name.clone() });
            }
            let outcome = match role {
                Role::Record(tool) => {
                    let outcome = tool.call(arguments).await.inspect(|_| self.calls.recorded(name, arguments));
                    outcome.inspect_err(|_| record_rejected = true)
                }
                // Otherwise the rejected part would be lost without the model ever learning of it.
                Role::Conclusion if record_rejected => Err("first correct or drop the call that was rejected".into()),
                Role::Conclusion => match self.task.conclusion.call(arguments).await {
                    Ok(result) => {
                        self.calls.concluded(arguments);
                        return Ok(ControlFlow::Break(result));
                    }
                    Err(error) => Err(error),
                },
                Role::Lookup(_) if self.stalls.is_repeat(&call) => {
                    stall = Stall::Repeat;
                    let conclusion = &self.task.conclusion.spec.name;
                    Err(format!("you have made this call already; make another, or call `{conclusion}`"))
                }
                Role::Lookup(_) if !self.pace.take_lookup() => Err(NO_ROOM.to_owned()),
                Role::Lookup(tool) => {
                    self.agent.budget.charge_tool(name)?;
                    let outcome = tool.call(arguments).await;
                    match room.checked_sub(outcome.as_ref().map_or(0, |text| tokens_in(text.len()))) {
                        None if self.pace.has_allowance() => Err(NO_ROOM.to_owned()),
                        rest => {
                            room = rest.unwrap_or_default();
                            self.calls.looked_up(name, arguments, &outcome);
                            outcome
                        }
                    }
                }
                Role::Unknown => {
                    let names: Vec<_> = self.conversation.tools.iter().map(|tool| tool.name.as_str()).collect();
                    Err(format!("there is no tool `{name}`; the tools are {}", names.join(", ")))
                }
            };
            results.push((index, self.answer(call, outcome).await?));
        }
        // Some servers pair results with calls by position.
        results.sort_by_key(|(index, _)| *index);
        let stall = results.iter().all(|(_, result)| result.outcome.is_err()).then_some(stall);
        self.conversation.entries.push(Entry::Results(results.into_iter().map(|(_, result)| result).collect()));
        Ok(ControlFlow::Continue(stall))
    }

    async fn answer(&mut self, call: ToolCall, outcome: Result<String, String>) -> Result<ToolResult, Stop> {
        let outcome = match outcome {
            Ok(text) => Ok(self.mask(&text).await?),
            Err(text) => Err(self.mask(&text).await?),
        };
        let result = ToolResult { call_id: call.id, name: call.name, outcome };
        self.log(|| json!({"role": "tool", "name": result.name, "text": result.text()})).await;
        self.exchanges.push(Exchange { call: format!("{} {}", result.name, call.arguments), result: result.text() });
        Ok(result)
    }

    fn role(&self, call: &ToolCall) -> Role<'a> {
        let find = |tools: &'a [Tool]| tools.iter().find(|tool| tool.spec.name == call.name);
        if call.name == self.task.conclusion.spec.name {
            return Role::Conclusion;
        }
        let role = find(&self.task.records).map(Role::Record).or_else(|| find(&self.task.lookups).map(Role::Lookup));
        role.unwrap_or(Role::Unknown)
    }

    /// A quarter is left for the reply, and for the error of the estimate.
    fn is_nearly_full(&self) -> bool {
        let is_near = |window| self.conversation.estimated_tokens() > window / 4 * 3;
        self.can_compress() && self.agent.limits.context_window.is_some_and(is_near)
    }

    fn can_compress(&self) -> bool {
        !self.task.lookups.is_empty() && !self.exchanges.is_empty() && self.compressions < MAX_COMPRESSIONS
    }

    async fn compress(&mut self) -> Result<(), Stop> {
        if !self.can_compress() {
            return Err(Stop::Overflow);
        }
        self.compressions += 1;
        self.agent.budget.note(|spent| spent.compressions += 1);
        let exchanges = std::mem::take(&mut self.exchanges);
        self.handover = compress::handover(self.agent, self.task, self.compressions, &self.handover, &exchanges).await;
        self.stalls = StallDetector::default();
        self.pace.forget_request();
        self.start_afresh().await
    }

    async fn start_afresh(&mut self) -> Result<(), Stop> {
        self.conversation.entries.clear();
        self.has_asked = false;
        self.say(format!("{}{}\n\n{}", self.task.prompt, self.task.briefing, self.handover).trim_end()).await
    }

    async fn say(&mut self, text: &str) -> Result<(), Stop> {
        let text = self.mask(text).await?;
        self.log(|| json!({"role": "user", "text": text})).await;
        // Some servers refuse two turns of the user's in a row.
        match self.conversation.entries.as_mut_slice() {
            [Entry::User(first)] if !self.has_asked => *first += &format!("\n\n{text}"),
            _ => self.conversation.entries.push(Entry::User(text)),
        }
        Ok(())
    }

    async fn log(&mut self, line: impl FnOnce() -> Value) {
        if let Some(transcript) = &mut self.transcript {
            transcript.write(line(), &self.agent.scanner).await;
        }
    }

    /// Files are masked whole before a tool quotes them. This also covers their names, and errors.
    async fn mask(&self, text: &str) -> Result<String, Stop> {
        self.agent.scanner.mask(text).await.map_err(|_| Stop::Withheld)
    }
}

/// An interrupt or the deadline ends a conversation by dropping it.
impl<T> Drop for Dialogue<'_, T> {
    fn drop(&mut self) {
        let (conversation, concluded) = (self.task.name.clone(), self.has_concluded);
        self.agent.progress.send(Event::ConversationEnded { conversation, concluded });
    }
}
