//! The search for secrets, in plain text and under base64, hex, percent-encoding and escapes.

#![no_main]

use agentsec_fuzz::plugins::{check_spans, file};
use agentsec_sdk::{Plugin, Setup, testing};
use agentsec_secrets::Secrets;

thread_local! {
    static SECRETS: Secrets = testing::start(&Setup::default()).unwrap().0;
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    if let Some(file) = file(input) {
        check_spans(&file, &SECRETS.with(|secrets| secrets.scan_file(&file)).unwrap());
    }
});
