//! Decides which unchecked work makes a scan of a trusted target incomplete.

use std::cell::LazyCell;

use super::entry::MAX_WHOLE;
use super::{Class, FileId, FileKind, Source};
use crate::config::Target;
use crate::findings::SkipReason;

/// Of PNG and JPEG, with one character for each byte.
const IMAGE_SIGNATURES: [&str; 2] = ["\u{89}PNG\r\n\u{1a}\n", "\u{ff}\u{d8}\u{ff}"];

/// How a file came to be checked less than in full.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    /// A limit on size, depth or steps, or bytes that are no text.
    Limit,
    /// Such as syntax that is not understood, or content that is kept elsewhere.
    Other,
}

impl Loss {
    /// `None` if it is the user's own choice.
    pub fn of_skip(reason: SkipReason) -> Option<Self> {
        match reason {
            SkipReason::Ignored | SkipReason::Excluded => None,
            SkipReason::Binary | SkipReason::Oversized => Some(Self::Limit),
            _ => Some(Self::Other),
        }
    }
}

impl Source {
    /// A change answers for all that it touches, so that it cannot hide code by how or where it writes it.
    pub fn is_incomplete_after(&self, file: FileId, loss: Loss) -> bool {
        let Class { kind, is_vendored } = self.class(file);
        // Only a shell or a template runs a file that starts as an image does.
        let is_image = || {
            let head = self.head(file);
            !matches!(kind, FileKind::Code("PHP" | "Shell" | "JSP" | "ASP" | "ERB" | "EJS"))
                && IMAGE_SIGNATURES.iter().any(|start| head.starts_with(start))
        };
        match loss {
            Loss::Limit if kind.is_source() && !is_vendored && !is_image() => true,
            Loss::Limit => (kind.is_source() || kind == FileKind::Data) && self.is_changed(file),
            Loss::Other => kind.is_source() && self.is_changed(file),
        }
    }

    /// Whether the user's choice of paths may hide code that stands beside a file of the scan.
    pub fn is_partial(&self, target: &Target) -> bool {
        // A folder's name is of no known kind.
        let may_be_code = |path| matches!(Class::of(path, "").kind, FileKind::Code(_) | FileKind::Other);
        target.paths.iter().any(|path| path.is_file())
            || self.missed.left_out.iter().any(|(path, why)| why.is_skip(SkipReason::Excluded) && may_be_code(path))
    }

    /// It serves for a file that cannot be scanned too.
    pub fn class(&self, file: FileId) -> Class {
        let head = LazyCell::new(|| self.head(file));
        Class::reading(self.path(file), &|| head.as_str())
    }

    /// The start of a file, with one character for each byte.
    pub(super) fn head(&self, file: FileId) -> String {
        let head = self.files[file.0].open(&self.root, MAX_WHOLE).and_then(|mut content| Ok(content.head()?));
        encoding_rs::mem::decode_latin1(&head.unwrap_or_default()).into_owned()
    }
}
