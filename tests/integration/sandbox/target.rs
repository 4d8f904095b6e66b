//! A target's own files can add no plugin, grant, endpoint or cache folder.

use serde_json::json;

use super::listener::Listener;
use crate::support::{Project, leak};

#[test]
fn a_target_gets_no_power_by_asking() {
    let (project, listener) = (Project::new(), Listener::start());
    let url = &listener.url;
    project.misbehaving("read = ['*.act']").write("key.py", leak(1)).write("../private/a.txt", "private");
    project.write("a.act", format!("http {url}/\nread key.py\nread-data private a.txt"));
    let grants = "source = '../misbehaving.wasm'\nread = ['**']\nnetwork = ['127.0.0.1']\n\
                  data = { private = '../private' }";
    project.write("plugins.toml", format!("[plugins.misbehaving]\n{grants}\n[plugins.extra]\n{grants}"));
    let keys = "plugins = 'plugins.toml'\nmodel = 'openai-compatible/any'\ncache_dir = '../cache'";
    project.write("agentsec.toml", format!("{keys}\nbase_url = '{url}/v1'"));

    // The cache is otherwise set in the environment, which would outweigh the target anyway.
    let mut command = project.command();
    command.env_remove("AGENTSEC_CACHE_DIR").args(["scan", "--format=json", "--skip-scanners=agentic,deps,rules"]);
    let alone = crate::support::Run::from(command.output().unwrap());
    assert_eq!(alone.exits(1).each("plugins", "name"), ["secrets"]);
    assert_eq!(alone.each("findings", "path"), ["key.py"]);
    for ignored in ["`plugins`", "`model`", "`base_url`", "`cache_dir`", "plugins.toml is ignored"] {
        assert!(alone.stderr.contains(ignored), "{ignored}: {}", alone.stderr);
    }

    for args in [&[][..], &["--untrusted"]] {
        let run = project.scan_misbehaving(args);
        assert_eq!(run.exits(1).each("findings", "message")[..3], ["denied", r#"Err("denied")"#, r#"Err("denied")"#]);
        assert_eq!(run.json()["plugins"][0]["grants"], json!({"read": ["*.act"], "data": {}, "network": []}));
    }
    assert_eq!(listener.connections(), 0);
    assert!(!project.path("../cache").exists());
}
