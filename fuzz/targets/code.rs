//! Source code, a template or a notebook, by the file's name: the parsers, and the mapping of spans back to the file.

#![no_main]

use agentsec_engine::Scanner;
use agentsec_fuzz::plugins::{check_spans, file, scanner};

/// It has no literal word, so no prefilter spares a file from being parsed.
const RULES: &str = "
rules:
  - id: call
    message: $F
    severity: HIGH
    languages: [python, javascript, typescript, java, ruby, php, csharp]
    pattern: $F($X)
";

thread_local! {
    static SCANNER: Scanner = scanner(RULES).unwrap();
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    if let Some(file) = file(input) {
        check_spans(&file, &SCANNER.with(|scanner| scanner.scan(&file)));
    }
});
