//! Matches a user's spec rows to the project's own functions, and finds the rows that match nothing.

use std::collections::BTreeMap;

use super::apis::Active;
use super::{Env, FileId, Object, Resolver};
use crate::facts::{Key, with_key};
use crate::rule::rows::{self, Named, Subject};
use crate::syntax::languages::Modules;

impl Resolver<'_> {
    /// Notes the project's functions and classes that go by the names in a user's rows.
    pub(super) fn name_own_code(&self, active: &mut Active) {
        for named in active.named.iter().filter(|it| self.specs.row(it.row).written_at.is_some()) {
            let parts: Vec<_> = rows::segments(&named.spelt, self.codebase.language).collect();
            let owners = self.owners(&parts[..parts.len() - 1]);
            for &owner in &owners {
                let owner = if let Object::Class(class) = owner { Object::Instance(class) } else { owner };
                let members = self.member(owner, named.name);
                self.running(&members, false)
                    .all()
                    .for_each(|it| active.functions.entry(it.function).or_default().push(named.api));
                // An interface's method has no body, and an attribute is no function.
                if let Object::Instance(class) = owner {
                    active
                        .classes
                        .insert(class, rows::qualified(&parts[..parts.len() - 1].join("."), self.codebase.language));
                }
            }
        }
    }

    /// A warning for each of the user's rows that matches nothing in the project.
    pub fn unused_rows(&self) -> Vec<(String, String)> {
        let mut rows = BTreeMap::<_, bool>::new();
        for named in self.active.named.iter().filter(|it| self.specs.row(it.row).written_at.is_some()) {
            let is_used = rows.entry(named.row).or_default();
            *is_used = *is_used || self.is_used(named);
        }
        let unused = rows.into_iter().filter(|(_, is_used)| !is_used).map(|(id, _)| self.specs.row(id));
        unused.map(|row| row.names_nothing()).collect()
    }

    fn is_used(&self, named: &Named) -> bool {
        let is_read = |file| {
            let body = self.codebase.body(file);
            with_key(&body.reads, named.name)
                .any(|read| self.apis_of_read(super::Ref { file, id: read.expr }).contains(&named.api))
        };
        let row = self.specs.row(named.row);
        self.active.functions.values().any(|apis| apis.contains(&named.api))
            || match row.subject {
                Subject::Call if named.name != Key::named("*") => self
                    .calls_named(named.name)
                    .into_iter()
                    .any(|call| self.targets(call, Env::NONE).apis.contains(&named.api)),
                Subject::Read if row.source().is_some() => {
                    self.live_files_mentioning(named.name).into_iter().any(is_read)
                }
                _ => [named.name, named.owner].iter().any(|&name| {
                    self.codebase.mentioning(name).len() > 0 || self.codebase.definitions(name).next().is_some()
                }),
            }
    }

    /// The modules, packages or classes of this qualified name.
    pub(super) fn owners(&self, parts: &[&str]) -> Vec<Object> {
        let descend = |start: Vec<Object>, rest: &[&str]| {
            rest.iter().fold(start, |outer, part| self.read(&outer, self.key(part)))
        };
        let mut owners = match self.codebase.modules() {
            Modules::Java | Modules::CSharp | Modules::Php | Modules::Ruby => {
                descend(vec![Object::Package(Key::NONE)], parts)
            }
            _ => (1..=parts.len()).flat_map(|end| descend(self.modules_named(&parts[..end]), &parts[end..])).collect(),
        };
        owners.retain(|owner| !matches!(owner, Object::Library | Object::Api(..)));
        owners
    }

    /// A module is known by the end of its path. A Go package's name may also start with that of its module.
    fn modules_named(&self, parts: &[&str]) -> Vec<Object> {
        let is_go = self.is(Modules::Go);
        let fits = |&file: &FileId| {
            let path = self.codebase.path(file);
            let stem = path.rsplit_once(if is_go { '/' } else { '.' }).map_or("", |(stem, _)| stem);
            let mut own: Vec<_> = rows::segments(stem, self.codebase.language).collect();
            own.pop_if(|last| !is_go && matches!(*last, "__init__" | "index") && parts.last() != Some(last));
            own.ends_with(parts) || is_go && parts.ends_with(&own)
        };
        let module =
            |file| if is_go { Object::Package(self.codebase.outline(file).namespace) } else { Object::Module(file) };
        let mut modules: Vec<_> = self.codebase.files().filter(fits).map(module).collect();
        modules.dedup();
        let exported = |module: Object| {
            if let Object::Module(file) = module {
                self.at_location(super::locate::Location::File(file))
            } else {
                vec![module]
            }
        };
        modules.into_iter().flat_map(exported).collect()
    }
}
