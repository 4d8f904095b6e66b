//! What a model hands to a plugin goes no further, and a tool that is stopped costs one call.

use serde_json::json;

use super::server::{Answer, Server, call};
use super::{assert_has, clean_project, leaky_project, search, verdict};
use crate::sandbox::frozen;
use crate::sandbox::listener::Listener;

const ARGS: &str = "--plugins ../plugins.toml --scanners misbehaving --threads 1";

fn act(command: &str) -> Answer {
    call("misbehaving__act", json!({ "command": command }))
}

#[test]
fn a_granted_host_is_denied_during_a_tool_call_and_after_one() {
    let (project, listener) = (clean_project(), Listener::start());
    let http = format!("http {}/", listener.url);
    project.misbehaving("network = ['127.0.0.1']").write("a.act", format!("{http}\nrecall\nremember scanned"));
    let rescan = call("misbehaving__scan", json!({"paths": ["a.act"]}));
    let server = Server::new([verdict("confirmed")], search([act("recall"), act(&http), act("remember told"), rescan]));
    let run = server.review(&project, ARGS);
    assert_eq!(run.exits(1).each("findings", "message")[0], "200 text/plain fine");

    let results = server.assessor_results();
    assert_has(&results[0], "remembered: []");
    assert_has(&results[1], "denied");
    // The one instance that knows what the model said is the one with no network.
    assert_has(&results[3], "a.act:1: acted (high): denied");
    assert_has(&results[3], "remembered: [told]");
    assert_eq!(listener.connections(), 1);
}

#[test]
fn a_models_scan_links_the_whole_program_and_keeps_what_touches_its_paths() {
    let project = clean_project();
    project.misbehaving("config = { links = true }").write("a.act", "in p source x");
    project.write("b.act", "in p sink x\nin p say elsewhere");
    let rescan = call("misbehaving__scan", json!({"paths": ["a.act"]}));
    let server = Server::new([verdict("confirmed")], search([rescan]));
    server.review(&project, ARGS).exits(1);
    let result = &server.assessor_results()[0];
    assert_has(result, "b.act:1: acted (high): x flows");
    assert!(!result.contains("elsewhere"), "{result}");
}

#[test]
fn a_tool_that_is_stopped_costs_one_call() {
    let cases = [
        ("panic purpose", "it panicked on purpose"),
        ("loop", "ran out of time after 2s"),
        // A run of errors would end the dialogue.
        ("say awake", "awake"),
        ("recurse 100000000", "ran out of stack"),
        ("long 2000000", "the answer is too long"),
        ("say alive", "alive"),
    ];
    let project = leaky_project();
    project.misbehaving("limits = { time = '2s' }");
    let server = Server::new([verdict("confirmed")], search(cases.map(|(command, _)| act(command))));
    assert_eq!(server.review(&project, ARGS).exits(1).each("findings", "path"), ["settings.py"]);
    let results = server.assessor_results();
    for (index, (_, expected)) in cases.iter().enumerate() {
        assert_has(&results[index], expected);
    }
}

/// The component must never be regenerated: see `sandbox/contract.rs`, which runs the rest of its world.
#[test]
fn a_component_for_wit_1_0_still_offers_its_tools() {
    let project = clean_project();
    let server = Server::new([], search([act("say answered")]));
    server.review(frozen(&project, ""), ARGS).exits(0);
    assert!(server.requests().iter().any(|request| request.offers("misbehaving__act")));
    assert_has(&server.assessor_results()[0], "\"answered\"");
}
