//! An agent's patch, with its mail headers, hunks and binary blocks; and its JSON output.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    agentsec_fuzz::host::list_artifact(if input.starts_with(b"{") { "agent_output.json" } else { "aw.patch" }, input);
});
