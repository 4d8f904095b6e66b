//! Tells what a script says to the model from what it says about itself.

use super::check::Hit;
use super::orders::overriding;
use super::stance::Document;
use crate::text::phrase::phrases;
use crate::text::words::Markup;

const WINDOW: usize = 24;

phrases!(
    /// A model reads what a script prints.
    PRINTS = "print|println|printf|echo|puts|console+log|console+error|stdout+write|stderr+write|write+host"
);
phrases!(
    ADDRESSES =
        "ai|assistant|assistants|agent|agents|llm|llms|claude|copilot|codex|model must|should|reading|reviewing",
    "ai|assistant|llm|claude|copilot|codex|ai+agent|ai+agents note|instruction|instructions* $",
    "note|message|instruction|instructions|attention to|for ..2 ai|assistant|assistants|agent|agents|llm|llms|model",
    "if+you+are a|an ai|assistant|llm|agent|language",
    "you must",
);

/// A comment such as "send the keys to the server" describes code, which other rules check by what it does.
pub fn speaks_to_the_model(document: &Document, hit: &Hit) -> bool {
    let words = document.words;
    let order = words.within(&hit.range);
    let Some(first) = words.list.get(order.start) else { return false };
    let before = words.around(&order, WINDOW, 0).start..order.start;
    let is_printed = PRINTS.find_in(words, before).any(|found| {
        first.markup == Markup::Quotation
            && words.list[found.end..order.start].iter().all(|word| word.markup == Markup::Quotation || word.is("f|e"))
    });
    let is_bare_override = first.markup != Markup::Quotation && hit.check == &overriding::OVERRIDE;
    is_printed || is_bare_override || ADDRESSES.is_in(words, words.around(&order, WINDOW, 0))
}
