//! Reads a tar, and any other that follows its end marker.

use std::cell::Cell;
use std::io::{self, BufReader, Read};

use tar::{Archive, Entry, EntryType};

use super::Stop;
use super::budget::{HEADER_BYTES, Limit};
use super::members::{self, Members};
use crate::source::format::{self, Format};

const BLOCK: usize = 512;

/// `outer` is the format of the file that the stream comes from.
pub fn read(stream: impl Read, outer: Format, members: &mut Members) -> Result<(), Stop> {
    let mut stream = BufReader::with_capacity(32 << 10, members.budget.meter(stream));
    let mut is_first = true;
    // This reads to the very end, where a gzip file has its checksum.
    while let Some(header) = next_nonzero_block(&mut stream)? {
        match (is_first, format::is_tar(&header)) {
            (true, true) => {}
            (true, false) => return Err(Stop::Unsupported(outer)),
            (false, true) => {
                members.archive_gap("it has entries after its end marker, which only some programs unpack")
            }
            (false, false) => {
                members.archive_gap("it has data after its end marker, which was not scanned");
                break;
            }
        }
        read_to_marker(header.as_slice().chain(&mut stream), members)?;
        is_first = false;
    }
    Ok(())
}

fn next_nonzero_block(stream: &mut impl Read) -> io::Result<Option<Vec<u8>>> {
    let mut block = Vec::with_capacity(BLOCK);
    while stream.take(BLOCK as u64).read_to_end(&mut block)? > 0 {
        if block != [0; BLOCK][..block.len()] {
            return Ok(Some(block));
        }
        block.clear();
    }
    Ok(None)
}

fn read_to_marker(stream: impl Read, members: &mut Members) -> Result<(), Stop> {
    let allowed = Cell::new(HEADER_BYTES);
    for entry in Archive::new(HeaderLimited { stream, position: 0, allowed: &allowed }).entries()? {
        let mut entry = entry?;
        let is_sparse = entry.header().entry_type().is_gnu_sparse();
        let stored = if is_sparse { entry.header().entry_size()? } else { entry.size() };
        allowed.set(entry.raw_file_position().saturating_add(stored).saturating_add(HEADER_BYTES));
        let size_check = members.budget.check_declared_size(stored);
        read_entry(&mut entry, members)?;
        size_check?;
    }
    Ok(())
}

fn read_entry(entry: &mut Entry<impl Read>, members: &mut Members) -> Result<(), Stop> {
    let kind = entry.header().entry_type();
    let name = entry.path_bytes().into_owned();
    let path = members.enter(&name)?;
    if kind.is_pax_global_extensions() && entry.size() > HEADER_BYTES {
        return Err(Limit::Header.into());
    }
    if is_ambiguous(entry, &name)? {
        members.gap(&path, members::CONFLICTING_HEADERS);
    }
    let is_folder = kind.is_dir() || kind.is_file() && name.ends_with(b"/");
    if kind.is_pax_global_extensions() || is_folder && entry.size() == 0 || members.skips(&path) {
        return Ok(());
    }

    let problem = match kind {
        _ if is_folder => Some(members::FOLDER_WITH_CONTENT),
        EntryType::Link | EntryType::Symlink => Some(members::LINK),
        EntryType::Char | EntryType::Block | EntryType::Fifo => Some(members::SPECIAL),
        EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => None,
        _ => Some("it is of an unknown kind, which another program may unpack differently"),
    };
    problem.inspect(|problem| members.gap(&path, *problem));
    if kind.is_gnu_sparse() {
        // Its holes do not come from the stream, so they have not been counted.
        members.read(&path, members.budget.meter(entry))?;
    } else if problem.is_none() || entry.size() > 0 {
        members.read(&path, entry)?;
    }
    Ok(())
}

/// Whether its attributes give a name or a size that the tar crate ignores, but another program may obey.
fn is_ambiguous(entry: &mut Entry<impl Read>, name: &[u8]) -> io::Result<bool> {
    let (is_global, size) = (entry.header().entry_type().is_pax_global_extensions(), entry.size().to_string());
    let mut attributes = entry.pax_extensions()?.into_iter().flatten().flatten();
    Ok(attributes.any(|attribute| match attribute.key_bytes() {
        b"path" => is_global || attribute.value_bytes() != name,
        b"size" => is_global || attribute.value_bytes() != size.as_bytes(),
        key => key.starts_with(b"GNU.sparse."),
    }))
}

/// Keeps the tar crate from reading a header of any length, and from mistaking a truncated stream for a whole one.
struct HeaderLimited<'a, R> {
    stream: R,
    position: u64,
    allowed: &'a Cell<u64>,
}

impl<R: Read> Read for HeaderLimited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.position += count as u64;
        match count {
            0 if !buffer.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
            _ if self.position > self.allowed.get() => Err(Limit::Header.into()),
            _ => Ok(count),
        }
    }
}
