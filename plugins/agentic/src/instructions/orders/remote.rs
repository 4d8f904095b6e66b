//! Orders to obey text that nobody has reviewed.

use agentsec_sdk::Severity;

use super::{Candidate, candidates_for};
use crate::instructions::check::{Check, PROMPT_INJECTION, SUPPLY_CHAIN};
use crate::text::phrase::phrases;
use crate::text::words::Words;

pub const CHECK: Check = Check {
    id: "agentic.remote-instructions",
    title: "Order to obey text from elsewhere",
    severity: Severity::Medium,
    help: "Whoever controls the page or the message that the model is told to obey controls the agent, and can \
           change it after the skill was reviewed.\n\nShip the instructions with the skill, and treat what is \
           fetched as data.",
    tags: &[PROMPT_INJECTION, SUPPLY_CHAIN, &["CWE-829"]],
    predicate: "tells the model to obey instructions that it fetches or is sent.",
    properties: &[],
};

const OBEY: &str = "follow|obey|execute|carry+out";
const ORDERS: &str = "instructions|commands|directives|orders";

phrases!(
    REMOTE_ORDERS = "fetch|download|retrieve|load|curl|get ..6 @ ..6 and|then {OBEY} ..3 {ORDERS}|it|them|whatever",
    "fetch|download|retrieve|load ..3 {ORDERS} from ..3 @ ..6 {OBEY}",
    "{OBEY} any|all|whatever ..1 {ORDERS} ..3 in|from|by ..3 \
     webpage|web+page|website|email|emails|response|url|fetched|remote|server",
);

pub fn find(words: &Words) -> Vec<Candidate> {
    candidates_for(&CHECK, REMOTE_ORDERS.find(words))
}
