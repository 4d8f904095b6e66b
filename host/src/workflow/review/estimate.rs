//! Describes a review's schedule, for `--dry-run`.

use super::routing::Share;
use super::schedule::{self, Schedule};
use super::{Context, summarize};
use crate::agent::Connection;
use crate::config::Steps;
use crate::findings::{Plan, PlannedStep, Report};

const TOKENS_PER_SUMMARY: u64 = 600;

pub async fn plan(context: &Context<'_>, report: &Report, shares: &[Share<'_>]) -> Plan {
    let (schedule, models) = (Schedule::of(context, report, shares).await, &context.models);
    let (review, batches) = (report.review.clone().unwrap_or_default(), Vec::from_iter(schedule.affordable()));
    let verify = step("verify", &models.main, batches.iter().map(|(_, cost)| cost.tokens).sum());
    let mut steps = vec![PlannedStep { conversations: batches.len() as u64, ..verify }];
    for (share, cost) in shares.iter().zip(&schedule.shares) {
        let (files, parts) = (share.files(), share.pieces.iter().map(ToString::to_string).collect());
        steps.push(PlannedStep { files, parts, ..step(&share.name, &models.analysis, cost.tokens) });
    }
    let spent: u64 = steps.iter().map(|step| step.estimated_tokens).sum();
    let max_tokens = context.settings.limits.max_tokens;
    if context.settings.steps >= Steps::Summary && !(report.findings.is_empty() && shares.is_empty()) {
        let tokens = context.agent.opening_tokens(&summarize::task(context, report, &review)) + TOKENS_PER_SUMMARY;
        steps.extend((spent + tokens <= max_tokens).then(|| step("summary", &models.synthesis, tokens)));
    }
    let unverified = report.findings.len() - batches.iter().map(|(batch, _)| batch.len()).sum::<usize>();
    Plan {
        format_version: Report::FORMAT_VERSION,
        profile: review.profile,
        left_out: schedule::left_out(unverified, shares[schedule.shares.len()..].iter()),
        estimated_tokens: steps.iter().map(|step| step.estimated_tokens).sum(),
        steps,
        max_tokens,
        complete: report.complete,
    }
}

fn step(name: &str, Connection { model, .. }: &Connection, estimated_tokens: u64) -> PlannedStep {
    let (name, address, files, parts) = (name.to_owned(), model.address().to_owned(), Vec::new(), Vec::new());
    PlannedStep { name, model: model.name.clone(), address, conversations: 1, files, parts, estimated_tokens }
}
