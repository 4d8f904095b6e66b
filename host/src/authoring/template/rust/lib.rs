//! Finds TLS verification that is switched off.

use agentsec_sdk::{File, Finding, Manifest, Outcome, Plan, Plugin, Result, Rule, Setup, Severity};

const RULE: &str = "tls-verification-off";
const FILES: [&str; 1] = ["**/*.{py,js,ts,go}"];
const SWITCHES: [&str; 3] = ["verify=False", "rejectUnauthorized: false", "InsecureSkipVerify: true"];

#[derive(Default)]
pub struct Scanner;

impl Plugin for Scanner {
    fn manifest() -> Manifest {
        Manifest::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"), env!("CARGO_PKG_DESCRIPTION")).reads(FILES)
    }

    fn prepare(_: &Setup) -> Result<Plan> {
        let rule = Rule::new(RULE, "TLS verification is off", Severity::High).tags(["CWE-295"]);
        Ok(Plan::new(FILES).rules([rule.help("Anyone on the network can pose as the server. Trust its CA instead.")]))
    }

    fn scan_file(&self, file: &File) -> Result<Outcome> {
        let found = SWITCHES.iter().flat_map(|switch| file.text.match_indices(switch));
        let spans = found.map(|(at, switch)| file.span(at..at + switch.len()));
        Ok(spans.map(|span| Finding::new(RULE, "This accepts any certificate.", span)).collect())
    }
}

agentsec_sdk::export!(Scanner);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_switch_is_reported() -> Result<()> {
        let file = File::new("app.py", "get(a, verify=False)\nget(b, verify=True)\n");
        let spans: Vec<_> = Scanner.scan_file(&file)?.findings.into_iter().map(|finding| finding.span).collect();
        assert_eq!(spans, [file.span(7..19)]);
        Ok(())
    }
}
