//! Decides whether an assessor's finding is a flaw that is known already.

use std::ops::RangeInclusive;

use crate::findings::{Finding, Location, Rule};
use crate::skills::family;

/// A range that is longer says too little about where the flaw is.
pub const MOST_LINES: u32 = 40;

/// A finding as an assessor handed it in.
pub struct Reported {
    pub finding: Finding,
    pub rule: Rule,
    /// Those that it named, which hold its quote.
    pub lines: RangeInclusive<u32>,
    /// The lines of the innermost function that holds its quote, unless that is long.
    pub function: Option<RangeInclusive<u32>>,
}

/// The assessors' findings that no plugin has, each with the assessors that reported it.
#[derive(Default)]
pub struct OwnFindings(Vec<(Reported, Vec<usize>)>);

/// From the weakest evidence to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlap {
    /// Its quote is a step of the other's flow.
    Trace,
    /// The other lies in the lines that it named.
    Range,
    Quote,
}

impl Reported {
    /// `None` unless their CWEs are of one family.
    pub fn overlap(&self, other: &Finding) -> Option<Overlap> {
        let Self { finding, lines, .. } = self;
        let quoted = finding.location.start.line..=finding.location.end.line;
        let meets = |lines: &RangeInclusive<u32>, Location { path, start, end, .. }: &Location| {
            *path == finding.location.path && *lines.start() <= end.line && start.line <= *lines.end()
        };
        let overlap = if meets(&quoted, &other.location) {
            Overlap::Quote
        } else if lines.end() - lines.start() < MOST_LINES && meets(lines, &other.location) {
            Overlap::Range
        } else {
            other.steps().any(|step| meets(&quoted, &step.location)).then_some(Overlap::Trace)?
        };
        is_of_one_family(finding, other).then_some(overlap)
    }

    /// Each must lie in what the other named: one function may have a flaw twice.
    fn repeats(&self, other: &Self) -> bool {
        [self.overlap(&other.finding), other.overlap(&self.finding)].iter().all(Option::is_some)
    }

    /// Two assessors may quote different lines for one flaw, such as where an id is read and where it is used.
    fn is_beside(&self, other: &Self) -> bool {
        let shares_function = self.function_holds(&other.finding) || other.function_holds(&self.finding);
        self.overlap(&other.finding).or(other.overlap(&self.finding)).is_some()
            || (shares_function && is_of_one_family(&self.finding, &other.finding))
    }

    /// A callback within it counts too.
    fn function_holds(&self, Finding { location, .. }: &Finding) -> bool {
        location.path == self.finding.location.path
            && self.function.as_ref().is_some_and(|lines| lines.contains(&location.start.line))
    }
}

impl OwnFindings {
    /// Of two accounts of one flaw, the more severe stands. One from other lines is added to it, in case it is another.
    pub fn add(&mut self, mut reported: Reported, assessor: usize) {
        let repeated = self.0.iter().position(|(known, _)| known.repeats(&reported));
        let beside = || self.0.iter().position(|(known, by)| !by.contains(&assessor) && known.is_beside(&reported));
        let Some(index) = repeated.or_else(beside) else { return self.0.push((reported, vec![assessor])) };
        let (known, assessors) = &mut self.0[index];
        assessors.push(assessor);
        if reported.finding.severity > known.finding.severity {
            std::mem::swap(known, &mut reported);
        }
        known.finding.add_tags(&reported.finding.tags);
        if repeated.is_none() {
            let Finding { location, message, .. } = &reported.finding;
            known.finding.message += &format!(" Another assessor, of line {}: {message}", location.start.line);
        }
    }

    pub fn into_all(self) -> impl Iterator<Item = Reported> {
        self.0.into_iter().map(|(reported, _)| reported)
    }
}

fn is_of_one_family(one: &Finding, other: &Finding) -> bool {
    let mut families = one.tags.iter().filter_map(|tag| family(tag));
    families.any(|own| other.tags.iter().any(|tag| family(tag) == Some(own)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::findings::Severity;
    use crate::render::sample::{find, finding};

    /// Each report has its assessor, its line, its CWE, and the first and last line of its function.
    #[track_caller]
    fn check(reports: &[(usize, u32, u16, Option<[u32; 2]>)], expected: &[&str]) {
        let mut own = OwnFindings::default();
        for &(assessor, line, cwe, function) in reports {
            let location = find("a.py", &("\n".repeat(line as usize - 1) + "x"), "x");
            let finding =
                Finding { tags: vec![format!("CWE-{cwe}")], ..finding("", Severity::High, "It leaks.", location) };
            let rule = crate::render::sample::report().rules.remove(0);
            own.add(
                Reported { finding, rule, lines: line..=line, function: function.map(|[first, last]| first..=last) },
                assessor,
            );
        }
        assert_eq!(Vec::from_iter(own.into_all().map(|it| it.finding.message)), expected);
    }

    #[test]
    fn two_assessors_mean_one_flaw_by_one_family_in_one_function() {
        let (alone, joined) = ("It leaks.", "It leaks. Another assessor, of line 7: It leaks.");
        let whole = Some([1, 9]);
        check(&[(0, 2, 639, None), (1, 2, 639, None)], &[alone]);
        check(&[(0, 2, 89, whole), (1, 7, 564, whole)], &[joined]);
        check(&[(0, 2, 89, whole), (1, 7, 89, whole), (1, 9, 89, whole)], &[joined, alone]);
        check(&[(0, 2, 89, whole), (0, 7, 89, whole)], &[alone, alone]);
        check(&[(0, 2, 89, whole), (1, 7, 79, whole)], &[alone, alone]);
        check(&[(0, 2, 89, Some([1, 4])), (1, 7, 89, Some([6, 8]))], &[alone, alone]);
        check(&[(0, 2, 89, whole), (1, 7, 89, Some([6, 8]))], &[joined]);
        check(&[(0, 2, 89, None), (1, 7, 89, None)], &[alone, alone]);
    }
}
