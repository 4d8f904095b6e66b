//! Groups similar findings in one file, which the formats for people show as one.

use std::collections::HashMap;

use super::prose::list;
use crate::findings::Finding;

/// The findings of one rule, severity and message in one version of a file, each with its position in the list, from 1.
pub struct Cluster<'a> {
    pub number: usize,
    pub first: &'a Finding,
    pub others: Vec<(usize, &'a Finding)>,
}

/// In the order of their first findings. One with a verdict stays alone, since the model's reason is about it alone.
pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Cluster<'a>> {
    let (mut clusters, mut indexes) = (Vec::<Cluster>::new(), HashMap::new());
    for (number, finding) in (1..).zip(findings) {
        let Finding { plugin, rule_id, severity, message, location, commit, verdict, .. } = finding;
        let key = (plugin, rule_id, severity, message, &location.path, commit, verdict.is_some().then_some(number));
        let index = *indexes.entry(key).or_insert(clusters.len());
        match clusters.get_mut(index) {
            Some(cluster) => cluster.others.push((number, finding)),
            None => clusters.push(Cluster { number, first: finding, others: Vec::new() }),
        }
    }
    clusters
}

impl<'a> Cluster<'a> {
    pub fn findings(&self) -> impl Iterator<Item = &'a Finding> {
        [self.first].into_iter().chain(self.others.iter().map(|(_, finding)| *finding))
    }

    /// Such as `2 more on lines 7 and 9`, naming at most `most` lines.
    pub fn other_lines(&self, most: usize) -> Option<String> {
        let mut lines: Vec<_> = self.others.iter().map(|(_, finding)| finding.location.start.line).collect();
        lines.dedup();
        let rest = (lines.len() > most).then(|| "later ones".to_owned());
        let named = list(&Vec::from_iter(lines.iter().take(most).map(u32::to_string).chain(rest)));
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        (!lines.is_empty()).then(|| format!("{} more on {noun} {named}", self.others.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::findings::{Severity, Verdict, VerdictStatus};
    use crate::render::sample::{find, finding};

    /// Each finding is `RULE PATH LINE`, and perhaps a word on how it differs.
    #[track_caller]
    fn check(findings: &[&str], expected: &[&str]) {
        let parse = |text: &&str| {
            let words: Vec<_> = text.split(' ').collect();
            let source = "\n".repeat(words[2].parse::<usize>().unwrap() - 1) + "x";
            let severity = if text.ends_with("low") { Severity::Low } else { Severity::High };
            let verdict = Verdict { status: VerdictStatus::Confirmed, reason: String::new() };
            Finding {
                verdict: text.ends_with("judged").then_some(verdict),
                commit: text.ends_with("older").then(String::new),
                ..finding(
                    words[0],
                    severity,
                    if text.ends_with("worded") { "b" } else { "" },
                    find(words[1], &source, "x"),
                )
            }
        };
        let findings: Vec<_> = findings.iter().map(parse).collect();
        let describe = |cluster: &Cluster| format!("{} {}", cluster.number, cluster.other_lines(2).unwrap_or_default());
        assert_eq!(Vec::from_iter(of(&findings).iter().map(|cluster| describe(cluster).trim().to_owned())), expected);
    }

    #[test]
    fn a_cluster_has_one_rule_severity_message_and_file() {
        check(&["r a 1", "s a 2", "r a 3", "r b 4"], &["1 1 more on line 3", "2", "4"]);
        check(&["r a 1", "r a 2", "r a 2", "r a 5"], &["1 3 more on lines 2 and 5"]);
        check(&["r a 1", "r a 2", "r a 3", "r a 4"], &["1 3 more on lines 2, 3 and later ones"]);
        check(&["r a 1", "r a 2 worded"], &["1", "2"]);
        check(&["r a 1", "r a 2 low", "r a 3 older", "r a 4 judged", "r a 5 judged"], &["1", "2", "3", "4", "5"]);
    }
}
