//! The components' allocator. Analysis makes and drops millions of small values, and keeping their blocks in one free list
//! for each size is several times as fast as the default allocator, which merges them.

#![expect(unsafe_code, reason = "an allocator hands out raw memory")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

/// Small sizes are rounded up to a multiple of this, which is also their alignment.
const STEP: usize = 16;
const SIZES: usize = 32;
/// Small blocks are cut from chunks of this size, which are never given back.
const CHUNK: Layout = Layout::new::<[u128; 4096]>();

#[cfg(all(target_arch = "wasm32", not(target_feature = "atomics")))]
#[global_allocator]
static ALLOCATOR: FreeLists = FreeLists::new();

// SAFETY: without atomics, WebAssembly has one thread.
#[cfg(all(target_arch = "wasm32", not(target_feature = "atomics")))]
unsafe impl Sync for FreeLists {}

struct FreeLists {
    /// A free block holds the address of the next.
    heads: [Cell<*mut u8>; SIZES],
    /// The start and the length of the latest chunk's unused part.
    unused: Cell<(*mut u8, usize)>,
}

impl FreeLists {
    const fn new() -> Self {
        Self { heads: [const { Cell::new(ptr::null_mut()) }; SIZES], unused: Cell::new((ptr::null_mut(), 0)) }
    }

    #[inline(never)]
    fn cut(&self, size: usize) -> *mut u8 {
        let (mut start, mut length) = self.unused.get();
        if length < size {
            // SAFETY: a chunk is not empty.
            (start, length) = (unsafe { System.alloc(CHUNK) }, CHUNK.size());
        }
        if !start.is_null() {
            self.unused.set((start.wrapping_add(size), length - size));
        }
        start
    }
}

/// `None` for what is left to the default allocator.
fn list_for(size: usize, align: usize) -> Option<usize> {
    Some(size.wrapping_sub(1) / STEP).filter(|&list| list < SIZES && align <= STEP)
}

// SAFETY: a block is in use or in the list for its size, never both, and is large and aligned enough for any layout of that list.
unsafe impl GlobalAlloc for FreeLists {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(list) = list_for(layout.size(), layout.align()) else { return unsafe { System.alloc(layout) } };
        let block = self.heads[list].get();
        if block.is_null() {
            return self.cut((list + 1) * STEP);
        }
        self.heads[list].set(unsafe { block.cast::<*mut u8>().read() });
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match list_for(layout.size(), layout.align()) {
            Some(list) => unsafe { block.cast::<*mut u8>().write(self.heads[list].replace(block)) },
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match (list_for(layout.size(), layout.align()), list_for(size, layout.align())) {
            (None, None) => unsafe { System.realloc(block, layout, size) },
            (old, new) if old == new => block,
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, layout.size().min(size));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn blocks_are_aligned_and_keep_their_bytes(steps in prop::collection::vec((0..64usize, 1..700usize, 0..7u32), 1..900)) {
            let (lists, mut slots) = (FreeLists::new(), [None::<(*mut u8, Layout)>; 64]);
            for (slot, size, power) in steps {
                let holds_own = |block: *mut u8, size| (0..size).all(|at| unsafe { *block.add(at) } == slot as u8);
                let (block, align) = match slots[slot].take() {
                    None => (unsafe { lists.alloc(Layout::from_size_align(size, 1 << power)?) }, 1 << power),
                    Some((block, layout)) if power % 2 == 0 => {
                        prop_assert!(holds_own(block, layout.size()));
                        unsafe { lists.dealloc(block, layout) };
                        continue;
                    }
                    Some((block, layout)) => {
                        let moved = unsafe { lists.realloc(block, layout, size) };
                        prop_assert!(holds_own(moved, layout.size().min(size)));
                        (moved, layout.align())
                    }
                };
                prop_assert_eq!(block.addr() % align, 0);
                unsafe { block.write_bytes(slot as u8, size) };
                slots[slot] = Some((block, Layout::from_size_align(size, align)?));
            }
        }
    }
}
