//! The JSON Schema of `agentsec.toml`, for editors.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

use super::{Settings, file};

pub fn schema() -> Schema {
    let generator = SchemaSettings::draft07().with_transform(RecursiveTransform(for_toml)).into_generator();
    let mut schema = generator.into_root_schema_for::<Settings>();
    schema.insert("title".into(), file::NAME.into());
    schema.insert("description".into(), "The settings of agentsec.".into());
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for (_, property) in properties.into_iter().flatten().filter(|(key, _)| !file::TUNING_KEYS.contains(&key.as_str()))
    {
        let help = property["description"].as_str().unwrap_or_default();
        property["description"] = format!("{help}\n\nOnly in your own file, or one that --config names.").into();
    }
    schema
}

/// TOML has no null: a key that is optional is left out. The defaults that matter are in the descriptions.
fn for_toml(schema: &mut Schema) {
    schema.remove("default");
    for key in ["type", "anyOf"] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| choice != "null" && choice["type"] != "null");
        }
    }
}
