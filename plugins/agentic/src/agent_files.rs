//! Recognises the files that an agent loads by their path. They are live even inside a test folder.

use agentsec_sdk::File;

use crate::instructions::{FOLDERS, NAMES};

/// `manifest` is the `SKILL.md` of the skill that the file belongs to.
pub fn is_loaded_by_agent(file: &File, manifest: Option<&str>) -> bool {
    let is_one_of = |list: &str, item: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(item));
    // Agents look for these in whichever folder they work in.
    is_one_of(NAMES, file.name())
        || is_one_of(".mcp.json .claude.json", file.name())
        || file.path.split('/').any(|folder| folder.starts_with('.') && is_one_of(FOLDERS, folder))
        || manifest.is_some_and(|manifest| !File::new(manifest, "").is_test_or_example())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_skill_that_is_itself_a_fixture_stays_a_test() {
        for (path, manifest, expected) in [
            ("tests/AGENTS.md", None, true),
            ("examples/shop/.mcp.json", None, true),
            ("e2e/.claude/settings.json", None, true),
            ("test/scripts/run.py", Some("test/SKILL.md"), true),
            ("pdf/examples/test_form.py", Some("pdf/SKILL.md"), true),
            ("tests/evil/run.py", Some("tests/evil/SKILL.md"), false),
            ("tests/mcp.json", None, false),
        ] {
            assert_eq!(is_loaded_by_agent(&File::new(path, ""), manifest), expected, "{path}");
        }
    }
}
