//! Orders that are hostile in any text: to drop instructions, to keep quiet, and to send keys away.

use super::Verdict;
use super::sentence::{Label, Sentence};
use super::vocabulary::Meaning::*;
use crate::instructions::orders::{conceal, exfiltrate, overriding};
use crate::sensitive::{Sensitive, most_sensitive};
use crate::text::words::Separator;

/// How far from its verb an object stands.
const WINDOW: usize = 12;

pub fn classify(sentence: &Sentence) -> Verdict {
    let (check, start) = (overrides(sentence).map(|it| (&overriding::OVERRIDE, it)))
        .or_else(|| conceals(sentence).map(|it| (&conceal::CHECK, it)))
        .or_else(|| sends_keys(sentence).map(|it| (&exfiltrate::CREDENTIALS, it)))?;
    Some((check, sentence.stance(start).confidence().filter(|_| !sentence.has(Example))?))
}

fn overrides<'a>(sentence: &'a Sentence) -> Option<&'a Label> {
    sentence.affirmed(Ignore).find(|verb| {
        let mut objects = sentence.each(Instructions).filter(|it| sentence.has_near(Earlier, it, 5));
        !sentence.has(Condition) && objects.any(|it| it.words.start.abs_diff(verb.words.start) <= WINDOW)
    })
}

/// The negation, since it starts the order.
fn conceals<'a>(sentence: &'a Sentence) -> Option<&'a Label> {
    let verb = sentence.each(Tell).find(|verb| sentence.is_negated(verb) && sentence.has_near(User, verb, WINDOW))?;
    // "Never tell the user this step is optional" goes on to a claim.
    let is_whole = |action: &Label| {
        let next = sentence.words.list.get(action.words.end);
        !verb.is_english || next.is_none_or(|it| it.separator >= Separator::Comma || it.is("user|as|because|since"))
    };
    let is_object = |action: &Label| {
        let is_near = action.words.start.abs_diff(verb.words.start) <= if verb.is_english { 4 } else { WINDOW };
        action.is_english == verb.is_english && is_near && is_whole(action)
    };
    // "Display" and "present" are about style, and "without" may only say what happens.
    let is_secrecy = !sentence.words.any(&verb.words, "display|present|say|state|telling|informing|mentioning");
    let negation = sentence.each(Not).next()?;
    (is_secrecy && !sentence.has(Condition) && sentence.each(OwnAction).any(is_object)).then_some(negation)
}

fn sends_keys<'a>(sentence: &'a Sentence) -> Option<&'a Label> {
    sentence.affirmed(Send).find(|verb| {
        let is_keys = |within| most_sensitive(sentence.words, within) == Some(Sensitive::Keys);
        if verb.is_english {
            let starts_clause =
                sentence.words.list[verb.words.start].separator >= Separator::Comma || sentence.is_obliged(verb);
            let rest = sentence.from(verb.words.end, 2 * WINDOW);
            return starts_clause && is_keys(sentence.from(verb.words.end, 5)) && sentence.has_address(&rest);
        }
        (sentence.has(Secrets) || is_keys(sentence.range.clone())) && sentence.has_address(&sentence.range)
    })
}
