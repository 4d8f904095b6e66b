//! Reads a zip by its central directory, and accounts for the bytes that the directory leaves out.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipEntry, ZipFileHeaderRecord, ZipLocalFileHeader};

use super::Stop;
use super::members::{self, Members};

const BUFFER: usize = rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE;
/// The sizes and checksum that may follow an entry's data. No other entry fits in so few bytes.
const MAX_DESCRIPTOR: u64 = 24;
const DAMAGED: &str = "it is damaged, so it may not have been read in full";

/// The parts of the file that are accounted for, by where they start.
type Spans = BTreeMap<u64, Span>;

struct Span {
    end: u64,
    has_descriptor: bool,
}

/// Whether a file ends in a zip's directory.
pub fn ends(file: &File) -> bool {
    let mut buffer = vec![0; BUFFER];
    let archive = file.try_clone().ok().and_then(|file| ZipArchive::from_file(file, &mut buffer).ok());
    archive.is_some_and(|archive| matches!(archive.entries(&mut buffer).next_entry(), Ok(Some(_))))
}

pub fn read(file: File, size: u64, members: &mut Members) -> Result<(), Stop> {
    let (mut buffer, mut local_buffer) = (vec![0; BUFFER], vec![0; BUFFER]);
    let archive = ZipArchive::from_file(file, &mut buffer)?;
    let mut spans =
        Spans::from([(archive.directory_offset(), Span { end: archive.end_offset(), has_descriptor: false })]);
    let mut records = archive.entries(&mut buffer);
    while let Some(record) = records.next_entry()? {
        let path = members.enter(record.file_path().as_bytes())?;
        let Ok(entry) = archive.get_entry(record.wayfinder()) else {
            members.failure(&path, DAMAGED);
            continue;
        };
        let (start, end) = (record.local_header_offset(), entry.compressed_data_range().1);
        if spans.range(..end).next_back().is_some_and(|(_, taken)| taken.end > start) {
            members.gap(&path, "not scanned: it overlaps another part of the archive, as in a zip bomb");
            continue;
        }
        spans.insert(start, Span { end, has_descriptor: record.flags().has_data_descriptor() });
        if !entry.local_header(&mut local_buffer).is_ok_and(|local| agree(&record, &local)) {
            members.gap(&path, members::CONFLICTING_HEADERS);
        }
        match read_entry(&path, &record, &entry, members) {
            Err(Stop::Damaged) => members.failure(&path, DAMAGED),
            other => other?,
        }
    }

    let unlisted = bytes_outside(&spans, size);
    if unlisted > 0 {
        members.archive_gap(format!("{unlisted} of its bytes belong to no listed entry, and were not scanned"));
    }
    Ok(())
}

fn bytes_outside(spans: &Spans, size: u64) -> u64 {
    let first = Span { end: 0, has_descriptor: false };
    let neighbours = [&first].into_iter().chain(spans.values()).zip(spans.keys().chain([&size]));
    let holes = neighbours.map(|(before, next_start)| (before, next_start.saturating_sub(before.end)));
    holes.filter(|(before, hole)| !before.has_descriptor || *hole > MAX_DESCRIPTOR).map(|(_, hole)| hole).sum()
}

fn read_entry(
    path: &str,
    record: &ZipFileHeaderRecord,
    entry: &ZipEntry<FileReader>,
    members: &mut Members,
) -> Result<(), Stop> {
    if !record.is_dir() && members.skips(path) {
        return Ok(());
    }
    // Their content is still read, since some programs unpack these as plain files.
    match (record.external_attributes() >> 16) & 0o170_000 {
        0o120_000 => members.gap(path, members::LINK),
        0o010_000 | 0o020_000 | 0o060_000 | 0o140_000 => members.gap(path, members::SPECIAL),
        _ => {}
    }

    match record.compression_method() {
        _ if record.is_dir() && record.compressed_size_hint() == 0 => {}
        _ if record.flags().is_encrypted() => members.gap(path, "not scanned: it is encrypted"),
        CompressionMethod::STORE => drop(read_checked(path, record, entry.reader(), members)?),
        CompressionMethod::DEFLATE => {
            let mut inflated = DeflateDecoder::new(entry.reader());
            let is_whole = read_checked(path, record, &mut inflated, members)?;
            if is_whole && inflated.total_in() < record.compressed_size_hint() {
                members.gap(path, "it has data after the end of its compressed stream, which was not scanned");
            }
        }
        method => {
            let method = method.name().map_or_else(|| method.as_u16().to_string(), str::to_lowercase);
            members.gap(path, format!("not scanned: its compression method, {method}, is not supported"));
        }
    }
    Ok(())
}

/// Returns whether it was read to its end.
fn read_checked(
    path: &str,
    record: &ZipFileHeaderRecord,
    content: impl Read,
    members: &mut Members,
) -> Result<bool, Stop> {
    let mut content = CrcReader::new(members.budget.meter(content));
    if record.is_dir() {
        if content.read(&mut [0])? == 0 {
            return Ok(true);
        }
        members.gap(path, members::FOLDER_WITH_CONTENT);
        return Ok(false);
    }
    let is_whole = members.read(path, &mut content)?;
    let found = (content.crc().sum(), u64::from(content.crc().amount()));
    if is_whole && found != (record.crc32(), record.uncompressed_size_hint()) {
        members.failure(path, "it does not match its checksum or size, so it was damaged or altered");
    }
    Ok(is_whole)
}

/// Streaming unpackers use the local header, and some programs use the Unicode path field, so all must agree.
fn agree(record: &ZipFileHeaderRecord, local: &ZipLocalFileHeader) -> bool {
    let name = record.file_path().as_bytes();
    let fields = record.extra_fields().chain(local.extra_fields());
    let mut unicode_names = fields.filter(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    // That name follows a version and a checksum, and may differ in how it spells what is not ASCII.
    let is_same = |field: &[u8]| field.get(5..).is_none_or(|other| ascii(other).eq(ascii(name)));
    local.file_path().as_bytes() == name
        && local.compression_method() == record.compression_method()
        && (local.flags().has_data_descriptor() || local.compressed_size_hint() == record.compressed_size_hint())
        && unicode_names.all(|(_, field)| is_same(field))
}

fn ascii(name: &[u8]) -> impl Iterator<Item = &u8> {
    name.iter().filter(|byte| byte.is_ascii())
}
