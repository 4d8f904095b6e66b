//! The qualified names in rows: `fs.{read,write}File`, `github.com/gin-gonic/gin.Context.Query`.

use crate::rule::Key;
use crate::syntax::languages::{LanguageId, Modules};

const MAX_EXPANDED: usize = 2_000;

/// Each name that the braces allow. `None` if they don't pair up, or allow too many.
pub fn expand(name: &str) -> Option<Vec<String>> {
    let (mut done, mut pending) = (Vec::new(), vec![name.to_owned()]);
    while let Some(name) = pending.pop() {
        let Some((before, after)) = name.split_once('}') else {
            done.push(Some(name).filter(|name| !name.contains('{'))?);
            continue;
        };
        let (start, choices) = before.rsplit_once('{')?;
        pending.extend(choices.split(',').map(|choice| format!("{start}{}{after}", choice.trim())));
        (done.len() + pending.len() <= MAX_EXPANDED).then_some(())?;
    }
    done.sort();
    done.dedup();
    Some(done)
}

/// Splits a name at any separator, so `node:fs/promises` is `fs.promises`. A Go module's version is left out.
pub fn segments(name: &str, language: LanguageId) -> impl Iterator<Item = &str> {
    let is_go = language.get().semantics.modules == Modules::Go;
    let is_version = move |part: &str| is_go && part.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok());
    let parts = name.trim_start_matches("node:").split(['.', '/', '\\', ':', '#']);
    parts.filter(move |part| !part.is_empty() && !is_version(part))
}

pub fn segment(part: &str, language: LanguageId) -> Key {
    Key::folded(part, language.get().semantics.ignore_case)
}

pub fn qualified(name: &str, language: LanguageId) -> Key {
    segments(name, language).fold(Key::NONE, |outer, part| outer.then(segment(part, language)))
}
