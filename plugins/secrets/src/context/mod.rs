//! Finds passwords and keys that have no format, by what stands around them.
//!
//! One pass finds keywords. Each keyword triggers a reader that extracts a candidate, and `value` classifies it.

mod assignment;
mod call;
mod command;
pub mod continuation;
mod credential_files;
mod cursor;
pub mod decoded;
pub mod dialect;
mod hash;
mod header;
mod kind;
mod kubernetes;
pub mod line;
mod name;
mod non_secret;
mod url;
mod value;
mod words;

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::LazyLock;

use agentsec_sdk::{Confidence, File, Setup};

use self::cursor::Cursor;
use self::dialect::Dialect;
pub use self::hash::PREFIXES as HASH_PREFIXES;
pub use self::header::login;
pub use self::kind::Kind;
use self::line::Line;
use self::value::{Expect, Verdict};
pub use self::words::{in_list, is_random, words};
use crate::keyword_search::{Ends, Keywords};

/// A secret that is known by its context.
pub struct Found {
    pub kind: Kind,
    pub range: Range<usize>,
    /// The name that it is assigned to.
    pub name: Option<Range<usize>>,
    pub confidence: Confidence,
    /// If false, it is probably harmless, and is only masked.
    pub is_reported: bool,
}

/// The secrets in `file`, which may overlap. Decoded text is read without assuming the file's syntax.
pub fn find(setup: &Setup, file: &File, ends: &Ends, is_decoded: bool) -> Vec<Found> {
    let mut found = Vec::new();
    // The offset from which the file is test code or documentation.
    let illustration =
        LazyCell::new(|| if dialect::is_docs_or_test(file) { Some(0) } else { dialect::inline_tests(file) });
    let mut keep = |candidate: Candidate| {
        let illustrates = || !setup.is_untrusted() && illustration.is_some_and(|start| start <= candidate.range.start);
        let verdict = candidate.classify(file);
        let confidence = match verdict {
            Some(Verdict::Report(_)) if candidate.is_unlikely || illustrates() => Confidence::Low,
            Some(Verdict::Report(usual)) => setup.heuristic(file, usual),
            Some(Verdict::Mask) if setup.is_masking() => Confidence::Low,
            _ => return,
        };
        if confidence == Confidence::Low && !setup.is_masking() && is_plain_word(&file.text[candidate.range.clone()]) {
            return;
        }
        let is_reported = verdict != Some(Verdict::Mask);
        found.push(Found {
            kind: candidate.kind,
            range: candidate.range,
            name: candidate.name,
            confidence,
            is_reported,
        });
    };
    if !is_decoded {
        credential_files::by_file_name(file).into_iter().for_each(&mut keep);
    }
    follow_keywords(file, ends, if is_decoded { Dialect::Unknown } else { Dialect::of(file) }, keep);
    found
}

pub fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.spellings()
}

/// Whether it is a short lower-case word. The host masks a reported value in every file, so such a word is dropped
/// at low confidence.
pub fn is_plain_word(value: &str) -> bool {
    value.len() < 12 && value.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// A value in a position where a secret could be.
struct Candidate {
    kind: Kind,
    range: Range<usize>,
    name: Option<Range<usize>>,
    expect: Expect,
    /// Its context suggests that it is not a real credential.
    is_unlikely: bool,
    /// Set by a reader that has already classified its decoded form.
    verdict: Option<Verdict>,
}

impl Candidate {
    fn new(kind: Kind, range: Range<usize>, expect: Expect) -> Self {
        Self { kind, range, name: None, expect, is_unlikely: false, verdict: None }
    }

    fn unlikely_if(self, is_unlikely: bool) -> Self {
        Self { is_unlikely, ..self }
    }

    fn classify(&self, file: &File) -> Option<Verdict> {
        let text = &file.text[self.range.clone()];
        let login = matches!(self.kind, Kind::Header | Kind::Key).then(|| header::holds_password(text)).flatten();
        match (self.kind, login) {
            _ if self.verdict.is_some() => self.verdict,
            (Kind::Hash, _) if crate::placeholder::is_hand_typed(text) => Some(Verdict::Mask),
            (Kind::Hash, _) => Some(Verdict::Report(Confidence::Medium)),
            _ if hash::is_hash(text) => None,
            (_, Some(true)) => Some(Verdict::Report(Confidence::High)),
            (_, Some(false)) => Some(Verdict::Mask),
            (Kind::Password | Kind::Key, _) => value::classify(text, self.expect).filter(|_| {
                let could_be_label =
                    !words::is_random(text) || !text.contains(char::is_numeric) || text.contains("\\u0");
                !(dialect::is_lock_file(file) || (could_be_label && dialect::is_translation(file)))
            }),
            _ => value::classify(text, self.expect),
        }
    }
}

/// Which reader a keyword triggers.
#[derive(Clone, Copy)]
enum Trigger {
    Name,
    /// A reader that starts just after the keyword.
    After(fn(Cursor) -> Option<Candidate>),
    /// A reader that looks on both sides of the keyword.
    Around(fn(&str, Range<usize>) -> Option<Candidate>),
    Program(&'static command::Program),
    /// A call, and the position of its password argument.
    Call(usize),
    KubernetesYaml,
    KubernetesJson,
}

fn follow_keywords(file: &File, ends: &Ends, dialect: Dialect, mut keep: impl FnMut(Candidate)) {
    let text = file.text;
    let mut line = Line::default();
    let mut name_end = 0;
    let (mut has_yaml_secret, mut has_json_secret) = (false, false);
    for (hit, trigger) in KEYWORDS.find(text, ends) {
        let after = Cursor::new(text, hit.end);
        let candidate = match trigger {
            Trigger::Name if hit.end <= name_end => None,
            Trigger::Name => {
                let name = assignment::name_around(text, hit);
                name_end = name.end;
                line.advance(text.as_bytes(), name.start);
                assignment::Assignment { text, name, dialect, line }.candidate()
            }
            Trigger::After(read) => read(after),
            Trigger::Around(read) => read(text, hit),
            Trigger::Program(program) => program.password(text, hit),
            Trigger::Call(position) => call::argument(after, position),
            Trigger::KubernetesYaml => {
                has_yaml_secret = true;
                None
            }
            Trigger::KubernetesJson => {
                has_json_secret |= kubernetes::json::ends_with_kind(&text[..hit.start]);
                None
            }
        };
        candidate.into_iter().for_each(&mut keep);
    }
    if has_yaml_secret {
        kubernetes::in_yaml(text).into_iter().for_each(&mut keep);
    }
    if has_json_secret {
        kubernetes::json::secrets(text).into_iter().for_each(keep);
    }
}

static KEYWORDS: LazyLock<Keywords<Trigger>> = LazyLock::new(|| {
    let mut entries: Vec<(&str, Trigger)> = Vec::new();
    let mut add =
        |keywords: &[&'static str], trigger| entries.extend(keywords.iter().map(|&keyword| (keyword, trigger)));
    add(name::KEYWORDS, Trigger::Name);
    add(&["://", ":\\/\\/"], Trigger::After(url::user_info));
    add(&["oracle:thin:", "oracle:oci:"], Trigger::After(url::oracle));
    add(&["@tcp(", "@unix("], Trigger::Around(url::before_network));
    add(header::SCHEMES, Trigger::After(header::after_scheme));
    add(&["authorization"], Trigger::After(header::after_name));
    add(&["identified "], Trigger::After(call::identified_by));
    add(hash::PREFIXES, Trigger::Around(hash::at));
    add(&[":5432:"], Trigger::After(credential_files::after_port));
    add(&["machine "], Trigger::After(credential_files::after_machine));
    add(&["kind: Secret", "kind: \"Secret", "kind: 'Secret"], Trigger::KubernetesYaml);
    add(&["\"Secret\"", "\"SecretList\""], Trigger::KubernetesJson);
    command::PROGRAMS.iter().for_each(|program| add(program.names, Trigger::Program(program)));
    call::CALLS.iter().for_each(|&(opening, position)| add(&[opening], Trigger::Call(position)));
    Keywords::new(entries)
});

/// Each line without the white space at its end, and where it starts.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len());
        Some((start, line.trim_end()))
    })
}
