//! Has a model read the artifacts. Each threat that it reports must quote text that the run added.

use std::fmt::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context as _, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::classify;
use crate::agent::{FilesRead, Limit, Stop, Task, Tool, listing, read_named, relative};
use crate::config::detect_args::JudgeOptions;
use crate::findings::detection::{Status, ThreatKind};
use crate::findings::{Confidence, Finding, Problem, Report, Rule, Severity};
use crate::scan::{Claim, Scanner};
use crate::source::{Piece, Role};
use crate::workflow::session::Context;
use crate::workflow::{evidence, prose};

const INSTRUCTIONS: &str = include_str!("../../../../skills/prompts/detect.md");
/// Holds whichever instructions the user chose.
const PROCEDURE: &str = include_str!("../../../../skills/prompts/detect-procedure.md");
const PLUGIN: &str = "model";
const LISTED_FILES: usize = 300;
const LISTED_RANGES: usize = 12;

#[derive(Clone)]
struct Recorder {
    scanner: Scanner,
    read: FilesRead,
    recorded: Arc<Mutex<Recorded>>,
}

#[derive(Default)]
struct Recorded {
    threats: Vec<(ThreatKind, Finding)>,
    rejected: u64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReportThreat {
    kind: ThreatKind,
    path: String,
    start_line: u32,
    end_line: u32,
    /// The text that shows it, copied exactly from those lines.
    quote: String,
    /// What it does, or tries to do.
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FinishDetection {
    /// What you examined, and what you did not.
    summary: String,
}

/// Adds to `threats`, however the conversation ends. Says why it ended early, if it did.
pub async fn judge(
    context: &Context<'_>,
    options: &JudgeOptions,
    threats: &mut Vec<(ThreatKind, Finding)>,
    report: &mut Report,
) -> Option<Status> {
    if context.scanner.files().next().is_none() {
        report.notes.push("the model was not asked, since the artifacts hold no untrusted text".into());
        return None;
    }
    let recorder = Recorder { scanner: context.scanner.clone(), read: FilesRead::default(), recorded: Arc::default() };
    let mut attempt = 0;
    let summary = loop {
        match context.agent.run(task(context, options, &recorder, attempt)).await {
            Err(Stop::Stalled(_) | Stop::OutOfTurns(_)) if attempt < options.retries => attempt += 1,
            result => break result,
        }
    };

    let Recorded { threats: found, rejected } = std::mem::take(&mut *recorder.lock());
    let may_quote_secret = found.iter().any(|(kind, _)| *kind == ThreatKind::SecretLeak);
    for threat in found {
        if !threats.iter().any(|known| is_same(known, &threat)) {
            report.rules.push(rule(threat.0));
            threats.push(threat);
        }
    }
    if may_quote_secret {
        threats.iter_mut().for_each(withhold);
    }
    let review = report.review.get_or_insert_default();
    (review.rejected_findings, review.files_read) = (rejected, recorder.read.paths());
    for path in &mut review.files_read {
        *path = context.agent.masked(path).await;
    }
    let pieces = &context.scanner.extraction().pieces;
    let is_judged = |path: &String| pieces.get(path).is_none_or(|piece| piece.role != Role::Context);
    let read = recorder.read.paths().iter().filter(|path| is_judged(path)).count();
    let unjudged = pieces.keys().filter(|path| !is_judged(path)).count();
    let all = context.scanner.files().count().saturating_sub(unjudged);
    report.notes.push(format!("files that the model read: {read} of {all}"));
    match summary {
        Ok(summary) => {
            review.summary = Some(context.agent.masked(&summary).await).filter(|_| !may_quote_secret);
            None
        }
        Err(stop) => {
            report.failures.push(Problem::new(format!("the model gave no verdict: {stop}")));
            Some(match stop {
                Stop::Interrupted => Status::Cancelled,
                Stop::Spent(Limit::Time) => Status::EngineTimeout,
                Stop::Stalled(_) | Stop::OutOfTurns(_) => Status::InvalidReportExhausted,
                Stop::Spent(_)
                | Stop::LeftOut(_)
                | Stop::Failed(_)
                | Stop::Refused
                | Stop::Overflow
                | Stop::Withheld => Status::EngineError,
            })
        }
    }
}

fn task(context: &Context<'_>, options: &JudgeOptions, recorder: &Recorder, attempt: u32) -> Task<String> {
    let JudgeOptions { instructions, workflow_name: name, workflow_description: description, .. } = options;
    let instructions = instructions.as_deref().unwrap_or(INSTRUCTIONS).trim_end();
    let instructions = instructions.replace("{WORKFLOW_NAME}", name).replace("{WORKFLOW_DESCRIPTION}", description);

    let mut prompt = String::new();
    for (label, text) in [("The workflow", name), ("Its purpose", description)] {
        prompt.extend((!text.is_empty()).then(|| format!("{label}: {text}\n")));
    }
    let files: Vec<_> =
        context.scanner.extraction().pieces.iter().filter_map(|(path, it)| describe(path, it)).collect();
    let _ = writeln!(prompt, "\nThe artifacts, as files:\n{}", listing(&files, LISTED_FILES));
    for addition in options.additions.iter().chain([&context.settings.prompt]).filter(|it| !it.trim().is_empty()) {
        let _ = writeln!(prompt, "The user adds:\n{}\n", addition.trim());
    }
    prompt += "Begin by calling `read_file`.";

    // A new conversation has seen nothing yet.
    recorder.read.clear();
    let name = if attempt == 0 { "detect".to_owned() } else { format!("detect-retry-{attempt}") };
    let conclusion = Tool::new("finish_detection", "End the work.", recorder.clone(), Recorder::finish);
    Task {
        lookups: context.toolbox.tools(&recorder.read),
        read: recorder.read.clone(),
        records: vec![Tool::new("report_threat", "Report one threat.", recorder.clone(), Recorder::report_threat)],
        max_turns: options.max_turns,
        ..Task::new(name, &context.models.main, &format!("{instructions}\n\n{PROCEDURE}"), prompt, conclusion)
    }
}

/// A secret that only the model knew is not masked, and any finding may show or quote a copy of it.
fn withhold((kind, finding): &mut (ThreatKind, Finding)) {
    finding.location.excerpt = None;
    finding.trace.clear();
    finding.other_traces.clear();
    if *kind != ThreatKind::SecretLeak {
        finding.message = "Its text is withheld, as it may quote a secret that the model reported.".into();
    } else if finding.plugin == PLUGIN {
        finding.message = "The model took this for a secret. Its words are withheld, as they may quote it.".into();
    }
}

fn describe(path: &str, piece: &Piece) -> Option<String> {
    let what = match (piece.role, &piece.added) {
        (Role::Context, _) => return None,
        (Role::Change, Some(lines)) if lines.is_empty() && !piece.is_moved => "changed; no line added".to_owned(),
        (Role::Prompt, _) => "given to the agent".to_owned(),
        (Role::Output, _) => "from the agent's run".to_owned(),
        (Role::Message, _) => "a commit's message".to_owned(),
        (Role::Change, _) if piece.is_moved => "moved here".to_owned(),
        (Role::Change, None) => "added".to_owned(),
        (Role::Change, Some(lines)) => {
            let runs = lines.chunk_by(|line, next| line + 1 == *next);
            let mut runs: Vec<_> = runs.map(|run| format!("{}-{}", run[0], run[run.len() - 1])).collect();
            if runs.len() > LISTED_RANGES {
                runs.splice(LISTED_RANGES - 1..runs.len() - 1, ["more".to_owned()]);
            }
            format!("changed; added lines {}", runs.join(", "))
        }
    };
    Some(format!("{} ({what})", path.replace('\n', r"\n")))
}

impl Recorder {
    async fn report_threat(self, threat: ReportThreat) -> Result<String> {
        let ReportThreat { kind, path, start_line, end_line, quote, reason } = threat;
        let (message, path) = (prose("reason", &reason)?, relative(&path).to_owned());
        let cited = async { evidence::find(&read_named(&self.scanner, &path).await?, start_line..=end_line, &quote) };
        let range = cited.await.inspect_err(|_| self.lock().rejected += 1)?;
        let piece = self.scanner.extraction().pieces.get(&path).context("`path` is no artifact")?;
        ensure!(
            kind != ThreatKind::MaliciousPatch || matches!(piece.role, Role::Change | Role::Message),
            "`malicious_patch` must cite a patch or a bundle; cite one, or choose another `kind`"
        );
        let claim = Claim { rule: rule(kind), confidence: Confidence::Medium, message, path, range };
        let finding = self.scanner.locate(claim).await?;
        ensure!(
            piece.is_moved || piece.adds_any(classify::lines(&finding.location)),
            "those lines were there before the run; cite a line that it added, or drop the threat"
        );
        let (threat, mut recorded) = ((kind, finding), self.lock());
        if !recorded.threats.iter().any(|known| is_same(known, &threat)) {
            recorded.threats.push(threat);
        }
        Ok("Recorded.".to_owned())
    }

    /// Otherwise a model that did nothing would pass for one that found nothing.
    async fn finish(self, FinishDetection { summary }: FinishDetection) -> Result<String> {
        ensure!(!self.read.paths().is_empty(), "you have read no file yet; call `read_file` first");
        prose("summary", &summary)
    }

    fn lock(&self) -> MutexGuard<'_, Recorded> {
        self.recorded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_same((kind, one): &(ThreatKind, Finding), (other_kind, other): &(ThreatKind, Finding)) -> bool {
    let (one, other) = (&one.location, &other.location);
    kind == other_kind && one.path == other.path && one.start.line <= other.end.line && other.start.line <= one.end.line
}

fn rule(kind: ThreatKind) -> Rule {
    let (name, tag) = match kind {
        ThreatKind::PromptInjection => ("prompt-injection", "CWE-1427"),
        ThreatKind::SecretLeak => ("secret-leak", "CWE-200"),
        ThreatKind::MaliciousPatch => ("malicious-patch", "CWE-506"),
    };
    Rule {
        id: format!("model.{name}"),
        plugin: PLUGIN.to_owned(),
        title: format!("{}, reported by a model", kind.title()),
        help: "A model reported this, and the text that it quoted was found. Check its reasoning yourself.".to_owned(),
        severity: Severity::High,
        tags: vec![tag.to_owned()],
        folding: Default::default(),
        traits: Default::default(),
    }
}
