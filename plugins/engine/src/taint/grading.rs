//! Adds the doubts that depend on the whole path from source to sink.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::entries::PATHS;
use super::{Doubt, Event, Way};
use crate::link::address_checks::{self, AddressChecks};
use crate::link::{Ref, Resolver};
use crate::rule::Channels;

/// A path through more distinct call sites than this gets `Doubt::Distant`.
const MAX_SURE_CALLS: usize = 4;
const COMMANDS: &str = "command-injection";

pub struct Grader<'a> {
    resolver: &'a Resolver<'a>,
    privileged: &'a BTreeSet<Ref>,
    checks: OnceCell<AddressChecks>,
}

impl<'a> Grader<'a> {
    pub fn new(resolver: &'a Resolver<'a>, privileged: &'a BTreeSet<Ref>) -> Self {
        Self { resolver, privileged, checks: OnceCell::new() }
    }

    /// `channels` are those of the sink's rule.
    pub fn grade(&self, way: &mut Way, batch: usize, channels: Channels) {
        let is_of = |kind: &str| self.resolver.specs.model.channels_of_kinds(batch, &[kind.to_owned()]) & channels != 0;
        let is_guarded = |&function: &Ref| {
            self.checks.get_or_init(|| AddressChecks::of(self.resolver)).surround(self.resolver, function)
        };
        let is_privileged = self.privileged.contains(&way.entry);
        let doubt = if is_privileged && (is_of(PATHS) || is_of(address_checks::KIND)) {
            Doubt::Administrator
        } else if is_of(address_checks::KIND) && way.functions.iter().any(is_guarded) {
            Doubt::GuardedClient
        } else if is_distant(way) {
            Doubt::Distant
        } else {
            Doubt::None
        };
        // Keep an existing doubt, which is more specific. But specs cover every shell escaper, so an unknown library
        // function is no reason to doubt a command injection.
        if way.doubt.reason().is_none() || way.doubt == Doubt::Altered && is_of(COMMANDS) {
            way.doubt = doubt;
        }
    }
}

pub fn is_distant(way: &Way) -> bool {
    let calls = way.steps.iter().filter(|(event, _)| matches!(event, Event::Passed | Event::Returned));
    BTreeSet::from_iter(calls.map(|(_, place)| place)).len() > MAX_SURE_CALLS
}
