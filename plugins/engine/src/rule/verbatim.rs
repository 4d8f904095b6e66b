//! Lets the prefilter use a `metavariable-regex`. Where the metavariable stands for code as it is written, the file
//! must hold the regex's literals. The value of a string proves nothing, because it may be folded or unescaped.

use super::{Condition, Conjunction, Formula, RuleSet};
use crate::matching::Metavariable;
use crate::syntax::tree::{Kind, Node};

/// The indices of the conditions whose literals a file must hold.
pub fn conditions(set: &RuleSet, all: &Conjunction) -> Vec<usize> {
    let is_verbatim = |&index: &usize| match all.conditions[index] {
        Condition::Regex { name, of_constant: false, .. } => !may_rewrite_in(set, all, name),
        _ => false,
    };
    (0..all.conditions.len()).filter(is_verbatim).collect()
}

/// Whether a match may bind the metavariable to text that is not literally in the file.
fn may_rewrite(set: &RuleSet, formula: &Formula, name: Metavariable) -> bool {
    let takes_value = |node: Node| match node.kind() {
        Kind::Metavariable | Kind::Ellipsis => false,
        Kind::Regex => true,
        _ => Metavariable::named(node.text()) == name,
    };
    match formula {
        Formula::Pattern(id) => set.patterns[*id as usize].pattern.get().tree.root().subtree().any(takes_value),
        Formula::Generic(_) | Formula::Regex { .. } => false,
        Formula::Any(options) => options.iter().any(|option| may_rewrite(set, option, name)),
        Formula::All(all) => may_rewrite_in(set, all, name),
        Formula::Inside(inner) | Formula::Shared(_, inner) => may_rewrite(set, inner, name),
    }
}

fn may_rewrite_in(set: &RuleSet, all: &Conjunction, name: Metavariable) -> bool {
    let may_bind = |condition: &Condition| match condition {
        Condition::Regex { regex, .. } => name.is_numbered() || has_named_group(regex),
        Condition::Pattern { .. } => true,
        Condition::Comparison { .. } | Condition::Analysis { .. } | Condition::Type { .. } => false,
    };
    all.required.iter().any(|part| may_rewrite(set, part, name)) || all.conditions.iter().any(may_bind)
}

fn has_named_group(regex: &str) -> bool {
    let mut names =
        regex.split("(?").skip(1).filter_map(|group| group.trim_start_matches('P').strip_prefix(['<', '\'']));
    names.any(|name| !name.starts_with(['=', '!']))
}
