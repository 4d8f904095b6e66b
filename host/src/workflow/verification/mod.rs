//! Scores the code: one reviewer for each area, all at once, and a total that the host adds up.

mod example_files;
mod examples;
mod ranking;
mod recorder;
mod reviewer;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use self::examples::Examples;
use self::reviewer::{Outcome, ReviewerInput};
use super::session::Context;
use crate::findings::verification::{Area, AreaResult, Standard, TOP_SCORE, Verification};
use crate::findings::{Body, Problem, Report};
use crate::scan::{Event, Scanner};

pub struct Verifier {
    examples: Arc<Examples>,
    is_built_in: bool,
    min_score: Option<u8>,
}

impl Verifier {
    /// With no path it has the built-in examples. Fails only on a usage error.
    pub fn new(examples: &[PathBuf], min_score: Option<u8>) -> Result<Self> {
        let records = if examples.is_empty() { example_files::built_in() } else { example_files::load(examples) }?;
        Ok(Self { examples: Arc::new(Examples::new(records)), is_built_in: examples.is_empty(), min_score })
    }

    pub fn example_count(&self) -> u64 {
        self.examples.count()
    }

    pub(super) async fn verify(self, context: &Context<'_>, report: &mut Report) {
        let files = code_files(context, report).await;
        let unscored = |area| AreaResult { area, score: None, rationale: None, files_read: Vec::new() };
        let mut part = Verification {
            min_score: self.min_score,
            areas: Area::ALL.map(unscored).into(),
            examples: Standard { built_in: self.is_built_in, count: self.examples.count() },
            ..Verification::default()
        };
        if files.is_empty() {
            let reason = "there is no code to score; check the path, `--exclude` and .gitignore";
            report.failures.push(Problem::new(reason));
        } else {
            let profile = report.review.get_or_insert_default().profile.clone();
            let input = ReviewerInput { files: &files, profile: &profile, examples: &self.examples };
            context.progress.send(Event::Scoring { areas: Area::ALL.len() as u64 });
            let jobs = Area::ALL.map(|area| reviewer::review(context, area, &input));
            add_outcomes(context.agent.run_all(jobs.into()).await, &files, &mut part, report);
            add_coverage(files, &mut part, report);
        }
        report.body = Body::Verification(Box::new(part));
    }
}

/// In order: the files that have a language's extension, and scripts that have none.
async fn code_files(context: &Context<'_>, report: &mut Report) -> Vec<String> {
    let subjects = context.gather_subjects(report).await;
    let mut files: Vec<_> = subjects.into_iter().filter(|it| it.language.is_some()).map(|it| it.path).collect();
    match scripts(context.scanner).await {
        Ok(scripts) => files.extend(scripts),
        Err(error) => report.failures.push(Problem::new(format!("the scripts could not be listed: {error:#}"))),
    }
    files.sort();
    files
}

async fn scripts(scanner: &Scanner) -> Result<Vec<String>> {
    let bare = scanner.chosen_files().map(|(path, _)| path).filter(|path| Path::new(path).extension().is_none());
    let has_shebang = |_: &str, text: &str| Vec::from_iter(text.starts_with("#!").then_some(0));
    let found = scanner.classify(bare.map(str::to_owned).collect(), has_shebang).await?;
    Ok(found.into_iter().filter(|(_, marks)| !marks.is_empty()).map(|(path, _)| path).collect())
}

fn add_outcomes(outcomes: Vec<Outcome>, files: &[String], part: &mut Verification, report: &mut Report) {
    for (result, Outcome { entries, conclusion, files_read }) in part.areas.iter_mut().zip(outcomes) {
        part.errors.extend(entries.errors);
        report.review.get_or_insert_default().rejected_findings += entries.rejected;
        result.files_read = files_read.into_iter().filter(|path| files.binary_search(path).is_ok()).collect();
        match conclusion {
            Ok((score, rationale)) => {
                (result.score, result.rationale) = (Some(score), Some(rationale));
                *part.total.get_or_insert(0) += score;
                part.out_of += TOP_SCORE;
            }
            Err(stop) => {
                let area = result.area.title().to_lowercase();
                report.failures.push(Problem::new(format!("{area} has no score: {stop}")));
            }
        }
    }
    part.errors.sort_by_cached_key(|it| (Reverse(it.severity), it.location.path.clone(), it.location.start, it.area));
}

fn add_coverage(files: Vec<String>, part: &mut Verification, report: &mut Report) {
    let total = files.len();
    (part.files_read, part.files_unread) =
        files.into_iter().partition(|path| part.areas.iter().any(|area| area.files_read.contains(path)));
    report.review.get_or_insert_default().files_read.clone_from(&part.files_read);
    if !part.files_unread.is_empty() {
        let unread = part.files_unread.len();
        let reason = format!("no reviewer read {unread} of the {total} files of code; verify fewer paths at a time");
        report.gaps.push(Problem::new(reason));
    }
}
