//! Bounds work by counting steps, so that a file gives the same result on every run and machine.

use std::cell::Cell;

const STEPS_PER_BYTE: u64 = 40;
const SPARE_STEPS: u64 = 4_000_000;

/// What one rule, or one analysis, may spend on one file.
pub struct Budget {
    left: Cell<u64>,
}

impl Budget {
    pub fn for_size(bytes: usize) -> Self {
        Self { left: Cell::new(SPARE_STEPS + STEPS_PER_BYTE * bytes as u64) }
    }

    pub fn of(steps: u64) -> Self {
        Self { left: Cell::new(steps) }
    }

    pub fn renew(&self, bytes: usize) {
        self.left.set(Self::for_size(bytes).left.get());
    }

    /// Adds the share of another file that the work has spread to.
    pub fn allow_for(&self, bytes: usize) {
        if !self.is_spent() {
            self.left.set(self.left.get() + STEPS_PER_BYTE * bytes as u64);
        }
    }

    /// Whether the work may go on.
    pub fn spend(&self, steps: usize) -> bool {
        self.left.set(self.left.get().saturating_sub(steps as u64));
        !self.is_spent()
    }

    /// For work that hit a limit of its own.
    pub fn exhaust(&self) {
        self.left.set(0);
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }
}
