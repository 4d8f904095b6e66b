//! The parts of SARIF 2.1.0 that say what a scanner found, and where.

use serde::Deserialize;
use serde_json::Value;

use crate::findings::Severity;

#[derive(Deserialize)]
pub struct Log {
    pub runs: Vec<Run>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub tool: Tool,
    /// `None` if the scanner did not get as far as having any.
    pub results: Option<Vec<Hit>>,
    #[serde(default)]
    invocations: Vec<Value>,
    #[serde(default)]
    artifacts: Vec<Value>,
    #[serde(default)]
    original_uri_base_ids: Value,
}

#[derive(Deserialize)]
pub struct Tool {
    pub driver: Component,
    #[serde(default)]
    extensions: Vec<Component>,
}

#[derive(Deserialize)]
pub struct Component {
    pub name: String,
    rules: Option<Vec<Descriptor>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Descriptor {
    pub id: String,
    pub short_description: Message,
    pub full_description: Message,
    pub help: Message,
    default_configuration: Value,
    properties: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Hit {
    rule_id: Option<String>,
    rule_index: Option<i64>,
    rule: Value,
    kind: Option<String>,
    level: Option<String>,
    baseline_state: Option<String>,
    suppressions: Option<Vec<Value>>,
    pub message: Message,
    pub locations: Vec<Location>,
    code_flows: Value,
    properties: Value,
}

/// An error that the scanner met, and went on from.
pub struct Notification {
    pub text: String,
    pub location: Option<Location>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Message {
    pub text: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Location {
    pub physical_location: Physical,
    pub message: Message,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Physical {
    artifact_location: Value,
    pub region: Region,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Region {
    pub start_line: Option<usize>,
    pub start_column: Option<usize>,
    pub end_line: Option<usize>,
    pub end_column: Option<usize>,
}

impl Run {
    pub fn has_failed(&self) -> bool {
        self.results.is_none() || self.invocations.iter().any(|it| it["executionSuccessful"] == false)
    }

    pub fn errors(&self) -> impl Iterator<Item = Notification> {
        let lists = ["toolExecutionNotifications", "toolConfigurationNotifications"];
        let all = self.invocations.iter().flat_map(move |it| lists.into_iter().flat_map(move |list| items(&it[list])));
        all.filter(|it| it["level"] == "error").map(|it| {
            let texts = [&it["message"]["text"], &it["exception"]["message"], &it["descriptor"]["id"]];
            let text = texts.into_iter().find_map(Value::as_str).unwrap_or("it does not say which").to_owned();
            Notification { text, location: Location::deserialize(&it["locations"][0]).ok() }
        })
    }

    pub fn descriptor(&self, hit: &Hit) -> Option<&Descriptor> {
        let components = [&self.tool.driver].into_iter().chain(&self.tool.extensions);
        let mut rules = components.flat_map(|component| component.rules.iter().flatten());
        match hit.rule_id() {
            Some(id) => rules.find(|rule| rule.id == id),
            None => rules.nth(hit.rule_index?.try_into().ok()?),
        }
    }

    /// The ways to spell a location's file: under its base if that is known, and as it stands.
    pub fn uris(&self, location: &Location) -> Vec<String> {
        let named = &location.physical_location.artifact_location;
        let listed = named["index"].as_u64().and_then(|index| self.artifacts.get(index as usize));
        let named = listed.filter(|_| named["uri"].is_null()).map_or(named, |artifact| &artifact["location"]);
        let Some(uri) = named["uri"].as_str() else { return Vec::new() };
        let base = named["uriBaseId"].as_str().and_then(|id| self.original_uri_base_ids[id]["uri"].as_str());
        base.map(|base| format!("{base}{uri}")).into_iter().chain([uri.to_owned()]).collect()
    }
}

impl Hit {
    pub fn rule_id(&self) -> Option<&str> {
        self.rule_id.as_deref().or(self.rule["id"].as_str())
    }

    /// SARIF also lists checks that passed, and flaws that are gone.
    pub fn is_flaw(&self) -> bool {
        !matches!(self.kind.as_deref(), Some("pass" | "notApplicable" | "informational"))
            && self.baseline_state.as_deref() != Some("absent")
    }

    pub fn is_suppressed(&self) -> bool {
        self.suppressions.iter().flatten().any(|it| it["status"].is_null() || it["status"] == "accepted")
    }

    /// By the score that GitHub reads, its own before its rule's, or else by the level.
    pub fn severity(&self, rule: &Descriptor) -> Severity {
        let score = [&self.properties, &rule.properties].into_iter().find_map(|properties| {
            let score = &properties["security-severity"];
            score.as_f64().or_else(|| score.as_str()?.parse().ok()).filter(|score| score.is_finite())
        });
        let level = self.level.as_deref().or(rule.default_configuration["level"].as_str());
        match (score, level) {
            (Some(9.0..), _) => Severity::Critical,
            (Some(7.0..), _) | (None, Some("error")) => Severity::High,
            (Some(4.0..), _) | (None, Some("warning") | None) => Severity::Medium,
            (Some(0.1..), _) | (None, Some("note")) => Severity::Low,
            _ => Severity::Info,
        }
    }

    /// The steps of each of its flows.
    pub fn flows(&self) -> impl Iterator<Item = Vec<Location>> {
        let threads = items(&self.code_flows).flat_map(|flow| items(&flow["threadFlows"]));
        let step = |step: &Value| Location::deserialize(&step["location"]).ok();
        threads.map(move |thread| items(&thread["locations"]).filter_map(step).collect())
    }

    /// Its rule's, and its own.
    pub fn tags<'a>(&'a self, rule: &'a Descriptor) -> impl Iterator<Item = &'a str> {
        items(&rule.properties["tags"]).chain(items(&self.properties["tags"])).filter_map(Value::as_str)
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
