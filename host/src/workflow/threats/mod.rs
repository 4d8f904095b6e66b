//! A STRIDE threat model: a plan, a search of each subsystem, and a search across them.
//!
//! Whatever is left undone becomes a failure of the report, and the threats found so far are kept.

mod ledger;
mod material;
mod plan;
mod search;

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use self::material::Material;
use self::search::Search;
use super::session::{Context, record_stops};
use crate::agent::Stop;
use crate::config::threat_args::ThreatOptions;
use crate::findings::threats::{Column, Design, Threat, ThreatModel};
use crate::findings::{Problem, Report};
use crate::scan::Event;

type Approver = Box<dyn FnOnce(&Design) -> bool + Send + Sync>;

pub struct Modeller {
    options: ThreatOptions,
    approver: Option<Approver>,
}

impl Modeller {
    /// One that follows its plan without asking.
    pub fn new(options: ThreatOptions) -> Self {
        Self { options, approver: None }
    }

    /// `approver` may block. It is left behind if the user interrupts.
    pub fn approved_by(self, approver: impl FnOnce(&Design) -> bool + Send + Sync + 'static) -> Self {
        Self { approver: Some(Box::new(approver)), ..self }
    }

    pub(super) async fn model(self, context: &Context<'_>, report: &mut Report) {
        let mut model = ThreatModel::default();
        if let Err(error) = self.fill(context, report, &mut model).await {
            report.failures.push(Problem::new(format!("no threat was looked for: {error:#}")));
        }
        let fields = context.skills.fields().into_iter();
        let used = fields.filter(|field| model.threats.iter().any(|threat| threat.fields.contains_key(&field.name)));
        model.columns = used.map(|field| Column { name: field.name, title: field.title }).collect();
        report.threat_model = Some(model);
    }

    async fn fill(self, context: &Context<'_>, report: &mut Report, model: &mut ThreatModel) -> Result<()> {
        let subjects = context.survey(report).await;
        let material = Arc::new(Material::gather(context, self.options.description, report).await?);
        model.description = material.description.as_ref().map(|it| it.path.clone());

        context.progress.send(Event::Planning);
        let design = plan::plan(context, &material, self.options.app_type, report).await;
        let design = model.design.insert(design.map_err(|stop| anyhow!("no plan was made: {stop}"))?);
        let planned: HashSet<_> = design.subsystems.iter().flat_map(|it| &it.files).collect();
        let left_out = subjects.iter().filter(|it| it.language.is_some() && !planned.contains(&it.path)).count();
        report.notes.extend((left_out > 0).then(|| format!("files of code that are in no subsystem: {left_out}")));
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

async fn approval(context: &Context<'_>, approver: Approver, design: Design) -> Result<bool> {
    context.progress.send(Event::AwaitingApproval);
    tokio::select! {
        biased;
        () = context.scanner.cancel().cancelled() => Err(Stop::Interrupted.into()),
        answer = tokio::task::spawn_blocking(move || approver(&design)) => Ok(answer?),
    }
}

/// Numbers the new threats, the gravest first, and tells apart those that cite the same text.
fn add(threats: &mut Vec<Threat>, mut new: Vec<Threat>) {
    new.sort_by_key(|threat| std::cmp::Reverse(threat.dread.total()));
    for threat in new {
        let alike = threats.iter().filter(|it| it.fingerprint.starts_with(&threat.fingerprint)).count();
        let fingerprint = format!("{}:{}", threat.fingerprint, alike + 1);
        threats.push(Threat { id: format!("TH{}", threats.len() + 1), fingerprint, ..threat });
    }
}
