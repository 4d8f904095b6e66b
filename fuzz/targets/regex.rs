//! A rule's regex, which is translated from PCRE and reduced to the literals that a match needs.

#![no_main]

use agentsec_fuzz::plugins::{check_spans, scanner};
use agentsec_sdk::File;

libfuzzer_sys::fuzz_target!(|regex: &str| {
    let rule = serde_json::json!({
        "id": "regex", "message": "$1", "severity": "HIGH", "languages": ["regex"], "pattern-regex": regex,
    });
    if let Some(scanner) = scanner(&serde_json::json!({"rules": [rule]}).to_string()) {
        let file = File::new("a.txt", "key = 'aab1é'\r\nAB\t[x]\n");
        check_spans(&file, &scanner.scan(&file));
    }
});
