//! Resolves library values to qualified API names, and finds their spec rows.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Codebase, Env, FileId, Object, Ref, Resolver};
use crate::facts::{Call, Expr, ExprId, FALSE, Key, Passing, with_key};
use crate::rule::Specs;
use crate::rule::rows::{self, Apis, Condition, Effect, Named, Returned, Row, Slot, Subject};
use crate::syntax::languages::Modules;

/// The namespaces that the .NET SDK imports implicitly in a web project.
const IMPLICIT_USINGS: &str = "System System.IO System.Linq System.Net.Http System.Net.Http.Json System.Threading \
    Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http Microsoft.AspNetCore.Routing \
    Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection Microsoft.Extensions.Logging";

/// The rows that can matter to one program.
#[derive(Default)]
pub struct Active<'a> {
    pub named: Vec<&'a Named>,
    /// The names by which a user's rows know the project's own functions and classes.
    pub(super) functions: FxHashMap<Ref, Vec<Key>>,
    pub(super) classes: FxHashMap<Ref, Key>,
    usings: Vec<Key>,
}

impl<'a> Active<'a> {
    /// The API of this name in a namespace that every C# file sees.
    pub(super) fn in_global_usings(&self, apis: &Apis, name: Key) -> Option<Key> {
        self.usings.iter().map(|namespace| namespace.then(name)).find(|&api| apis.has(api))
    }

    /// Selects the rows of the packages that the project imports, and transitively of the types that those return.
    pub fn of(codebase: &'a Codebase<'a>, specs: Specs<'a>) -> Self {
        let (apis, mut packages) = (&specs.model.apis, FxHashSet::from_iter([Key::NONE]));
        let imports: BTreeSet<_> = codebase.files().flat_map(|file| &codebase.outline(file).imports).collect();
        let usings = imports.iter().map(|it| it.as_str()).chain(IMPLICIT_USINGS.split(' '));
        let usings = usings.take_while(|_| codebase.modules() == Modules::CSharp);
        let usings = usings.map(|name| rows::qualified(name, codebase.language)).collect();
        for import in imports {
            let parts = rows::segments(import, codebase.language).map(|part| Key::folded(part, false));
            parts.fold(Key::NONE, |outer, part| {
                packages.insert(outer.then(part));
                outer.then(part)
            });
        }
        let (mut active, mut waiting) = (Self { usings, ..Self::default() }, Vec::from_iter(&apis.named));
        loop {
            let is_active = |it: &mut &Named| {
                let row = specs.row(it.row);
                let is_global = || codebase.mentioning(it.root).len() > 0;
                packages.contains(&it.package)
                    || row.subject == Subject::Export
                    || row.written_at.is_some()
                    || is_global()
            };
            let found: Vec<_> = waiting.extract_if(.., is_active).collect();
            if found.is_empty() {
                break;
            }
            let types = found.iter().flat_map(|it| Apis::types_of(specs.row(it.row)));
            packages.extend(types.filter_map(|own| apis.package_of(own)));
            active.named.extend(found);
        }
        active
    }
}

impl<'a> Resolver<'a> {
    /// The rows of these APIs for one kind of use, such as a call or a read.
    pub fn rows(&self, apis: &[Key], subject: Subject) -> impl Iterator<Item = &'a Row> {
        let specs = self.specs;
        apis.iter().flat_map(move |&api| specs.model.apis.rows(api, subject)).map(move |id| specs.row(id))
    }

    /// The call rows of these APIs whose conditions the call meets.
    pub fn rows_of_call(&self, at: Ref, apis: &[Key]) -> Vec<&'a Row> {
        let meets = |row: &&Row| row.conditions.iter().all(|it| self.meets(at, it) == it.holds);
        self.rows(apis, Subject::Call).filter(meets).collect()
    }

    pub fn apis_of(&self, objects: &[Object]) -> Vec<Key> {
        objects.iter().filter_map(|&object| self.api_of(object)).collect()
    }

    pub(super) fn api_of(&self, object: Object) -> Option<Key> {
        match object {
            Object::Api(api, _) => Some(api),
            Object::Package(name) => Some(name).filter(|&name| name != Key::NONE && self.specs.model.apis.has(name)),
            _ => None,
        }
    }

    /// The API names of `object.name` itself, before a row maps it to a type.
    pub fn apis_of_member(&self, objects: &[Object], name: Key) -> Vec<Key> {
        let (apis, mut found, mut is_own) = (&self.specs.model.apis, Vec::new(), false);
        for &object in objects {
            match object {
                Object::Class(class) | Object::Instance(class) | Object::Exact(class) | Object::Base(class) => {
                    is_own |= self.declares(class, name);
                    let bases = self.lineage(class).apis.clone().into_iter().filter(|_| !self.declares(class, name));
                    found.extend(bases.flat_map(|base| apis.inherited(base, name)));
                }
                _ => found.extend(self.api_of(object).into_iter().flat_map(|api| apis.inherited(api, name))),
            }
        }
        found.extend(apis.member_of_any(name).filter(|_| found.is_empty() && !is_own));
        found
    }

    /// What a field, an item or a call such as `table.get("name")` reads.
    pub fn apis_of_read(&self, at: Ref) -> Vec<Key> {
        let body = self.codebase.body(at.file);
        let read = match *body.expr(at.id) {
            Expr::Field(object, name) | Expr::Item(object, _, Some(name)) => Some((object, name)),
            Expr::Call(ref call) => body.receiver(call).zip(call.arguments.first().and_then(|it| it.key)),
            _ => None,
        };
        read.map(|(object, name)| self.apis_of_member(&self.objects(at.at(object), Env::NONE), name))
            .unwrap_or_default()
    }

    /// The APIs that a decorator, a default or a type refers to. For a call, those of its callee.
    pub fn apis_written(&self, at: Ref) -> Vec<Key> {
        match self.codebase.body(at.file).bare(at.id) {
            (id, Expr::Call(_)) => self.targets(at.at(id), Env::NONE).apis.clone(),
            _ => self.apis_of(&self.objects(at, Env::NONE)),
        }
    }

    pub(super) fn is_own_decorator(&self, at: Ref) -> bool {
        match self.codebase.body(at.file).bare(at.id) {
            (id, Expr::Call(_)) => self.targets(at.at(id), Env::NONE).is_own(),
            _ => self.running(&self.objects(at, Env::NONE), false).is_own(),
        }
    }

    /// The object for an import or an undeclared name from outside the project.
    pub(super) fn foreign(&self, api: Key) -> Object {
        if api != Key::NONE && self.specs.model.apis.has(api) { Object::Api(api, None) } else { Object::Library }
    }

    /// The value of `object.name`, for a library's object.
    pub(super) fn in_api(&self, object: Object, api: Key, name: Key) -> Vec<Object> {
        if self.is(Modules::Script) && name == Key::named("default") {
            return vec![object];
        }
        self.specs.model.apis.inherited(api, name).flat_map(|member| self.when_read(member, object)).collect()
    }

    pub(super) fn when_read(&self, api: Key, owner: Object) -> Vec<Object> {
        let apis = [api];
        let types = self.rows(&apis, Subject::Read).flat_map(returned).map(|returned| match *returned {
            Returned::Type(own) => self.foreign(own),
            Returned::Given(_) => owner,
        });
        Some(types.collect::<Vec<_>>()).filter(|types| !types.is_empty()).unwrap_or(vec![Object::Api(api, None)])
    }

    /// The result of an API call. Unless a row gives a return type, it has the callee's members, as for a constructor.
    pub(super) fn returned_by_apis(&self, at: Ref, apis: &[Key], env: Env) -> Vec<Object> {
        let rows = self.rows_of_call(at, apis);
        // Routers and records are told apart by the calls that make them.
        let is_own = |row: &&Row| row.loads().is_some() || row.registration().is_some();
        let site = rows.iter().any(is_own).then_some(at);
        let mut objects = Vec::new();
        for returned in rows.iter().copied().flat_map(returned) {
            match *returned {
                Returned::Type(own) => objects.push(Object::Api(own, site)),
                Returned::Given(slot) => objects.extend(self.union(at.file, self.given(at, slot), env)),
            }
        }
        if rows.iter().copied().flat_map(returned).next().is_none() {
            let own = apis.iter().filter(|&&api| site.is_some() || self.specs.model.apis.is_type(api));
            objects.extend(own.map(|&api| Object::Api(api, site)));
        }
        objects
    }

    /// The routers among a class's bases.
    pub(super) fn router_bases(&self, class: Ref) -> Vec<Key> {
        let makes_router =
            |&api: &Key| self.rows(&[api], Subject::Call).filter_map(Row::registration).any(|it| it.is_router);
        self.lineage(class).apis.iter().copied().filter(makes_router).collect()
    }

    /// The indices of the arguments in a slot.
    pub fn positions(call: &Call, slot: Slot) -> Vec<usize> {
        let count = call.arguments.len();
        let is_keyword =
            |index: usize| matches!(call.arguments[index].passing, Passing::Keyword(_) | Passing::SpreadKeywords);
        let fits = |&index: &usize| match slot {
            Slot::Position(own) => index == usize::from(own) && !is_keyword(index),
            Slot::From(first) => index >= usize::from(first) && (first == 0 || !is_keyword(index)),
            Slot::Last => !is_keyword(index) && (index + 1..count).all(is_keyword),
            Slot::Keyword(name) => call.arguments[index].passing == Passing::Keyword(name),
            _ => false,
        };
        (0..count).filter(fits).collect()
    }

    /// The expressions in a slot of a call, or under a key of an object. A keyword may also be a key of an argument.
    pub fn given(&self, at: Ref, slot: Slot) -> Vec<ExprId> {
        let body = self.codebase.body(at.file);
        match (body.bare(at.id).1, slot) {
            (Expr::Call(call), Slot::Receiver) => Vec::from_iter(body.receiver(call)),
            (Expr::Call(call), _) => {
                let mut all: Vec<_> =
                    Self::positions(call, slot).into_iter().map(|it| call.arguments[it].value).collect();
                all.extend(self.options(at, slot).into_iter().flat_map(|object| self.given(object, slot)));
                all
            }
            (Expr::Collection(object), Slot::Keyword(_) | Slot::Position(_)) => {
                let name = slot.key().unwrap_or(Key::NONE);
                object.items.iter().filter(|(key, _)| *key == Some(name)).map(|&(_, value)| value).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The object literals of this file among a call's arguments, if the slot could be one of their keys.
    pub(super) fn options(&self, at: Ref, slot: Slot) -> Vec<Ref> {
        let Expr::Call(call) = self.codebase.body(at.file).bare(at.id).1 else { return Vec::new() };
        let has_options =
            matches!(slot, Slot::Keyword(_)) && matches!(self.codebase.modules(), Modules::Script | Modules::Php);
        let arguments = call.arguments.iter().map(|it| it.value).take_while(|_| has_options);
        let objects = self.shallowly(|| self.union(at.file, arguments, Env::NONE)).into_iter();
        objects
            .filter_map(|it| if let Object::Literal(own, _) = it { Some(own) } else { None })
            .filter(|it| it.file == at.file)
            .collect()
    }

    fn meets(&self, at: Ref, Condition { slot, any_of, .. }: &Condition) -> bool {
        let body = self.codebase.body(at.file);
        let Expr::Call(call) = body.bare(at.id).1 else { return false };
        let given = self.given(at, *slot);
        let strings = Self::positions(call, *slot).into_iter().filter_map(|index| call.arguments[index].key);
        let truths = given.iter().flat_map(|&id| match body.bare(id) {
            (crate::facts::TRUE, _) => vec![Key::named("true")],
            (FALSE, _) => vec![Key::named("false")],
            // An import may give it another name.
            (_, &Expr::Variable(variable)) if !body.variable(variable).values.is_empty() => {
                let values = body.variable(variable).values.iter();
                values.filter_map(|&value| body.last_name(value).or(body.last_name(id))).collect()
            }
            _ => Vec::from_iter(body.last_name(id)),
        });
        if any_of.is_empty() {
            given.iter().any(|&id| id != FALSE)
        } else {
            strings.chain(truths).any(|it| any_of.contains(&it))
        }
    }

    /// Every call of a name or its aliases, outside tests.
    pub fn calls_named(&self, name: Key) -> Vec<Ref> {
        let named = |name| {
            let of_file = move |file| with_key(&self.codebase.body(file).calls, name).map(move |&id| Ref { file, id });
            self.live_files_mentioning(name).into_iter().flat_map(of_file)
        };
        self.codebase.spellings(name).into_iter().flat_map(named).collect()
    }

    pub fn live_files_mentioning(&self, name: Key) -> Vec<FileId> {
        let mut files: Vec<_> = self.codebase.mentioning(name).map(|it| it.file).collect();
        files.dedup();
        files.retain(|&file| !self.codebase.outline(file).is_test);
        files
    }
}

fn returned(row: &Row) -> impl Iterator<Item = &Returned> {
    row.effects.iter().flat_map(|effect| if let Effect::Returns(all) = effect { &all[..] } else { &[] })
}
