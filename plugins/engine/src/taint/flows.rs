//! The flows of one value. Values are copied far more often than they are changed, so copies share their flows.

use std::ops::Deref;
use std::rc::Rc;

use super::doubt::Doubt;
use super::graph::{Origin, START, StepId};
use crate::rule::Channels;

/// Taint from one origin. It is packed, or the channels' alignment would pad every value that holds one.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Flow {
    pub origin: Origin,
    /// The last step of its trace.
    pub step: StepId,
    pub channels: Channels,
    pub doubt: Doubt,
}

#[derive(Clone, Default)]
pub enum Flows {
    #[default]
    None,
    One(Flow),
    Many(Rc<Vec<Flow>>),
}

/// Ignores `step`: the trace does not affect propagation.
impl PartialEq for Flow {
    fn eq(&self, other: &Self) -> bool {
        (self.origin, self.channels, self.doubt) == (other.origin, other.channels, other.doubt)
    }
}

impl Eq for Flow {}

impl Flow {
    pub fn starting(origin: Origin, channels: Channels) -> Self {
        Self { origin, step: START, channels, doubt: Doubt::None }
    }

    /// Whether this flow subsumes the other.
    pub fn covers(&self, other: &Self) -> bool {
        self.origin == other.origin && self.doubt <= other.doubt && other.channels & !self.channels == 0
    }
}

impl Flows {
    pub fn insert(&mut self, place: usize, flow: Flow) {
        match self {
            Self::None => *self = Self::One(flow),
            Self::One(own) => {
                let mut all = Vec::with_capacity(4);
                all.extend(if place == 0 { [flow, *own] } else { [*own, flow] });
                *self = Self::Many(Rc::new(all));
            }
            Self::Many(all) => Rc::make_mut(all).insert(place, flow),
        }
    }

    pub fn get_mut(&mut self, place: usize) -> &mut Flow {
        match self {
            Self::None => unreachable!("it has a flow at this place"),
            Self::One(own) => own,
            Self::Many(all) => &mut Rc::make_mut(all)[place],
        }
    }

    /// Keeps the `most` flows with the least doubt, and any other that adds a channel.
    pub fn thin(&mut self, most: usize) {
        let Self::Many(all) = self else { return };
        if all.len() > most {
            let (all, mut count, mut channels) = (Rc::make_mut(all), 0, 0);
            all.sort_by_key(|flow| flow.doubt);
            all.retain(|flow| {
                let is_kept = count < most || flow.channels & !channels != 0;
                (count, channels) = (count + 1, channels | flow.channels);
                is_kept
            });
        }
    }
}

impl Deref for Flows {
    type Target = [Flow];

    #[inline]
    fn deref(&self) -> &[Flow] {
        match self {
            Self::None => &[],
            Self::One(flow) => std::slice::from_ref(flow),
            Self::Many(all) => all,
        }
    }
}

impl PartialEq for Flows {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq::<[Flow]>(&**self, &**other) || **self == **other
    }
}

impl Eq for Flows {}
