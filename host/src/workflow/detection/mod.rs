//! Judges the artifacts of an agent's run. The plugins' findings become threats, and a model may add more.
//!
//! The model is never shown those threats, and has no tool that could clear one.

mod classify;
mod judge;

use std::cmp::Reverse;

use super::session::Context;
use crate::config::detect_args::JudgeOptions;
use crate::findings::detection::{Detection, Status, Threat};
use crate::findings::{Body, Report, WITHHELD};
use crate::scan::Scanner;

pub struct Detector(pub JudgeOptions);

impl Detector {
    pub(super) async fn detect(self, scanner: &Scanner, context: Option<&Context<'_>>, report: &mut Report) {
        let extraction = scanner.extraction();
        classify::drop_expected_gaps(extraction, report);
        let mut threats = classify::threats(extraction, report);
        let mut stopped = None;
        if let Some(context) = context {
            stopped = judge::judge(context, &self.0, &mut threats, report).await;
        }
        threats.sort_by_key(|(_, finding)| Reverse(finding.severity));
        let is_named = |id: &str, plugin: &str| threats.iter().any(|(_, it)| it.rule_id == id && it.plugin == plugin);
        report.rules.retain(|rule| is_named(&rule.id, &rule.plugin));

        let stopped = scanner.cancel().is_cancelled().then_some(Status::Cancelled).or(stopped);
        let mut detection = Detection { threats: Vec::new(), stopped };
        // The agent chose the names of its files, so they too may hold a secret.
        let mask = async |text: &mut String| *text = scanner.mask(text).await.unwrap_or_else(|_| WITHHELD.to_owned());
        for (kind, mut finding) in threats {
            mask(&mut finding.location.path).await;
            for step in finding.trace.iter_mut().chain(finding.other_traces.iter_mut().flatten()) {
                mask(&mut step.location.path).await;
            }
            // It would apply to a file that exists only in memory.
            finding.fix.clear();
            let (path, line) = (&finding.location.path, finding.location.start.line);
            let reason = format!("{path}:{line}: {} ({})", finding.message, finding.rule_id);
            detection.threats.push(Threat { kind, finding: finding.fingerprint.clone(), reason });
            report.findings.push(finding);
        }
        let paths = report.gaps.iter_mut().chain(&mut report.failures).filter_map(|problem| problem.path.as_mut());
        for text in paths.chain(&mut report.notes) {
            mask(text).await;
        }
        report.body = Body::Detection(detection);
    }
}
