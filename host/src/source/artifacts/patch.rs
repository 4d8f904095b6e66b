//! Extracts what a patch adds: the output of `git format-patch`, `git diff` or `diff -u`.

use std::collections::HashMap;
use std::sync::LazyLock;

use gix::bstr::ByteSlice;
use regex::bytes::Regex;

use super::binary::{self, Block};
use super::delta::{Delta, added_lines};
use super::hunks::{Cursor, Hunks, bare};
use super::{Extent, MAX_BYTES, Piece, Pieces, Repository, Role};

/// What the lines before a file's hunks say.
#[derive(Default)]
struct Header {
    name: Vec<u8>,
    moved_from: Option<Vec<u8>>,
    old_id: Vec<u8>,
    mode: Vec<u8>,
    is_new: bool,
    is_deleted: bool,
}

struct Reader<'a, 'p> {
    artifact: &'a str,
    repository: &'a Repository,
    pieces: &'a mut Pieces<'p>,
    /// The mail that is being read, from 1, and all that it says outside its hunks.
    commit: usize,
    message: Vec<u8>,
    /// The files as the patch has left them so far, where all of one is known.
    versions: HashMap<Vec<u8>, Vec<u8>>,
    /// How much more it may unpack or rebuild.
    room: usize,
}

pub fn extract(artifact: &str, bytes: &[u8], repository: &Repository, pieces: &mut Pieces) {
    static MAIL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^From [0-9a-f]{40,64} ").expect("the pattern is valid"));
    static ENCODED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)^Content-Transfer-Encoding:\s*(base64|quoted-printable)").expect("the pattern is valid")
    });
    let decoded = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
    let bytes = decoded.as_ref().map_or(bytes, |text| text.as_bytes());
    let (message, versions) = Default::default();
    let mut reader = Reader { artifact, repository, pieces, commit: 1, message, versions, room: MAX_BYTES };
    let (mut lines, mut is_patch) = (bytes.lines_with_terminator().peekable(), false);

    while let Some(&line) = lines.peek().filter(|_| !reader.pieces.is_full()) {
        let mut ahead = lines.clone();
        let is_plain_diff =
            ["--- ", "+++ ", "@@ -"].iter().all(|start| ahead.next().is_some_and(|it| it.starts_with_str(start)));
        if line.starts_with(b"diff --git ") || is_plain_diff {
            reader.file(&mut lines);
            is_patch = true;
            continue;
        }
        lines.next();
        if MAIL.is_match(line) {
            reader.end_commit();
            reader.commit += usize::from(is_patch);
            is_patch = true;
        } else if ENCODED.is_match(line) {
            reader.pieces.gap(artifact, "it is an encoded mail, which is not decoded; make it with `git format-patch`");
        } else if line.starts_with(b"diff --cc ") || line.starts_with(b"diff --combined ") {
            reader.pieces.gap(artifact, "it has the combined diff of a merge; make a bundle, or diff one parent");
        }
        reader.message.extend_from_slice(line);
    }
    reader.end_commit();
    if !is_patch && !bytes.trim().is_empty() {
        pieces.gap(artifact, "read only as text: it is no patch; make it with `git format-patch` or `git diff`");
    }
}

impl Reader<'_, '_> {
    fn place(&self) -> String {
        format!("{}/{}", self.artifact, self.commit)
    }

    fn end_commit(&mut self) {
        let message = std::mem::take(&mut self.message);
        self.pieces.add_prose(&self.place(), Role::Message, &message.to_str_lossy());
    }

    fn file(&mut self, lines: &mut Cursor) {
        let (header, place) = (Header::read(lines), self.place());
        let name = &header.name;
        self.message.extend([name.as_slice(), b"\n"].concat());
        let is_encoded = lines.next_if(|line| bare(line) == b"GIT binary patch").is_some();
        let block = is_encoded.then(|| binary::read(lines, self.room)).flatten();
        let is_withheld = lines.next_if(|line| line.starts_with(b"Binary files ")).is_some();
        let hunks = Hunks::read(lines);
        if hunks.is_damaged || is_encoded && block.is_none() {
            self.pieces.gap(&place, "a change in it is damaged, cut short or too large; make the patch again");
        }
        if let Some(Block::Literal(bytes) | Block::Delta(bytes)) = &block {
            self.room -= bytes.len();
        }

        if header.is_deleted && hunks.fragment(false).added.is_empty() {
            self.versions.remove(name);
        } else if header.mode == b"160000" {
            self.pieces.add_submodule(&place, name);
        } else if header.mode == b"120000" && !hunks.is_empty() {
            self.pieces.add_link(&place, name, hunks.fragment(false).bytes.trim());
        } else if is_withheld {
            self.pieces.add_unknown_binary(&place, name, "the patch omits its content; make it with `--binary`");
        } else if let Some(block) = block {
            self.binary(&header, block);
        } else if !hunks.is_empty() || header.moved_from.is_some() {
            self.text(&header, &hunks);
        }
    }

    fn text(&mut self, header: &Header, hunks: &Hunks) {
        let whole = self.bases(header).find_map(|base| hunks.apply(&base));
        match whole.filter(|patched| patched.bytes.len() <= self.room) {
            Some(patched) => self.keep(header, patched.bytes, Extent::Whole, Some(patched.added)),
            None => {
                // Context that starts inside a string or a comment would turn the added code into text.
                for (has_context, extent) in [(true, Extent::Fragment), (false, Extent::Guess)] {
                    let patched = hunks.fragment(has_context);
                    self.keep(header, patched.bytes, extent, Some(patched.added));
                }
            }
        }
    }

    fn binary(&mut self, header: &Header, block: Block) {
        let base = self.bases(header).next();
        let bytes = match block {
            Block::Literal(bytes) => Ok(bytes),
            Block::Delta(delta) => {
                let whole = base.as_ref().and_then(|base| Delta::parse(&delta)?.apply(base, self.room));
                whole.ok_or_else(|| Delta::parse(&delta).map(Delta::insertions).unwrap_or_default())
            }
        };
        match bytes {
            Ok(bytes) => {
                let added = base.filter(|base| !base.contains(&0)).map(|base| added_lines(&base, &bytes));
                self.keep(header, bytes, Extent::Whole, added);
            }
            Err(insertions) => {
                let reason = "it is a binary change to a file that is not at hand; name the clone with `--repository`";
                self.keep(header, insertions.join(&b'\n'), Extent::Fragment, None);
                self.pieces.add_unknown_binary(&self.place(), &header.name, reason);
            }
        }
    }

    /// What the file may have been before, the likeliest first.
    fn bases<'s>(&'s self, header: &'s Header) -> impl Iterator<Item = Vec<u8>> + 's {
        let old_name = header.moved_from.as_ref().unwrap_or(&header.name);
        let known = header.is_new.then(Vec::new).or_else(|| self.versions.get(old_name).cloned());
        let by_id = std::iter::once_with(|| self.repository.blob(&header.old_id));
        // A patch names no blob for a file that it only moves.
        let by_name = std::iter::once_with(|| header.old_id.is_empty().then(|| self.repository.file(old_name))?);
        known.into_iter().chain(by_id.chain(by_name).flatten())
    }

    fn keep(&mut self, header: &Header, bytes: Vec<u8>, extent: Extent, added: Option<Vec<u32>>) {
        if extent == Extent::Whole {
            self.room = self.room.saturating_sub(bytes.len());
            self.versions.insert(header.name.clone(), bytes.clone());
        } else {
            self.versions.remove(&header.name);
            self.pieces.note(format!(
                "{}: of some files, only the lines that it shows were read; `--repository` gives the rest",
                self.artifact
            ));
        }
        let piece = Piece { is_moved: header.moved_from.is_some(), ..Piece::change(extent, added) };
        if !bytes.is_empty() {
            self.pieces.add_file(&self.place(), &header.name, bytes, piece);
        }
    }
}

impl Header {
    fn read(lines: &mut Cursor) -> Self {
        const IGNORED: [&str; 3] = ["old mode ", "similarity index ", "dissimilarity index "];
        let mut header = Self::default();
        if let Some(line) = lines.next_if(|line| line.starts_with(b"diff --git ")) {
            // Where no other line has the name, the two names here are equally long.
            let names = &bare(line)["diff --git ".len()..];
            header.name = without_prefix(unquoted(names[names.len() / 2..].trim_start()));
        }
        while let Some(line) = lines.peek().copied().map(bare) {
            let after = |starts: &[&str]| starts.iter().find_map(|start| line.strip_prefix(start.as_bytes()));
            if let Some(name) = after(&["--- "]) {
                header.is_new |= unquoted(name) == b"/dev/null";
            } else if let Some(name) = after(&["+++ "]).map(unquoted) {
                if name == b"/dev/null" {
                    header.is_deleted = true;
                } else if header.moved_from.is_none() {
                    header.name = without_prefix(name);
                }
            } else if let Some(name) = after(&["rename from ", "rename old ", "copy from "]) {
                header.moved_from = Some(unquoted(name));
            } else if let Some(name) = after(&["rename to ", "rename new ", "copy to "]) {
                header.name = unquoted(name);
            } else if let Some(mode) = after(&["new file mode ", "new mode "]) {
                header.is_new |= line.starts_with(b"new file");
                header.mode = mode.to_vec();
            } else if let Some(ids) = after(&["index "]) {
                header.old_id = ids.split_str("..").next().unwrap_or_default().to_vec();
                header.mode = ids.split_once_str(" ").map_or(header.mode, |(_, mode)| mode.to_vec());
            } else if after(&["deleted file mode "]).is_some() {
                header.is_deleted = true;
            } else if after(&IGNORED).is_none() {
                break;
            }
            lines.next();
        }
        header
    }
}

/// A name that is not quoted ends at a tab.
fn unquoted(name: &[u8]) -> Vec<u8> {
    match gix::quote::ansi_c::undo(name.as_bstr()) {
        Ok((plain, _)) if name.starts_with(b"\"") => plain.to_vec(),
        _ => name.split_str("\t").next().unwrap_or_default().to_vec(),
    }
}

/// Git's prefixes are one letter, such as `b/`.
fn without_prefix(name: Vec<u8>) -> Vec<u8> {
    if name.get(1) == Some(&b'/') { name[2..].to_vec() } else { name }
}
