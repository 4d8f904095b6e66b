//! Evaluates a formula: combines its patterns' matches by their ranges, as Semgrep does.

pub mod comparison;
mod conditions;
mod filter;

use std::rc::Rc;

use self::filter::RegexFilter;
use crate::budget::Budget;
use crate::matching::document::Document;
use crate::matching::generic;
use crate::matching::regexes::Regexes;
use crate::matching::{Binding, Context, Match, Metavariable, Places, Wanted, search};
use crate::rule::{Condition, Conjunction, Formula, PatternId, RuleSet};
use crate::syntax::tree::{NodeId, Span};

/// What combining two matches costs, in steps.
const MATCH_COST: usize = 8;

#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub rules: &'a RuleSet,
    pub regexes: &'a Regexes,
    pub document: &'a Document<'a>,
    pub budget: &'a Budget,
    /// Under `metavariable-pattern`, the code that the metavariable stands for.
    pub scope: Option<(NodeId, Span)>,
}

/// A match, and how it combines with others.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Range {
    found: Match,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Code,
    Text,
    Enclosure,
}

/// Constraints from the rest of a conjunction, which let one part skip matches that would be discarded anyway.
#[derive(Clone, Copy, Default)]
struct Demand<'d> {
    places: Option<&'d Places>,
    conditions: &'d [Condition],
}

impl<'a> Evaluator<'a> {
    /// The formula's matches, sorted by position.
    pub fn matches(self, formula: &Formula) -> Vec<Match> {
        if let Formula::Shared(digest, inner) = formula {
            return self.remembered(*digest, || self.matches(inner)).to_vec();
        }
        let mut matches: Vec<Match> =
            self.ranges(formula, Demand::default()).into_iter().map(|range| range.found).collect();
        matches.dedup();
        matches
    }

    /// Whether the metavariables that two matches share stand for the same code.
    pub fn agree(self, left: &Match, right: &Match) -> bool {
        let (program, source) = (self.document.parsed(), self.document.text);
        self.budget.spend(1);
        let mut named = left.bindings.iter().filter(|own| !own.name.is_numbered());
        named.all(|own| right.get(own.name).is_none_or(|other| own.agrees(other, program, source)))
    }

    fn span(self) -> Span {
        self.scope.map_or(Span::new(0..self.document.text.len()), |(_, span)| span)
    }

    fn ranges(self, formula: &Formula, demand: Demand) -> Vec<Range> {
        let is_group = matches!(formula, Formula::Any(_) | Formula::Inside(_));
        if self.budget.is_spent() || !is_group && !self.rules.may_match(formula, self.document) {
            return Vec::new();
        }
        let demand = if self.rules.is_unfiltered { Demand::default() } else { demand };
        let mut ranges: Vec<Range> = match formula {
            Formula::Pattern(id) => {
                return self.pattern(*id, demand).into_iter().map(|found| Range { found, role: Role::Code }).collect();
            }
            Formula::Generic(pattern) => {
                let tokens = self.document.tokens(&pattern.options.lexicon);
                let matches = generic::search(pattern, &tokens, self.document.text, self.budget);
                matches.into_iter().map(|found| Range { found, role: Role::Code }).collect()
            }
            Formula::Regex { regex, .. } => {
                let span = self.span();
                let matches = self.regexes.find_all(regex, &self.document.text[span.range()], span.start, self.budget);
                matches.into_iter().map(|found| Range { found, role: Role::Text }).collect()
            }
            Formula::Inside(inner) => {
                self.ranges(inner, demand).into_iter().map(|range| Range { role: Role::Enclosure, ..range }).collect()
            }
            Formula::Shared(_, inner) => return self.ranges(inner, demand),
            Formula::Any(options) => {
                let mut all = Vec::new();
                // Most options are patterns that the prefilter rules out, which is cheaper here than in the call.
                let is_possible = |option: &&Formula| {
                    !matches!(option, Formula::Pattern(_)) || self.rules.may_match(option, self.document)
                };
                options.iter().filter(is_possible).for_each(|option| all.append(&mut self.ranges(option, demand)));
                all
            }
            Formula::All(all) => self.conjunction(all, demand.places),
        };
        normalise(&mut ranges);
        ranges
    }

    fn context(self, id: PatternId) -> Option<Context<'a>> {
        let (program, options) = (self.document.program()?, self.rules.patterns[id as usize].options);
        Some(Context { program, source: self.document.text, regexes: self.regexes, budget: self.budget, options })
    }

    fn pattern(self, id: PatternId, Demand { places, conditions }: Demand) -> Vec<Match> {
        let (Some(context), shared) = (self.context(id), &self.rules.patterns[id as usize]) else { return Vec::new() };
        let (pattern, tree) = (shared.pattern.get(), &context.program.tree);
        let filter = RegexFilter::new(self, conditions);
        // A pattern with no identifier, such as `$F(...)`, has too many matches to cache for other rules.
        if self.scope.is_none() && (!shared.words.is_empty() || places.is_none() && filter.is_empty()) {
            let all = self.remembered(id.into(), || search(context, pattern, tree.root(), Wanted::default()));
            return all.iter().filter(|found| filter.accepts(&found.bindings)).cloned().collect();
        }
        let filter = filter.for_many();
        let accepts = |bindings: &[Binding]| filter.accepts(bindings);
        let wanted = Wanted { places, bindings: if filter.is_empty() { None } else { Some(&accepts) } };
        let mut matches = search(context, pattern, self.scope.map_or(tree.root(), |(node, _)| tree.node(node)), wanted);
        matches.retain(|found| self.scope.is_none_or(|(_, span)| span.contains(found.span)));
        matches
    }

    /// Caches matches. A cache hit is charged the original cost, so that results do not depend on the order of rules.
    fn remembered(self, key: u64, find: impl FnOnce() -> Vec<Match>) -> Rc<[Match]> {
        if let Some((matches, steps)) = self.document.matches.borrow().get(&key) {
            self.budget.spend(*steps as usize);
            return matches.clone();
        }
        let before = self.budget.left();
        let matches: Rc<[Match]> = find().into();
        if !self.budget.is_spent() {
            self.document.matches.borrow_mut().insert(key, (matches.clone(), before - self.budget.left()));
        }
        matches
    }

    fn conjunction(self, all: &Conjunction, outer: Option<&Places>) -> Vec<Range> {
        let Some(mut parts) = self.required(all, outer) else { return Vec::new() };
        // Two `pattern-inside` matches need not contain each other, so they are intersected last.
        parts.sort_by_key(|ranges| ranges.iter().all(|range| range.role == Role::Enclosure));
        let everything = || vec![Range { found: Match { span: self.span(), bindings: Vec::new() }, role: Role::Code }];
        let mut ranges =
            parts.into_iter().reduce(|left, right| self.intersect(&left, &right)).unwrap_or_else(everything);
        if !all.forbidden.is_empty() && !self.rules.is_unfiltered {
            let filter = RegexFilter::new(self, &all.conditions);
            ranges.retain(|range| filter.accepts(&range.found.bindings));
        }
        for forbidden in &all.forbidden {
            if !ranges.is_empty() {
                let excluded = self.ranges(forbidden, Demand { places: Some(&places(&ranges)), conditions: &[] });
                self.subtract(&mut ranges, &excluded);
            }
        }
        for condition in &all.conditions {
            let satisfying = |range: Range| {
                self.satisfy(condition, range.found).into_iter().map(move |found| Range { found, role: range.role })
            };
            ranges = ranges.into_iter().flat_map(satisfying).collect();
        }
        ranges.into_iter().flat_map(|range| focus(range, &all.focus)).collect()
    }

    /// The matches of each required part, in the order in which they are combined. `None` if one has none.
    fn required(self, all: &Conjunction, outer: Option<&Places>) -> Option<Vec<Vec<Range>>> {
        let mut parts: Vec<_> = all.required.iter().map(|part| (part, Vec::new())).collect();
        parts.sort_by_key(|(part, _)| match part {
            Formula::Regex { .. } => 0,
            Formula::Pattern(id) if self.rules.patterns[*id as usize].words.is_empty() => 2,
            _ => 1,
        });
        // If only one part is not a `pattern-inside`, the conditions see its bindings and can filter it early.
        let is_inner = |part: &Formula| !matches!(part, Formula::Inside(_));
        let has_one_inner = all.required.iter().filter(|part| is_inner(part)).count() == 1;
        // Cheapest first: a regex needs no parse, and a pattern with no identifier is tried only where the rest
        // matched.
        let mut by_cost: Vec<_> = parts.iter_mut().collect();
        by_cost.sort_by_cached_key(|(part, _)| self.rules.cost(part));
        let (mut narrowest, mut left) = (None::<Places>, by_cost.len());
        for (part, ranges) in by_cost {
            let is_decisive = all.required.len() == 1 || has_one_inner && is_inner(part) && is_plain(part);
            let conditions = if is_decisive { &all.conditions[..] } else { &[] };
            *ranges = self.ranges(part, Demand { places: narrowest.as_ref().or(outer), conditions });
            left -= 1;
            if ranges.is_empty() {
                return None;
            } else if left > 0
                && let own = places(ranges)
                && narrowest.as_ref().or(outer).is_none_or(|other| own.bytes() < other.bytes())
            {
                narrowest = Some(own);
            }
        }
        Some(parts.into_iter().map(|(_, ranges)| ranges).collect())
    }

    /// Keeps the inner match of each nested pair whose bindings agree.
    fn intersect(self, left: &[Range], right: &[Range]) -> Vec<Range> {
        let mut ranges = Vec::new();
        for (inners, outers) in [(left, right), (right, left)] {
            for outer in outers {
                for inner in &inners[self.starting_in(inners, outer.found.span)] {
                    let may_be_kept = inner.role != Role::Enclosure || outer.role == Role::Enclosure;
                    if may_be_kept
                        && outer.found.span.contains(inner.found.span)
                        && self.agree(&inner.found, &outer.found)
                    {
                        if !self.budget.spend(MATCH_COST) {
                            return Vec::new();
                        }
                        let mut merged = inner.clone();
                        merged.found.absorb(&outer.found);
                        ranges.push(merged);
                    }
                }
            }
        }
        normalise(&mut ranges);
        ranges
    }

    fn subtract(self, ranges: &mut Vec<Range>, excluded: &[Range]) {
        let mut kept = vec![true; ranges.len()];
        for Range { found, role } in excluded {
            let near = match role {
                Role::Code => self.starting_in(ranges, Span { end: found.span.start, ..found.span }),
                Role::Enclosure => self.starting_in(ranges, found.span),
                Role::Text => self.starting_in(ranges, Span { start: 0, ..found.span }),
            };
            for index in near {
                let own = &ranges[index].found;
                let is_covered = match role {
                    Role::Code => own.span == found.span,
                    Role::Enclosure => found.span.contains(own.span),
                    Role::Text => found.span.contains(own.span) || own.span.contains(found.span),
                };
                kept[index] &= !(is_covered && self.agree(own, found));
            }
        }
        let mut kept = kept.into_iter();
        ranges.retain(|_| kept.next() == Some(true));
    }

    /// The indices of the ranges that start within `span`. Empty once the budget is spent.
    fn starting_in(self, sorted: &[Range], span: Span) -> std::ops::Range<usize> {
        let first = sorted.partition_point(|range| range.found.span.start < span.start);
        let last = sorted.partition_point(|range| range.found.span.start <= span.end);
        if self.budget.spend(1 + (last - first) / 4) { first..last } else { 0..0 }
    }
}

/// Whether it has only code patterns and `pattern-either`.
fn is_plain(formula: &Formula) -> bool {
    match formula {
        Formula::Pattern(_) => true,
        Formula::Any(options) => options.iter().all(is_plain),
        _ => false,
    }
}

fn places(ranges: &[Range]) -> Places {
    Places::of(ranges.iter().map(|range| range.found.span))
}

fn normalise(ranges: &mut Vec<Range>) {
    ranges.iter_mut().for_each(|range| range.found.bindings.sort_unstable());
    ranges.sort_unstable();
    ranges.dedup();
}

/// Applies each `focus-metavariable` in turn, narrowing the match to the metavariable's range.
fn focus(range: Range, steps: &[Vec<Metavariable>]) -> Vec<Range> {
    let Some((names, steps)) = steps.split_first() else { return vec![range] };
    let own = range.found.span;
    let spans = names.iter().filter_map(|&name| Some(range.found.get(name)?.span));
    let spans =
        spans.filter_map(|span| if own.contains(span) { Some(span) } else { span.contains(own).then_some(own) });
    spans
        .flat_map(|span| focus(Range { found: Match { span, ..range.found.clone() }, role: Role::Code }, steps))
        .collect()
}
