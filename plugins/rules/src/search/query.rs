//! Turns what a model asks for into one compiled rule, or into an error that says what to change.

use agentsec_engine::{Loader, Origin};
use agentsec_sdk::{Context, Plan, Result, Setup, anyhow, bail};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value, json};

const NAME: &str = "search";
const PATTERN_ADVICE: &str = "A pattern must be a whole expression or statement of its language, with balanced \
                              brackets, and metavariables in capitals such as `$X`";

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Query {
    /// The code to find. Give this or `rule`.
    #[serde(default, deserialize_with = "text_or_null")]
    pattern: String,
    /// The language of `pattern`, such as python, javascript, typescript, java, go, ruby, php, c or csharp.
    #[serde(default, deserialize_with = "text_or_null")]
    language: String,
    /// One search or taint rule, as YAML. It needs no id, message or severity.
    #[serde(default, deserialize_with = "text_or_null")]
    rule: String,
    /// A folder, a file or a glob such as `src/**/*.py`. Leave it out to search everywhere.
    #[serde(default, deserialize_with = "text_or_null")]
    glob: String,
}

impl Query {
    pub fn of_rule(rule: String) -> Self {
        Self { rule, ..Self::default() }
    }

    pub fn compile(&self) -> Result<Plan> {
        self.compile_with(Loader::new(&Setup::default()))
    }

    pub fn compile_with(&self, mut loader: Loader) -> Result<Plan> {
        // The loader would name a line of this text, which the model has not seen.
        let text = json!({ "rules": [self.rule()?] }).to_string();
        loader.add("the rule is not valid", &text, Origin::User)?;
        let mut loaded = loader.finish();
        loaded.keep_users_rules();
        let plan = loaded.into_plan()?;
        if plan.files.is_empty() {
            let reasons: Vec<_> = plan.gaps.iter().map(|gap| gap.reason.trim_end_matches('.')).collect();
            bail!("{}. {PATTERN_ADVICE}.", reasons.join("; "));
        }
        Ok(plan)
    }

    /// A glob with no `/` holds at any depth, and a folder stands for all that is in it.
    pub fn globs(&self) -> Vec<String> {
        match self.glob.trim().trim_start_matches("./").trim_matches('/') {
            "" | "." => vec!["**".to_owned()],
            path if path.contains('/') => vec![path.to_owned(), format!("{path}/**")],
            name => vec![format!("**/{name}"), format!("**/{name}/**")],
        }
    }

    fn rule(&self) -> Result<Map<String, Value>> {
        let mut rule = match (self.pattern.trim(), self.rule.trim()) {
            ("", "") => bail!("give `pattern` and `language`, or `rule`"),
            (_, "") => Map::from_iter([("pattern".to_owned(), self.pattern.as_str().into())]),
            ("", _) => parse_rule(&self.rule)?,
            _ => bail!("give `pattern` or `rule`, and not both"),
        };
        if !rule.contains_key("languages") {
            let language = rule.remove("language").unwrap_or_else(|| self.language.trim().into());
            if language == "" {
                bail!("`language` is missing; give one such as python or javascript");
            }
            rule.insert("languages".to_owned(), language);
        }
        let mode = if rule.contains_key("pattern-sinks") { "taint" } else { "search" };
        for (key, value) in [("id", NAME), ("message", NAME), ("severity", "INFO"), ("mode", mode)] {
            rule.entry(key).or_insert(value.into());
        }
        Ok(rule)
    }
}

/// Takes a rule alone, in a list, or in a whole rule file.
fn parse_rule(text: &str) -> Result<Map<String, Value>> {
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    let documents: Vec<Value> = serde_saphyr::from_multiple_with_options(text, options)
        .map_err(|error| anyhow!("`rule` is not valid YAML: {error}. Put each pattern in single quotes."))?;
    let lists = documents.iter().map(|document| document.get("rules").unwrap_or(document));
    let rules: Vec<_> =
        lists.flat_map(|list| list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice)).collect();
    let [rule] = rules[..] else { bail!("`rule` holds {} rules; give one in each call", rules.len()) };
    rule.as_object().cloned().context("`rule` must hold keys and values; pass plain code as `pattern`")
}

/// Some models send `null` for what they leave out.
fn text_or_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
