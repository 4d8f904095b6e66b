//! Finds the rule files among those that `--rules` grants.

use std::collections::BTreeSet;

use agentsec_engine::{Loader, Origin};
use agentsec_sdk::{Context, Result, files};

/// The data grant that `--rules` fills.
pub const GRANT: &str = "rules";
const FILES: &str = "**/*.{[yY][aA][mM][lL],[yY][mM][lL],[jJ][sS][oO][nN]}";

/// Returns false if no file is a rule file.
pub fn add(loader: &mut Loader) -> Result<bool> {
    let listed = files::glob_data(GRANT, FILES).context("cannot list the rule files")?;
    let paths: BTreeSet<_> = listed.into_iter().map(|(path, _)| path).collect();
    let mut has_rules = false;
    for path in paths.iter().filter(|path| !is_test(path, &paths)) {
        let text = files::read_data_text(GRANT, path).with_context(|| format!("{path}: cannot read it"))?;
        has_rules |= loader.add(path, &text, Origin::User)?;
    }
    Ok(has_rules)
}

/// The test of a rule about YAML is YAML too, and may be broken on purpose or look like rules itself.
fn is_test(path: &str, paths: &BTreeSet<String>) -> bool {
    let Some((name, _)) = path.rsplit_once('.') else { return false };
    let stem = [".fixed.test", ".test.fixed", ".test", ".fixed"].iter().find_map(|infix| name.strip_suffix(infix));
    stem.is_some_and(|stem| ["yaml", "yml"].iter().any(|extension| paths.contains(&format!("{stem}.{extension}"))))
}

#[cfg(test)]
mod tests {
    use agentsec_sdk::testing::{add_data, start};
    use agentsec_sdk::{File, Plugin, Setup};

    use super::GRANT;
    use crate::Rules;

    const CONTEXT: &str = r#"{"builtin_rules": false, "data": ["rules"]}"#;

    fn rule(id: &str) -> String {
        let keys = "message: m, severity: INFO, languages: [python], pattern: f(), paths: {include: [src]}";
        format!("rules: [{{id: {id}, {keys}}}]")
    }

    #[test]
    fn the_tests_of_a_rule_file_are_not_read_as_rules() {
        for (path, id) in [("a.yml", "a"), ("a.test.yaml", "b"), ("a.fixed.test.yaml", "c"), ("d.test.yaml", "d")] {
            add_data(GRANT, path, rule(id));
        }
        let plan = Rules::prepare(&Setup::new("{}", CONTEXT).unwrap()).unwrap();
        assert_eq!(plan.rules.iter().map(|rule| &rule.id).collect::<Vec<_>>(), ["a", "d"]);
    }

    #[test]
    fn an_extension_may_be_in_any_case() {
        add_data(GRANT, "A.YAML", rule("a"));
        add_data(GRANT, "b.Yml", rule("b"));
        let plan = Rules::prepare(&Setup::new("{}", CONTEXT).unwrap()).unwrap();
        assert_eq!(plan.rules.iter().map(|rule| &rule.id).collect::<Vec<_>>(), ["a", "b"]);
    }

    #[test]
    fn paths_do_not_apply_in_a_test_of_the_rules() {
        add_data(GRANT, "a.yaml", rule("a"));
        for (config, findings) in [("{}", 0), (r#"{"testing": true}"#, 1)] {
            let (plugin, _) = start::<Rules>(&Setup::new(config, CONTEXT).unwrap()).unwrap();
            assert_eq!(plugin.scan_file(&File::new("a.py", "f()")).unwrap().findings.len(), findings);
        }
    }
}
