//! Turns an input into a file for a plugin, and checks what the plugin reports.

use agentsec_engine::{Loader, Origin, Scanner};
use agentsec_sdk::{File, Outcome, Setup};

/// The first line of an input is the file's name, which decides how it is parsed.
pub fn file(input: &str) -> Option<File<'_>> {
    input.split_once('\n').map(|(name, text)| File::new(name, text))
}

/// `None` if the rules are not valid.
pub fn scanner(rules: &str) -> Option<Scanner> {
    let setup = Setup::default();
    let mut loader = Loader::new(&setup);
    loader.add("rules.yaml", rules, Origin::User).ok()?;
    let loaded = loader.finish();
    loaded.gaps.is_empty().then(|| Scanner::new(loaded.set, &setup))
}

/// Each span must lie in the file, on character boundaries.
pub fn check_spans(file: &File, outcome: &Outcome) {
    for finding in &outcome.findings {
        for span in finding.secrets.iter().chain([&finding.span]).filter(|span| span.path == file.path) {
            assert!(file.text.get(span.start as usize..span.end as usize).is_some(), "{}: {span:?}", finding.rule_id);
        }
    }
}
