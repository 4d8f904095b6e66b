//! Extracts what a patch adds: the output of `git format-patch`, `git diff` or `diff -u`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use gix::bstr::ByteSlice;
use regex::bytes::Regex;

use super::binary::{self, Block};
use super::delta::Delta;
use super::hunks::{Cursor, Hunks, trim_newline};
use super::pieces::SKILL;
use super::repository::File;
use super::{Extent, MAX_BYTES, Piece, Pieces, Repository, Role, link, mail};
use crate::source::{Class, FileKind};

const NO_BASE: &str =
    "not read in full: its base version is not available; name a clone that has it with `--repository`";
/// The mask for the file type in a mode, and two of the types.
const TYPE_MASK: u32 = 0o170_000;
const LINK: u32 = 0o120_000;
const SUBMODULE: u32 = 0o160_000;

/// Files by name. `None` for a file that was deleted, or is known only in part.
type Versions = HashMap<Vec<u8>, Option<File>>;

/// The header lines before a file's hunks.
#[derive(Default)]
struct Header {
    name: Vec<u8>,
    moved_from: Option<Vec<u8>>,
    old_id: Vec<u8>,
    new_id: Vec<u8>,
    file_type: Option<u32>,
    is_new: bool,
    is_deleted: bool,
}

struct Reader<'a, 'p> {
    artifact: &'a str,
    repository: &'a Repository<'a>,
    pieces: &'a mut Pieces<'p>,
    /// The number of the current commit, from 1, and all of its text outside the hunks.
    commit: usize,
    message: Vec<u8>,
    /// The files as earlier commits left them, and those that the current commit has changed.
    committed: Versions,
    changed: Versions,
    /// Each symlink's commit folder and target, by its name. They are followed after the last commit.
    links: BTreeMap<Vec<u8>, Vec<(String, Vec<u8>)>>,
    /// How many more bytes may be inflated or rebuilt.
    bytes_left: usize,
}

pub fn extract(artifact: &str, bytes: &[u8], repository: &Repository, pieces: &mut Pieces) {
    static MAIL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^From [0-9a-f]{40,64} ").expect("the pattern is valid"));
    let decoded = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
    let bytes = decoded.as_ref().map_or(bytes, |text| text.as_bytes());
    let mut reader = Reader {
        artifact,
        repository,
        pieces,
        commit: 1,
        message: Vec::new(),
        committed: Versions::new(),
        changed: Versions::new(),
        links: BTreeMap::new(),
        bytes_left: MAX_BYTES,
    };
    let (mut lines, mut is_patch) = (bytes.lines_with_terminator().peekable(), false);

    while let Some(&line) = lines.peek().filter(|_| !reader.pieces.budget.is_exhausted()) {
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
        } else if mail::announces_encoding(line, lines.peek().copied()) {
            reader.pieces.gap(artifact, "it is an encoded mail, which is not decoded; make it with `git format-patch`");
        } else if line.starts_with(b"diff --cc ") || line.starts_with(b"diff --combined ") {
            reader.pieces.gap(artifact, "it has the combined diff of a merge; make a bundle, or diff one parent");
        }
        reader.message.extend_from_slice(line);
    }
    reader.end_commit();
    reader.follow_links();
    if !is_patch && !bytes.trim().is_empty() {
        pieces.gap(artifact, "read only as text: it is not a patch; make it with `git format-patch` or `git diff`");
    }
}

impl Reader<'_, '_> {
    fn place(&self) -> String {
        format!("{}/{}", self.artifact, self.commit)
    }

    fn end_commit(&mut self) {
        let (message, place) = (mail::decode_words(&std::mem::take(&mut self.message)), self.place());
        self.pieces.add_prose(&place, Role::Message, &message.to_str_lossy());

        let folders = self.changed.keys().flat_map(|name| name.find_iter("/").map(|at| &name[..=at]).chain([&b""[..]]));
        let budget = self.pieces.budget;
        for folder in folders.take_while(|_| !budget.is_exhausted()).collect::<BTreeSet<_>>() {
            for name in [SKILL, &SKILL.to_lowercase()].map(|name| [folder, name.as_bytes()].concat()) {
                self.current(&name).into_iter().for_each(|file| self.pieces.add_context(&place, &name, &file.bytes));
            }
        }
        self.committed.extend(self.changed.drain());
    }

    fn follow_links(&mut self) {
        for (name, versions) in std::mem::take(&mut self.links) {
            for (place, target) in versions {
                if self.pieces.budget.is_exhausted() {
                    return;
                }
                let file = link::destination(&name, &target).and_then(|path| self.current(&path));
                let contents = file.filter(|file| !file.is_link).map(|file| vec![file.bytes]);
                self.pieces.add_link(&place, &name, &target, contents);
            }
        }
    }

    fn file(&mut self, lines: &mut Cursor) {
        let (header, place) = (Header::read(lines), self.place());
        let name = &header.name;
        // `end_commit` looks into each folder above the file.
        self.pieces.budget.count_work(name.len().saturating_mul(name.find_iter("/").count()));
        self.message.extend([name.as_slice(), b"\n"].concat());
        let is_encoded = lines.next_if(|line| trim_newline(line) == b"GIT binary patch").is_some();
        let block = is_encoded.then(|| binary::read(lines, self.bytes_left, self.pieces.budget)).flatten();
        let is_omitted = lines.next_if(|line| line.starts_with(b"Binary files ")).is_some();
        let hunks = Hunks::read(lines);
        if hunks.is_damaged || is_encoded && block.is_none() {
            self.pieces.gap(&place, "a change in it is damaged, cut short or too large; make the patch again");
        }
        if let Some(Block::Literal(bytes) | Block::Delta(bytes)) = &block {
            self.bytes_left -= bytes.len();
        }

        if header.is_deleted && !hunks.adds_lines() {
            self.changed.insert(name.clone(), None);
        } else if header.file_type == Some(SUBMODULE) {
            self.pieces.add_submodule(&place, name);
        } else if is_omitted {
            match self.repository.blob(&header.new_id) {
                Some(bytes) => self.binary(&header, Block::Literal(bytes)),
                None => self.report_unknown(&header, "the patch omits its content; make it with `--binary`"),
            }
        } else if let Some(block) = block {
            self.binary(&header, block);
        } else if !hunks.is_empty() || header.moved_from.is_some() {
            self.text(&header, &hunks);
        } else if header.is_new {
            self.add_whole(&header, Vec::new(), None, None);
        }
    }

    fn text(&mut self, header: &Header, hunks: &Hunks) {
        let shown = std::iter::once_with(|| hunks.whole_base(&header.old_id)).flatten();
        let whole = self.bases(header).chain(shown).find_map(|base| Some((hunks.apply(&base)?, base)));
        if let Some((patched, base)) = whole.filter(|(patched, _)| patched.bytes.len() <= self.bytes_left) {
            return self.add_whole(header, patched.bytes, Some(patched.added), Some(base));
        }
        // Context that starts inside a string or a comment would turn the added code into text.
        for (has_context, extent) in [(true, Extent::Fragment), (false, Extent::Guess)] {
            let patched = hunks.fragment(has_context, filler(&header.name));
            self.add_fragment(header, patched.bytes, Piece::change(extent, Some(patched.added)));
        }
        self.report_unknown(header, NO_BASE);
    }

    fn binary(&mut self, header: &Header, block: Block) {
        let base = self.bases(header).next();
        let bytes = match block {
            Block::Literal(bytes) => Ok(bytes),
            Block::Delta(delta) => {
                let whole = base.as_ref().and_then(|base| Delta::parse(&delta)?.apply(base, self.bytes_left));
                whole.ok_or_else(|| Delta::parse(&delta).map(Delta::insertions).unwrap_or_default())
            }
        };
        match bytes {
            Ok(bytes) => {
                let text_base = base.as_ref().filter(|base| !base.contains(&0));
                let added = text_base.and_then(|base| self.pieces.added_lines(base, &bytes));
                self.add_whole(header, bytes, added, base);
            }
            Err(insertions) => {
                self.add_fragment(header, insertions.join(&b'\n'), Piece::change(Extent::Fragment, None));
                self.report_unknown(header, NO_BASE);
            }
        }
    }

    /// A file as the patch has left it so far.
    fn current(&self, name: &[u8]) -> Option<File> {
        let known = self.changed.get(name).or_else(|| self.committed.get(name));
        known.map_or_else(|| self.repository.file(name), |file| self.copy(file))
    }

    /// Any number of changes can start from one large file, so each copy of it counts.
    fn copy(&self, file: &Option<File>) -> Option<File> {
        let file = file.as_ref().filter(|_| !self.pieces.budget.is_exhausted())?;
        self.pieces.budget.count_work(file.bytes.len());
        Some(file.clone())
    }

    /// The file before this change, looked up by name.
    fn source(&self, header: &Header) -> Option<File> {
        let Some(old_name) = &header.moved_from else { return self.current(&header.name) };
        // A copy starts from the file as it was before the commit. The clone may already have the rename.
        let in_clone = || self.repository.file(old_name).or_else(|| self.repository.file(&header.name));
        self.committed.get(old_name).map_or_else(in_clone, |file| self.copy(file))
    }

    /// The candidates for the file's base version, the likeliest first.
    fn bases<'s>(&'s self, header: &'s Header) -> impl Iterator<Item = Vec<u8>> + 's {
        let old_name = header.moved_from.as_ref().unwrap_or(&header.name);
        let is_known =
            self.committed.contains_key(old_name) || header.moved_from.is_none() && self.changed.contains_key(old_name);
        // A patch names no blob for a file that it only renames.
        let by_name = move || (is_known || header.old_id.is_empty()).then(|| self.source(header))?.map(|it| it.bytes);
        let by_id = || self.repository.blob(&header.old_id);
        let found = std::iter::once_with(by_name).chain(std::iter::once_with(by_id)).flatten();
        header.is_new.then(Vec::new).into_iter().chain(found)
    }

    fn add_whole(&mut self, header: &Header, bytes: Vec<u8>, added: Option<Vec<u32>>, base: Option<Vec<u8>>) {
        // A patch gives no mode for a file that it only renames.
        let was_link = || !header.is_new && self.source(header).is_some_and(|file| file.is_link);
        let (is_link, place) = (header.file_type.map_or_else(was_link, |file_type| file_type == LINK), self.place());
        self.bytes_left = self.bytes_left.saturating_sub(bytes.len());
        self.pieces.budget.count_work(bytes.len());
        let bytes = if is_link { trim_newline(&bytes).to_vec() } else { bytes };
        self.changed.insert(header.name.clone(), Some(File { bytes: bytes.clone(), is_link }));
        if is_link {
            return self.links.entry(header.name.clone()).or_default().push((place, bytes));
        }
        let piece = Piece { is_moved: header.moved_from.is_some(), ..Piece::change(Extent::Whole, added) };
        self.pieces.add_file(&place, &header.name, bytes, piece, base.as_deref().as_slice());
    }

    /// A fragment can show a threat, but cannot rule one out.
    fn add_fragment(&mut self, header: &Header, bytes: Vec<u8>, piece: Piece) {
        let piece = Piece { is_moved: header.moved_from.is_some(), ..piece };
        self.pieces.add_file(&self.place(), &header.name, bytes, piece, &[]);
    }

    fn report_unknown(&mut self, header: &Header, reason: &str) {
        self.changed.insert(header.name.clone(), None);
        self.pieces.add_unknown(&self.place(), &header.name, reason);
    }
}

impl Header {
    fn read(lines: &mut Cursor) -> Self {
        const IGNORED: [&str; 3] = ["old mode ", "similarity index ", "dissimilarity index "];
        let mut header = Self::default();
        if let Some(line) = lines.next_if(|line| line.starts_with(b"diff --git ")) {
            // Names may hold spaces. But the two are the same, unless a later `rename` or `copy` line gives them.
            let names = &trim_newline(line)["diff --git ".len()..];
            header.name = without_prefix(unquoted(names[names.len() / 2..].trim_start()));
        }
        while let Some(line) = lines.peek().copied().map(trim_newline) {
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
                header.file_type = file_type(mode);
            } else if let Some(ids) = after(&["index "]) {
                let (ids, mode) = ids.split_once_str(" ").unwrap_or((ids, b""));
                let (old, new) = ids.split_once_str("..").unwrap_or((ids, b""));
                (header.old_id, header.new_id) = (old.to_vec(), new.to_vec());
                header.file_type = header.file_type.or_else(|| file_type(mode));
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

/// What stands for a line that the patch does not show. In prose, blank lines would look like text pushed out of view.
fn filler(name: &[u8]) -> &'static [u8] {
    let is_code = matches!(Class::of(&name.to_str_lossy(), "").kind, FileKind::Code(_) | FileKind::Lock);
    if is_code || name.ends_with(b".json") { b"\n" } else { b"#\n" }
}

fn file_type(mode: &[u8]) -> Option<u32> {
    u32::from_str_radix(mode.trim().to_str().ok()?, 8).ok().map(|mode| mode & TYPE_MASK)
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
