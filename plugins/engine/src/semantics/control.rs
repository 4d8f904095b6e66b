//! Walks statements in the order in which they run, for any forward dataflow analysis.

use super::scopes::{is_test, matched_by};
use crate::syntax::tree::{Kind, Node};

/// A loop's facts almost always settle in two rounds.
const MAX_LOOP_ROUNDS: usize = 6;

/// Merges the states of an analysis where control flow paths meet.
pub trait Join: Default {
    fn join(&mut self, other: Self);
}

/// `None` is the state of unreachable code.
impl<T: Join> Join for Option<T> {
    fn join(&mut self, other: Self) {
        match (self, other) {
            (Some(own), Some(other)) => own.join(other),
            (own @ None, other) => *own = other,
            (_, None) => {}
        }
    }
}

/// The state at the current point, and the pending states of `return`, `break`, `continue` and `throw`.
#[derive(Default)]
pub struct Paths<S> {
    pub current: Option<S>,
    returned: Option<S>,
    broken: Option<S>,
    continued: Option<S>,
    /// Within a `try`, every state from which something may be thrown.
    thrown: Option<Option<S>>,
}

impl<S: Join> Paths<S> {
    pub fn starting_at(state: S) -> Self {
        Self { current: Some(state), ..Self::default() }
    }
}

pub trait Analysis<'t>: Sized {
    type State: Join + Clone + PartialEq;

    fn paths(&mut self) -> &mut Paths<Self::State>;

    /// Runs an expression or a simple statement. For a node that [`Kind::is_control`], it calls [`walk`].
    fn evaluate(&mut self, node: Node<'t>);

    /// Sets the variable of a loop, of a `catch` or of a pattern.
    fn bind(&mut self, target: Node<'t>);
}

/// Runs a statement.
pub fn walk<'t>(analysis: &mut impl Analysis<'t>, node: Node<'t>) {
    match node.kind() {
        Kind::Block => node.children().for_each(|statement| statement_of_block(analysis, statement)),
        Kind::If => branch(analysis, node),
        Kind::While | Kind::For | Kind::ForEach => repeat(analysis, node),
        Kind::Switch => switch(analysis, node),
        Kind::Try => attempt(analysis, node),
        Kind::With => {
            analysis.evaluate(node.header_list());
            walk(analysis, node.body());
        }
        _ if analysis.paths().current.is_none() => {}
        kind => {
            analysis.evaluate(node);
            let paths = analysis.paths();
            match kind {
                Kind::Return => paths.returned.join(paths.current.take()),
                Kind::Break => paths.broken.join(paths.current.take()),
                Kind::Continue => paths.continued.join(paths.current.take()),
                Kind::Throw => paths.current = None,
                _ => {}
            }
        }
    }
}

/// Runs an `If` or a `Conditional`.
pub fn branch<'t>(analysis: &mut impl Analysis<'t>, node: Node<'t>) {
    let (then, otherwise) = node.branches();
    walk(analysis, node.condition());
    for test in node.condition().subtree().filter(|&part| is_test(part)) {
        bind_pattern(analysis, test, test.right(), test.left());
    }
    let before = analysis.paths().current.clone();
    walk(analysis, then);
    let after = std::mem::replace(&mut analysis.paths().current, before);
    walk(analysis, otherwise);
    analysis.paths().current.join(after);
}

/// Binds each variable in the pattern of a `case` or a type test to the subject.
fn bind_pattern<'t>(analysis: &mut impl Analysis<'t>, owner: Node<'t>, pattern: Node<'t>, subject: Node<'t>) {
    for variable in pattern.subtree().filter(|&part| matched_by(part) == Some(owner.id)) {
        walk(analysis, subject);
        analysis.bind(variable);
    }
}

fn statement_of_block<'t>(analysis: &mut impl Analysis<'t>, statement: Node<'t>) {
    let paths = analysis.paths();
    // `goto` is not followed, so a label in unreachable code takes the state from the earlier returns.
    if paths.current.is_none() && statement.is(Kind::Other) && statement.text() == "label" {
        paths.current = Some(paths.returned.clone().unwrap_or_default());
    }
    if paths.current.is_none() {
        // A definition after a `return` may still be called from before it.
        if matches!(statement.kind(), Kind::Function | Kind::Class) {
            paths.current = Some(paths.returned.clone().unwrap_or_default());
            analysis.evaluate(statement);
            analysis.paths().current = None;
        }
        return;
    }
    if let Some(thrown) = &mut paths.thrown {
        thrown.join(paths.current.clone());
    }
    walk(analysis, statement);
}

fn repeat<'t>(analysis: &mut impl Analysis<'t>, node: Node<'t>) {
    let (condition, step, otherwise) = match node.kind() {
        Kind::While => (node.condition().present(), None, node.otherwise().present()),
        Kind::For => {
            let (first, step) = node.first_and_step();
            walk(analysis, first);
            (node.condition().present(), step.present(), None)
        }
        _ => (None, None, node.otherwise().present()),
    };
    let paths = analysis.paths();
    let outer = (paths.broken.take(), paths.continued.take());
    let (mut head, mut finished) = (paths.current.clone(), None);
    for round in 0..MAX_LOOP_ROUNDS {
        if node.is(Kind::ForEach) {
            walk(analysis, node.value());
            finished.join(analysis.paths().current.clone());
            analysis.bind(node.target());
        } else if let Some(condition) = condition.filter(|_| round > 0 || node.text() != "do") {
            walk(analysis, condition);
            finished.join(analysis.paths().current.clone());
        }
        walk(analysis, node.body());
        let paths = analysis.paths();
        paths.current.join(paths.continued.take());
        if let Some(step) = step {
            walk(analysis, step);
        }
        let current = &mut analysis.paths().current;
        if round == 0 && node.text() == "do" {
            head.clone_from(current);
            continue;
        }
        current.join(head.clone());
        if *current == head {
            break;
        }
        head.clone_from(current);
    }
    let paths = analysis.paths();
    let broken = paths.broken.take();
    (paths.current, (paths.broken, paths.continued)) = (finished, outer);
    if let Some(otherwise) = otherwise {
        walk(analysis, otherwise);
    }
    analysis.paths().current.join(broken);
}

fn switch<'t>(analysis: &mut impl Analysis<'t>, node: Node<'t>) {
    let subject = node.condition();
    walk(analysis, subject);
    let paths = analysis.paths();
    let (before, outer) = (paths.current.take(), paths.broken.take());
    let mut finished = None;
    for case in node.arms() {
        analysis.paths().current.join(before.clone());
        walk(analysis, case.header_list());
        bind_pattern(analysis, case, case.header_list(), subject);
        walk(analysis, case.body());
        if node.text() != "fallthrough" {
            finished.join(analysis.paths().current.take());
        }
    }
    let has_default = node.arms().any(|case| case.header().is_empty());
    let paths = analysis.paths();
    finished.join(std::mem::replace(&mut paths.broken, outer));
    paths.current.join(finished);
    paths.current.join(before.filter(|_| !has_default));
}

fn attempt<'t>(analysis: &mut impl Analysis<'t>, node: Node<'t>) {
    let paths = analysis.paths();
    let outer = paths.thrown.replace(paths.current.clone());
    walk(analysis, node.body());
    // The last statement may have had its effect, too, before something in it threw.
    let paths = analysis.paths();
    let mut thrown = std::mem::replace(&mut paths.thrown, outer).flatten();
    thrown.join(paths.current.clone());
    walk(analysis, node.otherwise());
    let mut finished = analysis.paths().current.take();
    for catch in node.arms() {
        analysis.paths().current.clone_from(&thrown);
        analysis.bind(catch.target());
        walk(analysis, catch.body());
        finished.join(analysis.paths().current.take());
    }
    if let Some(outer) = &mut analysis.paths().thrown {
        outer.join(thrown.clone());
    }
    if let Some(finally) = node.finally().present() {
        // `finally` also runs when an exception propagates, but that state does not reach the code after it.
        let catches_all = node.arms().any(|catch| catch.written_type().is(Kind::Absent));
        if thrown != finished && (!catches_all || finished.is_none()) {
            analysis.paths().current = thrown;
            walk(analysis, finally);
        }
        analysis.paths().current = finished;
        walk(analysis, finally);
    } else {
        analysis.paths().current = finished;
    }
}
