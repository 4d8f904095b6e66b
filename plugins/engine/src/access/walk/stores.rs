//! Recognises the calls that access the data store, and the model that each accesses.

use super::Walk;
use crate::facts::{Call, Cues, Expr, ExprId, Key};
use crate::link::Object;
use crate::rule::rows::{Effect, Row};
use crate::syntax::languages::Modules;

/// Names of database handles, which say nothing about the model.
const GENERAL_STORES: [&str; 8] = ["DB", "db", "database", "repo", "repository", "store", "trx", "tx"];
/// The methods by which Go's drivers run SQL.
const EXECUTING: [&str; 2] = ["Exec", "ExecContext"];
const QUERYING: [&str; 4] = ["Query", "QueryContext", "QueryRow", "QueryRowContext"];
/// The most receivers that are followed in a chain such as `a.b().c()`.
const MAX_LINKS: usize = 12;

impl Walk<'_, '_> {
    /// The model that a call reads or writes, if it accesses the store. `is_helper` says that the callee is project
    /// code with no accesses of its own.
    pub(super) fn model_of(&self, id: ExprId, call: &Call, cues: Cues, rows: &[&Row], is_helper: bool) -> Option<Key> {
        let slot =
            |effect: &Effect| if let Effect::Loads(slot) | Effect::Stores(slot) = *effect { Some(slot) } else { None };
        let named = rows
            .iter()
            .flat_map(|row| &row.effects)
            .filter_map(slot)
            .flat_map(|slot| self.resolver.models_in(self.at.at(id), slot));
        if let Some(model) = named.min() {
            return Some(model);
        } else if !cues.intersects(Cues::READ | Cues::WRITE) {
            return None;
        }
        // The names in the receiver chain, nearest first.
        let (mut names, mut link) = (Vec::new(), self.body.receiver(call));
        let is_typed = link.is_some_and(|it| self.is_store(it));
        while let Some(own) = link.filter(|_| names.len() < MAX_LINKS) {
            link = match self.body.bare(own).1 {
                &Expr::Field(object, _) => Some(object),
                Expr::Call(inner) => self.body.receiver(inner),
                _ => None,
            };
            names.push(self.body.last_name(own).unwrap_or(Key::NONE));
        }
        let root = !is_helper && self.root_class(call).is_some() && !self.resolver.is(Modules::Go);
        let store = names.iter().position(|&name| self.body.cues(name).contains(Cues::STORE)).or(is_typed.then_some(0));
        let argument = || {
            call.arguments.iter().find_map(|it| {
                self.body.last_name(it.value).filter(|&name| self.body.cues(name).contains(Cues::CAPITAL))
            })
        };
        match store {
            _ if root => names.last().copied(),
            // The SQL is not parsed, so the handle's name is used as the model.
            Some(index) if self.is_among(call, &EXECUTING) || self.is_among(call, &QUERYING) => Some(names[index]),
            // `db.invoices.find`, `db.get(Invoice, id)`, `db.from("invoices")`, `invoiceRepo.find` or `db.findInvoice`
            Some(index) => {
                let member = index.checked_sub(1).map(|it| names[it]).filter(|&it| it != Key::NONE);
                let is_general = GENERAL_STORES.map(Key::named).contains(&names[index]);
                let table = || call.arguments.first().and_then(|it| it.key).filter(|_| is_general);
                Some(member.or_else(argument).or_else(table).unwrap_or(if is_general {
                    call.name
                } else {
                    names[index]
                }))
            }
            None if cues.contains(Cues::QUERY) && !is_helper => Some(names.first().copied().unwrap_or(call.name)),
            None => argument().filter(|_| names.contains(&Key::named("session"))),
        }
    }

    /// Adds `WRITE` to the cues of a call's name if the call executes an SQL statement.
    pub(super) fn with_effect(&self, call: &Call, cues: Cues) -> Cues {
        if self.is_among(call, &EXECUTING) { cues | Cues::WRITE } else { cues }
    }

    fn is_among(&self, call: &Call, methods: &[&str]) -> bool {
        self.resolver.is(Modules::Go) && methods.iter().any(|it| Key::named(it) == call.name)
    }

    /// Whether the value's class has a store's name, such as `InvoiceRepository`, whatever the variable's name is.
    fn is_store(&self, id: ExprId) -> bool {
        let codebase = self.resolver.codebase;
        self.resolver.objects(self.at.at(id), self.env).iter().any(|object| {
            matches!(*object, Object::Instance(class) | Object::Exact(class)
                if codebase.body(class.file).cues(codebase.class(class).name).contains(Cues::STORE))
        })
    }

    /// The `Invoice` of Go's `db.Delete(&Invoice{}, id)`.
    pub(super) fn model_given(&self, call: &Call) -> Option<Key> {
        let first = call.arguments.first().filter(|_| self.resolver.is(Modules::Go))?;
        self.resolver.models_of(&self.resolver.objects(self.at.at(first.value), self.env), true).into_iter().min()
    }

    /// The `Invoice` of `Invoice.query.get(id)`, unless it is a library's or the language's.
    fn root_class(&self, call: &Call) -> Option<ExprId> {
        let inner = |&id: &ExprId| match self.body.bare(id).1 {
            &Expr::Field(object, _) => Some(object),
            Expr::Call(inner) => self.body.receiver(inner),
            _ => None,
        };
        let root = std::iter::successors(self.body.receiver(call), inner).take(MAX_LINKS).last()?;
        let &Expr::Variable(variable) = self.body.bare(root).1 else { return None };
        let cues = self.body.cues(self.body.variable(variable).name);
        let objects = cues.contains(Cues::CAPITAL).then(|| self.resolver.objects(self.at.at(root), self.env))?;
        let is_own = objects.iter().any(|it| !it.is_foreign()) || self.resolver.is_own_import(self.at.at(variable));
        (is_own && !self.resolver.is(Modules::Java) && !self.resolver.is(Modules::CSharp)).then_some(root)
    }

    /// The cues in the member names of a query's model: the class that starts the chain, or else the first argument.
    pub(super) fn model_cues(&self, call: &Call) -> Cues {
        let class = self.root_class(call).or(call.arguments.first().map(|it| it.value));
        let objects = class.map(|root| self.resolver.objects(self.at.at(root), self.env)).unwrap_or_default();
        let of = |object: &Object| if let Object::Class(class) = *object { Some(class) } else { None };
        objects.iter().filter_map(of).map(|class| self.resolver.member_cues(class)).collect()
    }
}
