//! Knows the files that an agent loads by their place, so that no folder's name makes a test of them.

use agentsec_sdk::File;

use crate::instructions::{FOLDERS, NAMES};

/// `card` is the `SKILL.md` of the skill that the file belongs to.
pub fn by_an_agent(file: &File, card: Option<&str>) -> bool {
    let is_one_of = |list: &str, item: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(item));
    // Agents look for these in whichever folder they work in.
    is_one_of(NAMES, file.name())
        || is_one_of(".mcp.json .claude.json", file.name())
        || file.path.split('/').any(|folder| folder.starts_with('.') && is_one_of(FOLDERS, folder))
        || card.is_some_and(|card| !File::new(card, "").is_test_or_example())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_skill_that_is_itself_a_fixture_stays_a_test() {
        for (path, card, expected) in [
            ("tests/AGENTS.md", None, true),
            ("examples/shop/.mcp.json", None, true),
            ("e2e/.claude/settings.json", None, true),
            ("test/scripts/run.py", Some("test/SKILL.md"), true),
            ("pdf/examples/test_form.py", Some("pdf/SKILL.md"), true),
            ("tests/evil/run.py", Some("tests/evil/SKILL.md"), false),
            ("tests/mcp.json", None, false),
        ] {
            assert_eq!(by_an_agent(&File::new(path, ""), card), expected, "{path}");
        }
    }
}
