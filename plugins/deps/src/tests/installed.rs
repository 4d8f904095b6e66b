//! Lock files that came with an installed package.

use agentsec_sdk::{File, Plugin, testing};
use serde_json::json;

use super::{add, advisory, check, start};

const PINNED: &str = "owl==1.0\n";

#[test]
fn an_installed_package_s_lock_file_gives_way_to_the_project_s() {
    add("a.json", advisory("A-1", json!({}), json!({})).to_string());
    for (folder, signs) in [
        ("go/vendor/a.test/lark", &["go/go.mod", "go/vendor/modules.txt"][..]),
        ("php/vendor/a/lark", &["php/composer.lock", "php/vendor/composer/installed.json"]),
        ("rust/vendor/lark/tools", &["rust/Cargo.lock", "rust/vendor/lark/.cargo-checksum.json"]),
        ("ruby/vendor/bundle/ruby/gems/lark", &["ruby/Gemfile.lock"]),
        ("node_modules/lark/node_modules/wren", &["yarn.lock"]),
    ] {
        let path = format!("{folder}/requirements.txt");
        for sign in signs {
            check(&path, PINNED, &["A-1"]);
            testing::add_file(sign, "");
        }
        check(&path, PINNED, &[]);

        let (deps, _) = start(json!({}), json!({"untrusted": true})).unwrap();
        assert_eq!(deps.scan_file(&File::new(&path, PINNED)).unwrap().findings.len(), 1, "{path}");
    }
    for path in ["go/vendor/requirements.txt", "rust/vendor/own/requirements.txt", "my_node_modules/a/requirements.txt"]
    {
        check(path, PINNED, &["A-1"]);
    }
}
