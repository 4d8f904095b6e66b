//! Finds a GitHub Actions workflow in which untrusted text reaches an agent that has write access.

mod agent;
mod privilege;
mod taint;

use agentsec_actions::guard::{self, Access, Trigger};
use agentsec_actions::token::{Token, names_secret};
use agentsec_formats::value::Value;
use agentsec_sdk::{Confidence, Severity};

use self::agent::Agent;
use self::privilege::Privilege;
use self::taint::TaintScope;
use super::report::{Check, Report};
use crate::properties::NOT_AN_ATTACK;

pub const CHECKS: &[&Check] = &[&OPEN_AGENT, &STEERABLE_AGENT];

const OWASP: &[&str] = &["LLM01:2026", "LLM01:2025", "LLM03:2026", "LLM06:2025", "ASI01:2026", "MCP06:2025"];

const OPEN_AGENT: Check = Check {
    id: "agentic.ci.open-agent",
    title: "Untrusted text reaches an agent that can change the repository",
    severity: Severity::High,
    help: "Anyone can start this job, and their text reaches an agent that has a shell or edits files, in a job whose \
           token can write. Orders in that text can push code or take the job's secrets, and passing it through `env` \
           does not stop them. Let only collaborators start the job, or run the agent with no shell and a read-only \
           token, and act on its checked output in another job.",
    cwe: "CWE-1427",
    owasp: OWASP,
    properties: &[NOT_AN_ATTACK],
};

const STEERABLE_AGENT: Check = Check {
    id: "agentic.ci.steerable-agent",
    title: "Untrusted text reaches an agent with limited privileges",
    severity: Severity::Medium,
    help: "Anyone can start this job, and their text reaches an agent that has either a few tools that write, or a \
           shell with a read-only token. Orders in that text can misuse those tools, or take the model's key. Let only \
           collaborators start the job, or have the agent give an answer that a later step checks and acts on.",
    cwe: "CWE-1427",
    owasp: OWASP,
    properties: &[NOT_AN_ATTACK],
};

pub fn check(workflow: &Value, report: &mut Report) {
    let triggers = Trigger::open_to_outsiders(workflow);
    if triggers.is_empty() {
        return;
    }
    let triggers: Vec<_> = triggers.iter().map(|trigger| (trigger, trigger.jobs(workflow))).collect();
    let in_workflow = TaintScope::of(workflow);
    for job in workflow.at("jobs/*") {
        let mut open: Vec<_> =
            triggers.iter().filter(|(_, jobs)| jobs[&*job.key] == Access::Open).map(|(trigger, _)| trigger).collect();
        let token = Token::of(job.get("permissions").or(workflow.get("permissions")));
        // An environment may have a reviewer, which only the repository's settings show.
        let is_certain = job.get("environment").is_none();
        let mut taint = in_workflow.within(job);
        for step in job.at("steps/*") {
            if guard::checks_permission(step) {
                open.clear();
            }
            let trigger = open.iter().find(|trigger| trigger.admits(step) == Access::Open);
            if let Some(trigger) = trigger
                && let Some(agent) = Agent::in_step(step, &taint.within(step), report)
            {
                report_agent(trigger, &agent, token_of(step, token), is_certain, report);
            }
            taint.note_outputs(step);
        }
    }
}

fn report_agent(trigger: &Trigger, agent: &Agent, token: Token, is_certain: bool, report: &mut Report) {
    let (check, privilege) = match (agent.privilege, token) {
        (Privilege::Shell, Token::Reads) => (&STEERABLE_AGENT, "can run any command beside the job's secrets"),
        (Privilege::Shell, _) => (&OPEN_AGENT, "can run any command, in a job whose token may write"),
        (Privilege::Edits | Privilege::EditsAndTools, Token::WritesCode) => {
            (&OPEN_AGENT, "edits files, in a job that can push them")
        }
        (Privilege::Edits, Token::Unstated) => (&STEERABLE_AGENT, "edits files, in a job whose token may write"),
        (Privilege::Tools | Privilege::EditsAndTools, Token::Writes | Token::WritesCode | Token::Unstated) => {
            (&STEERABLE_AGENT, "has tools that may write with the job's token")
        }
        _ => return,
    };
    let message = format!(
        "Anyone can send text to this agent through `{}`, and it {privilege}. Let only collaborators start the job, or \
         remove those privileges.",
        trigger.event
    );
    let start = (trigger.place.clone(), "anyone can cause this event");
    let bypass = agent.bypass.iter().map(|input| (input.entry_range(), "the action's own check of the actor is off"));
    let trace = [start].into_iter().chain(bypass).chain(agent.path.iter().cloned());
    let trace: Vec<_> = trace.map(|(place, note)| (report.span(place), note)).collect();
    // To act as a bot, an attacker needs a GitHub App of their own.
    let needs_app = agent.bypass.is_some_and(|input| input.key == "allowed_bots");
    let confidence =
        if is_certain && !needs_app && token != Token::Unstated { Confidence::High } else { Confidence::Medium };
    report.add_with(check, agent.place.clone(), message, |finding| {
        trace.into_iter().fold(finding.confidence(confidence), |finding, (span, note)| finding.step(span, note))
    });
}

/// `permissions` does not limit a token that the step takes from a secret.
fn token_of(step: &Value, jobs: Token) -> Token {
    let tokens = step.at_any(&["with/github_token", "with/github-mcp-token", "env/GH_TOKEN", "env/GITHUB_TOKEN"]);
    if jobs == Token::Reads && tokens.iter().any(|token| names_secret(&token.text)) { Token::Unstated } else { jobs }
}
