//! Tracks a query's scopes: the owner ids that filter it, such as `user.id` or `team_id`. Also finds owner ids that a
//! function receives and never uses.

use super::{Inputs, Origins, Walk};
use crate::access::Query;
use crate::facts::{Call, Cues, Expr, ExprId, Key, MODULE};
use crate::link::{Callable, Ref};
use crate::syntax::languages::Modules;
use crate::syntax::tree::Span;

const OWNERS: Cues = Cues::USER.union(Cues::OWNER).union(Cues::TENANT);
/// The most scopes that are kept for one query or variable.
const MAX_SCOPES: usize = 8;

impl Walk<'_, '_> {
    /// Records a variable, field or call as a scope if its name suggests an owner id, and adjusts its origins.
    /// `self.scopes[start..]` holds the scopes of its subexpressions.
    pub(super) fn named(&mut self, id: ExprId, name: Key, origins: Origins, start: usize) -> Origins {
        let (cues, is_caller) = (self.body.cues(name), origins.contains(Origins::CALLER));
        let object = match *self.body.bare(id).1 {
            Expr::Field(object, _) => {
                self.scopes.truncate(start);
                self.body.last_name(object).unwrap_or(Key::NONE)
            }
            _ => Key::NONE,
        };
        let is_owners_id = cues.contains(Cues::ID) && (cues | self.body.cues(object)).intersects(OWNERS);
        if is_owners_id || is_caller && !origins.contains(Origins::RECORD) && cues.intersects(OWNERS | Cues::CALLER) {
            self.scopes.push(object.then(name));
        }
        if is_caller && cues.contains(Cues::COOKIE) && self.is_bare_cookie(id, name, object) {
            self.behaviour.cues |= Cues::COOKIE;
        }
        if cues.contains(Cues::TENANT) { origins - Origins::PERSON } else { origins }
    }

    /// Whether this reads a request cookie that may lack CSRF protection. JavaScript's session libraries and Python's
    /// cookie libraries are excluded: they set `SameSite`, or another rule covers them.
    fn is_bare_cookie(&self, id: ExprId, name: Key, object: Key) -> bool {
        let is_requests = match *self.body.bare(id).1 {
            Expr::Variable(it) => self.body.variable(it).owner == MODULE,
            Expr::Field(..) => self.body.cues(object).contains(Cues::REQUEST),
            _ => true,
        };
        is_requests && !self.resolver.is(if name == Key::named("session") { Modules::Script } else { Modules::Python })
    }

    /// Remembers the scopes assigned to a variable, since it may hold a filter for a later query. Records are skipped.
    pub(super) fn hold_scopes(&mut self, target: ExprId, value: Origins, start: usize) {
        let scopes = self.scopes_from(start);
        if let Some(root) = self.body.root(target).filter(|&root| !self.body.variable(root).is_receiver)
            && !value.contains(Origins::RECORD)
            && !scopes.is_empty()
        {
            let held = self.held_scopes.entry(root).or_default();
            held.extend(scopes);
            tidy(held);
        }
    }

    fn scopes_from(&self, start: usize) -> Vec<Key> {
        let mut scopes = self.scopes.get(start..).unwrap_or_default().to_vec();
        tidy(&mut scopes);
        scopes
    }

    /// Records a query. In a write, an id may be data and not a filter, so only the presence of a scope is kept.
    pub(super) fn note_query(&mut self, model: Key, span: Span, writes: bool, start: usize) {
        let mut scopes = self.scopes_from(start);
        if writes {
            scopes = Vec::from_iter(scopes.first().map(|_| Key::NONE));
        }
        let (within, place) = ((self.at.file, self.body.function(self.at.id).span), (self.at.file, span));
        self.walker.queries.push(Query { within, model, place, scopes });
    }

    /// Whether a call builds a repository that scopes all its queries, as `Invoices(session, team_id=self.team_id)`
    /// does.
    pub(super) fn makes_store(&self, call: &Call, classes: &[(Ref, Vec<Callable>)]) -> bool {
        let is_store = |&(class, _): &(Ref, _)| self.resolver.member_cues(class).contains(Cues::READ | Cues::WRITE);
        call.arguments.len() > 1 && classes.iter().any(is_store)
    }

    /// A function that is handed an owner's id and queries the store without it has probably lost a condition.
    pub(super) fn note_ignored(&mut self, inputs: &Inputs) {
        let function = self.body.function(self.at.id);
        let is_own = |query: &Query| query.within == (self.at.file, function.span);
        if self.walker.depth == 1 || !self.walker.queries.iter().rev().any(is_own) {
            return;
        }
        for parameter in &function.parameters {
            let cues = self.body.cues(self.body.variable(parameter.variable).name);
            let is_given = |&(own, origins): &(_, Origins)| {
                own == parameter.variable && origins.intersects(Origins::CALLER | Origins::ID)
            };
            if cues.contains(Cues::ID)
                && cues.intersects(OWNERS)
                && inputs.iter().any(is_given)
                && !self.read.contains(&parameter.variable)
            {
                self.walker.ignored.push((self.at.file, parameter.span));
            }
        }
    }
}

fn tidy(scopes: &mut Vec<Key>) {
    scopes.sort_unstable();
    scopes.dedup();
    scopes.truncate(MAX_SCOPES);
}
