//! The tools by which a model changes an earlier threat model. The host works out what changed by comparing the two.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use super::material::Material;
use super::plan::{self, SubmitPlan};
use super::recorder::{MAX_THREATS, Recorder, ReportThreat, Scope};
use super::unique_fingerprint;
use crate::agent::Tool;
use crate::findings::threats::{Design, Revision, Threat, ThreatModel, Withdrawn};
use crate::skills::Field;

/// All of it is masked.
pub struct Edits {
    material: Arc<Material>,
    fields: Vec<Field>,
    earlier: ThreatModel,
    request: String,
    draft: Mutex<Draft>,
}

#[derive(Clone)]
struct Draft {
    design: Design,
    threats: Vec<Threat>,
    withdrawn: Vec<Withdrawn>,
    added: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WithdrawThreat {
    /// Such as TH1.
    id: String,
    /// Why it does not hold, in a sentence.
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FinishFollowUp {
    /// Your reply to the user, in a paragraph of plain text.
    answer: String,
    /// The new summary of the whole threat model. Leave it out if no threat changed.
    summary: Option<String>,
}

impl Edits {
    pub fn new(
        material: &Arc<Material>,
        earlier: &ThreatModel,
        design: Design,
        fields: Vec<Field>,
        request: String,
    ) -> Arc<Self> {
        let mut earlier = earlier.clone();
        // A threat can rest only on a finding of the report that it is in.
        for threat in &mut earlier.threats {
            threat.findings.retain(|own| material.findings.iter().any(|finding| finding.fingerprint == *own));
        }
        let draft = Mutex::new(Draft { design, threats: earlier.threats.clone(), withdrawn: Vec::new(), added: 0 });
        Arc::new(Self { material: Arc::clone(material), fields, earlier, request, draft })
    }

    pub fn tools(self: &Arc<Self>) -> Vec<Tool> {
        let plan = "Replace the plan, whole. A subsystem that keeps its name and its files needs no `paths`.";
        vec![
            Tool::with_spec(self.recorder(None).tool().spec, Arc::clone(self), Self::report_threat),
            Tool::new(
                "withdraw_threat",
                "Remove a threat that does not hold.",
                Arc::clone(self),
                Self::withdraw_threat,
            ),
            Tool::new("revise_plan", plan, Arc::clone(self), Self::revise_plan),
        ]
    }

    pub fn conclusion(self: &Arc<Self>) -> Tool<ThreatModel> {
        Tool::new("finish_follow_up", "Hand in your answer.", Arc::clone(self), Self::finish)
    }

    fn draft(&self) -> MutexGuard<'_, Draft> {
        self.draft.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Checks a threat against the draft as it stands. One cannot build on the threat that it replaces.
    fn recorder(&self, replaced: Option<usize>) -> Arc<Recorder> {
        let draft = self.draft();
        let others = draft.threats.iter().enumerate().filter(|(index, _)| Some(*index) != replaced);
        let scope = Scope::FollowUp(others.map(|(_, threat)| threat.id.clone()).collect());
        Recorder::new(&self.material, &draft.design, self.fields.clone(), scope)
    }

    async fn report_threat(self: Arc<Self>, given: ReportThreat) -> Result<String> {
        let replaces = given.replaces.as_deref().filter(|id| !id.trim().is_empty());
        let replaced = replaces.map(|id| position(&self.draft().threats, id)).transpose()?;
        let mut threat = self.recorder(replaced).check(given).await?;
        let Draft { threats, added, .. } = &mut *self.draft();
        if let Some(index) = replaced {
            let old = &threats[index];
            let anchor =
                |it: &Threat| (it.category, it.citations.first().map(|first| (first.path.clone(), first.start)));
            let is_anchored_alike = anchor(old) == anchor(&threat);
            threat.id = old.id.clone();
            threat.fingerprint =
                if is_anchored_alike { old.fingerprint.clone() } else { unique_fingerprint(&threat, threats) };
            threats[index] = threat.clone();
        } else {
            let twin = threats.iter().find(|it| it.title.to_lowercase() == threat.title.to_lowercase());
            ensure!(twin.is_none(), "a threat has this title already; give its id as `replaces` to change it");
            ensure!(*added < MAX_THREATS, "you have added {MAX_THREATS} threats, which is the most; finish now");
            *added += 1;
            threat.id = format!("TH{}", self.earlier.highest_id() + *added as u64);
            threat.fingerprint = unique_fingerprint(&threat, threats);
            threats.push(threat.clone());
        }
        Ok(format!("Recorded as {}, which is {} ({:.1}).", threat.id, threat.severity, threat.score))
    }

    async fn withdraw_threat(self: Arc<Self>, WithdrawThreat { id, reason }: WithdrawThreat) -> Result<String> {
        let reason = self.material.prose("reason", &reason).await?;
        let Draft { threats, withdrawn, .. } = &mut *self.draft();
        let Threat { id, title, .. } = threats.remove(position(threats, &id)?);
        threats.iter_mut().for_each(|threat| threat.builds_on.retain(|earlier| *earlier != id));
        withdrawn.push(Withdrawn { id, title, reason });
        Ok("Withdrawn.".to_owned())
    }

    async fn revise_plan(self: Arc<Self>, given: SubmitPlan) -> Result<String> {
        let old = self.draft().design.subsystems.clone();
        let mut design = plan::check(&self.material, given, &old).await?;
        let number = self.earlier.revisions.len() + 1;
        for subsystem in &mut design.subsystems {
            (subsystem.account, subsystem.files_read) = match old.iter().find(|it| it.name == subsystem.name) {
                Some(old) => (old.account.clone(), old.files_read.clone()),
                // A new name must not make a search that did not finish look finished.
                None if old.iter().any(|it| it.account.is_none()) => (None, Vec::new()),
                None => (Some(format!("Follow-up {number} added it, and it had no search of its own.")), Vec::new()),
            };
        }
        self.draft().design = design;
        Ok("Recorded.".to_owned())
    }

    async fn finish(self: Arc<Self>, FinishFollowUp { answer, summary }: FinishFollowUp) -> Result<ThreatModel> {
        let (Draft { design, threats, withdrawn, .. }, earlier) = (self.draft().clone(), &self.earlier);
        let has_place = |threat: &Threat| {
            threat.element.iter().all(|name| design.position(name).is_some())
                && threat.subsystems.iter().all(|name| design.subsystems.iter().any(|it| it.name == *name))
        };
        let ids = |is_meant: &dyn Fn(&Threat) -> bool| -> Vec<_> {
            threats.iter().filter(|threat| is_meant(threat)).map(|threat| threat.id.clone()).collect()
        };
        let astray = ids(&|threat| !has_place(threat)).join(", ");
        ensure!(astray.is_empty(), "the plan lacks the element or a subsystem of {astray}; replace or withdraw each");

        let before = |threat: &Threat| earlier.threats.iter().find(|old| old.id == threat.id);
        let revision = Revision {
            request: self.request.clone(),
            answer: self.material.prose("answer", &answer).await?,
            added: ids(&|threat| before(threat).is_none()),
            changed: ids(&|threat| before(threat).is_some_and(|old| old != threat)),
            withdrawn,
            changed_design: earlier.design.as_ref() != Some(&design),
        };
        // Its absence is what tells that the search across subsystems did not finish.
        let summary = if earlier.summary.is_some() && threats != earlier.threats {
            Some(self.material.prose("summary", &summary.context("threats changed, so give a new `summary`")?).await?)
        } else {
            earlier.summary.clone()
        };
        let revisions = earlier.revisions.iter().cloned().chain([revision]).collect();
        Ok(ThreatModel { design: Some(design), threats, summary, revisions, ..earlier.clone() })
    }
}

pub fn position(threats: &[Threat], id: &str) -> Result<usize> {
    let found = threats.iter().position(|threat| threat.id.eq_ignore_ascii_case(id.trim()));
    found.with_context(|| format!("there is no threat `{id}`; give an id that is listed"))
}
