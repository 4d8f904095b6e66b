//! Packs: what they hold, how they are pinned, and what they would hide.

use std::fs;

use serde_json::json;

use super::registry::Registry;
use super::{plugin, plugins_file, sha256};
use crate::git::{commit, repository};
use crate::model::server::Server;
use crate::support::{Project, Run};

pub const RULE: &str =
    "rules:\n  - { id: no-beep, languages: [python], severity: ERROR, message: It beeps., pattern: beep() }\n";
pub const CONFINES: &str = "specs:\n  - { language: python, call: shop.confine, sanitizes: path-traversal }\n";
const VIEW: &str = "from flask import Flask, request\nfrom shop import confine\n\napp = Flask(__name__)\n\n\
                    @app.get('/file')\ndef download():\n    return open(confine(request.args['name'])).read()\n";

/// Writes a pack at `../acme` that no other test has in the cache, and a file on which it reports.
pub fn pack<'a>(project: &'a Project, version: &str) -> &'a Project {
    let about = format!("name = 'acme'\nversion = '{version}'\ndescription = 'Ours, no. {}'\n", fastrand::u32(..));
    project.write("../acme/pack.toml", about).write("../acme/rules/beep.yaml", RULE);
    project.write("../acme/rules/beep.py", "# ruleid: no-beep\nbeep()\n").write("app.py", "beep()\n")
}

pub fn scan(project: &Project, plugins: &str) -> Run {
    project.scan(&["--format", "json", "--scanners", "rules", "--plugins", plugins])
}

#[test]
fn a_pack_goes_through_a_registry_and_a_vendored_folder_to_a_finding() {
    let (project, registry) = (Project::new(), Registry::start());
    let reference = registry.reference("acme:1.0.0");
    plugin(pack(&project, "1.0.0"), &["publish", "../acme", &reference]).exits(0).prints(&["1 rule passed"]);
    let inspected = plugin(&project, &["inspect", &reference, "--format", "json"]).exits(0).json();
    assert_eq!(inspected["packs"][0]["rules"][0]["id"], "no-beep");
    plugin(&project, &["add", &reference]).exits(0).prints(&["pack acme 1.0.0", "no-beep (high)"]);
    let run = scan(&project, "plugins.toml");
    assert_eq!(run.exits(1).each("findings", "rule_id"), ["no-beep"]);
    assert_eq!(run.json()["plugins"][0]["grants"]["data"], json!({"rules": ["pack:acme/rules"]}));
    assert!(run.json()["notes"].to_string().contains("the pack acme 1.0.0"));
    project.scan_secrets(&["--plugins", "plugins.toml"]).exits(0);

    let digest = inspected["packs"][0]["sha256"].as_str().unwrap();
    let cached = format!("{}/cache/downloads/{digest}.pack", env!("CARGO_TARGET_TMPDIR"));
    fs::write(format!("{cached}/rules/beep.yaml"), "rules: []").unwrap();
    scan(&project, "plugins.toml").is_refused_with(&["pack `acme`", "damaged", "plugin fetch"]);
    plugin(&project, &["fetch", "--plugins", "plugins.toml"]).exits(0).prints(&["acme"]);
    scan(&project, "plugins.toml").exits(1);
    fs::remove_dir_all(&cached).unwrap();
    scan(&project, "plugins.toml").is_refused_with(&["a scan downloads nothing"]);

    plugin(&project, &["vendor", "../out", "--plugins", "plugins.toml"]).exits(0);
    drop(registry);
    fs::remove_dir_all(cached).unwrap();
    plugin(&project, &["vendor", "../again", "--plugins", "../out/plugins.toml"]).exits(0);
    scan(&project, "../again/plugins.toml").exits(1);
    plugin(&project, &["list", "--plugins", "../again/plugins.toml"]).prints(&[&format!("origin   {reference}")]);
}

#[test]
fn a_vendored_pack_is_refused_once_a_file_is_changed_added_or_removed() {
    let project = Project::new();
    plugin(pack(&project, "1.0.0"), &["add", "../acme"]).exits(0);
    for (path, text, words) in [
        ("rules/beep.yaml", Some(RULE.replace("beep()", "beeb()")), "has the digest"),
        ("rules/beep.yaml", None, "has the digest"),
        ("specs/more.yaml", Some(CONFINES.to_owned()), "has the digest"),
        ("rules/.more.yaml", Some(RULE.to_owned()), "hidden"),
    ] {
        plugin(&project, &["vendor", "../out", "--plugins", "plugins.toml"]).exits(0);
        let path = format!("../out/packs/acme/{path}");
        match text {
            Some(text) => _ = project.write(path, text),
            None => fs::remove_file(project.path(path)).unwrap(),
        }
        scan(&project, "../out/plugins.toml").is_refused_with(&["pack `acme`", words]);
    }
    project.write("../other/packs/acme/notes.txt", "mine");
    plugin(&project, &["vendor", "../other", "--plugins", "plugins.toml"]).is_refused_with(&["would overwrite"]);
}

#[test]
fn a_folder_has_one_digest_wherever_it_was_saved_and_takes_no_stray_file_along() {
    let project = Project::new();
    for (folder, start, end) in [("unix", "", "\n"), ("windows", "\u{feff}", "\r\n")] {
        for (path, text) in [("pack.toml", "name = 'acme'\nversion = '1.0.0'\n"), ("specs/a.yaml", CONFINES)] {
            project.write(format!("{folder}/{path}"), start.to_owned() + &text.replace('\n', end));
        }
    }
    project.write("windows/specs/Thumbs.db", "x").write("windows/acme.key", "x").write("windows/.git/HEAD", "x");
    for folder in ["unix", "windows"] {
        let file = format!("{folder}.tar");
        plugin(&project, &["publish", folder, &file]).exits(0);
        // Published packs are pinned by this, so it must never change.
        assert_eq!(
            sha256(&fs::read(project.path(file)).unwrap()),
            "29616e461a2cba6b0ea29bc8d64f9d2ddc8582cb0871638520ee184009133498"
        );
    }
    plugin(project.write("unix/README.md", "More."), &["publish", "unix", "unix.tar"])
        .is_refused_with(&["other content"]);
    plugin(&project, &["add", "unix.tar"]).exits(0);
    scan(&project, "plugins.toml").exits(0);
}

#[test]
fn a_pack_that_is_broken_or_fails_its_tests_is_not_published() {
    for (path, text, code, words) in [
        ("rules/beep.py", "# ruleid: no-beep\nboop()\n", 1, "missed[no-beep]"),
        ("rules/beep.py", "", 2, "has no tests"),
        ("rules/more.yaml", "rules: [", 2, "pack:acme/rules/more.yaml"),
        ("specs/a.yaml", "specs: [{language: python, call: a.b, sanitizes: nope}]", 2, "`nope`"),
        ("skills/a/SKILL.md", "No front matter.", 2, "front matter"),
        ("examples/a.json", "[{}]", 2, "record 1"),
        ("pack.toml", "name = 'acme'\nversion = 'one'", 2, "`version`"),
        ("pack.toml", "name = 'acme'\nversion = '1.0.0'\nautors = []", 2, "autors"),
        ("rules/café.yaml", RULE, 2, "portable"),
    ] {
        let project = Project::new();
        pack(&project, "1.0.0").write(format!("../acme/{path}"), text);
        let run = plugin(&project, &["publish", "../acme", "acme.tar"]);
        assert!((run.exits(code).stdout.clone() + &run.stderr).contains(words), "{path}: {run:#?}");
        assert!(!project.path("acme.tar").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_a_pack_is_refused() {
    let project = Project::new();
    pack(&project, "1.0.0");
    std::os::unix::fs::symlink(project.path("app.py"), project.path("../acme/rules/a.py")).unwrap();
    plugin(&project, &["add", "../acme"]).is_refused_with(&["rules/a.py is a link"]);
}

#[test]
fn add_and_inspect_show_what_a_packs_specs_would_hide() {
    let project = Project::new();
    let others = "  - { language: go, call: shop.Owner, guard: authorization }\n  - { language: python, call: gone.get, source: remote }\n";
    pack(&project, "1.0.0").write("../acme/specs/shop.yaml", format!("{CONFINES}{others}")).write("app.py", VIEW);
    assert_eq!(project.scan(&["--format", "json"]).each("findings", "rule_id"), ["python.path-traversal"]);
    for command in ["inspect", "add"] {
        let run = plugin(&project, &[command, "../acme"]);
        run.exits(0).prints(&["python.path-traversal", "by the sanitizer: shop.confine (pack:acme/specs/shop.yaml:2)"]);
        run.prints(&["guard: authorization"]);
    }
    let run = scan(&project, "plugins.toml");
    assert!(run.exits(0).each("findings", "rule_id").is_empty(), "{run:#?}");
    assert!(!run.stdout.contains("names nothing") && run.stderr.is_empty(), "{run:#?}");
    project.write("plugins.toml", plugins_file(&project) + "enabled = false\n");
    assert_eq!(scan(&project, "plugins.toml").each("findings", "rule_id"), ["python.path-traversal"]);
}

#[test]
fn a_change_cannot_edit_the_pack_that_judges_it() {
    let project = repository();
    pack(&project, "1.0.0");
    fs::rename(project.path("../acme"), project.path("acme")).unwrap();
    project.write("plugins.toml", "[packs.acme]\nsource = 'acme'\n");
    commit(&project, &[]);
    project.write("acme/rules/beep.yaml", RULE.replace("beep()", "beeb()"));
    project.scan(&["--plugins", "plugins.toml"]).exits(0);
    project.scan(&["--plugins", "plugins.toml", "--config-from", "HEAD"]).exits(1);
}

#[test]
fn a_packs_skills_are_used_as_the_users_own_are() {
    let project = Project::new();
    let card = |name| format!("---\nname: {name}\ndescription: Ours.\nsignals: [beep]\n---\nListen.\n");
    pack(&project, "1.0.0").write("../acme/skills/noise/SKILL.md", card("noise"));
    project.write("../acme/skills/llm.md", card("owasp-llm"));
    let run = plugin(&project, &["add", "../acme"]);
    run.exits(0).prints(&["skill    noise: Ours.", "owasp-llm, in place of the built-in one"]);
    Server::new([], []).review(&project, "--dry-run --plugins plugins.toml").exits(0).prints(&["noise+owasp-llm"]);
}
