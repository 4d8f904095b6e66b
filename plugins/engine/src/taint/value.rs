//! What taint analysis knows about a value.

use std::rc::Rc;

use smallvec::SmallVec;

use super::doubt::Doubt;
pub use super::flows::{Flow, Flows};
use crate::facts::Key;
use crate::rule::{Channels, DIRECT};
use crate::semantics::control::Join;

/// Limits on field sensitivity. Beyond them, a value's fields are merged.
const MAX_FIELDS: usize = 48;
pub const MAX_NESTING: usize = 4;
/// Limit on a value's fields plus their flows.
const MAX_WEIGHT: usize = 192;
/// Beyond this, a flow is kept only if it adds a channel, or has less doubt for one.
const MAX_FLOWS: usize = 12;

/// An access path. `None` is an unknown key.
pub type Path = SmallVec<[Option<Key>; 4]>;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Value {
    /// The taint of every part that `fields` does not list, sorted by origin and doubt.
    pub own: Flows,
    fields: Option<Rc<Vec<(Key, Value)>>>,
    /// The length of a list, if known, so that appends and removals can track each item's position.
    pub length: Option<u32>,
    /// The total weight of `fields`.
    inner_weight: u16,
    nesting: u8,
}

impl Value {
    pub fn is_clean(&self) -> bool {
        self.own.is_empty() && self.fields.is_none()
    }

    /// Whether it has neither taint nor a known list length.
    pub fn is_blank(&self) -> bool {
        self.is_clean() && self.length.is_none()
    }

    /// The channels of its own flows, without those of its fields.
    pub fn channels(&self) -> Channels {
        self.own.iter().fold(0, |all, flow| all | flow.channels)
    }

    pub fn add(&mut self, flow: Flow) {
        match self.own.binary_search_by_key(&(flow.origin, flow.doubt), |own| (own.origin, own.doubt)) {
            _ if flow.channels & !DIRECT == 0 => {}
            Ok(place) if flow.channels & !self.own[place].channels == 0 => {}
            Ok(place) => {
                let own = self.own.get_mut(place);
                // Prefer the step with more channels, so that the trace avoids a path that sanitized the data.
                if own.channels & !flow.channels == 0 {
                    own.step = flow.step;
                }
                own.channels |= flow.channels;
            }
            Err(place) if self.own[..place].last().is_some_and(|surer| surer.covers(&flow)) => {}
            Err(place) => {
                let as_sure = self.own.iter().filter(|own| own.doubt <= flow.doubt);
                if self.own.len() < MAX_FLOWS || flow.channels & !as_sure.fold(0, |all, own| all | own.channels) != 0 {
                    self.own.insert(place, flow);
                }
            }
        }
    }

    /// Collapses the taint of all fields into one value, except for a function's result (`Key::RESULT`).
    pub fn whole(&self) -> Self {
        let mut whole = Self { own: self.own.clone(), ..Self::default() };
        for (_, field) in self.fields().iter().filter(|(key, _)| *key != Key::RESULT) {
            for &flow in field.whole().own.iter() {
                whole.add(Flow { channels: flow.channels & !DIRECT, doubt: flow.doubt.max(Doubt::Blurred), ..flow });
            }
        }
        whole
    }

    /// The taint under a key. An unknown key may read any field.
    pub fn part(&self, key: Option<Key>) -> Self {
        let Some(key) = key else { return self.whole() };
        self.field(key).cloned().unwrap_or_else(|| Self { own: self.own.clone(), ..Self::default() })
    }

    /// A field that is tracked separately from `own`.
    pub fn field(&self, key: Key) -> Option<&Self> {
        self.fields().iter().find(|(own, _)| *own == key).map(|(_, field)| field)
    }

    /// The own flows of the part at the end of a path.
    pub fn flows_at(&self, path: &[Key]) -> &Flows {
        path.split_first().and_then(|(&key, rest)| Some(self.field(key)?.flows_at(rest))).unwrap_or(&self.own)
    }

    pub fn at(&self, path: &[Option<Key>]) -> Self {
        path.iter().fold(self.clone(), |value, &key| value.part(key))
    }

    /// Strong update at the end of a path. An unknown key makes it a weak update of every field.
    pub fn set(&mut self, path: &[Option<Key>], value: Self) {
        match path {
            [] => *self = value,
            [Some(key), rest @ ..] if self.fields().len() < MAX_FIELDS || self.field(*key).is_some() => {
                let mut field = self.part(Some(*key));
                field.set(rest, value);
                let mut fields = self.fields.take().map(Rc::unwrap_or_clone).unwrap_or_default();
                fields.retain(|(own, _)| own != key);
                fields.reserve_exact(1);
                fields.insert(fields.partition_point(|(own, _)| own < key), (*key, field.truncated(MAX_NESTING - 1)));
                self.keep(fields);
            }
            _ => self.join(value.whole()),
        }
    }

    /// A value that has this one under a key.
    pub fn under(self, key: Option<Key>) -> Self {
        let mut outer = Self::default();
        outer.set(key.map(Some).as_slice(), self);
        outer
    }

    /// Collapses the fields below `depth` into their parents.
    pub fn truncated(self, depth: usize) -> Self {
        if usize::from(self.nesting) <= depth {
            return self;
        } else if depth == 0 {
            return self.whole();
        }
        let fields = self.fields().iter().map(|(key, field)| (*key, field.clone().truncated(depth - 1))).collect();
        Self::of(self.own, fields)
    }

    /// Drops the fields below `depth`, and their taint.
    pub fn pruned(&self, depth: usize) -> Self {
        if usize::from(self.nesting) <= depth {
            return self.clone();
        }
        let fields = self.fields().iter().filter(|_| depth > 0).map(|(key, field)| (*key, field.pruned(depth - 1)));
        Self::of(self.own.clone(), fields.collect())
    }

    pub fn of(own: Flows, fields: Vec<(Key, Self)>) -> Self {
        let mut value = Self { own, ..Self::default() };
        if !fields.is_empty() {
            value.keep(fields);
        }
        value
    }

    pub fn with_length(self, length: Option<u32>) -> Self {
        Self { length: length.filter(|&length| (length as usize) < MAX_FIELDS), ..self }
    }

    /// Takes an item out of a list, and moves the later ones up.
    pub fn remove(&mut self, index: usize) -> Self {
        let item = self.part(Some(Key::index(index)));
        let others = self.fields().iter().filter(|(key, _)| key.position() != Some(index)).cloned();
        let moved = others.map(|(key, field)| {
            (key.position().filter(|&own| own > index).map_or(key, |own| Key::index(own - 1)), field)
        });
        self.keep(moved.collect());
        self.length = self.length.and_then(|length| length.checked_sub(1));
        item
    }

    /// Changes every flow, in every part. One that is left with no channel is dropped.
    pub fn map(&self, mut change: impl FnMut(Flow) -> Flow) -> Self {
        self.replace(&mut |flow, into| into.add(change(flow)))
    }

    /// Replaces each flow with zero or more flows.
    pub fn replace(&self, change: &mut impl FnMut(Flow, &mut Self)) -> Self {
        let mut changed = Self { length: self.length, ..Self::default() };
        self.own.iter().for_each(|&flow| change(flow, &mut changed));
        if self.fields.is_some() {
            changed.keep(self.fields().iter().map(|(key, field)| (*key, field.replace(change))).collect());
        }
        changed
    }

    /// Removes these channels from every flow.
    pub fn without(self, channels: Channels) -> Self {
        if channels == 0 || self.is_clean() {
            self
        } else {
            self.map(|flow| Flow { channels: flow.channels & !channels, ..flow })
        }
    }

    pub fn has(&self, is_wanted: &impl Fn(&Flow) -> bool) -> bool {
        self.own.iter().any(is_wanted) || self.fields().iter().any(|(_, field)| field.has(is_wanted))
    }

    /// The separately tracked fields, sorted by key.
    pub fn fields(&self) -> &[(Key, Self)] {
        self.fields.as_deref().map_or(&[], Vec::as_slice)
    }

    /// How many parts it has, with itself.
    pub fn size(&self) -> usize {
        1 + self.fields().iter().map(|(_, field)| field.size()).sum::<usize>()
    }

    /// The union of both values' field keys, sorted.
    pub fn keys_with(&self, other: &Self) -> Vec<Key> {
        let mut keys: Vec<Key> = self.fields().iter().chain(other.fields()).map(|(key, _)| *key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// The cost of traversing it, for the step budget.
    pub fn weight(&self) -> usize {
        1 + self.own.len() + usize::from(self.inner_weight)
    }

    /// Adds the taint of each part of the other to the same part of this one.
    pub fn absorb(&mut self, other: &Self) {
        self.length = self.length.filter(|_| self.length == other.length);
        if other.is_clean() {
            return;
        } else if self.is_clean() {
            return *self = other.clone().with_length(self.length);
        } else if self == other {
            return;
        } else if self.fields.is_none() && other.fields.is_none() {
            return other.own.iter().for_each(|&flow| self.add(flow));
        }
        let (own_rest, other_rest) = (Self::of(self.own.clone(), Vec::new()), Self::of(other.own.clone(), Vec::new()));
        let (mut fields, mut others) = (Vec::with_capacity(self.fields().len()), other.fields().iter().peekable());
        let mut add = |key: Key, own: &Self, other: &Self| {
            let mut field = own.clone();
            field.absorb(other);
            fields.push((key, field));
        };
        for (key, own) in self.fields() {
            while let Some((earlier, field)) = others.next_if(|(it, _)| it < key) {
                add(*earlier, &own_rest, field);
            }
            add(*key, own, others.next_if(|(it, _)| it == key).map_or(&other_rest, |(_, field)| field));
        }
        others.for_each(|(key, field)| add(*key, &own_rest, field));
        other.own.iter().for_each(|&flow| self.add(flow));
        self.keep(fields);
    }

    /// Sets the fields, dropping those equal to `own`, and reduces the depth if the value exceeds `MAX_WEIGHT`.
    fn keep(&mut self, mut fields: Vec<(Key, Self)>) {
        fields.retain(|(_, field)| field.fields.is_some() || field.own != self.own);
        let weight: usize = fields.iter().map(|(_, field)| field.weight()).sum();
        self.nesting = fields.iter().map(|(_, field)| 1 + field.nesting).max().unwrap_or(0);
        (self.inner_weight, self.fields) =
            (weight.min(MAX_WEIGHT) as u16, (!fields.is_empty()).then(|| Rc::new(fields)));
        if weight > MAX_WEIGHT {
            let depth = usize::from(self.nesting) - 1;
            *self = if depth > 1 { self.pruned(depth) } else { self.clone().truncated(depth) };
        }
    }
}

impl Join for Value {
    fn join(&mut self, other: Self) {
        self.absorb(&other);
    }
}
