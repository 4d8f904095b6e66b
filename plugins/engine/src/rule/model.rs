//! All the taint rules of one language, laid out so that one analysis serves them at once.
//!
//! Each label of each rule is a *channel*: one bit of a mask. Data carries the channels for which it is tainted. Rules
//! that have the same source or sanitizer share one [`Spec`], whose mask has the channels of them all.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::{Apis, Row, RowId};
use super::{
    Body, Formula, Harmless, Hazards, Label, Propagator, Provenance, Requirement, RuleSet, Sanitizer, Sink, Source,
    Taint,
};
use crate::syntax::languages::LanguageId;

/// The index of a source, sink, sanitizer or propagator in the [`Model`] of its language.
pub type SpecId = u32;
pub type Channels = u128;

/// A bit that belongs to no rule, and marks a direct flow. It is cleared when data passes through an unknown library
/// function or shared state, or when a field's taint is widened to the whole object.
pub const DIRECT: Channels = 1 << MAX_CHANNELS;
pub const MAX_CHANNELS: u32 = Channels::BITS - 1;

#[derive(Default)]
pub struct Model {
    pub specs: Vec<Spec>,
    pub rules: Vec<TaintRule>,
    /// More rules than a mask has bits for are analysed a batch at a time.
    pub batches: Vec<Batch>,
    pub apis: Apis,
    /// The specs that spec rows apply through: sources by provenance, and sinks by kind.
    sources: FxHashMap<Provenance, Vec<SpecId>>,
    sinks: FxHashMap<String, Vec<SpecId>>,
    with_rows: FxHashSet<SpecId>,
    with_user_rows: FxHashSet<SpecId>,
}

/// A source, a sink, a sanitizer or a propagator.
pub struct Spec {
    pub kind: SpecKind,
    /// Its index in its first rule's list of sources, sinks, sanitizers or propagators.
    index: usize,
    /// Indices of [`Model::rules`].
    pub rules: Vec<usize>,
    pub batch: usize,
    /// For a source, the channels that it taints. Otherwise all the channels of its rules.
    pub channels: Channels,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SpecKind {
    Source,
    Sink,
    Sanitizer,
    Propagator,
}

pub struct TaintRule {
    /// Its index in the [`RuleSet`].
    pub index: usize,
    /// The bit of its first label.
    first: u32,
    /// One channel for each of its labels.
    pub channels: Channels,
    /// An extra channel in rules about paths, for data that passed a check. Decoding the data makes it tainted again.
    pub dormant: Channels,
    pub hazards: Hazards,
}

/// Rules that are analysed together. Each option's mask has the channels of the rules that set it.
#[derive(Default)]
pub struct Batch {
    pub rules: Range<usize>,
    pub safe_functions: Channels,
    pub safe_indexes: Channels,
    pub only_through_assignments: Channels,
    /// The channels that have a dormant channel, which is the next bit up.
    pub may_sleep: Channels,
    /// The channels of each rule that has several.
    groups: Vec<Channels>,
    pub builtin: Channels,
    safe_numbers: Channels,
    safe_booleans: Channels,
    safe_comparisons: Channels,
}

impl Model {
    pub fn of(set: &RuleSet, family: LanguageId) -> Self {
        let (mut model, mut shared, mut bits) = (Self::default(), FxHashMap::default(), MAX_CHANNELS);
        for (index, rule) in set.rules.iter().enumerate() {
            let Body::Taint(taint) = &rule.body else { continue };
            if rule.languages.iter().all(|language| language.base() != family) {
                continue;
            }
            let (labels, own) = (u32::from(taint.labels), model.rules.len());
            if bits + labels + 1 > MAX_CHANNELS {
                model.batches.push(Batch { rules: own..own, ..Batch::default() });
                bits = 0;
            }
            let channels = ((1 << labels) - 1) << bits;
            let has_dormant = taint.hazards == Hazards::SEPARATOR && labels == 1 && rule.is_builtin();
            let dormant = if has_dormant { 1 << (bits + labels) } else { 0 };
            model.rules.push(TaintRule { index, first: bits, channels, dormant, hazards: taint.hazards });
            bits += labels + u32::from(has_dormant);
            let batch = model.batches.len() - 1;
            model.batches[batch].add(taint, rule.is_builtin(), channels | dormant);
            model.batches[batch].may_sleep |= dormant >> 1;
            model.batches[batch].groups.extend(Some(channels | dormant).filter(|all| all.count_ones() > 1));

            for (kind, place, likeness) in likenesses(taint) {
                let given = if kind == SpecKind::Source {
                    model.rules[own].channel(taint.sources[place].label)
                } else {
                    channels | if kind == SpecKind::Sanitizer { 0 } else { dormant }
                };
                let key = likeness.map(|likeness| (kind, likeness, batch, &rule.languages, rule.is_builtin()));
                let new = model.specs.len();
                let id = key.map_or(new, |key| *shared.entry(key).or_insert(new));
                if id == new {
                    model.specs.push(Spec { kind, index: place, rules: Vec::new(), batch, channels: 0 });
                    let of_rows = match kind {
                        SpecKind::Source => taint.sources[place].rows.map(|it| model.sources.entry(it).or_default()),
                        SpecKind::Sink => taint.sinks[place].rows.clone().map(|it| model.sinks.entry(it).or_default()),
                        _ => None,
                    };
                    of_rows.into_iter().for_each(|specs| specs.push(id as SpecId));
                }
                model.specs[id].rules.push(own);
                model.specs[id].channels |= given;
            }
        }
        let mut with_rows = FxHashSet::from_iter(model.sources_of(Provenance::Library).iter().copied());
        for row in set.rows.iter().filter(|row| row.language == family) {
            with_rows.extend(row.provenances().flat_map(|it| model.sources_of(it)));
            with_rows.extend(row.sink().map_or(&[][..], |kind| model.sinks_of(kind)));
        }
        let own = set.rows.iter().filter(|row| row.language == family && row.written_at.is_some());
        let with_user_rows =
            own.flat_map(|row| row.provenances()).flat_map(|it| model.sources_of(it)).copied().collect();
        Self { apis: Apis::of(&set.rows, family), with_rows, with_user_rows, ..model }
    }

    pub fn sources_of(&self, provenance: Provenance) -> &[SpecId] {
        self.sources.get(&provenance).map_or(&[], Vec::as_slice)
    }

    pub fn sinks_of(&self, kind: &str) -> &[SpecId] {
        self.sinks.get(kind).map_or(&[], Vec::as_slice)
    }

    /// The channels of a batch's rules that have one of these kinds of sink. An empty list means every kind.
    pub fn channels_of_kinds(&self, batch: usize, kinds: &[String]) -> Channels {
        let sinks = self.sinks.iter().filter(|(kind, _)| kinds.is_empty() || kinds.contains(kind));
        let own = sinks.flat_map(|(_, specs)| specs).filter(|&&id| self.spec(id).batch == batch);
        own.fold(0, |all, &id| all | self.rule_of(id).channels)
    }

    pub fn spec(&self, id: SpecId) -> &Spec {
        &self.specs[id as usize]
    }

    /// The first of a spec's rules, which is the only one if the spec has a requirement.
    pub fn rule_of(&self, id: SpecId) -> &TaintRule {
        &self.rules[self.spec(id).rules[0]]
    }

    /// The channels of a batch's rules that are safe from a value with only the `allowed` hazards.
    pub fn cleared_by(&self, batch: usize, allowed: Hazards) -> Channels {
        let rules = self.rules[self.batches[batch].rules.clone()].iter().filter(|rule| !rule.hazards.meets(allowed));
        rules.fold(0, |all, rule| all | rule.channels | rule.dormant)
    }

    /// Extends `channels` with all the other channels of the same rules.
    pub fn with_labels(&self, batch: usize, channels: Channels) -> Channels {
        self.batches[batch]
            .groups
            .iter()
            .filter(|&group| group & channels != 0)
            .fold(channels, |all, group| all | group)
    }

    pub fn harmless_to(&self, batch: usize, kind: Harmless) -> Channels {
        let own = &self.batches[batch];
        match kind {
            Harmless::Number => own.safe_numbers,
            Harmless::Boolean => own.safe_booleans,
            Harmless::Comparison => own.safe_booleans | own.safe_comparisons,
            Harmless::Closed => own.safe_numbers & own.builtin,
            Harmless::Stripped(left) => self.cleared_by(batch, left) & own.builtin,
        }
    }
}

/// A [`Model`] with the rules that it was made from.
#[derive(Clone, Copy)]
pub struct Specs<'a> {
    pub set: &'a RuleSet,
    pub model: &'a Model,
}

impl<'a> Specs<'a> {
    pub fn rule(self, id: SpecId) -> &'a super::Rule {
        &self.set.rules[self.model.rule_of(id).index]
    }

    pub fn taint(self, id: SpecId) -> &'a Taint {
        match &self.rule(id).body {
            Body::Taint(taint) => taint,
            Body::Search(_) => unreachable!("a model holds only taint rules"),
        }
    }

    pub fn source(self, id: SpecId) -> &'a Source {
        &self.taint(id).sources[self.model.spec(id).index]
    }

    pub fn sink(self, id: SpecId) -> &'a Sink {
        &self.taint(id).sinks[self.model.spec(id).index]
    }

    pub fn sanitizer(self, id: SpecId) -> &'a Sanitizer {
        &self.taint(id).sanitizers[self.model.spec(id).index]
    }

    pub fn propagator(self, id: SpecId) -> &'a Propagator {
        &self.taint(id).propagators[self.model.spec(id).index]
    }

    pub fn row(self, id: RowId) -> &'a Row {
        &self.set.rows[id as usize]
    }

    /// Whether a spec is of a built-in rule about an attacker's data, whose findings are graded by their evidence.
    pub fn is_graded(self, id: SpecId) -> bool {
        let is_from_outside = |source: &Source| source.rows.is_some() || source.parameters.is_some();
        self.rule(id).is_builtin() && self.taint(id).sources.iter().any(is_from_outside)
    }

    /// Whether any spec row in this language applies through this spec.
    pub fn has_rows(self, id: SpecId) -> bool {
        self.model.with_rows.contains(&id)
    }

    /// Strings of which one must occur in the project for a source's rows to apply. Empty if the user added rows, since
    /// those may name anything.
    pub fn required_mentions(self, id: SpecId) -> &'a [String] {
        let is_gated = self.model.spec(id).kind == SpecKind::Source && !self.model.with_user_rows.contains(&id);
        if is_gated { &self.source(id).if_mentioned } else { &[] }
    }

    pub fn formula(self, id: SpecId) -> &'a Formula {
        match self.model.spec(id).kind {
            SpecKind::Source => &self.source(id).formula,
            SpecKind::Sink => &self.sink(id).formula,
            SpecKind::Sanitizer => &self.sanitizer(id).formula,
            SpecKind::Propagator => &self.propagator(id).formula,
        }
    }

    /// Whether sources with these channels, and those that only relabel their data, could meet a sink's requirement.
    pub fn may_reach(self, sink: SpecId, sources: Channels) -> bool {
        let (rule, taint) = (self.model.rule_of(sink), self.taint(sink));
        let may_hold = |requirement: &Requirement, own| requirement.may_hold(&|label| own & rule.channel(label) != 0);
        let mut channels = sources & rule.channels;
        for _ in 0..taint.labels {
            let relabelled = taint.sources.iter().filter_map(|it| Some((it.label, Some(it.requires.as_ref()?))));
            let carried = taint.propagators.iter().filter_map(|it| Some((it.label?, it.requires.as_ref())));
            for (label, requires) in relabelled.chain(carried) {
                if channels != 0 && requires.is_none_or(|requires| may_hold(requires, channels)) {
                    channels |= rule.channel(label);
                }
            }
        }
        channels != 0 && may_hold(&self.sink(sink).requires, channels)
    }

    /// Whether it is a source from which data can start, as opposed to one that relabels data.
    pub fn is_origin(self, id: SpecId) -> bool {
        let may_start = |requires: &Requirement| requires.holds(&|_| false);
        self.model.spec(id).kind == SpecKind::Source && self.source(id).requires.as_ref().is_none_or(may_start)
    }
}

impl TaintRule {
    pub fn channel(&self, label: Label) -> Channels {
        1 << (self.first + u32::from(label))
    }

    pub fn meets(&self, requirement: &Requirement, channels: Channels) -> bool {
        requirement.holds(&|label| channels & self.channel(label) != 0)
    }

    /// The channels that a requirement needs, or all of the rule's if it has only negations.
    pub fn wanted_by(&self, requirement: &Requirement) -> Channels {
        let labels = (0..self.channels.count_ones() as Label).filter(|&label| requirement.wants(label));
        labels.map(|label| self.channel(label)).reduce(|all, own| all | own).unwrap_or(self.channels)
    }
}

impl Batch {
    /// The channels of the rules that have several.
    pub fn grouped(&self) -> Channels {
        self.groups.iter().fold(0, |all, group| all | group)
    }

    fn add(&mut self, Taint { options, .. }: &Taint, is_builtin: bool, channels: Channels) {
        self.rules.end += 1;
        for (is_set, mask) in [
            (options.safe_functions || options.only_through_assignments, &mut self.safe_functions),
            (options.safe_indexes, &mut self.safe_indexes),
            (options.only_through_assignments, &mut self.only_through_assignments),
            (is_builtin, &mut self.builtin),
            (options.safe_numbers, &mut self.safe_numbers),
            (options.safe_booleans, &mut self.safe_booleans),
            (options.safe_comparisons, &mut self.safe_comparisons),
        ] {
            *mask |= if is_set { channels } else { 0 };
        }
    }
}

/// Each spec of a rule, with a key under which identical specs of other rules are merged. `None` if it cannot be
/// shared.
fn likenesses(taint: &Taint) -> impl Iterator<Item = (SpecKind, usize, Option<Vec<u8>>)> {
    let digest = |formula: &Formula| if let Formula::Shared(digest, _) = formula { Some(*digest) } else { None };
    let sources = taint.sources.iter().map(move |it| {
        let is_plain = it.requires.is_none() && !it.is_local;
        let likeness =
            (digest(&it.formula)?, it.exact, it.taints_value, it.taints_variable, it.parameters, it.must_be_built);
        postcard::to_allocvec(&(likeness, &it.if_mentioned)).ok().filter(|_| is_plain)
    });
    let sanitizers = taint.sanitizers.iter().map(move |it| {
        postcard::to_allocvec(&(digest(&it.formula)?, it.exact, it.cleans_variable, it.guards, it.is_partial))
            .ok()
            .filter(|_| !it.yields)
    });
    let propagators = taint.propagators.iter().map(move |it| {
        let is_plain = it.requires.is_none() && it.label.is_none();
        postcard::to_allocvec(&(digest(&it.formula)?, it.from, it.to, it.taints_variable)).ok().filter(|_| is_plain)
    });
    let of = |kind| move |(index, likeness)| (kind, index, likeness);
    (taint.sinks.iter().map(|_| None).enumerate().map(of(SpecKind::Sink)))
        .chain(sources.enumerate().map(of(SpecKind::Source)))
        .chain(sanitizers.enumerate().map(of(SpecKind::Sanitizer)))
        .chain(propagators.enumerate().map(of(SpecKind::Propagator)))
}
