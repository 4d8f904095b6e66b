//! Finds a pom's parents, BOMs and sibling modules among the poms of the target.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use agentsec_formats::value::{Node, xml};
use agentsec_sdk::{File, files};

use crate::paths;

/// Longer than any real line of parents, and so the end of a cycle.
const MAX_PARENTS: usize = 20;
/// All that is kept of a pom, since an instance may hold thousands.
const KEPT: [&str; 8] =
    ["groupId", "artifactId", "version", "parent", "properties", "dependencyManagement", "dependencies", "profiles"];

pub struct Pom {
    pub path: String,
    pub project: Node<'static>,
}

/// The poms that have been read so far.
#[derive(Default)]
pub struct Poms {
    by_path: RefCell<BTreeMap<String, Option<Rc<Pom>>>>,
    by_name: OnceCell<BTreeMap<String, Vec<Rc<Pom>>>>,
}

impl Pom {
    pub fn new(path: &str, mut project: Node<'static>) -> Rc<Self> {
        project.children.retain(|child| KEPT.contains(&&*child.key));
        Rc::new(Self { path: path.to_owned(), project })
    }

    /// Its `groupId` or `version`, which it may inherit.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.project.get_text(name).or_else(|| self.project.get("parent")?.get_text(name))
    }

    fn name(&self) -> String {
        ["groupId", "artifactId"].map(|field| self.field(field).unwrap_or_default()).join(":")
    }

    /// Maven takes any other version from a registry. One such as `${revision}` is set for the whole build.
    fn may_be(&self, version: &str) -> bool {
        self.field("version").is_some_and(|own| own == version || own.contains("${") || version.contains("${"))
    }
}

impl Poms {
    /// The pom, and then its parents as far as they are in the target.
    pub fn lineage(&self, pom: &Rc<Pom>) -> Vec<Rc<Pom>> {
        std::iter::successors(Some(pom.clone()), |pom| self.parent(pom)).take(MAX_PARENTS).collect()
    }

    /// The module that is `group:artifact` in this version. Of several, the one nearest to `from`.
    pub fn module(&self, name: &str, version: &str, from: &str) -> Option<Rc<Pom>> {
        let shared = |pom: &&Rc<Pom>| pom.path.bytes().zip(from.bytes()).take_while(|(a, b)| a == b).count();
        let named = self.by_name.get_or_init(|| self.all()).get(name)?;
        named.iter().filter(|pom| pom.path != from && pom.may_be(version)).max_by_key(shared).cloned()
    }

    fn parent(&self, pom: &Pom) -> Option<Rc<Pom>> {
        let parent = pom.project.get("parent")?;
        let name = format!("{}:{}", parent.get_text("groupId")?, parent.get_text("artifactId")?);
        let version = parent.get_text("version").unwrap_or("${inferred}");
        let relative = parent.get_text("relativePath").unwrap_or("..");
        let relative = if relative.ends_with(".xml") { relative.to_owned() } else { format!("{relative}/pom.xml") };
        let at_path = paths::resolve(&pom.path, &relative).and_then(|path| self.read(&path));
        at_path.filter(|it| it.name() == name && it.may_be(version)).or_else(|| self.module(&name, version, &pom.path))
    }

    fn all(&self) -> BTreeMap<String, Vec<Rc<Pom>>> {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        // A test's fixture may pose as any artifact.
        let live = paths::find("", "**/pom.xml").into_iter().filter(|it| !File::new(it, "").is_test_or_example());
        for pom in live.filter_map(|path| self.read(&path)) {
            by_name.entry(pom.name()).or_default().push(pom);
        }
        by_name
    }

    /// What cannot be read is reported when it is scanned itself.
    fn read(&self, path: &str) -> Option<Rc<Pom>> {
        let read = || Some(Pom::new(path, xml::parse(&files::read_text(path).ok()?).ok()?));
        self.by_path.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }
}
