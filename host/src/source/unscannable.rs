//! Looks into every file of an untrusted target, so that what cannot be scanned is named even if no plugin asks for it.

use cap_std::fs::Dir;

use super::format::{self, Identity};
use super::{Entry, Listing, Missed, ReadError, content};
use crate::findings::{Problem, SkipReason};

pub fn note(root: &Dir, max_file_size: u64, listing: &mut Listing) {
    let Missed { left_out, gaps, .. } = &mut listing.missed;
    for entry in &mut listing.files {
        match examine(entry, root, max_file_size) {
            Ok(None) | Err(ReadError::Skipped(SkipReason::Media)) => {}
            // It still goes to the plugins, or a signature would be a way to hide a script from them.
            Ok(Some(identity)) => gaps.push(Problem::new(format!("read only as text: {identity}")).path(&entry.path)),
            Err(why) => {
                if let ReadError::Opaque(identity) = why {
                    entry.opaque = Some(identity);
                }
                left_out.push((entry.path.clone(), why));
            }
        }
    }
}

/// Says what else a file of text is, or why a file cannot be read as text.
fn examine(entry: &Entry, root: &Dir, max_file_size: u64) -> Result<Option<Identity>, ReadError> {
    let mut content = entry.open(root, max_file_size)?;
    let mut bytes = content.head()?;
    let not_text = content::why_not_text(entry.native(), &bytes);
    let mut unreadable = not_text.or((entry.size > max_file_size).then_some(SkipReason::Oversized));

    let mut identity = format::identify(entry.native(), &bytes).map(Identity::Is);
    if identity.is_none() {
        match content.read_rest(&mut bytes, max_file_size) {
            Err(ReadError::Skipped(reason)) => unreadable = unreadable.or(Some(reason)),
            other => other?,
        }
        identity = format::within(&bytes).map(Identity::Holds);
    }
    match unreadable {
        Some(reason) => Err(identity.map_or(reason.into(), ReadError::Opaque)),
        None => Ok(identity),
    }
}
