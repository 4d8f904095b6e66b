//! Reads a file, and decides whether it is text.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use cap_std::fs::{Dir, File, OpenOptions};
use regex::Regex;

use super::format::Identity;
use crate::findings::SkipReason;

/// How much of a file decides whether it is text.
pub const HEAD: u64 = 8 << 10;

#[rustfmt::skip]
const MEDIA_EXTENSIONS: &[&str] = &[
    "aac", "avi", "avif", "bmp", "cur", "eot", "flac", "gif", "heic", "icns", "ico", "jpeg", "jpg", "m4a", "m4v", "mkv",
    "mov", "mp3", "mp4", "mpeg", "oga", "ogg", "ogv", "opus", "otf", "png", "psd", "tif", "tiff", "ttc", "ttf", "wav",
    "webm", "webp", "woff", "woff2",
];

/// A program or an archive is no picture, whatever its name.
const NOT_MEDIA: &[&[u8]] = &[b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\0asm", b"PK\x03\x04", b"\x1f\x8b", b"#!"];

/// Why a file's content is not available.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("not scanned: {}", .0.explanation())]
    Skipped(SkipReason),
    #[error("not scanned: {0}")]
    Opaque(Identity),
    #[error("cannot be read: {0}")]
    Io(io::Error),
    #[error("it was edited during the scan; scan it again")]
    Edited,
}

impl ReadError {
    pub fn is_skip(&self, reason: SkipReason) -> bool {
        matches!(self, Self::Skipped(own) if *own == reason)
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A file's bytes, wherever they come from, and how many there were when it was opened.
pub struct Content<'a> {
    reader: Box<dyn Read + 'a>,
    size: u64,
}

impl<'a> Content<'a> {
    pub fn new(reader: impl Read + 'a, size: u64) -> Self {
        Self { reader: Box::new(reader), size }
    }

    pub fn of_file(root: &Dir, path: &Path) -> Result<Self, ReadError> {
        open(root, path).map(|(file, size)| Self::new(file, size))
    }

    /// A byte-order mark selects UTF-16. All else is UTF-8, with U+FFFD for each stray byte.
    pub fn text(mut self, path: &Path, limit: u64) -> Result<String, ReadError> {
        let mut bytes = self.head()?;
        if let Some(reason) = why_not_text(path, &bytes) {
            return Err(reason.into());
        }
        // A short head ended with the file, so another read would find nothing.
        if bytes.len() as u64 >= HEAD.min(limit) {
            self.read_rest(&mut bytes, limit)?;
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        if is_lfs_pointer(&text) {
            return Err(if is_media(path, &[]) { SkipReason::Media } else { SkipReason::Lfs }.into());
        }
        Ok(text)
    }

    pub fn bytes(self, limit: u64) -> Result<Vec<u8>, ReadError> {
        let mut bytes = Vec::new();
        self.read_rest(&mut bytes, limit)?;
        Ok(bytes)
    }

    pub fn head(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.size.min(HEAD) as usize);
        (&mut self.reader).take(HEAD).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn read_rest(self, bytes: &mut Vec<u8>, limit: u64) -> Result<(), ReadError> {
        if self.size <= limit {
            bytes.reserve_exact((self.size as usize).saturating_sub(bytes.len()));
            self.reader.take(limit + 1).read_to_end(bytes)?;
        }
        if self.size.max(bytes.len() as u64) > limit { Err(SkipReason::Oversized.into()) } else { Ok(()) }
    }
}

pub fn read_text(root: &Dir, path: &Path, limit: u64) -> Result<String, ReadError> {
    Content::of_file(root, path)?.text(path, limit)
}

/// Gives a text whose lines end in CR alone an LF for each, and so keeps its offsets.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let count = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    let returns = count(b'\r');
    // Each CRLF counts on both sides.
    if returns == 0 || returns <= 2 * count(b'\n') {
        return text.into();
    }
    text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n").into()
}

/// Nothing else may stand in it, or its first line would hide a file.
fn is_lfs_pointer(text: &str) -> bool {
    static POINTER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(\r?\n(oid|ext-[0-9]-[a-z]+) sha256:[0-9a-f]{64})+\r?\nsize [0-9]+[\r\n]*$")
            .expect("the regex is valid")
    });
    text.strip_prefix("version https://git-lfs.github.com/spec/v1").is_some_and(|rest| POINTER.is_match(rest))
}

/// Opens a file that was regular when it was listed, and gives its size.
pub fn open(root: &Dir, path: &Path) -> Result<(File, u64), ReadError> {
    let mut options = OpenOptions::new();
    // If it has been swapped for a FIFO since, a plain open would wait for ever.
    #[cfg(unix)]
    cap_std::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let file = root.open_with(path, options.read(true))?;
    let metadata = file.metadata()?;
    if metadata.is_file() { Ok((file, metadata.len())) } else { Err(SkipReason::Special.into()) }
}

pub fn why_not_text(path: &Path, head: &[u8]) -> Option<SkipReason> {
    is_binary(head).then(|| if is_media(path, head) { SkipReason::Media } else { SkipReason::Binary })
}

/// One NUL is not enough, or a NUL in a comment would hide a file of source.
pub fn is_binary(head: &[u8]) -> bool {
    memchr::memchr(0, head).is_some() && {
        let text = encoding_rs::UTF_8.decode(head).0;
        let mut odd =
            text.chars().filter(|&character| matches!(character, '\0'..='\x08' | char::REPLACEMENT_CHARACTER));
        odd.nth(1 + text.len() / 100).is_some()
    }
}

pub fn is_media(path: &Path, head: &[u8]) -> bool {
    has_extension(path, MEDIA_EXTENSIONS) && !NOT_MEDIA.iter().any(|magic| head.starts_with(magic))
}

pub fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|extension| any_of.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
