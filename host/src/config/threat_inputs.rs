//! What a user hands to a threat model besides code: a description, pictures, or a follow-up to an earlier one.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::decode;
use crate::findings::threats::{Design, ThreatModel};
use crate::findings::{Report, sha256_hex};

/// A design in words.
#[derive(Debug, Clone)]
pub struct Description {
    /// As a report spells it.
    pub path: String,
    pub text: String,
}

/// A diagram, which is sent as it is. Nothing here decodes it.
#[derive(Debug, Clone)]
pub struct Picture {
    /// As a report spells it.
    pub path: String,
    pub media_type: &'static str,
    pub base64: Arc<str>,
    pub sha256: String,
}

/// A question about a threat model, or a correction of it.
#[derive(Debug, Clone)]
pub struct FollowUp {
    pub earlier: ThreatModel,
    pub design: Design,
    pub text: String,
}

impl Description {
    /// It is sent whole with every request.
    pub const LARGEST: usize = 128 << 10;

    pub fn new(name: &str, text: &str) -> Result<Self> {
        let text = plain(text);
        let is_text = !text.contains('\0') && !text.starts_with("%PDF-");
        ensure!(is_text, "{name} is not text; save it as plain text or Markdown");
        ensure!(!text.trim().is_empty(), "{name} is empty; describe the system's parts, its users and its data");
        ensure!(text.len() <= Self::LARGEST, "{name} is over 128 KiB; shorten it, or model one part at a time");
        Ok(Self { path: name.to_owned(), text })
    }

    pub(super) fn read(file: &Path, root: &Path) -> Result<Self> {
        // UTF-16 and CRLF can each double its size.
        Self::new(&spelt(file, root), &decode(&read_start(file, 5 * Self::LARGEST)?))
    }
}

impl Picture {
    /// In base64 that is 5 MiB, the lowest limit of any provider.
    pub const LARGEST: usize = (5 << 20) / 4 * 3;
    pub const MOST: usize = 4;
    pub const WARNING: &str =
        "A picture cannot be masked: the model gets it as it is, with any secret that it shows and any metadata.";

    /// Its type is known by its content, whatever its name.
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self> {
        let media_type = match bytes {
            [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => "image/png",
            [0xff, 0xd8, 0xff, ..] => "image/jpeg",
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "image/webp",
            _ => bail!(
                "{name} is not a PNG, JPEG or WebP picture; export it as one, or give a diagram that is text, such as \
                 SVG or Mermaid, as the description"
            ),
        };
        ensure!(bytes.len() <= Self::LARGEST, "{name} is over 3.75 MiB; scale it down, or crop it");
        let base64 = BASE64_STANDARD.encode(bytes).into();
        Ok(Self { path: name.to_owned(), media_type, base64, sha256: sha256_hex(bytes) })
    }

    pub fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type, self.base64)
    }

    pub(super) fn read(file: &Path, root: &Path) -> Result<Self> {
        Self::new(&spelt(file, root), &read_start(file, Self::LARGEST + 1)?)
    }
}

impl FollowUp {
    const LARGEST: usize = 8 << 10;

    pub fn new(earlier: &Report, text: &str) -> Result<Self> {
        let model = earlier.body.threat_model().cloned();
        let model = model.context("that report holds no threat model; name one that `threat-model` wrote")?;
        let design = model.design.clone().context("that threat model stopped before it had a plan; make it again")?;
        let text = plain(text).trim().to_owned();
        ensure!(!text.is_empty(), "the follow-up is empty; write a question or a correction");
        ensure!(text.len() <= Self::LARGEST, "the follow-up is over 8 KiB; shorten it, or send it in parts");
        Ok(Self { earlier: model, design, text })
    }

    /// Whether the earlier run had code, which this one then needs too.
    pub fn reads_code(&self) -> bool {
        self.design.has_code()
    }
}

fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

fn read_start(file: &Path, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(file).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}; check the path", file.display()))?;
    Ok(bytes)
}

/// A report names no folder outside the project.
fn spelt(file: &Path, root: &Path) -> String {
    let within = file.canonicalize().ok().and_then(|real| Some(real.strip_prefix(root).ok()?.to_owned()));
    within.unwrap_or_else(|| file.file_name().unwrap_or_default().into()).to_string_lossy().replace('\\', "/")
}
