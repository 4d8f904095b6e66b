//! A lock file or a bill of materials, by the file's name, checked against one advisory for each ecosystem.

#![no_main]

use agentsec_deps::Deps;
use agentsec_fuzz::plugins::{check_spans, file};
use agentsec_sdk::{Plugin, Setup, testing};
use serde_json::json;

const ECOSYSTEMS: [&str; 8] = ["crates.io", "Go", "Maven", "npm", "NuGet", "Packagist", "PyPI", "RubyGems"];

thread_local! {
    static DEPS: Deps = {
        for ecosystem in ECOSYSTEMS {
            let ranges = json!([{"type": "ECOSYSTEM", "events": [{"introduced": "0"}, {"fixed": "2.0.0"}]}]);
            let name = match ecosystem {
                "Maven" => "a:owl",
                "Go" | "Packagist" => "a.b/owl",
                _ => "owl",
            };
            let affected = json!([{"package": {"ecosystem": ecosystem, "name": name}, "ranges": ranges}]);
            let id = format!("TEST-{ecosystem}");
            let advisory = json!({"id": id, "modified": "2026-01-01T00:00:00Z", "affected": affected});
            testing::add_data("osv", &format!("{ecosystem}/{id}.json"), advisory.to_string());
        }
        testing::start(&Setup::new("{}", r#"{"data": ["osv"]}"#).unwrap()).unwrap().0
    };
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    if let Some(file) = file(input)
        && let Ok(outcome) = DEPS.with(|deps| deps.scan_file(&file))
    {
        check_spans(&file, &outcome);
    }
});
