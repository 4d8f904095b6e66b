//! Parses git's delta format, which packs and binary patches use.
//!
//! gix keeps its own parser private, and it needs the base. Without the base, the inserted bytes must still be scanned.

use std::ops::Range;

pub struct Delta<'a> {
    base_size: usize,
    /// The size of the result.
    pub size: usize,
    instructions: Instructions<'a>,
}

#[derive(Clone)]
struct Instructions<'a>(&'a [u8]);

enum Instruction<'a> {
    Copy(Range<usize>),
    Insert(&'a [u8]),
}

impl<'a> Delta<'a> {
    /// `None` if it is damaged.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut instructions = Instructions(bytes);
        let (base_size, size) = (instructions.size()?, instructions.size()?);
        let (mut rest, mut total) = (instructions.clone(), 0_usize);
        while !rest.0.is_empty() {
            total = total.checked_add(match rest.read()? {
                Instruction::Copy(range) => (range.end <= base_size).then_some(range.len())?,
                Instruction::Insert(bytes) => bytes.len(),
            })?;
        }
        (total == size).then_some(Self { base_size, size, instructions })
    }

    /// `None` if `base` has the wrong size, or the result would be larger than `limit`.
    pub fn apply(mut self, base: &[u8], limit: usize) -> Option<Vec<u8>> {
        let mut result = (base.len() == self.base_size && self.size <= limit).then(|| Vec::with_capacity(self.size))?;
        while let Some(instruction) = self.instructions.read() {
            result.extend_from_slice(match instruction {
                Instruction::Copy(range) => base.get(range)?,
                Instruction::Insert(bytes) => bytes,
            });
        }
        Some(result)
    }

    /// The runs of bytes that do not come from its base.
    pub fn insertions(mut self) -> Vec<Vec<u8>> {
        let mut runs = vec![Vec::new()];
        while let Some(instruction) = self.instructions.read() {
            match (instruction, runs.last_mut()) {
                (Instruction::Insert(bytes), Some(run)) => run.extend_from_slice(bytes),
                (_, Some(run)) if run.is_empty() => {}
                _ => runs.push(Vec::new()),
            }
        }
        runs.retain(|run| !run.is_empty());
        runs
    }
}

impl<'a> Instructions<'a> {
    fn read(&mut self) -> Option<Instruction<'a>> {
        match *self.0.split_off_first()? {
            0 => None,
            length @ ..0x80 => self.0.split_off(..usize::from(length)).map(Instruction::Insert),
            flags => {
                let (start, length) = (self.sparse(flags, 4)?, self.sparse(flags >> 4, 3)?);
                Some(Instruction::Copy(start..start.checked_add(if length == 0 { 0x10000 } else { length })?))
            }
        }
    }

    /// Reads a little-endian number. Only the bytes whose bit is set in `flags` are stored; the others are zero.
    fn sparse(&mut self, flags: u8, bytes: usize) -> Option<usize> {
        let mut stored = (0..bytes).filter(|index| flags >> index & 1 == 1);
        stored.try_fold(0, |number, index| Some(number | usize::from(*self.0.split_off_first()?) << (8 * index)))
    }

    fn size(&mut self) -> Option<usize> {
        let mut size = 0;
        for shift in (0..usize::BITS).step_by(7) {
            let byte = *self.0.split_off_first()?;
            size |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(size);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_delta_copies_and_inserts() {
        let delta = || Delta::parse(b"\x05\x06\x01x\x01y\x91\x01\x03\x01z").unwrap();
        assert_eq!(delta().apply(b"abcde", 6).unwrap(), b"xybcdz");
        assert_eq!(delta().insertions(), [b"xy".as_slice(), b"z"]);
        assert_eq!((delta().apply(b"abcd", 6), delta().apply(b"abcde", 5)), (None, None));
    }

    #[test]
    fn a_copy_from_outside_the_base_is_refused_before_any_work() {
        assert!(Delta::parse(b"\x05\x03\x91\x02\x03").is_some());
        assert!(Delta::parse(b"\x05\x03\x91\x03\x03").is_none());
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_delta_gives_more_than_the_limit(bytes in prop::collection::vec(any::<u8>(), 0..12)) {
            prop_assert!(Delta::parse(&bytes).and_then(|it| it.apply(b"abc", 8)).is_none_or(|it| it.len() <= 8));
        }
    }
}
