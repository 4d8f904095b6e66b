//! The tool by which a model hands in threats, and the checks that those must pass.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, json};

use super::material::{Cited, Material, one_of};
use crate::agent::Tool;
use crate::findings::fingerprint;
use crate::findings::threats::{Design, Dread, Gherkin, Stride, Threat};
use crate::skills::{Field, technique};

pub const MAX_THREATS: usize = 25;
const MAX_CITATIONS: usize = 6;
const LONGEST_TITLE: usize = 120;
const LONGEST_STEP: usize = 400;

/// The threats of one conversation. All of it is masked.
pub struct Recorder {
    material: Arc<Material>,
    design: Design,
    fields: Vec<Field>,
    scope: Scope,
    threats: Mutex<Vec<Threat>>,
}

pub enum Scope {
    Subsystem(String),
    /// With the ids of the threats so far.
    Across(Vec<String>),
    /// Likewise, and a threat may be within one subsystem.
    FollowUp(Vec<String>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReportThreat {
    /// What the attacker achieves, in a line.
    title: String,
    category: Stride,
    /// The name of the diagram's element that is attacked.
    element: Option<String>,
    /// Who does what, step by step, and why it works.
    scenario: String,
    /// What is lost, and by whom.
    impact: String,
    dread: Dread,
    /// The change that stops it.
    mitigation: String,
    test: Gherkin,
    /// 1 to 6 places that show it, the most telling first.
    citations: Vec<Cited>,
    /// The numbers of the plugins' findings that it rests on.
    findings: Option<Vec<usize>>,
    /// Ids from MITRE ATT&CK or ATLAS.
    techniques: Option<Vec<String>>,
    fields: Option<BTreeMap<String, Option<String>>>,
    /// The names of the subsystems that it is in.
    subsystems: Option<Vec<String>>,
    /// The ids of the threats that open the way to it.
    builds_on: Option<Vec<String>>,
    /// The id of the threat that this is a new version of.
    pub replaces: Option<String>,
}

impl Recorder {
    pub fn new(material: &Arc<Material>, design: &Design, fields: Vec<Field>, scope: Scope) -> Arc<Self> {
        Arc::new(Self {
            material: Arc::clone(material),
            design: design.clone(),
            fields,
            scope,
            threats: Mutex::default(),
        })
    }

    /// Its schema has the cards' fields.
    pub fn tool(self: &Arc<Self>) -> Tool {
        let mut tool = Tool::new("report_threat", "Report one threat.", Arc::clone(self), Self::report_threat);
        let property = |Field { name, title, description, values }: &Field| {
            let mut schema =
                json!({"type": "string", "description": if description.is_empty() { title } else { description }});
            if !values.is_empty() {
                schema["enum"] = json!(values);
            }
            (name.clone(), schema)
        };
        let fields: Map<_, _> = self.fields.iter().map(property).collect();
        let fields = json!({
            "type": "object",
            "description": "Give only those that apply.",
            "properties": fields,
            "additionalProperties": false,
        });
        if let Some(properties) = tool.spec.parameters["properties"].as_object_mut() {
            properties.insert("fields".to_owned(), fields);
            properties.retain(|name, _| match name.as_str() {
                "fields" => !self.fields.is_empty(),
                "subsystems" | "builds_on" => !matches!(self.scope, Scope::Subsystem(_)),
                "replaces" => matches!(self.scope, Scope::FollowUp(_)),
                _ => true,
            });
        }
        tool
    }

    pub fn threats(&self) -> MutexGuard<'_, Vec<Threat>> {
        self.threats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn report_threat(self: Arc<Self>, given: ReportThreat) -> Result<String> {
        let threat = self.check(given).await?;
        let mut threats = self.threats();
        let is_new = threats.iter().all(|it| it.title.to_lowercase() != threat.title.to_lowercase());
        ensure!(is_new, "you have reported a threat of this title already; go on");
        ensure!(threats.len() < MAX_THREATS, "you have reported {MAX_THREATS} threats, which is the most; finish now");
        let answer = format!("Recorded, as {} ({:.1}).", threat.severity, threat.score);
        threats.push(threat);
        Ok(answer)
    }

    pub async fn check(&self, given: ReportThreat) -> Result<Threat> {
        let (material, ReportThreat { category, dread, .. }) = (&self.material, &given);
        for (part, rating) in dread.ratings() {
            ensure!((1..=10).contains(&rating), "the rating of {part} is {rating}; give 1 to 10");
        }
        ensure!((1..=MAX_CITATIONS).contains(&given.citations.len()), "give 1 to {MAX_CITATIONS} `citations`");
        let mut citations = Vec::new();
        for cited in &given.citations {
            let location = material.locate(cited).await?;
            citations.extend((!citations.contains(&location)).then_some(location));
        }
        let findings: BTreeSet<_> = given.findings.iter().flatten().collect();
        let findings = findings.into_iter().map(|it| material.finding(*it, &citations)).collect::<Result<_>>()?;
        let techniques: BTreeSet<_> = given.techniques.iter().flatten().map(|id| id.trim().to_uppercase()).collect();
        let elements = self.design.elements.iter().map(|it| &it.name);
        let element = given.element.as_deref().filter(|name| !name.is_empty());
        let (subsystems, builds_on) = self.reach(&given)?;
        Ok(Threat {
            id: String::new(),
            title: material.label("title", &given.title, LONGEST_TITLE).await?,
            category: *category,
            subsystems,
            element: element.map(|name| one_of("element", name, elements)).transpose()?,
            scenario: material.prose("scenario", &given.scenario).await?,
            impact: material.prose("impact", &given.impact).await?,
            dread: *dread,
            score: dread.score(),
            severity: dread.severity(),
            mitigation: material.prose("mitigation", &given.mitigation).await?,
            test: Gherkin {
                given: self.step("given", &given.test.given).await?,
                when: self.step("when", &given.test.when).await?,
                then: self.step("then", &given.test.then).await?,
            },
            fingerprint: fingerprint("model", category.title(), &citations[0].path, &given.citations[0].quote, 0),
            citations,
            findings,
            builds_on,
            techniques: techniques.iter().map(|id| technique(id)).collect::<Result<_>>()?,
            fields: self.added_fields(given.fields.unwrap_or_default()).await?,
        })
    }

    /// The subsystems of a threat, and the threats that it builds on.
    fn reach(&self, given: &ReportThreat) -> Result<(Vec<String>, Vec<String>)> {
        let earlier = match &self.scope {
            Scope::Subsystem(name) => return Ok((vec![name.clone()], Vec::new())),
            Scope::Across(earlier) | Scope::FollowUp(earlier) => earlier,
        };
        let names: Vec<_> = self.design.subsystems.iter().map(|it| it.name.clone()).collect();
        let subsystems = some_of("subsystems", &given.subsystems, &names)?;
        let is_wide_enough = subsystems.len() >= 2 || !matches!(self.scope, Scope::Across(_));
        ensure!(is_wide_enough, "`subsystems` needs two or more; drop a threat that is within one");
        ensure!(!subsystems.is_empty(), "`subsystems` needs one or more of: {}", names.join(", "));
        Ok((subsystems, some_of("builds_on", &given.builds_on, earlier)?))
    }

    /// Models write the keyword whatever they are told.
    async fn step(&self, keyword: &str, text: &str) -> Result<String> {
        let text = self.material.label(keyword, text, LONGEST_STEP).await?;
        let rest = text.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case(keyword));
        Ok(rest.map_or(text.as_str(), |(_, rest)| rest).to_owned())
    }

    async fn added_fields(&self, given: BTreeMap<String, Option<String>>) -> Result<BTreeMap<String, String>> {
        let mut fields = BTreeMap::new();
        for (name, value) in given {
            let Some(value) = value.filter(|value| !value.trim().is_empty()) else { continue };
            let field = self.fields.iter().find(|field| field.name == name);
            let field = field.with_context(|| format!("no card adds the field `{name}`; leave it out"))?;
            let value = if field.values.is_empty() {
                self.material.label(&name, &value, LONGEST_TITLE).await?
            } else {
                one_of(&name, &value, &field.values)?
            };
            fields.insert(name, value);
        }
        Ok(fields)
    }
}

/// Each once, in the order of `known`.
fn some_of(field: &str, given: &Option<Vec<String>>, known: &[String]) -> Result<Vec<String>> {
    let given = given.iter().flatten().map(|it| one_of(field, it, known)).collect::<Result<Vec<_>>>()?;
    Ok(known.iter().filter(|it| given.contains(it)).cloned().collect())
}
