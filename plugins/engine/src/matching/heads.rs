//! Predicts what some of a pattern's metavariables would take at a node, so that a candidate can be rejected unmatched.
//!
//! ```text
//! $CLIENT.$SEND(..., $URL)    self.http.get(url)    $CLIENT = self.http, $SEND = get
//! ```

use smallvec::SmallVec;

use super::{Binding, Bound, Metavariable};
use crate::syntax::tree::{Kind, Node};

/// The kind of each node on the way down from the root, and the slot that leads on.
type Path = SmallVec<[(Kind, usize); 4]>;

/// The metavariables that stand once in a pattern, in its callee, its receiver or its target.
#[derive(Default)]
pub struct Heads(SmallVec<[(Metavariable, Path); 2]>);

impl Heads {
    pub fn of(root: Node) -> Self {
        let mut heads = Self::default();
        heads.add(root, root, Path::new());
        heads
    }

    /// Whether `accepts` holds for each predicted binding. Code of another shape may still match, as through an import.
    pub fn all(&self, code: Node, accepts: impl Fn(Binding) -> bool) -> bool {
        self.0.iter().all(|(name, path)| {
            let taken = path.iter().try_fold(code, |own, &(kind, slot)| own.is(kind).then(|| own.child(slot)));
            taken
                .filter(|node| node.kind().is_expression() || node.is(Kind::Label))
                .is_none_or(|node| accepts(Binding { name: *name, span: node.span(), value: Bound::Node(node.id) }))
        })
    }

    fn add(&mut self, root: Node, node: Node, path: Path) {
        let slots = match node.kind() {
            Kind::Metavariable if root.subtree().filter(|other| other.text() == node.text()).count() == 1 => {
                return self.0.push((Metavariable::named(node.text()), path));
            }
            Kind::Call | Kind::Index | Kind::Assign => 1,
            Kind::Member if !node.key().is(Kind::Ellipsis) => 2,
            _ => 0,
        };
        for slot in 0..slots {
            self.add(root, node.child(slot), path.iter().copied().chain([(node.kind(), slot)]).collect());
        }
    }
}
