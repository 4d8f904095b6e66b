//! Reads all the members of a gzip file as one stream.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use super::Budget;

/// Unlike flate2's `MultiGzDecoder`, it accepts the zeros that BSD tar pads with, and counts members as entries.
pub struct Gunzip<'a, R> {
    /// `None` after the last.
    member: Option<GzDecoder<R>>,
    budget: &'a Budget,
}

impl<'a, R: BufRead> Gunzip<'a, R> {
    pub fn new(reader: R, budget: &'a Budget) -> Self {
        Self { member: Some(GzDecoder::new(reader)), budget }
    }
}

impl<R: BufRead> Read for Gunzip<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            self.budget.count_entry()?;
            let has_more = skip_zeros(member.get_mut())?;
            self.member = self.member.take().filter(|_| has_more).map(|ended| GzDecoder::new(ended.into_inner()));
        }
        Ok(0)
    }
}

/// Returns whether any data follows the zeros.
fn skip_zeros(reader: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let buffered = reader.fill_buf()?;
        match buffered.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!buffered.is_empty()),
            zeros => reader.consume(zeros),
        }
    }
}
