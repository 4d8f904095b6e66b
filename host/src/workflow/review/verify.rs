//! Asks for verdicts on findings, in batches by file.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::{Context as _, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Context, record_stops};
use crate::agent::{Stop, Task, Tool, all_numbered, listing};
use crate::findings::{Confidence, Finding, Report, Step, Verdict, VerdictStatus};
use crate::scan::Event;
use crate::workflow::{profile, prose};

const INSTRUCTIONS: &str = include_str!("../../../../skills/prompts/verify.md");
const TOOLS: [&str; 5] = ["read_file", "list_directory", "grep", "find_definition", "find_callers"];
/// Keeps one file from spending the budget of all the others.
const MAX_TURNS: u32 = 12;
const BATCH_CLAIMS: usize = 12;
/// With more files than this, those with few findings share a batch, which saves the instructions and the tools of each.
const FILES_APART: usize = 4;
/// A shorter file is shown whole, since a look-up costs a turn.
const WHOLE_FILE_BYTES: usize = 3_000;
/// Shown on each side, which settles most findings without a look-up.
const CONTEXT_LINES: usize = 15;
/// In lines.
const LONGEST_MATCH: usize = 60;
const TRACE_STEPS: usize = 20;

/// Some findings, by their places in the report. Those of one file stand together.
pub type Batch = Vec<usize>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SubmitVerdict {
    /// What in the code decides it.
    reason: String,
    /// `confirmed` if the flaw is real, `disproved` if it is a false alarm.
    status: Status,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SubmitVerdicts {
    /// One for each claim.
    verdicts: Vec<NumberedVerdict>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NumberedVerdict {
    /// Its number.
    claim: usize,
    /// What in the code decides it.
    reason: String,
    status: Status,
}

// `unreviewed` is for the host alone to give. A doc comment would reach the model.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Status {
    Confirmed,
    Disproved,
    Downgraded,
}

/// The most severe first.
pub fn batches(report: &Report, is_wanted: impl Fn(&Finding) -> bool) -> Vec<Batch> {
    let findings = &report.findings;
    let gravity = |&index: &usize| Reverse((findings[index].severity, findings[index].confidence));
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for (index, finding) in findings.iter().enumerate().filter(|(_, finding)| is_wanted(finding)) {
        files.entry(&finding.location.path).or_default().push(index);
    }
    files.values_mut().for_each(|file| file.sort_by_key(gravity));
    let mut batches: Vec<_> = files.values().flat_map(|file| file.chunks(BATCH_CLAIMS)).map(<[_]>::to_vec).collect();
    batches.sort_by_key(|batch| gravity(&batch[0]));
    batches.dedup_by(|next, kept| {
        let fits = files.len() > FILES_APART && kept.len() + next.len() <= BATCH_CLAIMS;
        kept.extend(next.iter().filter(|_| fits));
        fits
    });
    batches
}

/// Gives a verdict to each finding of the batches. `whose` names them in a failure.
pub async fn verify_all(context: &Context<'_>, report: &mut Report, batches: &[Batch], whose: &str) {
    if batches.is_empty() {
        return;
    }
    context.progress.send(Event::Verifying { findings: batches.iter().map(|batch| batch.len() as u64).sum() });
    let answers = context.agent.run_all(batches.iter().map(|batch| verify(context, report, batch)).collect()).await;
    let answers: Vec<_> = answers.into_iter().flatten().collect();
    record_stops(answers.iter().filter_map(|it| it.as_ref().err()), &format!("{whose} went unreviewed"), report);
    for (&index, verdict) in batches.iter().flatten().zip(answers) {
        let finding = &mut report.findings[index];
        let verdict =
            verdict.unwrap_or_else(|stop| Verdict { status: VerdictStatus::Unreviewed, reason: stop.to_string() });
        if verdict.status == VerdictStatus::Downgraded {
            finding.confidence =
                if finding.confidence == Confidence::High { Confidence::Medium } else { Confidence::Low };
        }
        finding.verdict = Some(verdict);
    }
}

/// Its result has a verdict for each finding, in order.
pub async fn task(context: &Context<'_>, report: &Report, batch: &Batch) -> Result<Task<Vec<Verdict>>, Stop> {
    context.agent.check()?;
    let findings: Vec<_> = batch.iter().map(|&index| &report.findings[index]).collect();
    let conclusion = match findings.len() {
        1 => Tool::new("submit_verdict", "Give your verdict on the claim.", (), submit_verdict),
        claims => Tool::new("submit_verdicts", "Give your verdict on each claim.", claims, submit_verdicts),
    };
    let prompt = prompt(context, report, &findings).await?;
    let prompt = format!("{prompt}\nCall `{}` once you can judge.", conclusion.spec.name);
    let name = format!("verify-{}", findings[0].fingerprint);
    let task = Task::new(name, &context.models.main, INSTRUCTIONS, prompt, conclusion);
    let mut lookups = context.toolbox.tools(&task.read);
    lookups.retain(|tool| TOOLS.contains(&tool.spec.name.as_str()));
    Ok(Task { lookups, max_turns: MAX_TURNS, ..task })
}

async fn verify(context: &Context<'_>, report: &Report, batch: &Batch) -> Vec<Result<Verdict, Stop>> {
    let verdicts = async { context.agent.run(task(context, report, batch).await?).await }.await;
    batch.iter().for_each(|_| context.progress.send(Event::Verified));
    let mut answers = Vec::new();
    match verdicts {
        Ok(verdicts) => {
            for Verdict { status, reason } in verdicts {
                answers.push(Ok(Verdict { status, reason: context.agent.masked(&reason).await }));
            }
        }
        Err(stop) => answers.resize(batch.len(), Err(stop)),
    }
    answers
}

async fn submit_verdict((): (), SubmitVerdict { reason, status }: SubmitVerdict) -> Result<Vec<Verdict>> {
    Ok(vec![verdict(status, &reason)?])
}

async fn submit_verdicts(claims: usize, SubmitVerdicts { verdicts }: SubmitVerdicts) -> Result<Vec<Verdict>> {
    let mut given = BTreeMap::new();
    for NumberedVerdict { claim, reason, status } in verdicts {
        ensure!((1..=claims).contains(&claim), "there is no claim {claim}");
        ensure!(given.insert(claim, verdict(status, &reason)?).is_none(), "claim {claim} has two verdicts");
    }
    let take =
        |claim| given.remove(&claim).with_context(|| format!("claim {claim} has no verdict; send them all again"));
    (1..=claims).map(take).collect()
}

fn verdict(status: Status, reason: &str) -> Result<Verdict> {
    let status = match status {
        Status::Confirmed => VerdictStatus::Confirmed,
        Status::Disproved => VerdictStatus::Disproved,
        Status::Downgraded => VerdictStatus::Downgraded,
    };
    Ok(Verdict { status, reason: prose("reason", reason)? })
}

async fn prompt(context: &Context<'_>, report: &Report, findings: &[&Finding]) -> Result<String, Stop> {
    let mut prompt = report.review.as_ref().map(|review| profile::describe(&review.profile)).unwrap_or_default();
    for (number, finding) in (1..).zip(findings) {
        let label = if findings.len() > 1 { format!("Claim {number}") } else { "Claim".to_owned() };
        let _ = write!(prompt, "\n{label}: {}", claim(report, finding)?);
    }
    for own in findings.chunk_by(|a, b| a.location.path == b.location.path) {
        let path = &own[0].location.path;
        let text = context.scanner.read_masked(path).await.map_err(|_| Stop::Withheld)?;
        let _ = write!(prompt, "\n==> {path}\n{}", passages(&text, own));
    }
    Ok(prompt)
}

fn passages(text: &str, findings: &[&Finding]) -> String {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let margin = if text.len() <= WHOLE_FILE_BYTES { lines.len() } else { CONTEXT_LINES };
    let near = |finding: &&Finding| {
        let (first, last) = (finding.location.start.line as usize - 1, finding.location.end.line as usize);
        first.saturating_sub(margin)..(last.min(first + LONGEST_MATCH) + margin).min(lines.len())
    };
    let shown = Vec::from_iter(BTreeSet::from_iter(findings.iter().flat_map(near)));
    let passage = |run: &[usize]| all_numbered(&lines[run[0]..=run[run.len() - 1]].concat(), run[0] as u32 + 1);
    Vec::from_iter(shown.chunk_by(|line, next| line + 1 == *next).map(passage)).join("...\n")
}

fn claim(report: &Report, finding: &Finding) -> Result<String, Stop> {
    let Finding { rule_id, severity, message, location, trace, .. } = finding;
    // A verdict on code that the model never saw would be a guess.
    let excerpt = location.excerpt.as_ref().ok_or(Stop::Withheld)?;
    let flagged = excerpt.text.get(excerpt.highlight.clone()).unwrap_or_default();
    let (title, place) =
        (report.title(finding).unwrap_or_default(), format!("{}:{}", location.path, location.start.line));
    let mut claim = format!("{message}\nRule: {rule_id} ({severity}), {title}\nPlace: {place}\nFlagged: {flagged}\n");
    let step = |Step { location: own, note }: &Step| {
        let is_shown =
            own.path == location.path && own.start.line.abs_diff(location.start.line) as usize <= CONTEXT_LINES;
        let excerpt = own.excerpt.as_ref().filter(|_| !is_shown);
        let code = excerpt.and_then(|it| it.text.lines().nth(own.start.line.saturating_sub(it.first_line) as usize));
        let code = code.map(|code| format!("\n    {}", code.trim())).unwrap_or_default();
        format!("{}:{}: {note}{code}", own.path, own.start.line)
    };
    if !trace.is_empty() {
        let _ = write!(claim, "Claimed flow:\n{}", listing(&Vec::from_iter(trace.iter().map(step)), TRACE_STEPS));
    }
    Ok(claim)
}
