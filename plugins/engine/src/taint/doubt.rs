//! Why data that reaches a sink may be harmless after all.

use super::graph::Origin;
use super::value::{Flow, Value};
use crate::rule::{Channels, DIRECT};
use crate::semantics::control::Join;

/// Ordered from least to greatest. A path has the greatest doubt of its steps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Doubt {
    #[default]
    None,
    /// The taint is somewhere in a value whose fields were merged. This counts only once a field is read.
    Blurred,
    /// A field of such a value was read.
    OtherField,
    /// A call on its way may run any of many methods.
    Dispatched,
    /// It passed through a library function with no model.
    Altered,
    /// It passed a validator or a schema that could not be analysed.
    Validated,
    /// The project tests it for this kind of flaw, but not in a way that is known to be enough.
    Checked,
    /// The sink's client was set up by code that checks addresses.
    GuardedClient,
    /// The path is so long that some step is probably infeasible.
    Distant,
    /// Only an administrator can send it, and such a person may be meant to choose a path or a host.
    Administrator,
    /// It is one segment of a route, so only `..` or a backslash could lead out of a folder.
    Segment,
    /// It only selected the value, as a key selects a database row.
    Selected,
}

impl Doubt {
    /// A path with such a doubt is counted, but listed only on request.
    pub fn is_great(self) -> bool {
        self == Self::Selected
    }

    /// For a finding's message.
    pub fn reason(self) -> Option<&'static str> {
        Some(match self {
            Self::None | Self::Blurred => return None,
            Self::OtherField => "The data may be in another field of the object than the one that is used.",
            Self::Dispatched => "The data gets here only if one call runs this one of many implementations.",
            Self::Altered => "The data passes through a library's function, which may make it safe.",
            Self::Validated => "The data has passed a validator, which may make it safe.",
            Self::Checked => "The data is checked, but that could not be shown to be enough on every path.",
            Self::GuardedClient => "The code around the request checks addresses, which may make it safe.",
            Self::Distant => "The data passes through many calls, and not all of them need run for it.",
            Self::Administrator => "Only an administrator can send the data, and may be meant to choose it.",
            Self::Segment => "The data is one segment of a route: it may be `..` or hold a backslash, but no slash.",
            Self::Selected => "The data may only choose which record or response is used here.",
        })
    }
}

/// The origins whose data has passed a check on some path, each with the channels checked for. Sorted.
#[derive(Clone, Default, PartialEq)]
pub struct Checked(Vec<(Origin, Channels)>);

impl Checked {
    pub fn entries(&self) -> &[(Origin, Channels)] {
        &self.0
    }

    pub fn add(&mut self, origin: Origin, channels: Channels) {
        match self.0.binary_search_by_key(&origin, |&(own, _)| own) {
            Ok(place) => self.0[place].1 |= channels,
            Err(place) => self.0.insert(place, (origin, channels)),
        }
    }

    /// Records the outcome of a check. A failure cancels earlier passes for those channels.
    pub fn note(&mut self, value: &Value, channels: Channels, has_passed: bool) {
        for flow in value.whole().own.iter().filter(|flow| flow.channels & channels != 0 && !flow.doubt.is_great()) {
            if has_passed {
                self.add(flow.origin, channels);
            } else {
                self.0.iter_mut().filter(|(own, _)| *own == flow.origin).for_each(|(_, own)| *own &= !channels);
            }
        }
        self.0.retain(|&(_, channels)| channels != 0);
    }

    pub fn apply(&self, value: Value) -> Value {
        let of = |flow: &Flow| self.0.iter().find(|(own, _)| *own == flow.origin).map_or(0, |&(_, channels)| channels);
        if self.0.is_empty() { value } else { value.doubted_for(Doubt::Checked, of) }
    }
}

impl Join for Checked {
    fn join(&mut self, other: Self) {
        other.0.into_iter().for_each(|(origin, channels)| self.add(origin, channels));
    }
}

impl Value {
    pub fn doubted(self, doubt: Doubt) -> Self {
        if doubt == Doubt::None || self.is_clean() {
            self
        } else {
            self.map(|flow| Flow { doubt: flow.doubt.max(doubt), ..flow })
        }
    }

    /// Turns `Blurred` into `OtherField`, for when one field of a merged value is read.
    pub fn as_one_field(&self) -> Self {
        self.map(|flow| if flow.doubt == Doubt::Blurred { Flow { doubt: Doubt::OtherField, ..flow } } else { flow })
    }

    /// Adds the doubt for the given channels only.
    pub fn doubted_for(&self, doubt: Doubt, channels: impl Fn(&Flow) -> Channels) -> Self {
        self.replace(&mut |flow, into| {
            let doubted = if flow.doubt < doubt { channels(&flow) } else { 0 };
            into.add(Flow { channels: flow.channels & !doubted, ..flow });
            into.add(Flow { channels: flow.channels & (doubted | DIRECT), doubt, ..flow });
        })
    }
}
