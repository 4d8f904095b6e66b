//! A condition is a guard if it reads the caller's identity, and one of its branches refuses.

use super::{Met, Origins, Walk};
use crate::access::{Guard, Kind};
use crate::facts::{Cues, Expr, ExprId};

const DENIALS: Cues = Cues::UNAUTHORIZED.union(Cues::FORBIDDEN);

impl Walk<'_, '_> {
    pub(super) fn branch(&mut self, condition: ExprId, branches: [ExprId; 2]) -> Origins {
        let (tested, met) = self.apart(condition);
        let before = self.behaviour.guards.len();
        let [(first, then), (second, otherwise)] = branches.map(|branch| self.apart(branch));
        // If a branch has its own guards, its denial belongs to them and not to this condition.
        if self.behaviour.guards.len() == before || tested.contains(Origins::CALLER | Origins::ID) {
            self.note_guard(tested, met, then.and(otherwise));
        }
        // What a function returns under a test of the caller depends on the caller.
        if then.returns || otherwise.returns {
            self.behaviour.result |= tested & (Origins::CALLER | Origins::ROLE | Origins::ADMIN);
        }
        if then.returns && tested.contains(Origins::CALLER) {
            self.exits = (self.exits.0 | tested, self.exits.1.and(met));
        }
        first | second
    }

    /// Evaluates a block. Early returns for some callers, followed by throwing a 401 or 403, make a guard.
    pub(super) fn block(&mut self, statements: &[ExprId]) -> Origins {
        let (start, outer, mut last) = (self.scopes.len(), std::mem::take(&mut self.exits), Origins::empty());
        for &statement in statements {
            self.scopes.truncate(start);
            let met;
            (last, met) = self.apart(statement);
            if matches!(self.body.bare(statement).1, Expr::Throw(_)) && met.cues.intersects(DENIALS) {
                self.note_guard(self.exits.0, self.exits.1, met);
            }
        }
        self.exits = outer;
        last
    }

    /// `allowed or abort(403)`
    pub(super) fn logical(&mut self, left: ExprId, right: ExprId) -> Origins {
        let ((tested, met), (value, branch)) = (self.apart(left), self.apart(right));
        if branch.throws || branch.cues.intersects(DENIALS) && value.is_empty() {
            self.note_guard(tested, met, branch);
        }
        tested | value
    }

    /// Evaluates an expression, and also returns the names, calls and exits seen in it alone.
    pub(super) fn apart(&mut self, id: ExprId) -> (Origins, Met) {
        let outer = std::mem::take(&mut self.met);
        let origins = self.evaluate(id);
        let met = self.met;
        self.met = outer.and(met);
        (origins, met)
    }

    pub(super) fn note_guard(&mut self, tested: Origins, condition: Met, branch: Met) {
        let denial = branch.cues & DENIALS;
        let ends = branch.throws || branch.cues.contains(Cues::REFUSAL) || self.is_middleware && branch.returns;
        let names_caller =
            condition.cues.intersects(Cues::USER | Cues::CALLER | Cues::ROLE | Cues::OWNER | Cues::TENANT);
        let is_guard = tested.contains(Origins::CALLER) && (!denial.is_empty() || ends && names_caller);
        if !is_guard || condition.cues.contains(Cues::FILTER) {
            return;
        }
        // A bare `if (error)` only forwards an earlier denial, so it is not an ownership check.
        let is_pointed = names_caller || condition.cues.contains(Cues::ID) || condition.call.is_some();
        let kind = if !is_pointed && denial != Cues::FORBIDDEN {
            Kind::Authentication
        } else if tested.contains(Origins::ID) {
            if tested.intersects(Origins::PERSON | Origins::ROLE) { Kind::Owner } else { Kind::Tenant }
        } else if tested.contains(Origins::ROLE) || denial == Cues::FORBIDDEN && tested.contains(Origins::RECORD) {
            Kind::Role
        } else {
            Kind::Authentication
        };
        let is_for_admins = kind == Kind::Role && tested.contains(Origins::ADMIN);
        let (key, written) =
            condition.call.map_or((condition.names, None), |(name, span)| (name, Some((self.at.file, span))));
        self.behaviour.guards.push(Guard { kind, key, written, is_for_admins });
    }
}

impl Met {
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            cues: self.cues | other.cues,
            names: self.names.then(other.names),
            throws: self.throws || other.throws,
            returns: self.returns || other.returns,
            call: self.call.or(other.call),
        }
    }
}
