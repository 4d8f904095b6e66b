//! Who may set what, and the one message that each mistake gets.

use crate::support::{Project, Run, leak};

const USER_CONFIG: &str = "../home/.config/agentsec/agentsec.toml";

#[test]
fn the_targets_config_may_tune_and_the_report_says_so() {
    let project = Project::new();
    project.write("a.py", leak(1)).write("vendor/b.py", leak(2));
    project.write("agentsec.toml", "\u{feff}exclude = ['vendor']\r\n[severity]\r\n'secrets.gitlab-token' = 'low'\r\n");
    let run = project.scan_secrets(&[]);
    assert_eq!(run.exits(0).each("findings", "severity"), ["low"]);
    assert_eq!(run.json()["notes"][0], r#"agentsec.toml sets exclude = ["vendor"]"#);

    let untrusted = project.scan_secrets(&["--untrusted"]);
    assert_eq!(untrusted.exits(1).each("findings", "severity"), ["critical", "critical"]);
    assert_ne!(untrusted.json()["config_digest"], run.json()["config_digest"]);
    let run = project.write("agentsec.toml", "disable_rules = ['secrets.gitlab-token']").scan_secrets(&[]);
    assert!(run.exits(0).each("findings", "path").is_empty());
}

#[test]
fn a_rule_id_that_lacks_its_start_is_pointed_out() {
    let run = Project::new().write("a.py", leak(1)).scan_secrets(&["--disable-rules", "gitlab-token"]);
    assert!(run.exits(1).stderr.contains("does not apply to `secrets.gitlab-token`"), "{}", run.stderr);
}

#[test]
fn the_targets_config_gives_no_power() {
    let project = Project::new();
    project.misbehaving("").write("a.act", "say ran").write("../rules.yml", "");
    let keys = [
        ("plugins", "'../plugins.toml'"),
        ("output", "'../written'"),
        ("cache_dir", "'../cache'"),
        ("model", "'openai-compatible/any'"),
        ("allow_incomplete", "true"),
        ("rules", "['../rules.yml']"),
    ];
    project.write("agentsec.toml", keys.map(|(key, value)| format!("{key} = {value}\n")).concat());
    project.write("plugins.toml", "[plugins.extra]\nsource = '../misbehaving.wasm'");

    let run = project.scan_secrets(&[]);
    assert_eq!(run.exits(0).each("plugins", "name"), ["secrets"]);
    for (key, _) in keys {
        let flag = format!("`--{}", key.replace('_', "-"));
        let warns =
            |line: &str| line.starts_with(&format!("warning: `{key}` in agentsec.toml")) && line.contains(&flag);
        assert!(run.stderr.lines().any(warns), "{key}: {}", run.stderr);
    }
    assert!(run.stderr.contains("pass `--plugins plugins.toml`"));
    assert!(!project.path("../written").exists() && !project.path("../cache").exists());
}

#[test]
fn a_named_config_and_the_users_own_may_set_anything() {
    let project = Project::new();
    project.misbehaving("").write("a.act", "say ran");
    project.write("../ci/config.toml", "plugins = '../plugins.toml'\nscanners = ['misbehaving']\nformat = 'json'");
    assert_eq!(project.scan(&["--config", "../ci/config.toml"]).exits(1).each("findings", "message"), ["ran"]);
    project.write(USER_CONFIG, "plugins = '../../../plugins.toml'\nscanners = ['misbehaving']\nformat = 'json'");
    assert_eq!(project.scan(&[]).exits(1).each("findings", "message"), ["ran"]);
}

#[test]
fn a_flag_outweighs_the_project_which_outweighs_the_user() {
    let project = Project::new();
    project.write(USER_CONFIG, "fail_on = 'low'");
    assert_eq!(project.scan_secrets(&[]).json()["fail_on"], "low");
    project.write("agentsec.toml", "fail_on = 'medium'\nskip_scanners = ['secrets']");
    assert_eq!(project.scan_secrets(&[]).json()["fail_on"], "medium");
    assert_eq!(project.scan_secrets(&["--fail-on", "never"]).json()["fail_on"], "never");
}

#[test]
fn the_shipped_plugins_file_spells_out_the_defaults() {
    let project = Project::new();
    project.write("a.py", leak(1));
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/plugins.toml");
    let run = project.scan(&["--format", "json"]);
    assert_eq!(run.exits(1).each("plugins", "name"), ["agentic", "deps", "rules", "secrets"]);
    assert_eq!(project.scan(&["--format", "json", "--plugins", shipped]).stdout, run.stdout);
}

#[test]
fn a_plugin_can_be_switched_off() {
    let project = Project::new();
    project.write("../plugins.toml", "[plugins.rules]\nenabled = false");
    let run = project.scan(&["--format", "json", "--plugins", "../plugins.toml", "--skip-scanners", "agentic,deps"]);
    assert_eq!(run.each("plugins", "name"), ["secrets"]);
}

#[test]
fn a_damaged_cache_is_rebuilt_and_one_inside_the_target_is_not_used() {
    let project = Project::new();
    project.write("a.py", leak(1)).scan_secrets(&["--cache-dir", "../cache"]).exits(1);
    let compiled = std::fs::read_dir(project.path("../cache/compiled")).unwrap().map(|entry| entry.unwrap().path());
    let compiled = compiled.into_iter().find(|path| path.extension().is_some_and(|end| end == "cwasm")).unwrap();
    project.write(&compiled, "damaged").scan_secrets(&["--cache-dir", "../cache"]).exits(1);
    assert!(compiled.metadata().unwrap().len() > 1000);

    let run = project.scan_secrets(&["--cache-dir", "cache"]);
    assert!(run.exits(1).stderr.contains("inside the target") && !project.path("cache").exists());
}

#[test]
fn a_bad_flag_or_path_is_refused() {
    let project = Project::new();
    project.write("rules.yml", "rules: []");
    let cases: &[(&[&str], &[&str])] = &[
        (&["--fromat", "json"], &["--fromat", "--format"]),
        (&["--fail-on", "severe"], &["--fail-on", "critical"]),
        (&["--threads", "0"], &["--threads"]),
        (&["--max-file-size", "big"], &["--max-file-size", "256MiB"]),
        (&["missing"], &["missing", "check the path"]),
        (&["--config", "missing.toml"], &["missing.toml", "check the path"]),
        (&["--plugins", "missing.toml"], &["missing.toml", "check the path"]),
        (&["--rules", "missing.yml"], &["--rules", "missing.yml"]),
        (&["--scanners", "secret"], &["`secret`", "agentic, deps, rules, secrets"]),
        (&["--skip-scanners", "agentic,deps,rules,secrets"], &["no plugin is left"]),
        (&["--scanners", "secrets", "--rules", "rules.yml"], &["no plugin that runs takes `--rules`"]),
        (&["--scanners", "secrets", "--exclude", "{a"], &["--exclude", "{a"]),
        (&["--scanners", "secrets", "-o", "missing/report"], &["missing/report", "--output"]),
    ];
    for (args, words) in cases {
        project.scan(args).is_refused_with(words);
    }
}

#[test]
fn a_bad_config_is_refused_with_its_line() {
    for (config, words) in [
        ("\nfail_no = 'low'", ["agentsec.toml:2:1", "`fail_on`"]),
        ("fail_on = 'severe'", ["agentsec.toml:1:11", "`critical`"]),
        ("exclude = 'vendor'", ["agentsec.toml:1:11", "sequence"]),
        ("exclude = [", ["agentsec.toml:1:12", "`]`"]),
    ] {
        Project::new().write("agentsec.toml", config).scan(&[]).is_refused_with(&words);
    }
}

#[test]
fn a_bad_plugin_table_is_refused() {
    let scan = |table: &str, args| -> Run { Project::new().misbehaving(table).scan_misbehaving(args) };
    for (table, words) in [
        ("raed = []", ["plugins.toml:3:1", "`read`"]),
        ("limits = { memory = 'lots' }", ["plugins.toml:3:", "256MiB"]),
        ("limits = { time = '0s' }", ["plugins.toml:3:", "10s"]),
        ("network = ['*.example.com']", ["[plugins.misbehaving]", "`network`"]),
        ("data = { policy = 'missing' }", ["`data.policy`", "check the path"]),
        ("enabled = false", ["--scanners", "enabled = false"]),
        ("read = ['{a']", ["`read`", "not a valid glob"]),
        ("sha256 = '00'", ["[plugins.misbehaving]", "64 hexadecimal digits"]),
        (&format!("sha256 = '{}'", "0".repeat(64)), ["misbehaving.wasm", "change `sha256`"]),
        ("config = { colour = 1 }", ["plugin `misbehaving`", "`colour`"]),
        ("config = { prepare = 'fail purpose' }", ["plugin `misbehaving`", "it failed on purpose"]),
    ] {
        scan(table, &[]).is_refused_with(&words);
    }
    scan("network = ['api.example.com']", &["--locked-down"]).exits(0);
}

#[test]
fn what_is_no_plugin_is_refused() {
    let project = Project::new();
    project.write("text.wasm", "hello").write("core.wasm", b"\0asm\x01\0\0\0");
    project.write("empty.wasm", b"\0asm\x0d\0\x01\0").write("cut.wasm", b"\0asm\x0d\0\x01\0\x01\xff");
    for (source, words) in [
        ("builtin", "no built-in plugin has this name"),
        ("https://example.com/a.wasm", "needs a `sha256`"),
        ("missing.wasm", "check `source`"),
        ("text.wasm", "not a WebAssembly component"),
        ("core.wasm", "core module"),
        ("cut.wasm", "not a valid component"),
        ("empty.wasm", "agentsec:plugin/setup"),
    ] {
        project.write("mine.toml", format!("[plugins.mine]\nsource = '{source}'"));
        project.scan(&["--plugins", "mine.toml", "--scanners", "mine"]).is_refused_with(&["mine", words]);
    }
}
