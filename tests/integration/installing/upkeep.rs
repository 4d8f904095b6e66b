//! `agentsec plugin update` and `remove`, and the schema of a plugin's config.

use super::packs::{CONFINES, RULE, pack};
use super::registry::Registry;
use super::{pin, plugin, plugins_file, project, scan, sha256};
use crate::sandbox::{on_describe, patch};
use crate::support::Project;

#[test]
fn a_new_version_is_shown_and_gets_no_more_than_the_old_one_had() {
    let (project, registry) = (project(), Registry::start());
    let [old, new] = ["misbehaving:1.2.3", "misbehaving:1.3.0"].map(|tagged| registry.reference(tagged));
    plugin(&project, &["publish", "../misbehaving.wasm", &old]).exits(0);
    pin(&project, &old, &sha256(&std::fs::read(project.path("../misbehaving.wasm")).unwrap()));
    let before = plugins_file(&project) + "network = ['localhost']\n";
    plugin(project.write("plugins.toml", &before), &["update"]).exits(0).prints(&["misbehaving is up to date"]);

    on_describe(patch(&project, "1.2.3", "1.3.0"), "reads keys/**");
    plugin(&project, &["publish", "../misbehaving.wasm", &new]).exits(0);
    let changes = ["misbehaving 1.2.3 -> 1.3.0", "+ asks     to read keys/**", "- network  localhost"];
    plugin(&project, &["update", "--dry-run"]).exits(0).prints(&changes);
    plugin(&project, &["update", "nothing"]).is_refused_with(&["`nothing`"]);
    assert_eq!(plugins_file(&project), before);
    plugin(&project, &["update", "misbehaving"]).exits(0).prints(&changes);
    let ran = &scan(&project, "plugins.toml").exits(1).json()["plugins"][0];
    assert_eq!(ran["source"], new);
    assert_eq!(ran["grants"], serde_json::json!({"read": ["**"], "data": {}, "network": []}));
}

#[test]
fn a_pack_is_updated_unless_its_specs_change_or_it_is_a_vendored_copy() {
    let (project, registry) = (Project::new(), Registry::start());
    let publish = |tagged| plugin(&project, &["publish", "../acme", &registry.reference(tagged)]).exits(0).code;
    pack(&project, "1.9.0");
    publish("acme:1.9.0");
    plugin(&project, &["add", &registry.reference("acme:1.9.0")]).exits(0);
    pack(&project, "1.10.0").write("../acme/rules/beep.yaml", RULE.replace("ERROR", "INFO"));
    publish("acme:1.10.0");
    let changes =
        ["1.9.0 -> 1.10.0", "- rule     no-beep (high)", "+ rule     no-beep (low)", "~ file     rules/beep.yaml"];
    plugin(&project, &["update"]).exits(0).prints(&changes);

    pack(&project, "2.0.0").write("../acme/specs/a.yaml", CONFINES);
    publish("acme:2.0.0");
    plugin(&project, &["update"]).exits(1).prints(&["+ hides", "--accept-specs"]);
    assert!(plugins_file(&project).contains("acme:1.10.0"));
    plugin(&project, &["update", "--accept-specs"]).exits(0);
    assert!(plugins_file(&project).contains("acme:2.0.0"));

    plugin(&project, &["vendor", "../out", "--plugins", "plugins.toml"]).exits(0);
    plugin(&project, &["update", "--plugins", "../out/plugins.toml"]).is_refused_with(&["vendored copy of oci://"]);
}

#[test]
fn removing_takes_out_a_table_and_nothing_else() {
    let project = Project::new();
    let [a, b] = [
        "# About a.\r\n[plugins.a]\r\nsource = 'gone.wasm'\r\n[plugins.a.config]\r\nx = 1\r\n",
        "[packs.b]\r\nsource = 'gone' # ours\r\n",
    ];
    let before = format!("# Our plugins.\r\n\r\n{a}\r\n{b}");
    project.write("plugins.toml", &before);
    plugin(&project, &["remove", "a", "c"]).is_refused_with(&["has no `c`"]);
    plugin(&project, &["remove", "secrets"]).is_refused_with(&["enabled = false"]);
    assert_eq!(plugins_file(&project), before);
    plugin(&project, &["remove", "a"]).exits(0);
    assert_eq!(plugins_file(&project), format!("# Our plugins.\r\n\r\n{b}"));
    plugin(&project, &["remove", "b"]).exits(0);
    assert_eq!(plugins_file(&project), "# Our plugins.\r\n");
}

#[test]
fn a_declared_schema_is_shown_and_a_scan_checks_the_config_against_it() {
    let project = project();
    let declare = |schema: &str, table| {
        on_describe(project.misbehaving(table), &format!("property config-schema {schema}"));
        scan(&project, "../plugins.toml")
    };
    let schema = r#"{"properties":{"tags":{"maximum":3}}}"#;
    declare(schema, "config = { tags = 3 }").exits(1);
    declare(schema, "config = { tags = 4 }").is_refused_with(&["plugin `misbehaving`", "schema", "/tags"]);
    plugin(&project, &["inspect", "misbehaving", "--plugins", "../plugins.toml"]).exits(0).prints(&[schema, "/tags"]);
    assert!(declare("{", "").exits(3).each("failures", "reason")[0].contains("schema"));
    plugin(&project, &["publish", "../misbehaving.wasm", "a.wasm"]).is_refused_with(&["schema"]);

    on_describe(project.misbehaving(""), "property license MIT");
    plugin(&project, &["inspect", "../misbehaving.wasm"]).exits(0).prints(&["licence  MIT"]);
}
