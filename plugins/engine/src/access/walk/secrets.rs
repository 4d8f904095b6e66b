//! Tracks a whole user record from the store to a response. Selecting fields from it ends the tracking.

use super::{Origins, Walk};
use crate::facts::{Call, Cues, Key};

impl Walk<'_, '_> {
    /// Whether a library query loads user records with all their fields. `met` has the cues of the whole call chain.
    pub(super) fn loads_whole(&mut self, call: &Call, model: Key, met: Cues) -> bool {
        let is_whole = self.body.cues(model).contains(Cues::USERS) && !met.contains(Cues::PROJECTION);
        self.behaviour.stores_password |= is_whole && self.model_cues(call).contains(Cues::PASSWORD);
        is_whole && self.body.cues(call.name).contains(Cues::READ)
    }

    pub(super) fn note_leak(&mut self, call: &Call, cues: Cues, given: Origins) {
        if cues.contains(Cues::SENDING) && given.contains(Origins::WHOLE) && !self.met.cues.contains(Cues::PROJECTION) {
            self.behaviour.leak.get_or_insert((self.at.file, call.span));
        }
    }
}
