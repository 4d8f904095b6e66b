//! A STRIDE threat model: a plan, a search of each subsystem, and a search across them. Or a revision of one.
//!
//! Whatever is left undone becomes a failure of the report, and the threats found so far are kept.

mod edits;
mod follow_up;
mod material;
mod pictures;
mod plan;
mod recorder;
mod search;

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow, ensure};

use self::material::Material;
use self::search::Search;
use super::profile::Subject;
use super::session::{Context, record_stops};
use crate::agent::Stop;
use crate::config::threat_args::{FollowUp, Picture, ThreatOptions};
use crate::findings::threats::{Column, Design, Document, DocumentKind, Threat, ThreatModel};
use crate::findings::{Body, Problem, Report};
use crate::scan::{Event, Scanner};

type Approver = Box<dyn FnOnce(&Design) -> bool + Send + Sync>;

pub struct Modeller {
    options: Box<ThreatOptions>,
    approver: Option<Approver>,
}

impl Modeller {
    /// One that follows its plan without asking.
    pub fn new(options: ThreatOptions) -> Self {
        Self { options: Box::new(options), approver: None }
    }

    /// `approver` may block. It is left behind if the user interrupts.
    pub fn approved_by(self, approver: impl FnOnce(&Design) -> bool + Send + Sync + 'static) -> Self {
        Self { approver: Some(Box::new(approver)), ..self }
    }

    /// Finds the user's mistakes before anything is sent.
    pub(super) fn check(&self, scanner: &Scanner) -> Result<()> {
        let ThreatOptions { description, pictures, follow_up, .. } = &*self.options;
        ensure!(pictures.len() <= Picture::MOST, "there are over {} pictures; give fewer", Picture::MOST);
        let Some(follow_up @ FollowUp { earlier, design, .. }) = follow_up else { return Ok(()) };
        let planned: HashSet<_> = design.subsystems.iter().flat_map(|it| &it.files).map(String::as_str).collect();
        ensure!(
            !follow_up.reads_code() || scanner.files().any(|file| planned.contains(file)),
            "the target has none of the files of that threat model; name the paths that it was made from"
        );
        ensure!(
            follow_up.reads_code() || !earlier.documents.is_empty() || description.is_some(),
            "that threat model does not hold the description that it was made from; pass `--description` again"
        );
        Ok(())
    }

    pub(super) async fn model(mut self, context: &Context<'_>, report: &mut Report) {
        let mut model = ThreatModel::default();
        let result = match self.options.follow_up.take() {
            Some(follow_up) => {
                model = follow_up.earlier.clone();
                self.revise(context, follow_up, report, &mut model).await.context("nothing was revised")
            }
            None => self.fill(context, report, &mut model).await.context("no threat was looked for"),
        };
        report.failures.extend(result.err().map(|error| Problem::new(format!("{error:#}"))));
        let fields = context.skills.fields().into_iter().map(|field| Column { name: field.name, title: field.title });
        let (mut columns, mut seen): (Vec<_>, _) = (fields.chain(model.columns).collect(), HashSet::new());
        let is_used = |column: &Column| model.threats.iter().any(|threat| threat.fields.contains_key(&column.name));
        columns.retain(|column| is_used(column) && seen.insert(column.name.clone()));
        report.body = Body::ThreatModel(Box::new(ThreatModel { columns, ..model }));
    }

    /// The description and the pictures of this run, not yet masked.
    async fn documents(&mut self, context: &Context<'_>) -> Result<Vec<Document>> {
        let description = self.options.description.take();
        let description =
            description.map(|it| Document { path: it.path, kind: DocumentKind::Description, text: it.text });
        let pictures = pictures::read(context, std::mem::take(&mut self.options.pictures)).await?;
        Ok(description.into_iter().chain(pictures).collect())
    }

    /// After an error, `model` is as it was.
    async fn revise(
        mut self,
        context: &Context<'_>,
        FollowUp { earlier, design, text }: FollowUp,
        report: &mut Report,
        model: &mut ThreatModel,
    ) -> Result<()> {
        let subjects = context.gather_subjects(report).await;
        let new = self.documents(context).await?;
        let is_replaced = |old: &Document| {
            new.iter().any(|it| it.kind == old.kind && (it.kind == DocumentKind::Description || it.path == old.path))
        };
        let kept: Vec<_> = earlier.documents.iter().filter(|old| !is_replaced(old)).cloned().collect();
        let requests = (1..).zip(earlier.revisions.iter().map(|it| it.request.clone()).chain([text]));
        let requests = requests.map(|(number, text)| Document {
            path: format!("follow-up-{number}"),
            kind: DocumentKind::FollowUp,
            text,
        });
        let documents = kept.into_iter().chain(new).chain(requests).collect();
        let material = Arc::new(Material::gather(context, documents, report).await?);

        let request = material.documents.last().map(|it| it.text.clone()).unwrap_or_default();
        let design = Design { app_type: self.options.app_type.unwrap_or(design.app_type), ..design };
        *model = follow_up::revise(context, &material, &earlier, design, request).await?;
        note_origin(context, &material, model).await;
        model.design.iter().for_each(|design| note_unplanned(design, &subjects, report));
        follow_up::note_what_is_left(&material, model, report).await;
        report.review.get_or_insert_default().rejected_findings = material.rejected();
        Ok(())
    }

    async fn fill(mut self, context: &Context<'_>, report: &mut Report, model: &mut ThreatModel) -> Result<()> {
        let subjects = context.gather_subjects(report).await;
        let documents = self.documents(context).await?;
        let material = Arc::new(Material::gather(context, documents, report).await?);
        note_origin(context, &material, model).await;

        context.progress.send(Event::Planning);
        let design = plan::plan(context, &material, self.options.app_type, report).await;
        let design = model.design.insert(design.map_err(|stop| anyhow!("no plan was made: {stop}"))?);
        note_unplanned(design, &subjects, report);
        if let Some(approver) = self.approver {
            let is_approved = context.agent.off_the_clock(approval(context, approver, design.clone())).await?;
            ensure!(
                is_approved,
                "the plan was not approved; steer it with --prompt or --app-type, or name fewer paths"
            );
        }

        context.progress.send(Event::Modelling { subsystems: design.subsystems.len() as u64 });
        let jobs = (0..design.subsystems.len()).map(|index| search::subsystem(context, &material, design, index));
        let mut searches =
            context.agent.sparingly(context.agent.left() / 4, context.agent.run_all(jobs.collect())).await;
        record_stops(
            searches.iter().filter_map(|it| it.account.as_ref().err()),
            "the subsystems were not finished",
            report,
        );
        add(&mut model.threats, searches.iter_mut().flat_map(|it| std::mem::take(&mut it.threats)).collect());
        for (subsystem, Search { account, files_read, .. }) in design.subsystems.iter_mut().zip(searches) {
            (subsystem.account, subsystem.files_read) = (account.ok(), files_read);
        }

        context.progress.send(Event::CrossCutting);
        let Search { threats, account, .. } = search::across(context, &material, design, &model.threats).await;
        add(&mut model.threats, threats);
        match account {
            Ok(summary) => model.summary = Some(summary),
            Err(stop) => report.failures.push(Problem::new(format!("the search across subsystems stopped: {stop}"))),
        }
        report.review.get_or_insert_default().rejected_findings = material.rejected();
        Ok(())
    }
}

/// Records what the threat model is made from.
async fn note_origin(context: &Context<'_>, material: &Material, model: &mut ThreatModel) {
    model.documents = material.documents.iter().filter(|it| it.kind != DocumentKind::FollowUp).cloned().collect();
    model.description =
        model.documents.iter().find(|it| it.kind == DocumentKind::Description).map(|it| it.path.clone());
    model.url = match &context.config.target.remote {
        Some(remote) => Some(context.agent.masked(&remote.to_string()).await),
        None => None,
    };
}

fn note_unplanned(design: &Design, subjects: &[Subject], report: &mut Report) {
    let planned: HashSet<_> = design.subsystems.iter().flat_map(|it| &it.files).collect();
    let left_out = subjects.iter().filter(|it| it.language.is_some() && !planned.contains(&it.path)).count();
    report.notes.extend((left_out > 0).then(|| format!("files of code that are in no subsystem: {left_out}")));
}

async fn approval(context: &Context<'_>, approver: Approver, design: Design) -> Result<bool> {
    context.progress.send(Event::AwaitingApproval);
    tokio::select! {
        biased;
        () = context.scanner.cancel().cancelled() => Err(Stop::Interrupted.into()),
        answer = tokio::task::spawn_blocking(move || approver(&design)) => Ok(answer?),
    }
}

/// Numbers the new threats, the most severe first.
fn add(threats: &mut Vec<Threat>, mut new: Vec<Threat>) {
    new.sort_by_key(|threat| std::cmp::Reverse(threat.dread.total()));
    for threat in new {
        let fingerprint = unique_fingerprint(&threat, threats);
        threats.push(Threat { id: format!("TH{}", threats.len() + 1), fingerprint, ..threat });
    }
}

/// Tells apart the threats that cite the same text.
fn unique_fingerprint(new: &Threat, others: &[Threat]) -> String {
    let mut candidates = (1..=others.len() + 1).map(|number| format!("{}:{number}", new.fingerprint));
    candidates.find(|candidate| others.iter().all(|it| it.fingerprint != *candidate)).unwrap_or_default()
}
