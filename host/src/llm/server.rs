//! A model behind an HTTP server. Servers differ in what they accept, so the request adapts to their rejections.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::providers::Endpoint;
use super::transport::Transport;
use super::wire::{Form, Options, Wire};
use super::{Conversation, Error, Reply, Usage};
use crate::config::ModelConfig;

/// Reasoning counts as output, and vendors advise room for 25,000 tokens of it.
const ROOMY_OUTPUT: u32 = 32_000;
/// For a model that does not allow that much.
const MODEST_OUTPUT: u32 = 8_192;
const OUTPUT_LIMIT_NAMES: [&str; 4] = ["max_tokens", "max_completion_tokens", "max_output_tokens", "maxoutputtokens"];

pub struct Server {
    pub transport: Transport,
    wire: &'static Wire,
    // The request form that the server accepts, as learned from its errors. All conversations share it.
    wants_fallback: AtomicBool,
    wants_modest_output: AtomicBool,
    refuses_streams: AtomicBool,
}

impl Server {
    pub fn new(endpoint: Endpoint, options: &Options, config: &ModelConfig) -> anyhow::Result<Self> {
        let wire = endpoint.wire;
        Ok(Self {
            transport: Transport::new(endpoint, &(wire.path)(options), config)?,
            wire,
            wants_fallback: AtomicBool::default(),
            wants_modest_output: AtomicBool::default(),
            refuses_streams: AtomicBool::default(),
        })
    }

    /// Adds to `wasted` what the attempts that failed probably cost.
    pub async fn reply(
        &self,
        options: &Options,
        conversation: &Conversation,
        wasted: &mut Usage,
    ) -> Result<Reply, Error> {
        let usual = if self.wants_modest_output.load(Relaxed) { MODEST_OUTPUT } else { ROOMY_OUTPUT };
        // A conversation is compressed when it fills three quarters of its context.
        let room = options.context_window.or(self.wire.context_window).map(|window| window.div_ceil(4));
        let room = room.and_then(|room| room.try_into().ok()).unwrap_or(u32::MAX);
        let mut form = Form {
            max_output_tokens: options.max_output_tokens.unwrap_or(usual.min(room)),
            is_streamed: !self.refuses_streams.load(Relaxed),
            is_fallback: self.wants_fallback.load(Relaxed),
        };
        loop {
            let request = (self.wire.request)(options, conversation, form);
            match self.transport.post(&request, conversation.estimated_tokens(), wasted).await {
                Ok(reply) => return Ok(reply),
                Err(error) => form = self.adapt(options, form, &error).ok_or(error)?,
            }
        }
    }

    /// The form to try next, if the error is about this one. Each change is made once, so the attempts end.
    fn adapt(&self, options: &Options, form: Form, error: &Error) -> Option<Form> {
        let (Error::Status { status: 400 | 402 | 422, message, .. } | Error::Overflow { message }) = error else {
            return None;
        };
        let message = message.to_lowercase();
        let words: Vec<_> = message.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
        let is_rejection = matches!(error, Error::Status { .. });
        let limit = form.max_output_tokens.to_string();
        let names_limit = words.iter().any(|word| *word == limit || OUTPUT_LIMIT_NAMES.contains(word));
        if is_rejection && !form.is_fallback && self.wire.fallback_cue.is_some_and(|cue| message.contains(cue)) {
            self.wants_fallback.store(true, Relaxed);
            Some(Form { is_fallback: true, ..form })
        } else if names_limit && options.max_output_tokens.is_none() && form.max_output_tokens > MODEST_OUTPUT {
            // An overflow says nothing about a shorter conversation.
            self.wants_modest_output.fetch_or(is_rejection, Relaxed);
            Some(Form { max_output_tokens: MODEST_OUTPUT, ..form })
        } else if is_rejection && form.is_streamed && words.iter().any(|word| word.starts_with("stream")) {
            self.refuses_streams.store(true, Relaxed);
            Some(Form { is_streamed: false, ..form })
        } else {
            None
        }
    }
}
