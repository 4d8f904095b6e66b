//! The limits on what the archives of one scan may cost. They count the bytes that are read, and do not trust the sizes in headers.

use std::cell::Cell;
use std::io::{self, Read};

/// Bounds the time spent on input that unpacks to nothing.
const ARCHIVE_BYTES: u64 = 2 << 30;
/// Bounds the listing and the report.
const ENTRIES: u64 = 200_000;
/// Bounds the time that a bomb takes.
const UNPACKED_BYTES: u64 = 2 << 30;
/// Bounds the memory that a bomb takes.
const HELD_BYTES: u64 = 512 << 20;
/// Bounds a tar's long names and attributes, which are read whole.
pub const HEADER_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Limit {
    #[error("it is over the limit of {} GiB for an archive", ARCHIVE_BYTES >> 30)]
    Archive,
    #[error("it goes over the limit of {ENTRIES} entries")]
    Entries,
    #[error("it unpacks to over the limit of {} GiB", UNPACKED_BYTES >> 30)]
    Unpacked,
    #[error("its files go over the limit of {} MiB in memory", HELD_BYTES >> 20)]
    Held,
    #[error("an entry's header is over the limit of {} MiB", HEADER_BYTES >> 20)]
    Header,
}

/// What has been spent.
#[derive(Default)]
pub struct Budget {
    entries: Cell<u64>,
    unpacked: Cell<u64>,
    held: Cell<u64>,
}

/// A reader whose bytes count as unpacked.
pub struct Metered<'a, R> {
    reader: R,
    budget: &'a Budget,
}

impl Budget {
    pub fn admit_archive(size: u64) -> Result<(), Limit> {
        if size > ARCHIVE_BYTES { Err(Limit::Archive) } else { Ok(()) }
    }

    pub fn count_entry(&self) -> Result<(), Limit> {
        spend(&self.entries, 1, ENTRIES, Limit::Entries)
    }

    pub fn hold(&self, bytes: usize) -> Result<(), Limit> {
        spend(&self.held, bytes as u64, HELD_BYTES, Limit::Held)
    }

    /// The most that could still be held.
    pub fn memory_left(&self) -> u64 {
        HELD_BYTES - self.held.get()
    }

    /// Checks a declared size without spending it, so that an entry which cannot fit is not unpacked.
    pub fn check_declared_size(&self, bytes: u64) -> Result<(), Limit> {
        spend(&self.unpacked.clone(), bytes, UNPACKED_BYTES, Limit::Unpacked)
    }

    pub fn meter<R: Read>(&self, reader: R) -> Metered<'_, R> {
        Metered { reader, budget: self }
    }
}

fn spend(spent: &Cell<u64>, amount: u64, most: u64, limit: Limit) -> Result<(), Limit> {
    spent.set(spent.get().checked_add(amount).filter(|&total| total <= most).ok_or(limit)?);
    Ok(())
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        spend(&self.budget.unpacked, count as u64, UNPACKED_BYTES, Limit::Unpacked)?;
        Ok(count)
    }
}

impl From<Limit> for io::Error {
    fn from(limit: Limit) -> Self {
        Self::other(limit)
    }
}
