//! Reads advisories from the data grant, where each is a file or an entry of a zip.

use std::cell::RefCell;
use std::io;

use agentsec_sdk::{Context, Result, anyhow, bail, files};
use flate2::{Decompress, FlushDecompress};
use rawzip::{CompressionMethod, ReaderAt, ZipArchive, ZipFileHeaderRecord, ZipLocator};
use serde::{Deserialize, Serialize};

use super::GRANT;

/// Of one advisory. Real ones stay under a few megabytes.
const MAX_BYTES: u64 = 32 << 20;
const WINDOW_BYTES: u32 = 1 << 20;

/// Where in its file an advisory is.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Extent {
    offset: u64,
    stored_bytes: u32,
    /// The size once inflated, if it is deflated.
    inflated_bytes: Option<u32>,
    /// Also shows if a zip was replaced during the scan.
    checksum: Option<u32>,
}

/// Holds the inflater, which is costly to make for each advisory.
pub struct Reader(Decompress);

/// A file that is fetched in large pieces, since each call to the host has a cost.
struct Windowed<'a> {
    path: &'a str,
    window: RefCell<(u64, Vec<u8>)>,
}

impl Extent {
    pub fn whole_file(size: u64) -> Result<Self> {
        Ok(Self { offset: 0, stored_bytes: bounded(size)?, inflated_bytes: None, checksum: None })
    }
}

impl Reader {
    pub fn new() -> Self {
        Self(Decompress::new(false))
    }

    pub fn read(&mut self, path: &str, extent: Extent) -> Result<Vec<u8>> {
        self.unpack(files::read_data(GRANT, path, extent.offset, extent.stored_bytes)?, extent)
    }

    /// Gives `visit` each JSON entry of a zip, with its name. It fails if the entries cannot be listed.
    pub fn each_entry(
        &mut self,
        path: &str,
        size: u64,
        mut visit: impl FnMut(&str, Result<(Extent, Vec<u8>)>),
    ) -> Result<()> {
        let mut buffer = vec![0; WINDOW_BYTES as usize];
        let mut open = || {
            let file = Windowed { path, window: RefCell::default() };
            ZipLocator::new().locate_in_reader(file, &mut buffer, size).map_err(|(_, error)| error)
        };
        // The directory and the entries lie far apart, so each has a window of its own.
        let (directory, contents) = (open()?, open()?);
        let (mut records, mut count) = (directory.entries(&mut buffer), 0);
        while let Some(record) = records.next_entry()? {
            count += 1;
            let name = record.file_path();
            let name = String::from_utf8_lossy(name.as_ref());
            if name.ends_with(".json") {
                visit(&name, self.entry(&contents, &record));
            }
        }
        if count < directory.entries_hint() {
            bail!("it lists {count} of its {} entries", directory.entries_hint());
        }
        Ok(())
    }

    fn entry(&mut self, zip: &ZipArchive<Windowed>, record: &ZipFileHeaderRecord) -> Result<(Extent, Vec<u8>)> {
        let inflated_bytes = match record.compression_method() {
            CompressionMethod::STORE => None,
            CompressionMethod::DEFLATE => Some(bounded(record.uncompressed_size_hint())?),
            _ => bail!("it is neither stored nor deflated"),
        };
        let (offset, end) = zip.get_entry(record.wayfinder())?.compressed_data_range();
        let stored_bytes = bounded(end - offset)?;
        let extent = Extent { offset, stored_bytes, inflated_bytes, checksum: Some(record.crc32()) };
        let mut stored = vec![0; stored_bytes as usize];
        zip.get_ref().read_exact_at(&mut stored, offset)?;
        Ok((extent, self.unpack(stored, extent)?))
    }

    fn unpack(&mut self, mut bytes: Vec<u8>, extent: Extent) -> Result<Vec<u8>> {
        if let Some(size) = extent.inflated_bytes {
            // The inflater is only fast while it has room to spare.
            let mut inflated = Vec::with_capacity(size as usize + 512);
            self.0.reset(false);
            self.0.decompress_vec(&bytes, &mut inflated, FlushDecompress::Finish)?;
            bytes = inflated;
        }
        if extent.checksum.is_some_and(|checksum| checksum != crc32fast::hash(&bytes)) {
            bail!("its checksum is wrong");
        }
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(..'\u{feff}'.len_utf8());
        }
        Ok(bytes)
    }
}

impl ReaderAt for Windowed<'_> {
    fn read_at(&self, into: &mut [u8], offset: u64) -> io::Result<usize> {
        let (start, bytes) = &mut *self.window.borrow_mut();
        if !(*start..*start + bytes.len() as u64).contains(&offset) {
            *bytes = files::read_data(GRANT, self.path, offset, WINDOW_BYTES).map_err(io::Error::other)?;
            *start = offset;
        }
        bytes.read_at(into, offset - *start)
    }
}

/// The paths and sizes of the grant's files that match a glob.
pub fn list(glob: &str) -> Result<Vec<(String, u64)>> {
    files::glob_data(GRANT, glob).context("the advisory database cannot be listed")
}

fn bounded(size: u64) -> Result<u32> {
    if size > MAX_BYTES { Err(anyhow!("it is larger than {} MiB", MAX_BYTES >> 20)) } else { Ok(size as u32) }
}
