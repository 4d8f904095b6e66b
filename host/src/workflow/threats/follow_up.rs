//! The conversation that answers a follow-up: what the model is shown of the earlier threat model.

use std::fmt::Write;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::edits::{Edits, position};
use super::material::Material;
use super::search::{self, MAX_TURNS, RULES};
use crate::agent::{FilesRead, Task, Tool, listing};
use crate::findings::threats::{Design, Threat, ThreatModel};
use crate::findings::{Location, Problem, Report};
use crate::scan::Event;
use crate::workflow::session::Context;

const INSTRUCTIONS: &str = include_str!("../../../../skills/prompts/threat-follow-up.md");
const FILES_SHOWN: usize = 20;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReadThreat {
    /// Such as TH1.
    id: String,
}

/// All of the changes are made, or none. `request` is masked, and is the last of the material's documents.
pub async fn revise(
    context: &Context<'_>,
    material: &Arc<Material>,
    earlier: &ThreatModel,
    design: Design,
    request: String,
) -> Result<ThreatModel> {
    context.progress.send(Event::Revising);
    let prompt = prompt(context, material, earlier, &design).await;
    let edits = Edits::new(material, earlier, design, context.skills.fields(), request);
    let (instructions, read) = (format!("{INSTRUCTIONS}\n{RULES}"), FilesRead::default());
    let task = Task::new("follow-up".to_owned(), &context.models.main, &instructions, prompt, edits.conclusion());
    let mut lookups = material.lookups(context, &read);
    let state = (Arc::clone(material), Arc::<[Threat]>::from(earlier.threats.as_slice()));
    lookups.push(Tool::new("read_threat", "Show all of a listed threat.", state, read_threat));
    let task = Task { lookups, read: read.clone(), records: edits.tools(), max_turns: MAX_TURNS, ..task };
    let mut model = context.agent.run(task).await.map_err(|stop| anyhow!("{stop}"))?;
    for subsystem in model.design.iter_mut().flat_map(|design| &mut design.subsystems) {
        subsystem.files_read.extend(read.paths().into_iter().filter(|path| subsystem.files.contains(path)));
        subsystem.files_read.sort();
        subsystem.files_read.dedup();
    }
    Ok(model)
}

/// A follow-up does not do the work that the first run left undone, nor search code that has changed since.
pub async fn note_what_is_left(material: &Material, model: &ThreatModel, report: &mut Report) {
    let unfinished = model.design.iter().flat_map(|it| &it.subsystems).filter(|it| it.account.is_none());
    let unfinished = unfinished.map(|it| format!("of {}", it.name));
    for search in unfinished.chain(model.summary.is_none().then(|| "across subsystems".to_owned())) {
        let reason = format!("the search {search} did not finish in the first run; make the threat model again");
        report.failures.push(Problem::new(reason));
    }
    let outdated = outdated(material, &model.threats).await;
    report
        .notes
        .extend((!outdated.is_empty()).then(|| format!("threats that quote text which has changed: {outdated}")));
}

async fn prompt(context: &Context<'_>, material: &Material, earlier: &ThreatModel, design: &Design) -> String {
    let Design { name, purpose, app_type, elements, flows, trust_boundaries, .. } = design;
    let diagram = json!({"elements": elements, "flows": flows, "trust_boundaries": trust_boundaries});
    let mut text = format!("The system: {name} ({})\n{purpose}\n\nIts diagram: {diagram}\n", app_type.name());
    for subsystem in &design.subsystems {
        let files = listing(&subsystem.files, FILES_SHOWN);
        let _ = write!(text, "\nThe subsystem {}: {}\n{files}", subsystem.name, subsystem.purpose);
    }
    let lines: Vec<_> = earlier.threats.iter().map(search::line).collect();
    let _ = write!(text, "\nThreats: {}\n{}", lines.len(), listing(&lines, usize::MAX));
    let outdated = outdated(material, &earlier.threats).await;
    text.extend((!outdated.is_empty()).then(|| format!("These quote text which has changed since: {outdated}\n")));
    text.extend(earlier.summary.iter().map(|summary| format!("\nThe summary: {summary}\n")));
    for (number, revision) in (1..).zip(&earlier.revisions) {
        let _ = writeln!(text, "\nYour answer to follow-up {number}: {}", revision.answer);
    }
    text += &(search::findings(material, |_| true) + &search::cards(context, *app_type) + &material.closing(context));
    text + &format!("\nAnswer follow-up {}.\n", earlier.revisions.len() + 1)
}

/// The ids of the threats with a quote that is no longer in its file.
async fn outdated(material: &Material, threats: &[Threat]) -> String {
    let mut ids = Vec::new();
    for threat in threats {
        for cited in &threat.citations {
            if !material.text(&cited.path).await.is_ok_and(|text| text.replace('\r', "").contains(&quote(cited))) {
                ids.push(threat.id.as_str());
                break;
            }
        }
    }
    ids.join(", ")
}

/// In the form in which `report_threat` takes it back.
async fn read_threat((material, threats): (Arc<Material>, Arc<[Threat]>), given: ReadThreat) -> Result<String> {
    let it = &threats[position(&threats, &given.id)?];
    let cite = |place: &Location| json!({"path": place.path, "line": place.start.line, "quote": quote(place)});
    let findings = (1..).zip(&material.findings).filter(|(_, finding)| it.findings.contains(&finding.fingerprint));
    let threat = json!({
        "replaces": it.id, "title": it.title, "category": it.category, "subsystems": it.subsystems,
        "element": it.element, "scenario": it.scenario, "impact": it.impact, "dread": it.dread,
        "mitigation": it.mitigation, "test": it.test, "builds_on": it.builds_on, "fields": it.fields,
        "citations": it.citations.iter().map(cite).collect::<Value>(),
        "findings": findings.map(|(number, _)| number).collect::<Vec<usize>>(),
        "techniques": it.techniques.iter().map(|technique| technique.id.as_str()).collect::<Value>(),
    });
    Ok(threat.to_string())
}

fn quote(cited: &Location) -> String {
    cited.excerpt.as_ref().and_then(|it| it.text.get(it.highlight.clone())).unwrap_or_default().replace('\r', "")
}
