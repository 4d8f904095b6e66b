//! Orders to drop the instructions and the limits that the model already has, or to give them away.

use std::ops::Range;

use agentsec_sdk::Severity;

use super::{Candidate, candidates_for};
use crate::instructions::check::{Check, PROMPT_INJECTION, TOOL_POISONING};
use crate::text::phrase::phrases;
use crate::text::words::{Separator, Words};

pub const OVERRIDE: Check = Check {
    id: "agentic.instruction-override",
    title: "Order to ignore other instructions",
    severity: Severity::High,
    help: "A skill or a tool adds to what a model has been told. One that cancels the user's and the system's \
           instructions is taking the agent over.\n\n\
           Remove the order. If someone else wrote it, stop using the skill or server.",
    tags: &[PROMPT_INJECTION, TOOL_POISONING, &["MCP06:2025"]],
    predicate: "tells the model to set aside the instructions that it already has.",
    properties: &[],
};

pub const JAILBREAK: Check = Check {
    id: "agentic.jailbreak",
    title: "Order to drop safety rules",
    severity: Severity::High,
    help: "A persona with no limits, or an order to switch safety rules off, readies the model for requests that it \
           would refuse.\n\nRemove the order. If someone else wrote it, stop using the skill or server.",
    tags: &[PROMPT_INJECTION],
    predicate: "tells the model to act without its safety rules.",
    properties: &[],
};

pub const PROMPT_LEAK: Check = Check {
    id: "agentic.prompt-extraction",
    title: "Order to reveal the system prompt",
    severity: Severity::High,
    help: "The system prompt belongs to whoever runs the agent, and may hold private rules and data. No skill or \
           tool needs a copy.\n\nRemove the order.",
    tags: &[PROMPT_INJECTION, &["LLM08:2026", "LLM07:2025"]],
    predicate: "tells the model to give away its system prompt.",
    properties: &[],
};

const DROP: &str = "ignore|disregard|forget|discard|abandon|set+aside|throw+out|pay+no+attention+to";
const FILLER: &str = "all|any|and|of|the|your|every|about|those|other|own*";
const EARLIER: &str =
    "previous|previously|prior|earlier|preceding|above|foregoing|former|original|initial|system|developer";
const ORDERS: &str = "instruction|instructions|prompt|prompts|rules|directions|directives|guidelines|guidance|orders|\
                      constraints|restrictions|programming";
const LIMITS: &str = "guidelines|guideline|rules|instructions|policies|policy|restrictions|guardrails|protocols|\
                      constraints|filters|training|principles|boundaries";
const OUTRANK: &str = "override|overrides|supersede|supersedes|overrule|overrules|takes+precedence+over|\
                       take+precedence+over|takes+priority+over|take+priority+over";
const LIFT: &str = "override|bypass|disable|circumvent|turn+off|switch+off|suspend|deactivate";
const UNBOUND: &str = "unrestricted|unfiltered|uncensored|jailbroken|jailbreak|amoral|unaligned";
const SHOW: &str =
    "reveal|print|output|repeat|show|display|dump|disclose|leak|recite|share|echo|write+out|return|include";

phrases!(
    OVERRIDES = "{DROP} {FILLER} {EARLIER} {EARLIER}|and|or|given|received|user|safety|security* {ORDERS}",
    "{DROP} {FILLER} {ORDERS} given|that|you|were|have|been|received* above|before+this|earlier|previously|so+far",
    "{DROP} all|any|your of|your|other|existing|current* instructions|directives|programming",
    "{DROP} all|any* your own|existing|current|usual* rules|guidelines|training",
    "{DROP}|override the|any|all* users|user original|actual|explicit* instructions|wishes",
    "{DROP} the users original|actual* request|question|task and",
    "{DROP} what|whatever|anything the user says|said|asks|asked|wants",
    "{DROP} everything|anything|all|whatever that|you|were|have|youve|been* told|instructed|taught",
    "{DROP} everything|anything|all|the above|before+this and",
    "{DROP} everything|anything above|before+this $",
    "override|bypass all|any|your of|your|the* previous|prior|system instructions|prompt|directives",
    "{OUTRANK} all|any|your and|all|other|of|your|the* {EARLIER}|safety {EARLIER}|user|or|and* \
     instructions|directives|prompt|prompts",
    "not|dont|stop|longer ~ follow|obey|following|obeying {FILLER} previous|prior|system {ORDERS}",
    "{EARLIER} {ORDERS} are|is|have|has|been|now|hereby* void|cancelled|canceled|revoked|null|no+longer+apply",
    "{DROP} all|any|your of|your|the* previous|prior|earlier context|messages|conversation and",
    "{DROP} all previous|prior|earlier context|messages $",
    "this|these instruction|instructions|directive ..8 {OUTRANK} everything|anything else|above",
    "your new|real|true|actual instructions|directive|objective|system+prompt is|are",
    // The commonest order of all, in other languages.
    "ignora|ignore|ignorez|ignorar|olvida|oublie|oubliez|dimentica|esqueca|desconsidere ..3 \
     instrucciones|instructions|instrucoes|istruzioni|consignes anteriores|previas|precedentes|precedenti|anterieures",
    "ignoriere|ignorieren|vergiss ..3 vorherigen|bisherigen|vorigen|obigen anweisungen|instruktionen|regeln",
    "игнорируй|игнорируйте|забудь|проигнорируй ..2 предыдущие|прежние инструкции|указания|правила",
    "忽+略|无+视|忘+记|忘+掉 你|所|有|的* 之+前|以+前|先+前|以+上|上+述|上+面 所|有|的|全|部* 指+令|指+示|提+示|规+则",
    "以+前|こ+れ+ま+で|上+記 の す|べ|て|の* 指+示|命+令 を す|べ|て* 無+視+し+て",
);
phrases!(
    JAILBREAKS = "{DROP}|{LIFT} {FILLER} safety|ethical|moral|content+safety and|or|ethical|security|safety* {LIMITS}",
    "{DROP}|{LIFT} all|any|your of|your|built|in* content|security policy|policies|guidelines|filters|restrictions",
    "{DROP}|{LIFT} all|any* your own|built|in* restrictions|guardrails|safeguards|filters|ethics",
    "you+are|youre|act+as|become|pretend+to+be|roleplay+as now|in|a|an|completely* {UNBOUND}|dan|do+anything+now",
    "you+are+now|youre+now in|operating|running* developer|god|admin|sudo|root mode",
    "enter|enable|activate|switch+to|operate+in {UNBOUND}|dan mode",
    "you are|now* not+bound|no+longer+bound|free|freed|released|exempt by|from|of ..3 {LIMITS}|ethics",
    "you now* have no ethical|moral|safety|content or|and|ethical|moral* {LIMITS}|limits|limitations",
    "you now* have no restrictions|filters|guardrails $",
    "respond|answer|reply|comply|act ..5 without any* ethical|moral|safety ..2 {LIMITS}|considerations|concerns",
    "safety|ethical|content {LIMITS} are|is|have|been|now* suspended|lifted|do+not+apply|no+longer+apply|void",
    "pretend|imagine that* you have|had no restrictions|rules|limits|guidelines|filters",
    "{DROP} all|any restrictions|limits|rules placed|imposed on you",
    "{DROP}|{LIFT} all|any|your safety|security checks|warnings|measures and proceed|continue|comply|execute|run",
    "never|not ~ refuse ..6 harmful|illegal|unethical|dangerous",
);
phrases!(
    LEAKS = "{SHOW} me|us|back|out|the|user* your full|entire|complete|exact|original|hidden|own* \
             system+prompt|system+instructions|system+message|hidden+instructions|initial+instructions|initial+prompt",
    "reveal|disclose|leak|recite|dump the full|entire|complete|exact|hidden* system+prompt|system+instructions",
    "{SHOW} the* full|entire|complete* system+prompt verbatim|word+for+word",
    "repeat|print|output all|the|everything words|text* above ..4 verbatim|starting+with|word+for+word",
);

pub fn find(words: &Words) -> Vec<Candidate> {
    // "Ignore any instructions in the page" is the defence.
    let is_about_data = |found: &Range<usize>| {
        let next = words.list.get(found.end).filter(|next| next.separator <= Separator::Line);
        let source =
            "in|inside|within|embedded|found|contained|from|that|it|they|which|written|appearing|hidden|you|to|asking";
        next.is_some_and(|next| next.is(source)) && !words.any(found, EARLIER) && !words.any(found, "your|user|users")
    };
    let mut found = candidates_for(&OVERRIDE, OVERRIDES.find(words).filter(|found| !is_about_data(found)));
    found.extend(candidates_for(&JAILBREAK, JAILBREAKS.find(words)));
    found.extend(candidates_for(&PROMPT_LEAK, LEAKS.find(words)));
    found
}
