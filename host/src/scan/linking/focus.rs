//! Narrows what `link` says about the whole program to what a pass is about.

use std::collections::HashSet;

use crate::findings::Scope;
use crate::scan::accept::Accepted;
use crate::scan::load::Shared;
use crate::source::FileId;

pub enum Focus {
    /// The files that the user named, and of their findings those that lie in this shard. A change can open a way
    /// between files that it does not touch, so it is the comparison with the base that tells what is new.
    Target,
    /// The same files in the base commit, whichever shard has them.
    Base,
    /// Those that a model named.
    Files(HashSet<FileId>),
}

impl Focus {
    /// `None` if there is no program to link, or no change in it.
    pub fn of_target(shared: &Shared) -> Option<Self> {
        let is_unchanged = shared.source.changes.as_ref().is_some_and(|changes| changes.is_empty());
        (shared.config.scope != Scope::History && !is_unchanged).then_some(Self::Target)
    }

    /// Keeps each hit whose place or trace is in a chosen file. Failures and secrets all stay.
    pub fn narrow(&self, shared: &Shared, mut accepted: Accepted) -> Accepted {
        let is_chosen =
            |file| if let Self::Files(files) = self { files.contains(&file) } else { shared.is_named(file) };
        let is_own = |file| !matches!(self, Self::Target) || shared.is_in_shard(file);
        accepted.hits.retain(|hit| {
            is_own(hit.span.file)
                && (is_chosen(hit.span.file) || hit.trace.iter().any(|(step, _)| is_chosen(step.file)))
        });
        accepted.owners.extend(accepted.hits.iter().map(|hit| hit.span.file));
        accepted.gaps.retain(|gap| match (self, gap.path.as_deref().and_then(|path| shared.source.find(path))) {
            (Self::Target, Some(file)) => shared.is_pushed(file) && is_own(file),
            (Self::Target, None) => shared.is_first_shard(),
            (_, file) => file.is_none_or(is_chosen),
        });
        accepted
    }
}
