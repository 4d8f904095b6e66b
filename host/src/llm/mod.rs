//! Talks to a model. The only module that knows a provider's wire format.

mod answer;
mod conversation;
mod copilot;
mod error;
mod headers;
mod key;
#[cfg(test)]
mod live_tests;
mod providers;
mod rejection;
mod server;
mod transport;
mod usage;
mod wire;

use anyhow::Result;

pub use self::conversation::{Conversation, Ending, Entry, Reply, ToolCall, ToolResult, ToolSpec};
use self::copilot::Copilot;
pub use self::error::{Error, Failure};
use self::providers::Choice;
use self::server::Server;
pub use self::usage::{Usage, tokens_in};
use self::wire::Options;
use crate::config::ModelConfig;

/// One model, and the way to it.
pub struct Model {
    /// `PROVIDER/NAME`.
    pub name: String,
    options: Options,
    route: Route,
}

enum Route {
    Server(Box<Server>),
    Copilot(Box<Copilot>),
}

impl Model {
    /// Sends nothing. Fails only on a usage error.
    pub fn new(name: &str, config: &ModelConfig, offline: bool) -> Result<Self> {
        let choice = Choice::new(name, config)?;
        let options = Options {
            model: choice.model.to_owned(),
            max_output_tokens: config.limits.max_output_tokens,
            context_window: config.limits.context_window,
            reasoning_effort: config.reasoning_effort.clone(),
        };
        let route = if choice.is_copilot_program() {
            Route::Copilot(Box::new(Copilot::new(&choice, config, offline)?))
        } else {
            Route::Server(Box::new(Server::new(choice.endpoint(offline)?, &options, config)?))
        };
        Ok(Self { name: name.to_owned(), options, route })
    }

    /// Gets the key, so that a missing one is known before the scan. Fails only on a usage error.
    pub async fn sign_in(&self) -> Result<()> {
        match &self.route {
            Route::Server(server) => server.transport.sign_in().await,
            Route::Copilot(copilot) => Ok(copilot.program().await.map(drop)?),
        }
    }

    /// Where requests go, without anything that could be a credential.
    pub fn address(&self) -> &str {
        match &self.route {
            Route::Server(server) => server.transport.shown(),
            Route::Copilot(copilot) => &copilot.address,
        }
    }

    /// All that decides an answer, besides the conversation.
    pub fn identity(&self) -> String {
        format!("{} {:?}", self.address(), self.options)
    }

    /// Asks for the next turn of a conversation. Transient errors have been retried by the time one is returned.
    pub async fn reply(&self, conversation: &Conversation) -> Result<Reply, Failure> {
        let mut wasted = Usage::default();
        let reply = match &self.route {
            Route::Server(server) => server.reply(&self.options, conversation, &mut wasted).await,
            Route::Copilot(copilot) => copilot.reply(&self.options, conversation, &mut wasted).await,
        };
        let ending = match reply {
            Ok(mut reply) => {
                // A server that counts nothing must still spend the budget.
                if reply.usage.input == 0 {
                    let output = reply.raw.as_ref().map_or(0, |raw| tokens_in(raw.to_string().len()));
                    reply.usage = Usage::estimated(conversation.estimated_tokens(), output.max(reply.usage.output));
                }
                reply.usage += wasted;
                return Ok(reply);
            }
            Err(Error::Refused) => Ending::Refused,
            Err(Error::MalformedCall) => Ending::Malformed,
            Err(Error::Overflow { .. }) => Ending::Overflow,
            Err(error) => return Err(Failure { error, usage: wasted }),
        };
        Ok(Reply { raw: None, ending, usage: wasted })
    }
}
