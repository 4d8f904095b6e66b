//! Signatures, and what a registry is told and may not pass off.

use std::fs;

use minisign::{KeyAlgorithm, KeyPair};

use super::packs::{RULE, pack, scan};
use super::registry::Registry;
use super::{body, plugin, plugins_file, project, server, sha256, unique};
use crate::support::Project;

/// Writes `../NAME.key` and `../NAME.pub`, and gives the public key.
fn key(project: &Project, name: &str) -> String {
    let KeyPair { pk, sk } = KeyPair::generate_unencrypted_keypair(KeyAlgorithm::Ed25519).unwrap();
    project.write(format!("../{name}.key"), sk.to_box(None).unwrap().into_string().replace('\n', "\r\n"));
    project.write(format!("../{name}.pub"), pk.to_box().unwrap().into_string().replace('\n', "\r\n"));
    pk.to_base64()
}

fn publish(project: &Project, source: &str, place: &str) {
    plugin(project, &["publish", source, place, "--sign", "../ours.key"]).exits(0);
}

/// So that only the signature stands in the way.
fn unpin(project: &Project, path: &str) {
    let text = fs::read_to_string(project.path(path)).unwrap();
    project.write(path, Vec::from_iter(text.lines().filter(|line| !line.starts_with("sha256"))).join("\r\n"));
}

#[test]
fn a_required_key_is_checked_at_each_scan_of_a_vendored_component() {
    let (project, registry) = (project(), Registry::start());
    let (ours, theirs) = (key(&project, "ours"), key(&project, "theirs"));
    let reference = registry.reference("misbehaving:1.2");
    publish(&project, "../misbehaving.wasm", &reference);
    plugin(&project, &["add", &reference, "--key", &theirs]).is_refused_with(&["another key"]);
    plugin(&project, &["add", &reference, "--key", "../ours.key"]).is_refused_with(&["`--key`"]);
    plugin(&project, &["add", &reference, "--key", "../ours.pub"]).exits(0).prints(&["as misbehaving@1.2.3", &ours]);
    plugin(&project, &["vendor", "../out", "--plugins", "plugins.toml"]).exits(0);
    drop(registry);

    let file = "../out/plugins.toml";
    unpin(&project, file);
    let good = fs::read_to_string(project.path(file)).unwrap();
    super::scan(&project, file).exits(1);
    for (old, new, words) in [
        (&ours[..], &theirs[..], "another key"),
        ("\"misbehaving@1.2.3\"", "\"misbehaving@2.0.0\"", "is signed as"),
        ("misbehaving@1.2.3", "misbehaving@2.0.0", "does not fit"),
        ("signed =", "# signed =", "no `signed`"),
    ] {
        super::scan(project.write(file, good.replace(old, new)), file).is_refused_with(&[words]);
    }
    let mut bytes = fs::read(project.path("../misbehaving.wasm")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    project.write(file, good).write("../out/misbehaving.wasm", bytes);
    super::scan(&project, file).is_refused_with(&["does not fit its content"]);
}

#[test]
fn a_required_key_is_checked_at_each_scan_of_a_vendored_pack() {
    let project = Project::new();
    let ours = key(&project, "ours");
    publish(pack(&project, "1.0.0"), "../acme", "../acme.tar");
    let [archive, signature] = ["../acme.tar", "../acme.tar.minisig"].map(|path| fs::read(project.path(path)).unwrap());
    let server = server(vec![body("/acme.tar", archive), body("/acme.tar.minisig", signature)]);
    plugin(&project, &["add", &format!("{}/acme.tar", server.uri()), "--key", &ours]).exits(0);
    plugin(&project, &["vendor", "../out", "--plugins", "plugins.toml"]).exits(0);
    drop(server);

    unpin(&project, "../out/plugins.toml");
    scan(&project, "../out/plugins.toml").exits(1);
    project.write("../out/packs/acme/rules/beep.yaml", RULE.replace("beep()", "beeb()"));
    scan(&project, "../out/plugins.toml").is_refused_with(&["pack `acme`", "does not fit its content"]);
    project.write("plugins.toml", plugins_file(&project).replace(&ours, &key(&project, "theirs")));
    scan(&project, "plugins.toml").is_refused_with(&["another key"]);
}

#[test]
fn a_registry_cannot_pass_off_an_older_an_unsigned_or_another_release() {
    let (project, registry) = (Project::new(), Registry::start());
    let ours = key(&project, "ours");
    let add = |tagged, more: &[&str]| plugin(&project, &[&["add", &registry.reference(tagged)], more].concat());
    publish(pack(&project, "1.0.0"), "../acme", &registry.reference("acme:1.0.0"));
    publish(pack(&project, "2.0.0"), "../acme", &registry.reference("acme:latest"));
    plugin(pack(&project, "4.0.0"), &["publish", "../acme", &registry.reference("acme:4.0.0")]).exits(0);
    registry.copy("acme:1.0.0", "acme:3.0.0");
    registry.copy("acme:1.0.0", "other:1.0.0");
    add("acme:3.0.0", &["--key", &ours]).is_refused_with(&["it is version 1.0.0"]);
    add("other:1.0.0", &["--key", &ours]).is_refused_with(&["it is `acme`"]);

    add("acme:latest", &["--key", &ours]).exits(0);
    let before = plugins_file(&project);
    add("acme:4.0.0", &["--replace"]).is_refused_with(&["no signature"]);
    registry.copy("acme:1.0.0", "acme:latest");
    add("acme:latest", &["--replace"]).is_refused_with(&["no later version of acme@2.0.0"]);
    plugin(&project, &["update"]).is_refused_with(&["no later version"]);
    assert_eq!(plugins_file(&project), before);
    add("acme:1.0.0", &["--replace"]).exits(0).prints(&["as acme@1.0.0"]);
}

#[test]
fn publishing_annotates_and_never_changes_a_version() {
    let (project, registry) = (project(), Registry::start());
    let ours = key(&project, "ours");
    let about =
        "name = 'acme'\nversion = '1.0.0'\nsource = 'https://code.example/acme'\nlicense = 'MIT'\nauthors = ['A', 'B']";
    pack(&project, "1.0.0").write("../acme/pack.toml", about);
    let to = |source, tagged, more: &[&str]| {
        plugin(&project, &[&["publish", source, &registry.reference(tagged)], more].concat())
    };
    to("../acme", "acme:1.0.0", &[]).exits(0);
    let signed = to("../acme", "acme:1.0.0", &["--sign", "../ours.key"]);
    let manifest = registry.manifest("acme:1.0.0").unwrap();
    signed.exits(0).prints(&[&format!("manifest sha256:{}", sha256(&manifest)), &format!("--key {ours}")]);
    for (key, value) in [("source", "https://code.example/acme"), ("licenses", "MIT"), ("authors", "A, B")] {
        assert_eq!(registry.annotations("acme:1.0.0")[format!("org.opencontainers.image.{key}")], value);
    }
    to("../acme", "acme:1.0.0", &[]).exits(0);
    to("../acme", "acme:1.0.0", &["--sign", "../ours.key"]).exits(0);
    to("../acme", "acme:2.0.0", &["--sign", "../ours.key"]).is_refused_with(&["must agree"]);
    to("../acme", "acme:1.0.0", &["--sign", "../ours.pub"]).is_refused_with(&["--sign", "no secret key"]);
    to("../acme", "acme:latest", &[]).exits(0);

    project.write("../acme/README.md", "More.");
    to("../acme", "acme:latest", &[]).is_refused_with(&["already published"]);
    pack(&project, "1.1.0");
    to("../acme", "acme:1.0.0", &[]).is_refused_with(&["already published"]);
    to("../acme", "acme:latest", &[]).exits(0);
    assert_eq!(registry.manifest("acme:1.0.0"), Some(manifest));

    to("../misbehaving.wasm", "a:1", &[]).exits(0);
    project.write("../misbehaving.wasm", unique(&project).0);
    to("../misbehaving.wasm", "a:1", &[]).is_refused_with(&["already published"]);
}
