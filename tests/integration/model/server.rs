//! A server on loopback that answers from a script, and keeps what it was sent. Its helpers speak Chat Completions.

use std::collections::VecDeque;
use std::process::Command;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use wiremock::http::HeaderMap;
use wiremock::{Mock, MockServer, ResponseTemplate, matchers};

use super::text;
use crate::support::{Project, Run};

pub type Answer = ResponseTemplate;

pub struct Server {
    mock: MockServer,
    received: Arc<(Mutex<Vec<Request>>, Condvar)>,
}

#[derive(Clone, Debug)]
pub struct Request {
    /// With its query.
    pub path: String,
    pub headers: HeaderMap,
    pub body: Value,
}

impl Server {
    /// Verifiers draw on one list and the assessor on the other. The last answer of each is repeated.
    pub fn new(verifiers: impl Into<VecDeque<Answer>>, assessor: impl Into<VecDeque<Answer>>) -> Self {
        let scripts = Mutex::new([verifiers.into(), assessor.into()]);
        Self::answering(move |request| {
            let scripted = || next(&mut scripts.lock().unwrap()[usize::from(request.is_assessor())]);
            request.routine_answer().unwrap_or_else(scripted)
        })
    }

    /// The last answer is repeated.
    pub fn in_order(answers: impl Into<VecDeque<Answer>>) -> Self {
        let script = Mutex::new(answers.into());
        Self::answering(move |_| next(&mut script.lock().unwrap()))
    }

    pub fn answering(script: impl Fn(&Request) -> Answer + Send + Sync + 'static) -> Self {
        let received = Arc::<(Mutex<Vec<Request>>, Condvar)>::default();
        let log = Arc::clone(&received);
        let respond = move |request: &wiremock::Request| {
            let request = Request {
                path: request.url[url::Position::BeforePath..].to_owned(),
                headers: request.headers.clone(),
                body: request.body_json().unwrap_or_default(),
            };
            log.0.lock().unwrap().push(request.clone());
            log.1.notify_all();
            if request.pairs_calls_with_results() { script(&request) } else { error(400, "history", "unpaired call") }
        };
        let mock = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let mock = MockServer::builder().start().await;
            Mock::given(matchers::any()).respond_with(respond).mount(&mock).await;
            mock
        });
        Self { mock, received }
    }

    pub fn url(&self) -> String {
        format!("{}/v1", self.mock.uri())
    }

    /// A scan that names this server. The arguments are split at spaces.
    pub fn command(&self, project: &Project, args: &str) -> Command {
        self.command_for("openai-compatible/vendor/name", project, &format!("--no-model-cache {args}"))
    }

    pub fn command_for(&self, model: &str, project: &Project, args: &str) -> Command {
        let mut command = project.command();
        command.args(["scan", "--model", model, "--base-url", &self.url()]);
        command.args(args.split_whitespace());
        command
    }

    /// A review of the secrets plugin's hits as JSON, one conversation at a time so that a script's order holds.
    pub fn review(&self, project: &Project, args: &str) -> Run {
        self.command(project, &format!("{SEQUENTIAL} {args}")).output().unwrap().into()
    }

    pub fn requests(&self) -> Vec<Request> {
        self.received.0.lock().unwrap().clone()
    }

    pub fn wait_for_requests(&self, count: usize) {
        let (requests, arrived) = &*self.received;
        let wait = arrived.wait_timeout_while(requests.lock().unwrap(), FOR_EVER, |requests| requests.len() < count);
        assert!(!wait.unwrap().1.timed_out());
    }

    /// The results of the assessor's tool calls, in order.
    pub fn assessor_results(&self) -> Vec<String> {
        self.requests().iter().rfind(|request| request.is_assessor()).unwrap().said_by("tool")
    }
}

pub const SEQUENTIAL: &str = "--format json --scanners secrets --max-concurrent 1";
/// Only a broken run waits this long.
const FOR_EVER: Duration = Duration::from_secs(600);

impl Request {
    pub fn is_assessor(&self) -> bool {
        self.offers("finish_review")
    }

    pub fn offers(&self, tool: &str) -> bool {
        self.tools().iter().any(|name| name == tool)
    }

    /// For a request for the summary, or for notes.
    pub fn routine_answer(&self) -> Option<Answer> {
        let summary = self.offers("submit_summary").then(|| call("submit_summary", json!({"summary": "In short."})));
        summary.or_else(|| self.offers("save_notes").then(|| call("save_notes", json!({"notes": "Noted so far."}))))
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    pub fn tools(&self) -> Vec<String> {
        items(&self.body["tools"]).map(|tool| text(&tool["function"]["name"])).collect()
    }

    pub fn said_by(&self, role: &str) -> Vec<String> {
        let messages = items(&self.body["messages"]).filter(|message| message["role"] == role);
        messages.map(|message| text(&message["content"])).collect()
    }

    pub fn prompt(&self) -> String {
        self.said_by("user").remove(0)
    }

    /// Real servers reject a history that does not.
    fn pairs_calls_with_results(&self) -> bool {
        let messages = || items(&self.body["messages"]);
        let calls = messages().flat_map(|message| items(&message["tool_calls"])).map(|call| &call["id"]);
        calls.eq(messages().filter(|message| message["role"] == "tool").map(|message| &message["tool_call_id"]))
    }
}

fn next(script: &mut VecDeque<Answer>) -> Answer {
    let answer = if script.len() > 1 { script.pop_front() } else { script.front().cloned() };
    answer.unwrap_or_else(|| error(400, "unscripted", "the script has no answer"))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A turn that costs 1,000 tokens in and 10 out.
pub fn turn(message: Value, finish_reason: &str) -> Answer {
    Answer::new(200).set_body_json(json!({
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 1000, "completion_tokens": 10},
    }))
}

/// An assistant's message. Arguments that are a string are sent as they are, so they need not be JSON.
pub fn message(calls: &[(&str, Value)]) -> Value {
    let calls = calls.iter().map(|(name, arguments)| {
        let arguments = arguments.as_str().map_or_else(|| arguments.to_string(), str::to_owned);
        let id = format!("call_{}", fastrand::u64(..));
        json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}})
    });
    json!({"role": "assistant", "content": null, "tool_calls": calls.collect::<Vec<_>>()})
}

pub fn calls(calls: &[(&str, Value)]) -> Answer {
    turn(message(calls), "tool_calls")
}

pub fn call(name: &str, arguments: Value) -> Answer {
    calls(&[(name, arguments)])
}

pub fn prose(content: &str) -> Answer {
    turn(json!({"role": "assistant", "content": content}), "stop")
}

/// It asks for no wait, so that retries take no time.
pub fn error(status: u16, code: &str, message: &str) -> Answer {
    let body = json!({"error": {"code": code, "message": message}});
    Answer::new(status).insert_header("retry-after-ms", "0").set_body_json(body)
}

pub fn silence() -> Answer {
    Answer::new(200).set_delay(FOR_EVER)
}
