//! Each provider's wire format: what is sent, what is replayed, and what its failures mean.

use serde_json::{Value, json};

use super::server::{Answer, Request, SEQUENTIAL, Server, error};
use super::{assert_has, assert_incomplete, leaky_project, outcomes, streams};
use crate::support::{Run, token};

/// How one format says things. Each turn carries an opaque signature, which must come back.
struct Dialect {
    providers: &'static [&'static str],
    call: fn(&str, Value) -> Value,
    stream: fn(&Value) -> Vec<Value>,
    /// An error in the middle of a stream.
    error_event: Value,
    /// Where an answer says how it ended, and its words for being cut off and for refusing.
    ending: (&'static str, Value, Option<Value>),
    overflow: (u16, Value),
    quota: (u16, Value),
}

fn dialects() -> [Dialect; 5] {
    let failure = |code: &str, message: &str| json!({"error": {"code": code, "message": message}});
    [
        Dialect {
            providers: &["openai-compatible", "copilot"],
            call: |name, arguments| {
                let call = json!({"id": "c1", "type": "function", "function": {"name": name, "arguments": arguments.to_string()}});
                let message =
                    json!({"role": "assistant", "content": null, "reasoning": "opaque", "tool_calls": [call]});
                let cached = json!({"cached_tokens": 5, "cache_write_tokens": 1});
                let usage = json!({"prompt_tokens": 9, "completion_tokens": 2, "prompt_tokens_details": cached});
                json!({"choices": [{"message": message, "finish_reason": "tool_calls"}], "usage": usage})
            },
            stream: streams::chat_completions,
            error_event: failure("server_error", "Oops."),
            ending: ("/choices/0/finish_reason", json!("length"), Some(json!("content_filter"))),
            overflow: (400, failure("model_max_prompt_tokens_exceeded", "Too many.")),
            quota: (402, failure("quota_exceeded", "None left.")),
        },
        Dialect {
            providers: &["openai", "azure"],
            call: |name, arguments| {
                let call =
                    json!({"type": "function_call", "call_id": "c1", "name": name, "arguments": arguments.to_string()});
                let output = json!([{"type": "reasoning", "encrypted_content": "opaque"}, call]);
                let cached = json!({"cached_tokens": 5, "cache_write_tokens": 1});
                let usage = json!({"input_tokens": 9, "output_tokens": 2, "input_tokens_details": cached});
                json!({"output": output, "incomplete_details": null, "usage": usage})
            },
            stream: streams::responses,
            error_event: json!({"type": "error", "code": "server_error", "message": "Oops."}),
            ending: (
                "/incomplete_details",
                json!({"reason": "max_output_tokens"}),
                Some(json!({"reason": "content_filter"})),
            ),
            overflow: (400, failure("context_length_exceeded", "Too many.")),
            quota: (429, failure("insufficient_quota", "None left.")),
        },
        Dialect {
            providers: &["anthropic"],
            call: |name, input| {
                let call = json!({"type": "tool_use", "id": "c1", "name": name, "input": input});
                let content = json!([{"type": "thinking", "thinking": "", "signature": "opaque"}, call]);
                let usage = json!({
                    "input_tokens": 3, "output_tokens": 2,
                    "cache_creation_input_tokens": 1, "cache_read_input_tokens": 5,
                });
                json!({"content": content, "stop_reason": "tool_use", "usage": usage})
            },
            stream: streams::messages,
            error_event: json!({"type": "error", "error": {"type": "overloaded_error", "message": "Oops."}}),
            ending: ("/stop_reason", json!("max_tokens"), Some(json!("refusal"))),
            overflow: (400, failure("", "prompt is too long: 300000 tokens")),
            quota: (400, failure("", "Your credit balance is too low.")),
        },
        Dialect {
            providers: &["gemini"],
            call: |name, args| {
                let content = json!({"role": "model", "parts": [{"functionCall": {"name": name, "args": args}, "thoughtSignature": "opaque"}]});
                let usage = json!({
                    "promptTokenCount": 9, "cachedContentTokenCount": 5,
                    "candidatesTokenCount": 1, "thoughtsTokenCount": 1,
                });
                json!({"candidates": [{"content": content, "finishReason": "STOP"}], "usageMetadata": usage})
            },
            stream: streams::gemini,
            error_event: json!({"error": {"code": 503, "message": "Oops."}}),
            ending: ("/candidates/0/finishReason", json!("MAX_TOKENS"), Some(json!("SAFETY"))),
            overflow: (400, failure("", "The input token count exceeds the maximum.")),
            quota: (429, json!({"error": {"message": "None left.", "details": [{"quotaId": "RequestsPerDay"}]}})),
        },
        Dialect {
            providers: &["ollama"],
            call: |name, arguments| {
                let call = json!({"id": "c1", "function": {"name": name, "arguments": arguments}});
                let message = json!({"role": "assistant", "content": "", "thinking": "opaque", "tool_calls": [call]});
                json!({"message": message, "done": true, "done_reason": "stop", "prompt_eval_count": 9, "eval_count": 2})
            },
            stream: streams::ollama,
            error_event: json!({"error": "Oops."}),
            ending: ("/done_reason", json!("length"), None),
            overflow: (400, json!({"error": "the input length exceeds the context length"})),
            quota: (429, json!({"error": "you have reached your usage limits"})),
        },
    ]
}

impl Dialect {
    fn verdict(&self, status: &str) -> Value {
        (self.call)("submit_verdict", json!({"status": status, "reason": "Because."}))
    }

    /// A whole and valid dismissal, in a turn that ended badly.
    fn dismissal_ending(&self, ending: &Value) -> Answer {
        let mut answer = self.verdict("disproved");
        *answer.pointer_mut(self.ending.0).unwrap() = ending.clone();
        self.streamed(&answer)
    }

    fn streamed(&self, answer: &Value) -> Answer {
        streams::body(self.providers[0], &(self.stream)(answer))
    }
}

fn ok(body: Value) -> Answer {
    Answer::new(200).set_body_json(body)
}

fn triage(provider: &str, args: &str, answers: Vec<Answer>) -> (Run, Vec<Request>) {
    let (project, server) = (leaky_project(), Server::in_order(answers));
    let args = format!("{SEQUENTIAL} --no-model-cache --triage-only --trust-triage {args}");
    let mut command = server.command_for(&format!("{provider}/m"), &project, &args);
    for vendor in ["OPENAI", "AZURE_OPENAI", "ANTHROPIC", "GEMINI"] {
        command.env(format!("{vendor}_API_KEY"), vendor.to_lowercase());
    }
    let run = command.env("GH_TOKEN", "github").output().unwrap().into();
    assert!(server.requests().iter().all(|request| !request.body.to_string().contains(&token(1))));
    (run, server.requests())
}

/// The request that carries a tool's result, with each of these at its JSON pointer, whether or not the server streams.
#[track_caller]
fn check(provider: &str, path: &str, key: Option<(&str, &str)>, expected: Value) -> Request {
    let dialect = dialects().into_iter().find(|dialect| dialect.providers.contains(&provider)).unwrap();
    let turns = [(dialect.call)("list_directory", json!({"path": "."})), dialect.verdict("confirmed")];
    let cached = match provider {
        "ollama" => [0, 0],
        "gemini" => [10, 0],
        _ => [10, 2],
    };
    let [plain, request] = [turns.clone().map(ok), turns.map(|turn| dialect.streamed(&turn))].map(|answers| {
        let (run, mut requests) = triage(provider, "--reasoning-effort low --max-output-tokens 77", answers.into());
        assert_eq!(outcomes(run.exits(1)), ["settings.py plugin confirmed"]);
        let tokens = |kind: &str| run.json()["review"][format!("{kind}_tokens")].clone();
        assert_eq!(["input", "output", "cache_read", "cache_write"].map(tokens), [18, 4, cached[0], cached[1]]);
        requests.remove(1)
    });
    assert_eq!(request.body, plain.body);
    assert_eq!(request.path, path);
    let keys =
        ["authorization", "api-key", "x-api-key", "x-goog-api-key"].map(|name| Some((name, request.header(name)?)));
    assert_eq!(keys.into_iter().flatten().collect::<Vec<_>>(), Vec::from_iter(key));
    for (pointer, value) in expected.as_object().unwrap() {
        assert_eq!(request.body.pointer(pointer), Some(value), "{pointer} of {}", request.body);
    }
    assert!(["temperature", "tool_choice", "stop"].iter().all(|field| request.body.get(field).is_none()));
    request
}

const LISTING: &str = "app.py\nsettings.py\n";

#[test]
fn chat_completions() {
    let expected = json!({
        "/model": "m", "/max_tokens": 77, "/reasoning_effort": "low", "/messages/2/reasoning": "opaque",
        "/messages/3": {"role": "tool", "tool_call_id": "c1", "content": LISTING},
    });
    check("openai-compatible", "/v1/chat/completions", None, expected.clone());
    check("copilot", "/v1/chat/completions", Some(("authorization", "Bearer github")), expected);
}

#[test]
fn responses() {
    let expected = json!({
        "/stream": true, "/store": false, "/include": ["reasoning.encrypted_content"], "/max_output_tokens": 77,
        "/reasoning/effort": "low", "/tools/0/name": "read_file", "/input/1/encrypted_content": "opaque",
        "/input/3": {"type": "function_call_output", "call_id": "c1", "output": LISTING},
    });
    check("openai", "/v1/responses", Some(("authorization", "Bearer openai")), expected.clone());
    check("azure", "/v1/responses", Some(("api-key", "azure_openai")), expected);
}

#[test]
fn messages() {
    let cached = json!({"type": "ephemeral"});
    let expected = json!({
        "/stream": true, "/max_tokens": 77, "/output_config/effort": "low", "/thinking": {"type": "adaptive"},
        "/system/0/cache_control": cached, "/tools/0/input_schema/type": "object",
        "/messages/0/content/0/cache_control": cached,
        "/messages/1/content/0": {"type": "thinking", "thinking": "", "signature": "opaque"},
        "/messages/2/content": [
            {"type": "tool_result", "tool_use_id": "c1", "content": LISTING, "is_error": false, "cache_control": cached},
        ],
    });
    let request = check("anthropic", "/v1/messages", Some(("x-api-key", "anthropic")), expected);
    assert_eq!(request.header("anthropic-version"), Some("2023-06-01"));
}

#[test]
fn gemini() {
    let expected = json!({
        "/generationConfig": {"maxOutputTokens": 77, "thinkingConfig": {"thinkingLevel": "low"}},
        "/tools/0/functionDeclarations/0/parametersJsonSchema/type": "object",
        "/contents/1/parts/0/thoughtSignature": "opaque",
        "/contents/2/parts": [{"functionResponse": {"name": "list_directory", "response": {"output": LISTING}}}],
    });
    check("gemini", "/v1/models/m:streamGenerateContent?alt=sse", Some(("x-goog-api-key", "gemini")), expected);
}

#[test]
fn ollama() {
    let expected = json!({
        "/stream": true, "/truncate": false, "/shift": false, "/think": "low",
        "/options": {"num_ctx": 32768, "num_predict": 77},
        "/messages/2/thinking": "opaque", "/messages/3/tool_name": "list_directory", "/messages/3/content": LISTING,
    });
    check("ollama", "/api/chat", None, expected);
}

#[test]
fn every_format_is_retried_when_busy() {
    for dialect in dialects() {
        let answers = vec![error(429, "", "Later."), error(529, "", "Later."), ok(dialect.verdict("confirmed"))];
        assert_eq!(outcomes(&triage(dialect.providers[0], "", answers).0), ["settings.py plugin confirmed"]);
    }
}

#[test]
fn a_stream_that_does_not_end_well_is_retried_and_paid_for_but_never_used() {
    for dialect in dialects() {
        let (provider, whole) = (dialect.providers[0], (dialect.stream)(&dialect.verdict("disproved")));
        let (last, start) = whole.split_last().unwrap();
        let failed = [start, &[dialect.error_event.clone(), last.clone()]].concat();
        for (events, reason) in [(start, "broke off"), (&failed, "Oops")] {
            let (run, requests) = triage(provider, "", vec![streams::body(provider, events)]);
            assert_eq!(outcomes(&run), ["settings.py plugin unreviewed"]);
            assert_incomplete(&run, reason);
            assert_eq!(requests.len(), 4, "{provider}");
        }
        let answers = vec![streams::body(provider, start), dialect.streamed(&dialect.verdict("confirmed"))];
        let (run, requests) = triage(provider, "", answers);
        assert_eq!(outcomes(&run), ["settings.py plugin confirmed"]);
        assert!(run.json()["review"]["input_tokens"].as_u64().unwrap() > requests[0].body.to_string().len() as u64 / 8);
    }
}

#[test]
fn gemini_s_delay_decides_whether_to_wait() {
    let [.., dialect, _] = dialects();
    for (delay, outcome) in [("0s", "confirmed"), ("3600s", "unreviewed")] {
        let busy =
            json!({"error": {"message": "Later.", "details": [{"quotaId": "PerMinute"}, {"retryDelay": delay}]}});
        let (run, _) =
            triage("gemini", "", vec![Answer::new(429).set_body_json(busy), ok(dialect.verdict("confirmed"))]);
        assert_eq!(outcomes(&run), [format!("settings.py plugin {outcome}")]);
    }
}

#[test]
fn no_format_s_failure_passes_a_hit() {
    let rejection = |(status, body): &(u16, Value)| Answer::new(*status).set_body_json(body);
    for dialect in dialects() {
        let mut cases = vec![
            (dialect.dismissal_ending(&dialect.ending.1), 4, "cut off"),
            (rejection(&dialect.overflow), 1, "does not fit"),
            (rejection(&dialect.quota), 1, "quota"),
        ];
        cases.extend(dialect.ending.2.iter().map(|refusal| (dialect.dismissal_ending(refusal), 1, "refused")));
        for (answer, expected_requests, reason) in cases {
            let (run, requests) = triage(dialect.providers[0], "", vec![answer]);
            assert_eq!(outcomes(run.exits(1)), ["settings.py plugin unreviewed"]);
            assert_incomplete(&run, reason);
            assert_eq!(requests.len(), expected_requests, "{:?} {reason}", dialect.providers);
        }
    }
}

#[test]
fn gemini_s_malformed_call_is_nudged() {
    let [.., dialect, _] = dialects();
    let answers = vec![dialect.dismissal_ending(&json!("MALFORMED_FUNCTION_CALL")), ok(dialect.verdict("confirmed"))];
    let (run, requests) = triage("gemini", "", answers);
    assert_eq!(outcomes(&run), ["settings.py plugin confirmed"]);
    assert_has(&requests[1].body["contents"][1].to_string(), "could not be parsed");
}
