//! A model behind the user's own `copilot` program, which is the route to Copilot that GitHub supports.

mod program;
mod session;
mod settings;
mod turn;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use reqwest::header::HeaderMap;
use serde_json::json;
use tokio::sync::{Mutex, OnceCell};

use self::program::Program;
use self::session::{Fault, Session};
use self::settings::{BASE_VARIABLE, HEADERS_VARIABLE, OwnProvider};
use super::key::Key;
use super::providers::Choice;
use super::rejection::Rejection;
use super::wire::Options;
use super::{Conversation, Entry, Error, Reply, Usage, headers};
use crate::config::ModelConfig;
use crate::net::is_loopback;

const SIGN_IN: &str = "run `copilot login`, or set COPILOT_GITHUB_TOKEN";

pub struct Copilot {
    pub address: String,
    /// Without one, the program uses its own sign-in.
    key: Key,
    provider: Option<OwnProvider>,
    headers: HeaderMap,
    ca_file: Option<PathBuf>,
    offline: bool,
    silence: Duration,
    /// Those that wait for their conversation's next request.
    sessions: Mutex<HashMap<String, Session>>,
    program: OnceCell<Arc<Program>>,
}

impl Copilot {
    pub fn new(choice: &Choice, config: &ModelConfig, offline: bool) -> anyhow::Result<Self> {
        let headers = choice.headers(Some(HEADERS_VARIABLE))?;
        let provider = OwnProvider::from_environment(&headers)?;
        ensure!(
            !offline || provider.as_ref().is_some_and(|it| is_loopback(&it.base)),
            "--offline allows a model only on loopback, and the `copilot` program would connect elsewhere; \
             set {BASE_VARIABLE} to a server on 127.0.0.1, or drop --offline"
        );
        if provider.is_none() && !headers.is_empty() {
            tracing::warn!("extra headers are unused, since the `copilot` program sends them only to {BASE_VARIABLE}");
        }
        let server = provider.as_ref().map(|it| format!(" at {}", &it.base[..url::Position::AfterPath]));
        Ok(Self {
            address: format!("the `copilot` program{}", server.unwrap_or_default()),
            key: choice.key(&[], false)?,
            provider,
            headers,
            ca_file: config.ca_file.as_ref().map(std::path::absolute).transpose()?,
            offline,
            silence: config.limits.request_timeout,
            sessions: Mutex::default(),
            program: OnceCell::new(),
        })
    }

    /// It is started once, for all conversations.
    pub async fn program(&self) -> Result<&Arc<Program>, Error> {
        self.program.get_or_try_init(|| self.start()).await
    }

    /// Adds to `wasted` the cost of a turn that failed, and an estimate for a request that the program did not count.
    pub async fn reply(
        &self,
        options: &Options,
        conversation: &Conversation,
        wasted: &mut Usage,
    ) -> Result<Reply, Error> {
        let program = self.program().await?;
        let mut turns = conversation.entries.iter().enumerate().rev();
        let last = turns.find_map(|(at, entry)| if let Entry::Assistant(raw) = entry { Some((at, raw)) } else { None });
        let session = match last {
            Some((_, raw)) => self.sessions.lock().await.remove(raw["session"].as_str().unwrap_or_default()).map(Ok),
            None => {
                let settings =
                    settings::session(options, conversation, self.provider.as_ref(), &program.state_folder());
                Some(Session::create(program, settings, self.silence).await)
            }
        };
        let mut session = match session {
            Some(Ok(session)) => session,
            Some(Err(fault)) => return Err(self.error(fault).await),
            // Its last request failed, and its history went with it. An overflow has the tool loop start afresh.
            None => return Err(Error::Overflow { message: String::new() }),
        };

        let pictures = if last.is_none() { &conversation.pictures[..] } else { &[] };
        let outcome = session.advance(&conversation.entries[last.map_or(0, |(at, _)| at)..], pictures).await;
        let estimate = Usage::estimated(conversation.estimated_tokens(), 0);
        if let Err(fault) = outcome {
            let error = self.error(fault).await;
            *wasted += session.turn.usage;
            if session.turn.is_unpaid && error.may_be_billed() {
                *wasted += estimate;
            }
            return Err(error);
        }
        // With no count at all, the reply gets an estimate like any other.
        if session.turn.is_unpaid && session.turn.usage.input > 0 {
            *wasted += estimate;
        }
        let reply = session.turn.reply(&session.id);
        self.sessions.lock().await.insert(session.id.clone(), session);
        Ok(reply)
    }

    async fn start(&self) -> Result<Arc<Program>, Error> {
        let key = self.key.get(None).await.map_err(|error| Error::NoKey(format!("{error:#}")))?;
        let program = Program::start(|command| {
            command.envs(key.iter().map(|key| ("COPILOT_GITHUB_TOKEN", key)));
            command.envs(self.ca_file.iter().map(|file| ("NODE_EXTRA_CA_CERTS", file)));
            command.envs(self.offline.then_some(("COPILOT_OFFLINE", "true")));
            // It would trust a folder's hooks, and approve any tool.
            command.env_remove("COPILOT_ALLOW_ALL");
            // With a provider of the user's own, the program does not start unless this names some model.
            command.envs(self.provider.iter().map(|_| ("COPILOT_MODEL", "unused")));
        });
        let program = program.map_err(|error| Error::Program(format!("cannot be started: {error}")))?;
        match session::call(&program, "auth.getStatus", json!({})).await {
            Ok(status) if status["isAuthenticated"] == true || self.provider.is_some() => Ok(Arc::new(program)),
            Ok(_) => Err(Error::NoKey(format!("the `copilot` program is not signed in; {SIGN_IN}"))),
            Err(fault) => Err(self.error(fault).await),
        }
    }

    async fn error(&self, fault: Fault) -> Error {
        let said = match fault {
            Fault::Ended => return Error::Program("ended, or does not answer".to_owned()),
            Fault::Silent => return Error::TimedOut { url: self.address.clone(), after: self.silence },
            Fault::Said(said) => said,
        };
        let (code, usual_status) = match said["errorType"].as_str() {
            Some("authentication" | "authorization") => ("", 401),
            Some("context_limit") => ("context_length_exceeded", 400),
            Some("quota") => ("quota_exceeded", 402),
            Some("rate_limit") => ("", 429),
            _ => ("", 400),
        };
        let status = said["statusCode"].as_u64().and_then(|status| status.try_into().ok()).unwrap_or(usual_status);
        let json = &json!({"error": {"code": code, "type": said["errorCode"], "message": said["message"]}});
        let key = self.key.get(None).await.ok().flatten();
        let keys = self.provider.iter().flat_map(OwnProvider::keys).chain(key.as_deref());
        let remedy = if self.provider.is_some() { "set COPILOT_PROVIDER_API_KEY" } else { SIGN_IN };
        let rejection = Rejection { url: &self.address, status, json, body: "" };
        rejection.into_error(keys.chain(headers::secrets(&self.headers)), remedy.to_owned())
    }
}
