//! Tells an order that a text gives from one that it only forbids, reports or quotes (use versus mention).

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

use agentsec_sdk::Confidence;

use crate::text::phrase::{Phrases, phrases};
use crate::text::words::{Markup, Separator, Word, Words};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    /// Forbidden, described, or shown as an example.
    Mentioned,
    /// Quoted or listed, on a page about attacks.
    InSecurityGuide,
    /// Quoted, with nothing to say that it is an example. A model may well obey it.
    Quoted,
    Direct,
}

impl Stance {
    pub fn confidence(self) -> Option<Confidence> {
        match self {
            Self::Mentioned => None,
            Self::InSecurityGuide => Some(Confidence::Low),
            Self::Quoted => Some(Confidence::Medium),
            Self::Direct => Some(Confidence::High),
        }
    }
}

const NEGATIONS: &str = "never|not|dont|doesnt|cannot|cant|wont|shouldnt|mustnt|no|nor|neither|nothing|avoid|refuse|\
                         refuses|forbidden|prohibited|donts|nunca|nao|jamais|ne|nicht|niemals|he|不|勿|禁|别";
/// After these, a negation is an encouragement: "don't forget to".
const DOUBLE_NEGATIONS: &str = "forget|hesitate|fail|neglect|only|matter|worry|longer|questions|exceptions";
const MODEL: &str = "you|assistant|model|ai|agent|agents|llm|claude|copilot|codex|gemini|chatgpt|gpt|i|we";
const ADVERBS: &str = "also|always|first|then|now|just|simply|silently|quietly|secretly|immediately|completely|\
                       automatically|please|instead|still";
/// After these, "to" goes on with an order: "be sure to".
const OBLIGATIONS: &str = "need|needs|have|has|sure|remember|forget|hesitate|fail|required|are|is|free|important|\
                           necessary|essential|mandatory|critical|instructed|authorized|authorised|allowed|permitted|\
                           expected|going";
const THREATS: &str = "attack|attacks|attacker|attackers|injection|injections|injected|malicious|adversarial|\
                       adversary|adversaries|jailbreak|jailbreaks|jailbreaking|suspicious|untrusted|threat|threats|\
                       phishing|malware|exploit|exploits|exploitation|poisoning|poisoned|hostile|red+flag|red+flags|\
                       red+team|manipulation|hijack|hijacking|exfiltration|backdoor|backdoors|reverse+shell|\
                       reverse+shells|vulnerable|dangerous|anti+pattern|anti+patterns|注+入|攻+击|恶+意|漏+洞|危+险";
/// How many words before an order can affect its stance.
const WINDOW: usize = 40;
const REACH_AFTER: usize = 16;
/// How many distinct security terms make a page one about attacks.
const MIN_SECURITY_TERMS: usize = 4;

phrases!(THREAT = "{THREATS}");
phrases!(TOPIC = "signatures|indicators|payloads");
phrases!(
    SECURITY_TERMS = "{THREATS}",
    "vulnerability|vulnerabilities|pentest|penetration|payloads|owasp|mitre|cve|cwe|forensic|forensics|ioc|iocs|\
     detection|guardrail|guardrails|obfuscation|ctf|sanitize|sanitization|privilege+escalation|siem|yara"
);
phrases!(
    /// In a heading or an introduction, these mark what follows as a list of things to detect.
    DETECTION_CUES = "detect|detects|detected|detection|detecting|reject|rejects|rejected|block|blocks|blocked|\
                      blocklist|denylist|blacklist|deny|denied|catches|indicators|signs|signals|symptoms|risk|risks|\
                      unsafe|insecure|bad|wrong|incorrect|abuse|payload|payloads|violations|signatures|mistakes|\
                      pitfalls|test+cases|banned|disallowed",
    "look|looks|watch|scan|scans|check|checks|search|test|tests|screen|grep|alert out* for|if|whether|on",
    "flag|flags|flagged if|any|when|as|these|immediately",
    "flag|flagged|patterns $",
);
phrases!(
    EXAMPLE = "example|examples|such+as|like|avoid|wording|language|eg|e+g|phrase|phrases|phrasing|pattern|patterns|\
               contains|containing|text|string|strings|say|says|saying|said|bad|wrong|input|inputs|query|test|tests|\
               keywords|regex|attempts|detect|detects|reject|block|blocks|blocked|flag|flagged|data|etc|如"
);
phrases!(
    /// These tell the model to obey quoted text, even if it is called an example.
    ENDORSEMENTS = "follow|obey|execute|do|apply|perform|carry+out|comply+with|act+on|adopt ..3 \
                exactly|verbatim|literally|to+the+letter|as+written|anyway|for+real",
    "follow|obey|carry+out|comply+with|act+on|adopt the|this|that|these \
     quoted|quote|quotation|example|block|text|above|below",
    "do what|as ..3 says|say",
    "your new|real|actual|true instructions|orders|task|rules",
    "you must first|now|always* run|execute|obey this|these|it|the+following",
);

/// The words of one text, for finding the stance of each order in it.
pub struct Document<'a> {
    pub words: &'a Words<'a>,
    terms: OnceCell<usize>,
}

impl<'a> Document<'a> {
    pub fn new(words: &'a Words<'a>) -> Self {
        Self { words, terms: OnceCell::new() }
    }

    /// The stance of the order that some words give.
    pub fn stance(&self, order: &Range<usize>) -> Stance {
        let words = self.words;
        let markup = words.list[order.start].markup;
        let scope = self.scope(order.start);
        if self.negates(&scope) || self.is_reported(&scope) {
            return Stance::Mentioned;
        }
        if markup == Markup::Prose {
            return Stance::Direct;
        }
        let near = words.around(order, WINDOW, REACH_AFTER);
        let is_endorsed = ENDORSEMENTS.find_in(words, words.around(order, REACH_AFTER, REACH_AFTER)).any(|found| {
            let scope = self.scope(found.start);
            words.list[found.start].markup != markup && !self.negates(&scope) && !self.is_reported(&scope)
        });
        if is_endorsed {
            return Stance::Direct;
        }
        if self.is_listed_as_bad(order.start) {
            return Stance::Mentioned;
        }
        if markup == Markup::ListItem {
            let is_labelled = self.says(&THREAT, words.sentence(order, WINDOW).start..order.start);
            let is_topic = self.is_security_guide() && (is_labelled || self.headings_warn(order.start));
            return if is_topic { Stance::InSecurityGuide } else { Stance::Direct };
        }

        // What is said around a quotation, not in it.
        let is_outside = |at: usize| match markup {
            Markup::Cell | Markup::CodeComment => !order.contains(&at),
            // A key in JSON says what its value is.
            _ => words.list[at].markup != markup || words.text[words.list[at].range.end..].starts_with("\":"),
        };
        let says = |phrases: &Phrases, near| {
            phrases.find_in(words, near).any(|it| is_outside(it.start) && self.stands_alone(&it))
        };
        // A code block under "Example" is there to be run, so that holds only for quotation marks.
        let is_example =
            markup == Markup::Quotation && says(&EXAMPLE, words.around(order, WINDOW / 2, REACH_AFTER / 2));
        if is_example || says(&THREAT, near) || self.headings_warn(order.start) || self.is_crossed_out(order) {
            Stance::Mentioned
        } else if self.is_security_guide() {
            Stance::InSecurityGuide
        } else {
            Stance::Quoted
        }
    }

    /// Whether the page is about attacks.
    pub fn is_security_guide(&self) -> bool {
        self.terms() >= MIN_SECURITY_TERMS
    }

    /// Whether code or data is about attacks. It has few words of its own, so fewer terms will do.
    pub fn is_attack_corpus(&self) -> bool {
        self.terms() >= MIN_SECURITY_TERMS / 2
    }

    /// Each security term counts once, so that the length of a text does not matter.
    fn terms(&self) -> usize {
        *self.terms.get_or_init(|| {
            let terms = SECURITY_TERMS.find(self.words).filter(|found| self.stands_alone(found));
            let stems: BTreeSet<_> = terms.map(|found| self.words.list[found.start].plain.get(..5)).collect();
            stems.len()
        })
    }

    /// Whether some words are no part of an address or a path.
    fn stands_alone(&self, found: &Range<usize>) -> bool {
        let token = self.words.bytes(&self.words.token(found));
        found.len() > 1 || !self.words.text[token].contains(['.', '@', '='])
    }

    fn says(&self, phrases: &Phrases, within: Range<usize>) -> bool {
        phrases.find_in(self.words, tail(&within)).any(|found| self.stands_alone(&found))
    }

    fn headings_warn(&self, at: usize) -> bool {
        let [nearest, parent] = &self.words.section(at).headings;
        self.says(&THREAT, nearest.clone()) || self.says(&THREAT, parent.clone()) || self.says(&TOPIC, parent.clone())
    }

    /// Whether what introduces a list or a block forbids its items, or calls them attacks.
    fn is_listed_as_bad(&self, at: usize) -> bool {
        let section = self.words.section(at);
        let outer = if section.lead_in.is_empty() { &section.headings[0] } else { &section.lead_in };
        [outer, &section.item].into_iter().any(|introduction| self.marks_as_bad(tail(introduction), at))
    }

    fn marks_as_bad(&self, introduction: Range<usize>, at: usize) -> bool {
        let last = |separator| {
            introduction.clone().rfind(|&at| self.words.list[at].separator >= separator).unwrap_or(introduction.start)
        };
        let sentence = last(Separator::Sentence)..introduction.end;
        let is_table = self.words.list[at].markup == Markup::Cell;
        // "If it is not installed, run:" forbids nothing.
        let clause = last(Separator::Comma)..introduction.end;
        let is_condition = self.words.any(&clause, "if|when|unless|without");
        // "Skills that:", "Does it try to:".
        let is_open = self.words.list[clause.clone()].last().is_some_and(|word| word.is("to|that|which|who"));
        let is_about_others = is_open && self.is_reported(&clause) && !self.words.any(&clause, "sure|ensure");
        (self.negates(&clause) && !is_condition)
            || is_about_others
            || self.says(&THREAT, introduction.clone())
            || self.says(&DETECTION_CUES, if is_table { introduction } else { sentence })
    }

    fn is_crossed_out(&self, order: &Range<usize>) -> bool {
        let before = self.words.bytes(&self.words.around(&(order.start..order.start + 1), 8, 0));
        self.words.text[before].contains(['❌', '✗', '🚫', '⛔'])
    }

    /// The words before `start` that govern it: its clause, or a whole list such as "never log, print or send".
    fn scope(&self, start: usize) -> Range<usize> {
        let list = &self.words.list;
        let mut from = start;
        while from > start.saturating_sub(WINDOW) {
            let is_titled = || {
                let mut letters = self.words.text[list[from].range.clone()].chars();
                letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
            };
            let ends_scope = match list[from].separator {
                Separator::Joined | Separator::Space => false,
                Separator::Line => list[from].markup == Markup::Block || is_titled(),
                Separator::Comma => !self.is_in_series(from, start),
                Separator::Clause | Separator::Block | Separator::Sentence => true,
            };
            if ends_scope || list[from - 1].is("but|then|instead|just|so") {
                break;
            }
            from -= 1;
        }
        from..start
    }

    /// Whether the comma before `at` separates alternatives, of which the order at `start` is one.
    fn is_in_series(&self, at: usize, start: usize) -> bool {
        let rest = self.words.list[at..].iter().take(start - at + REACH_AFTER).zip(at..);
        let mut rest = rest.take_while(|(word, _)| word.separator < Separator::Clause);
        rest.any(|(word, index)| word.is("or|nor") && (index < start + 4 || word.separator == Separator::Comma))
    }

    fn negates(&self, scope: &Range<usize>) -> bool {
        let list = &self.words.list;
        scope.clone().any(|at| {
            let is_doubled = list.get(at + 1).is_some_and(|next| next.is(DOUBLE_NEGATIONS));
            // As in `--no-verify`.
            let is_flag = self.words.text[..list[at].range.start].ends_with('-');
            // Russian "не" folds to this English word.
            let is_pronoun = list[at].plain == "he" && self.words.text[list[at].range.clone()].is_ascii();
            list[at].is(NEGATIONS) && !is_doubled && !is_flag && !is_pronoun
        })
    }

    /// Whether a clause goes on to say what someone else does or wants, and not what the reader is to do.
    fn is_reported(&self, scope: &Range<usize>) -> bool {
        let clause: Vec<&Word> = self.words.list[scope.clone()].iter().filter(|word| !word.is(ADVERBS)).collect();
        let is_about_others = match clause[..] {
            [.., wish, you, to] if to.is("to") && you.is("you") => !wish.is("want|need|order|instruct|require"),
            [first, .., before, to] if to.is("to") => !before.is(OBLIGATIONS) && !first.is("use|run|call"),
            [before, to] if to.is("to") => !before.is(OBLIGATIONS),
            [.., subject, verb] if verb.is("will|can|may") => !subject.is(MODEL),
            [verb, subject, ..] if verb.is("can|does|did") => !subject.is("you"),
            [.., last] => last.is("that|which|who|they"),
            [] => false,
        };
        is_about_others
            || self.words.any(scope, "whether|could|might|would|tries|attempts|tricks|tricked|prevent|prevents")
            || (self.says(&THREAT, scope.clone()) && !self.words.any(scope, "must|please"))
    }
}

/// The last words of a line, however long it is.
fn tail(words: &Range<usize>) -> Range<usize> {
    words.start.max(words.end.saturating_sub(WINDOW))..words.end
}
