//! Decides whether a keyword belongs to a token of its format.

pub mod bounds;
mod name;

use std::ops::Range;

use agentsec_sdk::{Confidence, File, Finding, Setup};

use crate::format::{Anchor, Form, Format};
use crate::placeholder;
use crate::shape::{self, Fit, Part};
use crate::structure::Structure;

/// Up to this length, what follows a prefix may well be the rest of an identifier.
const MAX_IDENTIFIER_LEN: usize = 32;

/// The finding for the token at `keyword`, which the catalog spells as `spelling`.
///
/// A token may be longer than its shape allows, and its tail is masked too. `tail_end` is where the last one ended,
/// so that no text is read again for each keyword in it.
pub fn check(
    setup: &Setup,
    file: &File,
    keyword: Range<usize>,
    spelling: &str,
    format: &Format,
    tail_end: &mut usize,
) -> Option<Finding> {
    let (form, token, finding) = identify(setup, file, keyword, spelling, format)?;
    let Some(&Part::Run { alphabet, .. }) = form.shape.last().filter(|_| token.end >= *tail_end) else {
        return Some(finding);
    };
    *tail_end = bounds::run_end(file.text.as_bytes(), token.end, alphabet);
    Some(if *tail_end > token.end { finding.secret(file.span(token.start..*tail_end)) } else { finding })
}

fn identify(
    setup: &Setup,
    file: &File,
    keyword: Range<usize>,
    spelling: &str,
    format: &Format,
) -> Option<(&'static Form, Range<usize>, Finding)> {
    let forms = format.forms.iter().filter(|form| form.keywords.contains(&spelling));
    let mut fits = forms.filter_map(|form| Some((form, locate(file.text, keyword.clone(), spelling, form)?)));
    let finding = |fit: &Fit, advice| {
        let span = file.span(fit.range.clone());
        Finding::new(format.rule_id(), format!("Hard-coded {}. {advice}", format.title), span.clone()).secret(span)
    };
    let usual = "Revoke it, and load its replacement at run time.";
    if setup.is_masking() {
        let (form, fit) = fits.max_by_key(|(_, fit)| fit.range.len())?;
        return Some((form, fit.range.clone(), finding(&fit, usual)));
    }

    let (form, fit) = fits.find(|(form, fit)| bounds::stands_alone(file.text.as_bytes(), &fit.range, form.anchor))?;
    let random = &file.text[fit.random.clone()];
    if placeholder::is_placeholder(random, fit.alphabet)
        || (random.len() <= MAX_IDENTIFIER_LEN && name::is_identifier(random, fit.alphabet))
    {
        return None;
    }
    let low_confidence = |advice| finding(&fit, advice).confidence(Confidence::Low);
    let finding = match (form.structure)(&file.text[fit.range.clone()]) {
        Structure::Valid | Structure::ValidChecksum if format.heuristic => {
            finding(&fit, usual).confidence(setup.heuristic(file, Confidence::Medium))
        }
        Structure::Valid | Structure::ValidChecksum => finding(&fit, usual),
        Structure::BadChecksum => low_confidence("Its checksum is wrong, so it was made up or altered."),
        Structure::BadAlphabet => {
            low_confidence("It has a character that real ones lack, so it was made up or altered.")
        }
        Structure::NotASecret => return None,
    };
    Some((form, fit.range, finding))
}

/// Where a token of this form is, given its keyword.
fn locate(text: &str, keyword: Range<usize>, spelling: &str, form: &Form) -> Option<Fit> {
    let bytes = text.as_bytes();
    match form.anchor {
        // The `dd_` in `add_api_key` is not Datadog's prefix.
        Anchor::Name(_) if spelling.find(['_', '-']) == Some(2) && !bounds::starts_word(&bytes[..keyword.start]) => {
            None
        }
        Anchor::Name(words) => {
            let name = name::around(bytes, &keyword)?;
            let value = name::assigned_value(bytes, name.end)?;
            let fit = shape::fit(form.shape, bytes, value..value)?;
            let is_secret = name::names_a_secret(text, name, keyword, words)
                && !name::is_identifier(&text[fit.random.clone()], fit.alphabet);
            is_secret.then_some(fit)
        }
        _ if &bytes[keyword.clone()] != spelling.as_bytes() => None,
        // Even when masking, the `cio` in `isSuspicious…` is not a prefix.
        Anchor::Prefix if is_syllable(spelling) && !bounds::starts_word(&bytes[..keyword.start]) => None,
        Anchor::Prefix => shape::fit(form.shape, bytes, keyword),
        Anchor::Infix(head) => shape::fit(form.shape, bytes, keyword)?.preceded_by(head, bytes),
    }
}

fn is_syllable(keyword: &str) -> bool {
    keyword.len() <= 3 && keyword.bytes().all(|byte| byte.is_ascii_lowercase())
}
