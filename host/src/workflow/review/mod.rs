//! The model's review of a scan: a verdict on each hit, an assessment by each skill, verdicts on what that finds,
//! and a summary.
//!
//! Nothing here removes a plugin's finding, and whatever is left undone becomes a failure or a gap of the report.

mod assess;
mod estimate;
mod merge;
mod notebook;
mod outline;
mod routing;
mod summarize;
mod verify;

use std::time::SystemTime;

use self::merge::Work;
pub use self::outline::outline;
use self::routing::Share;
use super::profile::Subject;
use super::session::{Context, record_stops};
use crate::config::Steps;
use crate::findings::{Finding, Origin, Plan, Problem, Profile, Report, Review, VerdictStatus};
use crate::scan::Event;

/// Sends nothing.
pub async fn plan(context: &Context<'_>, report: &mut Report) -> Plan {
    let subjects = context.survey(report).await;
    let shares = context.shares(&subjects, report);
    report.finish();
    estimate::plan(context, report, report.review.clone().unwrap_or_default(), &shares).await
}

pub async fn review(context: &Context<'_>, report: &mut Report) {
    let subjects = context.survey(report).await;
    let shares = context.shares(&subjects, report);
    let mut review = report.review.clone().unwrap_or_default();

    // The plugins' hits have first call on the budget.
    verify::verify_all(context, report, Origin::Plugin).await;
    let mut work = context.assess_all(&shares, &review.profile, report).await;
    merge::add_assessments(&mut work, report, &mut review);
    report.gaps.extend(merge::unread_gap(&subjects, &review));
    report.apply_baseline(&SystemTime::now().into(), |finding| finding.origin == Origin::Model);
    verify::verify_all(context, report, Origin::Model).await;
    report.finish();
    review.frameworks = merge::frameworks(&work, report);
    context.summarize(report, &mut review).await;
    report.review = Some(review);
}

impl Context<'_> {
    fn shares<'s>(&'s self, subjects: &'s [Subject], report: &mut Report) -> Vec<Share<'s>> {
        if self.settings.steps < Steps::All {
            return Vec::new();
        } else if self.config.min_confidence > notebook::CONFIDENCE {
            report.notes.push("no assessor ran: its findings would be below --min-confidence".into());
            return Vec::new();
        }
        let shares = routing::shares(&self.skills, &self.settings.skills, subjects);
        report
            .notes
            .extend(shares.is_empty().then(|| "no assessor ran: no file is code, or has a skill's signal".into()));
        shares
    }

    /// Some of the budget is kept for verifying what the assessors find.
    async fn assess_all<'s>(&self, shares: &'s [Share<'s>], profile: &Profile, report: &mut Report) -> Vec<Work<'s>> {
        if shares.is_empty() {
            return Vec::new();
        }
        self.progress.send(Event::Assessing { assessors: shares.len() as u64 });
        let jobs = shares.iter().map(|share| assess::assess(self, share, profile)).collect();
        let assessments = self.agent.sparingly(self.agent.run_all(jobs)).await;
        let stops = assessments.iter().filter_map(|assessment| assessment.account.as_ref().err());
        record_stops(stops, "the assessors did not finish", report);
        shares.iter().zip(assessments).collect()
    }

    async fn summarize(&self, report: &mut Report, review: &mut Review) {
        let is_judged = |finding: &Finding| !finding.has_verdict(VerdictStatus::Unreviewed);
        // With no verdict and no account, there is nothing to sum up that the report does not say.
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
