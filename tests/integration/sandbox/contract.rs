//! A component for WIT 1.0 keeps working, and one that needs more than the host has is refused.

use super::listener::Listener;
use super::{frozen, patch};
use crate::support::Project;

const DIGEST: &str = "a7ded9d6ed39021f5baadb62cd53d491e856e6ac239d986ffc72492f1305804e";

/// `wit-1.0.wasm.zst` must never be regenerated. If this fails, the host has broken published plugins: mend the host.
/// The `tools` exports need a model, so `model/sandbox.rs` runs them.
#[test]
fn a_component_for_wit_1_0_still_runs() {
    let (project, listener) = (Project::new(), Listener::start());
    let table = "network = ['127.0.0.1']\ndata = { policy = 'policy' }\n\
                 config = { prepare = 'say prepared', start = 'remember started', project = 'say whole' }";
    let http = format!("http {}/ method=POST header=a:b body=1", listener.url);
    let cases = [
        ("recall", "remembered: [started]"),
        ("glob *.txt", r#"Ok(["b.txt"])"#),
        ("read b.txt", r#"Ok("hi")"#),
        ("read-bytes b.txt", "Ok([104, 105])"),
        ("read missing", r#"Err("not-found")"#),
        ("glob-data policy *", r#"Ok([("c.txt", 4)])"#),
        ("read-data policy c.txt", r#"Ok("rule")"#),
        ("read-data-part policy c.txt", "Ok([117, 108])"),
        ("wasi read c.txt", "rule"),
        ("log a line", "logged"),
        (&http, "200 text/plain fine"),
        ("fix other", "fix other"),
        ("flow b.txt 0 2", "flow b.txt 0 2"),
    ];
    frozen(&project, table).write("b.txt", "hi").write("../policy/c.txt", "rule").write("trap.act", "panic");
    let run = project.write("a.act", cases.map(|(command, _)| command).join("\n")).scan_misbehaving(&["-v"]);

    assert_eq!(run.exits(1).each("findings", "message"), cases.map(|(_, answer)| answer));
    let report = run.json();
    assert_eq!([&report["plugins"][0]["version"], &report["notes"][0]], ["1.2.3", "misbehaving: prepared"]);
    assert_eq!(report["findings"][11]["fix"][0]["replacement"], "other");
    assert_eq!(report["findings"][12]["trace"][0]["note"], "from");
    assert_eq!([run.each("gaps", "reason"), run.each("failures", "rule_id")], [["whole"], ["acted"]]);
    assert!(run.stderr.contains("misbehaving: a line"), "{}", run.stderr);
    assert_eq!(report["plugins"][0]["sha256"], DIGEST, "the component was regenerated");
}

#[test]
fn a_component_for_a_newer_wit_is_refused() {
    for (old, new, version) in [
        ("@1.0.0", "@2.0.0", "agentsec:plugin@2.0.0"),
        ("plugin/http@1.0.0", "plugin/http@1.3.0", "agentsec:plugin@1.3.0"),
        ("plugin/tools@1.0.0", "plugin/tools@1.3.0", "agentsec:plugin@1.3.0"),
    ] {
        let run = patch(frozen(&Project::new(), ""), old, new).scan_misbehaving(&[]);
        run.is_refused_with(&["plugin `misbehaving`", version, "upgrade agentsec"]);
    }
}

#[test]
fn a_later_patch_of_the_wit_is_accepted() {
    let run = patch(frozen(&Project::new(), ""), "@1.0.0", "@1.0.7").write("a.act", "say ran").scan_misbehaving(&[]);
    assert_eq!(run.each("findings", "message"), ["ran"]);
}

#[test]
fn an_import_that_the_host_lacks_is_refused_by_name() {
    let run =
        patch(frozen(&Project::new(), ""), "agentsec:plugin/http@", "stranger:plugin/mail@").scan_misbehaving(&[]);
    run.is_refused_with(&["plugin `misbehaving`", "does not offer", "stranger:plugin/mail@1.0.0"]);
}
