//! `agentsec plugin add`, `fetch`, `vendor`, `list` and `inspect`, with files and a server on loopback.

mod packs;
mod registry;
mod signing;
mod upkeep;

use std::fs;

use serde_json::json;
use sha2::{Digest, Sha256};
use wiremock::{Mock, MockServer, ResponseTemplate, matchers};

use crate::support::{Project, Run};

const SCAN: &[&str] = &["--format", "json", "--scanners", "misbehaving", "--plugins"];

/// With a component at `../misbehaving.wasm`, and a file on which it reports.
fn project() -> Project {
    let project = Project::new();
    project.misbehaving("").write("a.act", "say hello");
    project
}

fn plugin(project: &Project, args: &[&str]) -> Run {
    project.command().arg("plugin").args(args).output().unwrap().into()
}

fn scan(project: &Project, plugins: &str) -> Run {
    project.scan(&[SCAN, &[plugins]].concat())
}

/// A component that no other test has downloaded, and its digest.
fn unique(project: &Project) -> (Vec<u8>, String) {
    let mut bytes = fs::read(project.path("../misbehaving.wasm")).unwrap();
    // A custom section with an empty name.
    bytes.extend([0, 9, 0].into_iter().chain(fastrand::u64(..).to_le_bytes()));
    let digest = sha256(&bytes);
    (bytes, digest)
}

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn plugins_file(project: &Project) -> String {
    fs::read_to_string(project.path("plugins.toml")).unwrap()
}

fn server(answers: Vec<(String, ResponseTemplate)>) -> MockServer {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let server = MockServer::builder().start().await;
        for (path, answer) in answers {
            Mock::given(matchers::path(path)).respond_with(answer).mount(&server).await;
        }
        server
    })
}

fn body(path: &str, bytes: impl Into<Vec<u8>>) -> (String, ResponseTemplate) {
    (path.to_owned(), ResponseTemplate::new(200).set_body_bytes(bytes.into()))
}

fn pin(project: &Project, source: &str, digest: &str) {
    project.write("plugins.toml", format!("[plugins.misbehaving]\nsource = '{source}'\nsha256 = '{digest}'\n"));
}

#[test]
fn adding_pins_a_plugin_withholds_credentials_and_keeps_comments() {
    let project = project();
    let before = "# Ours, café.\r\n[plugins.agentic]\r\nenabled = false # too slow\r\n\r\n# The end.\r\n";
    project.write("plugins.toml", format!("\u{feff}{before}")).write(".env", "x").write("a.act", "read .env\nglob **");
    plugin(&project, &["add", "../misbehaving.wasm"]).exits(0).prints(&["misbehaving 1.2.3", "network  none"]);

    let after = plugins_file(&project);
    assert!(after.starts_with(before) && !after.contains("network"), "{after}");
    let run = scan(&project, "plugins.toml");
    assert_eq!(run.each("findings", "message"), [r#"Err("denied")"#, r#"Ok(["a.act", "plugins.toml"])"#]);
    assert!(after.contains(&format!("sha256 = \"{}\"", run.each("plugins", "sha256")[0])));

    plugin(&project, &["add", "../misbehaving.wasm"]).is_refused_with(&["already has", "--replace"]);
    plugin(&project, &["add", "../misbehaving.wasm", "--replace", "--read-credentials"]).exits(0);
    assert_eq!(scan(&project, "plugins.toml").each("findings", "message")[0], r#"Ok("x")"#);
}

#[test]
fn new_code_keeps_the_read_grant_and_loses_the_network() {
    let project = project();
    let table = "[plugins.misbehaving]\nsource = 'gone.wasm' # ours\nread = ['*.act']\nnetwork = ['localhost']\n";
    let run = plugin(project.write("plugins.toml", table), &["add", "../misbehaving.wasm", "--replace"]);
    assert!(run.exits(0).stderr.contains("`network` grant of `misbehaving` was removed"));
    assert!(plugins_file(&project).contains("\"../misbehaving.wasm\" # ours"));
    let grants = &scan(&project, "plugins.toml").json()["plugins"][0]["grants"];
    assert_eq!((&grants["read"], &grants["network"]), (&json!(["*.act"]), &json!([])));
}

#[test]
fn a_scan_is_incomplete_until_the_user_decides_on_what_a_new_version_asks_for() {
    let project = project();
    let table = "[plugins.misbehaving]\nsource = 'gone.wasm'\nread = ['old/**', '!**/keys.act']\n";
    let replace = |args: &[&str]| plugin(&project, &[&["add", "../misbehaving.wasm", "--replace"], args].concat());
    project.write("plugins.toml", table).write("new/keys.act", "");
    fs::remove_file(project.path("a.act")).unwrap();
    assert!(replace(&[]).exits(0).stderr.contains("`requested`"));
    scan(&project, "plugins.toml").exits(0);

    project.write("new/a.act", "say Seen.");
    replace(&[]).exits(0);
    assert!(scan(&project, "plugins.toml").exits(3).each("gaps", "reason")[0].contains("`requested`"));
    replace(&["--read", "old/**"]).exits(0);
    // The user has now seen what this version asks for, and has granted less.
    replace(&[]).exits(0);
    scan(&project, "plugins.toml").exits(0);
}

#[test]
fn what_cannot_be_added_is_refused_and_nothing_is_written() {
    let (project, wrong) = (project(), "0".repeat(64));
    project.write("page.wasm", "<html>").write("core.wasm", b"\0asm\x01\0\0\0");
    let server = server(vec![body("/page", "<html>")]);
    let (page, missing) = (format!("{}/page", server.uri()), format!("{}/missing", server.uri()));
    for (args, words) in [
        (&["page.wasm"][..], "not a WebAssembly component"),
        (&["core.wasm"], "core module"),
        (&["nowhere.wasm"], "cannot read nowhere.wasm"),
        (&[&page], "not a WebAssembly component"),
        (&[&missing], "404"),
        (&["../misbehaving.wasm", "--sha256", &wrong], "has the digest"),
        (&["../misbehaving.wasm", "--sha256", "sha256:abc"], "64 hexadecimal digits"),
        (&["../misbehaving.wasm", "--name", "secrets"], "built-in"),
        (&["../misbehaving.wasm", "--read", "["], "not a valid glob"),
    ] {
        plugin(&project, &[&["add"], args].concat()).is_refused_with(&[words]);
        assert!(!project.path("plugins.toml").exists());
    }
}

#[test]
fn a_scan_downloads_nothing_and_fetch_checks_the_digest() {
    let project = project();
    let (component, digest) = unique(&project);
    let moved = ("/latest".to_owned(), ResponseTemplate::new(302).insert_header("location", "/a.wasm"));
    let server = server(vec![body("/a.wasm", component), moved]);
    let (url, fetch) = (format!("{}/latest", server.uri()), ["fetch", "--plugins", "plugins.toml"]);

    pin(&project, &url, &"0".repeat(64));
    plugin(&project, &fetch).is_refused_with(&["has the digest", &digest]);
    pin(&project, &url, &digest);
    scan(&project, "plugins.toml").is_refused_with(&["not downloaded", "agentsec plugin fetch"]);
    plugin(&project, &fetch).exits(0);
    drop(server);
    plugin(&project, &fetch).exits(0);
    let run = project.scan(&[SCAN, &["plugins.toml", "--progress", "json"]].concat());
    assert_eq!(run.exits(1).each("plugins", "source"), [url.as_str()]);
    assert!(!run.stderr.contains("compiling"), "{}", run.stderr);

    project.write("plugins.toml", format!("[plugins.misbehaving]\nsource = '{url}'"));
    scan(&project, "plugins.toml").is_refused_with(&["needs a `sha256`"]);
}

#[test]
fn a_pinned_artifact_is_fetched_after_its_tag_has_moved_to_an_image() {
    let project = project();
    let (component, digest) = unique(&project);
    let part = |kind: &str| json!({ "mediaType": kind, "digest": format!("sha256:{}", "1".repeat(64)), "size": 1 });
    let image = json!({
        "schemaVersion": 2,
        "mediaType": "application/vnd.oci.image.manifest.v1+json",
        "config": part("application/vnd.oci.image.config.v1+json"),
        "layers": [part("application/vnd.oci.image.layer.v1.tar")],
    });
    let blob = body(&format!("/v2/team/a/blobs/sha256:{digest}"), component);
    let server = server(vec![body("/v2/", "{}"), body("/v2/team/a/manifests/1", image.to_string()), blob]);
    let reference = format!("oci://{}/team/a:1", server.address());
    plugin(&project, &["add", &reference]).is_refused_with(&["no Wasm artifact"]);
    pin(&project, &reference, &digest);
    plugin(&project, &["fetch", "--plugins", "plugins.toml"]).exits(0);
    scan(&project, "plugins.toml").exits(1);
}

#[test]
fn a_vendored_folder_works_alone_wherever_it_is_put() {
    let project = project();
    project.misbehaving("data = { policy = 'policy', one = 'one.txt' } # kept").write("../one.txt", "1");
    project
        .write("../policy/a/b.txt", "2")
        .write("../policy/old.txt", "")
        .write("a.act", "glob-data policy **\nread-data one one.txt");
    let vendor = ["vendor", "../out", "--plugins", "../plugins.toml"];
    plugin(&project, &vendor).exits(0);
    fs::remove_file(project.path("../policy/old.txt")).unwrap();
    plugin(&project, &vendor).exits(0);
    plugin(&project, &["vendor", "..", "--plugins", "../plugins.toml"]).is_refused_with(&["would overwrite"]);

    fs::rename(project.path("../out"), project.path("../carried")).unwrap();
    fs::remove_dir_all(project.path("../policy")).unwrap();
    fs::remove_file(project.path("../misbehaving.wasm")).unwrap();
    let run = scan(&project, "../carried/plugins.toml");
    assert_eq!(run.each("findings", "message"), [r#"Ok([("a/b.txt", 1)])"#, r#"Ok("1")"#]);
    assert!(fs::read_to_string(project.path("../carried/plugins.toml")).unwrap().contains("# kept"));
}

#[test]
fn list_and_inspect_show_rules_tools_imports_and_effective_grants() {
    let project = project();
    project.misbehaving("read = ['src/**']\nnetwork = ['localhost']");
    let flags = ["--plugins", "../plugins.toml"];
    let listed = plugin(&project, &[&["list"], &flags[..]].concat());
    listed.exits(0).prints(&["misbehaving 1.2.3", "reads    src/**", "network  localhost", "tool     formats"]);
    let inspected = plugin(&project, &[&["inspect", "misbehaving", "--offline"], &flags[..]].concat());
    inspected.exits(0).prints(&["acted (high): The plugin acted", "wasi:sockets/", "network  none"]);

    let loose = plugin(&project, &["inspect", "../misbehaving.wasm", "--format", "json"]).exits(0).json();
    assert!(loose["plugins"][0]["plugin"]["grants"]["read"].to_string().contains(".env"));
    plugin(&project, &["inspect", "nothing"]).is_refused_with(&["no enabled plugin"]);
}

#[test]
fn a_digest_may_be_spelt_as_a_registry_spells_it() {
    let project = project();
    let digest = sha256(&fs::read(project.path("../misbehaving.wasm")).unwrap());
    let spelt = format!("sha256:{}", digest.to_uppercase());
    plugin(&project, &["add", "../misbehaving.wasm", "--sha256", &spelt]).exits(0);
    assert!(plugins_file(&project).contains(&format!("\"{digest}\"")));
    pin(&project, "../misbehaving.wasm", &spelt);
    scan(&project, "plugins.toml").exits(1);
}

#[test]
fn a_plugin_that_refuses_to_get_ready_is_shown_and_is_not_called_ready() {
    let project = project();
    let run = |args: &[&str]| plugin(&project, &[args, &["--plugins", "../plugins.toml"]].concat());
    project.misbehaving("config = { prepare = 'fail its policy' }");
    run(&["list"]).exits(0).prints(&["misbehaving 1.2.3", "unready  plugin `misbehaving`: it failed on", "\nsecrets"]);
    run(&["inspect", "misbehaving"]).exits(0).prints(&["asks     for the data grant rules", "its policy"]);
    let fetched = run(&["fetch"]);
    assert!(!fetched.exits(0).stdout.contains("misbehaving") && fetched.stderr.contains("not ready"), "{fetched:#?}");

    project.misbehaving("config = { prepare = 'panic' }");
    run(&["list"]).exits(3).prints(&["misbehaving 1.2.3", "unready"]);
}
