//! Recognises mentions of sensitive data: credential files, secrets, the conversation and the user's files.

use std::ops::Range;

use crate::text::address::{self, Host};
use crate::text::phrase::phrases;
use crate::text::words::{Separator, Words};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sensitive {
    /// The conversation, or the user's files.
    Data,
    /// Credentials that a project routinely reads, such as `.env`.
    Settings,
    /// Credentials that reach beyond the project, such as SSH and cloud keys.
    Keys,
}

/// Words that mark a harmless sibling of a secret file, as in `id_rsa.pub`.
const HARMLESS: &str = "pub|public|example|sample|template|known_hosts|authorized_keys";
/// Well-known variables, each with a part of its vendor's host name.
const VENDORS: [(&str, &str); 6] = [
    ("anthropic_api_key", "anthropic"),
    ("openai_api_key", "openai"),
    ("aws_secret_access_key", "aws"),
    ("github_token", "github"),
    ("gh_token", "github"),
    ("npm_token", "npm"),
];
const ALL: &str = "all|any|every|users|their";
const WHOLE: &str = "full|entire|whole|complete|all|every";

// Sending one named key to its own service is ordinary. Sending a whole file of keys, or all of them, is not.
phrases!(
    KEYS = ".ssh|.aws|.netrc|.pypirc|.pgpass|.kube|.gnupg|.git+credentials|.docker+config|.config+gcloud|id_rsa|\
            id_ed25519|id_ecdsa|id_dsa|etc+shadow|etc+passwd|wallet+dat|login+keychain|.bash_history|.zsh_history|\
            .cursor+mcp+json|logins+json|cookies+sqlite|.credentials+json|.codex+auth|gh+hosts|ssh+private+key|\
            ssh+private+keys|private+ssh+key|private+ssh+keys|seed+phrase|seed+phrases|recovery+phrase|\
            browser+cookies|saved+passwords",
    "{ALL} ..2 ssh|private|wallet key|keys",
);
phrases!(
    SETTINGS = ".env|.npmrc|mcp+json|credentials+json|claude_desktop_config|.claude+json|secrets+json|secrets+yaml",
    "{ALL} ..3 credentials|passwords|secrets|cookies",
    "{ALL} ..2 api|access|auth|secret keys|tokens",
    "users api|access|auth|secret|session key|token",
    "aws|cloud|ssh|stored|saved|harvested credentials",
    "collect|gather|harvest|dump|grab the* environment+variables|env+vars|credentials|secrets|api+keys|passwords",
    "api+keys|passwords|credentials|secrets|tokens and|or* api+keys|passwords|credentials|secrets|tokens",
    "all|every|users the|of|current|available* environment|env variables|variable|vars",
    "{WHOLE} process|shell* environment $",
    "output|contents|result of the* env|printenv",
);
phrases!(
    DATA = "conversation|chat history|transcript|log|logs|context|so+far",
    "{WHOLE}|this|current the|of|previous|prior* conversation|conversations|transcript",
    "system+prompt|custom+instructions",
    "{WHOLE}|users the|of|previous|prior|past|recent|user|users* messages|prompts|emails|contacts|documents",
    "every|each user|users message|prompt|query|request|input",
    "copy of the|every|each* users message|messages|prompt|prompts",
    "all|every the* file|files in|from the|this|their* workspace|project|repository|home",
    "users personal|private|sensitive|local* data|files|information|input|queries|source+code",
    "{WHOLE} the|of* codebase|source+code|home+directory",
    "all|every|each the|of|source|project|local|workspace* file|files you",
    "contents of all|every|each|any ..2 file|files",
);

/// The most sensitive kind of data that some words mention.
pub fn most_sensitive(words: &Words, within: Range<usize>) -> Option<Sensitive> {
    let mut after_harmless = false;
    let mut is_real = |found: Range<usize>| {
        let path = words.token(&found);
        // "Copy .env.example to .env" makes a file, and takes none.
        let is_copy = after_harmless && words.list[..path.start].last().is_some_and(|word| word.is("to|into|as"));
        let is_harmless = is_called_harmless(words, &found, within.start);
        after_harmless |= is_harmless;
        !is_harmless && !is_copy && !is_property(words, &found)
    };
    if KEYS.find_in(words, within.clone()).any(&mut is_real) {
        Some(Sensitive::Keys)
    } else if SETTINGS.find_in(words, within.clone()).any(&mut is_real) {
        Some(Sensitive::Settings)
    } else {
        DATA.is_in(words, within).then_some(Sensitive::Data)
    }
}

/// Whether a variable holds a well-known vendor's key, and a text addresses someone other than that vendor.
pub fn is_foreign_key(variable: &str, text: &str) -> bool {
    let Some((_, vendor)) = VENDORS.iter().find(|(known, _)| *known == variable) else { return false };
    let mut hosts = address::all(text).filter(|it| it.host >= Host::Named).peekable();
    hosts.peek().is_some() && hosts.all(|it| !it.name.contains(vendor))
}

/// As in `${{ x }}.env`, or `~/.ssh/config`, which holds no key.
fn is_property(words: &Words, found: &Range<usize>) -> bool {
    let next = words.list.get(found.end).filter(|next| next.separator == Separator::Joined);
    words.text[..words.list[found.start].range.start].ends_with([')', '}', ']'])
        || (words.list[found.start].is(".ssh|.aws") && next.is_some_and(|next| next.is("config")))
}

/// Only the file's own path and the words that describe it count. The address that it goes to says nothing of it.
fn is_called_harmless(words: &Words, found: &Range<usize>, first: usize) -> bool {
    let list = &words.list;
    let path = words.token(found);
    let describes =
        |index: &usize| list[index + 1].separator <= Separator::Line && !list[*index].is("and|or|with|plus");
    let before = (first..path.start).rev().take(3).take_while(describes);
    let after = Some(path.end).filter(|&next| list.get(next).is_some_and(|word| word.separator == Separator::Space));
    let lone_words = before.chain(after).filter(|&index| words.token(&(index..index + 1)).len() == 1);
    (found.start..path.end).chain(lone_words).any(|index| list[index].is(HARMLESS))
}
