//! The model's review of a scan: a verdict on each hit, an assessment of each share, verdicts on what that finds,
//! and a summary.
//!
//! Nothing here removes a plugin's finding, and whatever is left undone becomes a failure or a gap of the report.

mod assess;
mod duplicates;
mod estimate;
mod merge;
mod outline;
mod pieces;
mod recorder;
mod risk;
mod routing;
mod schedule;
mod summarize;
mod verify;

use std::time::SystemTime;

use self::merge::Work;
pub use self::outline::outline;
use self::routing::{Project, SHARE_BYTES, Share};
use self::schedule::Schedule;
use super::profile::Subject;
use super::session::{Context, record_stops};
use crate::agent::{Cost, Demand, Stop};
use crate::config::Steps;
use crate::findings::{Finding, Origin, Plan, Problem, Report, Review, Severity, VerdictStatus};
use crate::scan::Event;

/// A share is smaller where a budget or a context is, but no smaller than this.
const LEAST_SHARE_BYTES: usize = 4_000;

/// Sends nothing.
pub async fn plan(context: &Context<'_>, report: &mut Report) -> Plan {
    let subjects = context.gather_subjects(report).await;
    let shares = context.shares(&subjects, report).await;
    report.finish();
    estimate::plan(context, report, &shares).await
}

pub async fn review(context: &Context<'_>, report: &mut Report) {
    let subjects = context.gather_subjects(report).await;
    let shares = context.shares(&subjects, report).await;
    let (mut review, schedule) =
        (report.review.clone().unwrap_or_default(), Schedule::of(context, report, &shares).await);

    let hits: Vec<_> = schedule.batches.iter().map(|(batch, _)| batch.clone()).collect();
    let verifying = verify::verify_all(context, report, &hits, "the plugins' hits");
    if schedule.shares.is_empty() {
        verifying.await;
    } else {
        context.agent.sparingly(context.agent.left() - schedule.for_hits, verifying).await;
    }
    let (mut work, left_out) = context.assess_all(&shares, &schedule, report).await;
    let unreviewed = report.findings.iter().filter(|hit| hit.has_verdict(VerdictStatus::Unreviewed)).count();
    review.left_out = schedule::left_out(unreviewed, left_out.iter().copied());
    merge::add_assessments(&mut work, report, &mut review);
    context.keep_users_severities(report);
    report.gaps.extend(merge::unread_gap(&subjects, &review));
    report.apply_baseline(&SystemTime::now().into(), |finding| finding.origin == Origin::Model);

    let is_severe = |severity| severity >= Severity::High || report.fail_on.is_reached_by(severity);
    let own = verify::batches(report, |finding| finding.origin == Origin::Model && is_severe(finding.severity));
    verify::verify_all(context, report, &own, "the model's findings").await;
    report.finish();
    let live: Vec<_> = left_out.into_iter().filter(|share| !share.is_non_production()).collect();
    review.frameworks = merge::frameworks(&work, &live, report);
    context.summarize(report, &mut review).await;
    report.review = Some(review);
}

impl Context<'_> {
    async fn shares(&self, subjects: &[Subject], report: &mut Report) -> Vec<Share<'_>> {
        let code = self.toolbox.navigator.code().await;
        if self.settings.steps < Steps::All {
            return Vec::new();
        } else if self.config.min_confidence > recorder::CONFIDENCE {
            report.notes.push("no assessor ran: its findings would be below --min-confidence".into());
            return Vec::new();
        }
        // A byte is a quarter of a token. So this is a twentieth of the budget, and a quarter of the context.
        let limits = self.settings.limits;
        let most = (limits.max_tokens / 5).min(limits.context_window.unwrap_or(u64::MAX));
        let bytes = usize::try_from(most).unwrap_or(usize::MAX).clamp(LEAST_SHARE_BYTES, SHARE_BYTES);
        let shares = async {
            let project = Project { scanner: self.scanner, code: code?, subjects, hits: &report.findings };
            routing::shares(&project, &self.skills, &self.settings.skills, bytes).await
        };
        match shares.await {
            Ok(shares) if !shares.is_empty() => return shares,
            Ok(_) => report.notes.push("no assessor ran: no file is code, or has a skill's signal".into()),
            Err(error) => report.failures.push(Problem::new(format!("the project could not be divided: {error:#}"))),
        }
        Vec::new()
    }

    /// Gives the work that was started, and the shares that were left out.
    async fn assess_all<'s>(
        &self,
        shares: &'s [Share<'s>],
        schedule: &Schedule,
        report: &mut Report,
    ) -> (Vec<Work<'s>>, Vec<&'s Share<'s>>) {
        let costs = &schedule.shares;
        if !costs.is_empty() {
            self.progress.send(Event::Assessing { assessors: costs.len() as u64 });
        }
        let job = |(index, &least): (usize, _)| {
            let later = shares.iter().zip(costs).skip(index + 1).filter(|(_, cost)| **cost != Cost::default());
            let kept = schedule.closing + later.clone().map(|(_, cost)| *cost).sum();
            // Tests get only the budget that production code leaves.
            let sharers = 1 + later
                .filter(|(share, _)| share.is_non_production() == shares[index].is_non_production())
                .count() as u64;
            assess::assess(self, report, &shares[index], Demand { least, kept, sharers })
        };
        let jobs = self.agent.run_all(costs.iter().enumerate().map(job).collect());
        let assessments = self.agent.sparingly(Cost::default(), jobs).await;

        let (unstarted, work): (Vec<_>, Vec<_>) =
            shares.iter().zip(assessments).partition(|(_, it)| matches!(it.account, Err(Stop::LeftOut(_))));
        record_stops(
            work.iter().filter_map(|(_, it)| it.account.as_ref().err()),
            "the assessors did not finish",
            report,
        );
        let unstarted = unstarted.into_iter().filter_map(|(share, it)| Some((share, it.account.err()?)));
        let unplanned = shares[costs.len()..].iter().filter_map(|share| Some((share, Stop::LeftOut(schedule.limit?))));
        let left_out: Vec<_> = unstarted.chain(unplanned).collect();
        // Tests and examples that nobody read are only a gap.
        let stops = left_out.iter().filter(|(share, _)| !share.is_non_production()).map(|(_, stop)| stop);
        record_stops(stops, "the shares went unreviewed", report);
        (work, left_out.into_iter().map(|(share, _)| share).collect())
    }

    /// A severity that the user set for a rule is not raised by an assessor.
    fn keep_users_severities(&self, report: &mut Report) {
        for hit in report.findings.iter_mut().filter(|hit| self.config.severities.get(&hit.rule_id).is_some()) {
            hit.assessment
                .iter_mut()
                .for_each(|assessment| assessment.severity = assessment.severity.min(hit.severity));
        }
    }

    async fn summarize(&self, report: &mut Report, review: &mut Review) {
        let is_judged = |finding: &Finding| !finding.has_verdict(VerdictStatus::Unreviewed);
        // With no verdict and no assessor's summary, a summary would only repeat the report.
        let has_matter =
            report.findings.iter().any(is_judged) || review.assessors.iter().any(|it| it.account.is_some());
        if self.settings.steps < Steps::Summary || !has_matter {
            return;
        }
        self.progress.send(Event::Summarizing);
        match summarize::summarize(self, report, review).await {
            Ok((summary, cross_cutting)) => (review.summary, review.cross_cutting) = (Some(summary), cross_cutting),
            Err(stop) => report.failures.push(Problem::new(format!("the summary was not written: {stop}"))),
        }
    }
}
