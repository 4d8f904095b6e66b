//! The first phase: turns one file into [`Facts`], without looking at any other.

mod calls;
mod cues;
mod lower;
mod marks;
mod regex_hazards;

use self::marks::Marks;
use crate::facts::{Facts, Outline, SpecId};
use crate::rule::evaluation::Evaluator;
use crate::rule::{SpecKind, Specs};
use crate::syntax::languages::Modules;
use crate::{charging, encoding};

/// Words found in the paths of tests and examples.
const TEST_WORDS: [&str; 9] = ["test", "spec", "example", "sample", "demo", "fixture", "mock", "e2e", "bench"];
const IMPORT_WORDS: [&str; 4] = ["import", "require", "include", "from"];
/// In bytes.
const MAX_IMPORT: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Its code is lowered only when the link asks for it.
    OnRequest,
    /// The same, but its sources and sinks are matched, and not only guessed from its words.
    Probe,
    /// Its code is lowered if the prefilter says that it may have a source.
    AsNeeded,
    Full,
}

/// The encoded facts, or `None` if no flow can touch the file. `outline` has what is known from its path. `fall_short`
/// is called for each spec whose matching ran out of budget.
pub fn file(
    evaluator: Evaluator,
    specs: Specs,
    depth: Depth,
    outline: Outline,
    fall_short: &mut dyn FnMut(SpecId),
) -> Option<Vec<u8>> {
    let (document, model, Outline { is_test, program, declined, .. }) = (evaluator.document, specs.model, outline);
    let depth = if model.rules.is_empty() { Depth::AsNeeded } else { depth };
    let is_end = |&id: &SpecId| specs.is_origin(id) || model.spec(id).kind == SpecKind::Sink;
    let is_alone = document.language?.get().semantics.modules == Modules::None;
    let ends = || {
        (0..model.specs.len() as SpecId)
            .filter(is_end)
            .filter(|&id| specs.set.may_match(specs.formula(id), document))
            .collect()
    };
    let is_settled = depth == Depth::Full && !is_alone || declined.len() == model.rules.len();
    let ends: Vec<_> = if is_settled { Vec::new() } else { ends() };

    let has_sink = |rule: &usize| {
        ends.iter().any(|&id| model.spec(id).kind == SpecKind::Sink && model.spec(id).rules.contains(rule))
    };
    let is_start = |&id: &SpecId| {
        let needs_sink = || is_alone || specs.source(id).is_local;
        specs.is_origin(id)
            && model.spec(id).rules.iter().any(|rule| !declined.contains(rule) && (!needs_sink() || has_sink(rule)))
    };
    let mut ends: Vec<_> =
        ends.iter().copied().filter(|id| model.spec(*id).kind == SpecKind::Sink || is_start(id)).collect();
    let is_probed = depth == Depth::Probe;
    if is_probed {
        ends = ends.iter().copied().filter(|&id| really_matches(evaluator, specs, &ends, id)).collect();
    }
    let is_on_request = !is_alone && matches!(depth, Depth::OnRequest | Depth::Probe);
    let mut sources = ends.iter().copied().filter(|&id| specs.is_origin(id)).peekable();
    let may_have_start = !is_on_request && sources.peek().is_some();
    // Most tests pass the prefilter, but few have a source.
    let has_start = may_have_start && (!is_test || sources.any(|id| really_matches(evaluator, specs, &ends, id)));
    ends.retain(|&id| has_start || !may_have_start || !specs.is_origin(id));
    let is_needed = has_start || !is_alone && (depth == Depth::Full || !is_test && may_import_tests(document.text));
    if is_alone && !is_needed {
        return None;
    }
    let (outline, body) = match is_needed.then(|| document.program()) {
        Some(Some(program)) => {
            let marks = Marks::find(evaluator, program, specs, &declined, fall_short);
            charging::leave();
            let (outline, body) = lower::file(document, program, specs, &marks);
            (outline, encoding::to_bytes(&body))
        }
        _ => (Outline { ends, ..Outline::default() }, Vec::new()),
    };
    let has = |text: &String| memchr::memmem::find(document.text.as_bytes(), text.as_bytes()).is_some();
    let is_mentioned = |&id: &SpecId| specs.required_mentions(id).iter().any(has);
    let mentioned_sources = (0..model.specs.len() as SpecId).filter(is_mentioned).collect();
    let language = document.language;
    let outline = Outline {
        is_thorough: is_needed,
        is_probed,
        is_test,
        language,
        program,
        declined,
        mentioned_sources,
        ..outline
    };
    Some(encoding::to_bytes(&Facts { outline, body: &body }))
}

/// Whether `id`, one of the `ends` that passed the prefilter, matches. The matches are cached for the marks.
fn really_matches(evaluator: Evaluator, specs: Specs, ends: &[SpecId], id: SpecId) -> bool {
    let is_found = |id: SpecId| {
        evaluator.budget.renew(evaluator.document.text.len());
        charging::enter(&specs.rule(id).id);
        !evaluator.matches(specs.formula(id)).is_empty() || evaluator.budget.is_spent()
    };
    let has_sink = |source: SpecId| {
        let is_own = |&id: &SpecId| specs.model.spec(id).rules == specs.model.spec(source).rules;
        ends.iter().copied().filter(|&id| specs.model.spec(id).kind == SpecKind::Sink).filter(is_own).any(is_found)
    };
    (!specs.is_origin(id) || !specs.source(id).is_local || has_sink(id)) && is_found(id)
}

/// Whether the text may import a file with a test-like path. That file is then production code, so the imports must be
/// indexed.
fn may_import_tests(text: &str) -> bool {
    let is_in_import = |at: usize| {
        let before =
            text[text.floor_char_boundary(at.saturating_sub(MAX_IMPORT))..at].rsplit('\n').next().unwrap_or_default();
        let is_comment = ["# ", "// ", "* "].iter().any(|start| before.trim_start().starts_with(start));
        let is_other_word = ["specif", "special", "spect"].iter().any(|word| text[at..].starts_with(word));
        !is_comment
            && !is_other_word
            && (before.starts_with("\t\"") || IMPORT_WORDS.iter().any(|it| before.contains(it)))
    };
    TEST_WORDS.iter().any(|word| memchr::memmem::find_iter(text.as_bytes(), word).any(is_in_import))
}
