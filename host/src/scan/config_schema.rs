//! Checks the user's `config` table against the JSON Schema that a plugin declares for it.

use anyhow::{Context, Result, anyhow, ensure};
use boon::{Compiler, SchemaIndex, Schemas, SchemeUrlLoader};
use serde_json::{Map, Value};

use super::declared;
use crate::sandbox::wit;

const PROPERTY: &str = "config-schema";
const LOCATION: &str = "https://plugin.invalid/config.json";
// The schema is a stranger's, and runs outside the sandbox.
const MAX_BYTES: usize = 32 << 10;
const MAX_VALUES: usize = 10_000;
/// How many values a regex counts as, since a short one can take megabytes.
const REGEX_WEIGHT: usize = 200;
const MAX_DEPTH: usize = 64;
const MAX_REASONS: usize = 10;

pub struct ConfigSchema {
    pub json: Value,
    schemas: Schemas,
    root: SchemaIndex,
}

impl ConfigSchema {
    /// An error is the mistake of the plugin's author.
    pub fn of(manifest: &wit::Manifest) -> Result<Option<Self>> {
        let text = declared::values(&manifest.properties, PROPERTY).next();
        text.map(|text| Self::parse(text).context("its config's schema cannot be used")).transpose()
    }

    fn parse(text: &str) -> Result<Self> {
        ensure!(text.len() <= MAX_BYTES, "it is over {} KiB", MAX_BYTES >> 10);
        let json: Value = serde_json::from_str(text)?;
        measure(&json, &json, 0, &mut 0)?;
        let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
        // The usual loader reads files.
        compiler.use_loader(Box::new(SchemeUrlLoader::new()));
        compiler.add_resource(LOCATION, json.clone()).map_err(|error| anyhow!("{error}"))?;
        let root = compiler.compile(LOCATION, &mut schemas).map_err(|error| anyhow!("{error}"))?;
        Ok(Self { json, schemas, root })
    }

    /// `config` is JSON.
    pub fn check(&self, config: &str) -> Result<()> {
        let config = serde_json::from_str(config)?;
        self.schemas.validate(&config, self.root).map_err(|error| {
            let text = error.to_string();
            // The first line only names the schema.
            let reasons = text.lines().skip(1).take(MAX_REASONS).map(|line| line.trim_start_matches([' ', '-']));
            let reasons = Vec::from_iter(reasons).join("; ").replace("at '': ", "");
            anyhow!("`config` does not fit its schema, which `agentsec plugin inspect` shows: {reasons}")
        })
    }
}

/// Bounds the schema with each `$ref` written out, and so the work of a check.
fn measure(root: &Value, value: &Value, depth: usize, count: &mut usize) -> Result<()> {
    let regexes =
        usize::from(value["pattern"].is_string()) + value["patternProperties"].as_object().map_or(0, Map::len);
    *count += 1 + regexes * REGEX_WEIGHT;
    ensure!(*count <= MAX_VALUES && depth <= MAX_DEPTH, "it is recursive, or too large with each `$ref` written out");
    // These would change what a `$ref` leads to.
    let id = if root["$schema"].as_str().is_some_and(|draft| draft.contains("draft-04")) { "id" } else { "$id" };
    let is_rebased = depth > 0 && (value[id].is_string() || value["$schema"].is_string());
    let is_dynamic = value["$dynamicRef"].is_string() || value["$recursiveRef"].is_string();
    ensure!(!is_rebased && !is_dynamic, "it has an inner `$id` or `$schema`, or a dynamic reference");
    let referred = value["$ref"].as_str().map(|reference| {
        let pointer = reference.strip_prefix('#').filter(|pointer| !pointer.contains('%'));
        pointer.and_then(|pointer| root.pointer(pointer)).context("a `$ref` names no place in it, as `#/$defs/a` does")
    });
    let members = value.as_object().into_iter().flat_map(|object| object.values());
    let mut inner = members.chain(value.as_array().into_iter().flatten()).chain(referred.transpose()?);
    inner.try_for_each(|inner| measure(root, inner, depth + 1, count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_config_is_checked_and_a_schema_reaches_nothing_outside_itself() {
        let usual = r##"{"additionalProperties": false, "required": ["allow"],
            "properties": {"allow": {"type": "array", "items": {"$ref": "#/$defs/name"}}},
            "$defs": {"name": {"type": "string"}}}"##;
        let doubling = (0..30).map(|n| format!(r##""{n}": {{"allOf": [{0}, {0}]}}"##, reference(n + 1)));
        let doubling = format!(r#"{{"$defs": {{{}, "30": {{}}}}}}"#, Vec::from_iter(doubling).join(","));
        for (schema, config, words) in [
            (usual, r#"{"allow": ["MIT"]}"#, None),
            (usual, "{}", Some("missing properties 'allow'")),
            (usual, r#"{"allow": [], "alow": []}"#, Some("'alow' not allowed")),
            (usual, r#"{"allow": [1]}"#, Some("at '/allow/0': want string")),
            ("{", "{}", Some("EOF")),
            (r#"{"type": "tabel"}"#, "{}", Some("metaschema")),
            (r#"{"$ref": "other.json"}"#, "{}", Some("names no place")),
            (r#"{"$schema": "file:///no-such-schema.json"}"#, "{}", Some("error loading")),
            (r##"{"$defs": {"a": {"items": {"$ref": "#/$defs/a"}}}}"##, "{}", Some("recursive")),
            (&format!(r#"{{"allOf": [{}]}}"#, [r#"{"pattern": "a"}"#; 50].join(",")), "{}", Some("too large")),
            (&doubling, "{}", Some("too large")),
        ] {
            let error = ConfigSchema::parse(schema).and_then(|it| it.check(config)).err().map(|it| format!("{it:#}"));
            assert_eq!(error.is_some(), words.is_some(), "{schema} {config}: {error:?}");
            assert!(error.iter().zip(words).all(|(error, words)| error.contains(words)), "{schema}: {error:?}");
        }
    }

    fn reference(name: u32) -> String {
        format!(r##"{{"$ref": "#/$defs/{name}"}}"##)
    }
}
