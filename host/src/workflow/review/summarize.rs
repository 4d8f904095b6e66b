//! Has a model write the summary, and the findings that cut across others. It sees results, and no code or skill.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Context;
use crate::agent::{Stop, Task, Tool, listing};
use crate::findings::{CrossCutting, Finding, Report, Review};
use crate::workflow::{profile, prose};

const INSTRUCTIONS: &str = include_str!("../../../../skills/prompts/summarize.md");
const FINDINGS_SHOWN: usize = 80;
const ACCOUNTS_SHOWN: usize = 12;
const MAX_CROSS_CUTTING: usize = 10;

type Summary = (String, Vec<CrossCutting>);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SubmitSummary {
    /// A paragraph or two of plain text.
    summary: String,
    cross_cutting: Option<Vec<Theme>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Theme {
    title: String,
    /// How they combine, and the one change that helps most.
    explanation: String,
    /// The numbers of at least two findings.
    findings: Vec<usize>,
}

pub async fn summarize(context: &Context<'_>, report: &Report, review: &Review) -> Result<Summary, Stop> {
    let (summary, mut themes) = context.agent.run(task(context, report, review)).await?;
    for text in themes.iter_mut().flat_map(|theme| [&mut theme.title, &mut theme.explanation]) {
        *text = context.agent.masked(text).await;
    }
    Ok((context.agent.masked(&summary).await, themes))
}

pub fn task(context: &Context<'_>, report: &Report, review: &Review) -> Task<Summary> {
    let findings = report.ranked_findings();
    let lines: Vec<_> = (1..).zip(&findings).map(|(number, finding)| line(number, finding)).collect();
    let mut prompt = profile::describe(&review.profile);
    let _ = write!(prompt, "\nFindings: {}\n{}", lines.len(), listing(&lines, FINDINGS_SHOWN));
    for framework in &review.frameworks {
        let _ = writeln!(prompt, "\n{}:", framework.title);
        prompt.extend(framework.items.iter().map(|it| format!("{} {}: {}\n", it.id, it.title, it.judgment.status)));
    }
    let accounts =
        review.assessors.iter().map(|it| format!("{}: {}", it.name, it.account.as_deref().unwrap_or("did not finish")));
    let _ =
        write!(prompt, "\nWhat the assessors examined:\n{}", listing(&accounts.collect::<Vec<_>>(), ACCOUNTS_SHOWN));
    let _ = write!(prompt, "\nParts of the scan that failed: {}\n\nCall `submit_summary`.", report.failures.len());

    let fingerprints: Arc<[_]> = findings.iter().map(|finding| finding.fingerprint.clone()).collect();
    let conclusion = Tool::new("submit_summary", "Hand in the summary.", fingerprints, submit_summary);
    Task::new("summary".to_owned(), &context.models.synthesis, INSTRUCTIONS, prompt, conclusion)
}

fn line(number: usize, finding: &Finding) -> String {
    let Finding { severity, rule_id, location, message, verdict, .. } = finding;
    let opinion = finding.second_opinion().map(|it| format!(" An assessor: {}", it.explanation)).unwrap_or_default();
    let verdict = verdict.as_ref().map(|verdict| format!(", {}", verdict.status)).unwrap_or_default();
    format!("{number}. {}:{} {rule_id} ({severity}{verdict}): {message}{opinion}", location.path, location.start.line)
}

async fn submit_summary(
    fingerprints: Arc<[String]>,
    SubmitSummary { summary, cross_cutting }: SubmitSummary,
) -> Result<Summary> {
    let themes = cross_cutting.unwrap_or_default();
    ensure!(
        themes.len() <= MAX_CROSS_CUTTING,
        "`cross_cutting` has over {MAX_CROSS_CUTTING} entries; keep the gravest"
    );
    let check = |Theme { title, explanation, findings }: Theme| {
        let numbers = BTreeSet::from_iter(findings);
        ensure!(numbers.len() >= 2, "each of `cross_cutting` needs two findings or more; drop one that has not");
        let find = |number: usize| {
            let found = number.checked_sub(1).and_then(|index| fingerprints.get(index).cloned());
            found.with_context(|| format!("there is no finding {number}"))
        };
        let findings = numbers.into_iter().map(find).collect::<Result<_>>()?;
        Ok(CrossCutting { title: prose("title", &title)?, explanation: prose("explanation", &explanation)?, findings })
    };
    Ok((prose("summary", &summary)?, themes.into_iter().map(check).collect::<Result<_>>()?))
}
