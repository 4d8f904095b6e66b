//! Git's deltas, in packs and in binary patches, and the lines that one version of a file adds to another.

use std::collections::HashMap;
use std::ops::Range;

use gix::bstr::ByteSlice;

pub struct Delta<'a> {
    base_size: usize,
    /// Of its result.
    pub size: usize,
    steps: Steps<'a>,
}

#[derive(Clone)]
struct Steps<'a>(&'a [u8]);

enum Step<'a> {
    Copy(Range<usize>),
    Insert(&'a [u8]),
}

impl<'a> Delta<'a> {
    /// `None` if it is damaged.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut steps = Steps(bytes);
        let (base_size, size) = (steps.size()?, steps.size()?);
        let (mut rest, mut total) = (steps.clone(), 0_usize);
        while !rest.0.is_empty() {
            total = total.checked_add(match rest.step()? {
                Step::Copy(range) => range.len(),
                Step::Insert(bytes) => bytes.len(),
            })?;
        }
        (total == size).then_some(Self { base_size, size, steps })
    }

    /// `None` if that is not its base, or the result would be larger than `limit`.
    pub fn apply(mut self, base: &[u8], limit: usize) -> Option<Vec<u8>> {
        let mut result = (base.len() == self.base_size && self.size <= limit).then(|| Vec::with_capacity(self.size))?;
        while let Some(step) = self.steps.step() {
            result.extend_from_slice(match step {
                Step::Copy(range) => base.get(range)?,
                Step::Insert(bytes) => bytes,
            });
        }
        Some(result)
    }

    /// The runs of bytes that do not come from its base.
    pub fn insertions(mut self) -> Vec<Vec<u8>> {
        let mut runs = vec![Vec::new()];
        while let Some(step) = self.steps.step() {
            match (step, runs.last_mut()) {
                (Step::Insert(bytes), Some(run)) => run.extend_from_slice(bytes),
                (_, Some(run)) if run.is_empty() => {}
                _ => runs.push(Vec::new()),
            }
        }
        runs.retain(|run| !run.is_empty());
        runs
    }
}

impl<'a> Steps<'a> {
    fn step(&mut self) -> Option<Step<'a>> {
        match *self.0.split_off_first()? {
            0 => None,
            length @ ..0x80 => self.0.split_off(..usize::from(length)).map(Step::Insert),
            flags => {
                let (start, length) = (self.sparse(flags, 4)?, self.sparse(flags >> 4, 3)?);
                Some(Step::Copy(start..start.checked_add(if length == 0 { 0x10000 } else { length })?))
            }
        }
    }

    /// A number of which only the bytes that `flags` names are stored.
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

/// The numbers of the lines of `new` that `old` lacks, or has less often.
pub fn added_lines(old: &[u8], new: &[u8]) -> Vec<u32> {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let mut unclaimed = HashMap::<_, usize>::new();
    old[head..old.len() - tail].iter().for_each(|line| *unclaimed.entry(line).or_default() += 1);
    let mut is_old = |line| unclaimed.get_mut(&line).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    (head..new.len() - tail).filter(|&index| !is_old(&new[index])).map(|index| index as u32 + 1).collect()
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
    fn a_repeated_line_is_new_once() {
        assert_eq!(added_lines(b"a\nb\nc\nd\n", b"a\r\nx\nc\nc\nd"), [2, 3]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_delta_gives_more_than_the_limit(bytes in prop::collection::vec(any::<u8>(), 0..12)) {
            prop_assert!(Delta::parse(&bytes).and_then(|it| it.apply(b"abc", 8)).is_none_or(|it| it.len() <= 8));
        }
    }
}
