//! Reads `.gitleaksignore`, and hands its entries to the host, which knows the commits that they name.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_sdk::{Plan, files};
use serde::Serialize;
use serde_json::json;

use super::source::explain;
use super::{count, counterparts};

const PATH: &str = ".gitleaksignore";
const MAX_ENTRIES: usize = 100_000;
/// Of the rules that the entries name. Each may stand for hundreds here.
const MAX_RULES: usize = 2_000;

/// A fingerprint of gitleaks: `[COMMIT:]PATH:RULE:LINE`.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Entry<'a> {
    commit: Option<&'a str>,
    path: String,
    group: &'a str,
    line: u32,
}

/// A file that cannot be used ignores nothing, which is the safe side, so it only gives a warning.
pub fn add_to(plan: Plan) -> Plan {
    let text = match files::read_text(PATH) {
        Ok(text) => text,
        Err(files::Error::NotFound | files::Error::Denied) => return plan,
        Err(error) => return plan.warning(format!("`{PATH}` is not used: {}", explain(error))),
    };
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
    let (mut entries, mut faulty) = (BTreeSet::new(), Vec::new());
    for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
        match Entry::parse(line) {
            Some(entry) => drop(entries.insert(entry)),
            None => faulty.push(number),
        }
    }
    let ids: BTreeSet<_> = entries.iter().map(|entry| entry.group).collect();
    if entries.len() > MAX_ENTRIES || ids.len() > MAX_RULES {
        return plan.warning(format!("`{PATH}` is not used: it has over {MAX_ENTRIES} entries or {MAX_RULES} rules"));
    }
    let group = |id| {
        let mut rules = counterparts::of_finding(id, &plan.rules);
        rules.push(format!("gitleaks.{id}"));
        (id, rules)
    };
    let groups: BTreeMap<_, _> = ids.into_iter().map(group).collect();
    let mut plan = plan.note(format!("loaded {} from `{PATH}`", count(entries.len(), "fingerprint")));
    plan.properties.push(("ignores".to_owned(), json!({"groups": groups, "entries": entries}).to_string()));
    // The line is not quoted, since it may be a secret that was pasted by mistake.
    match faulty.first() {
        Some(first) => plan.warning(format!(
            "`{PATH}` has {} with no effect, the first at line {first}; write `PATH:RULE:LINE` or `COMMIT:PATH:RULE:LINE`",
            count(faulty.len(), "line")
        )),
        None => plan,
    }
}

impl<'a> Entry<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (rest, line) = text.rsplit_once(':')?;
        let (place, group) = rest.rsplit_once(':').filter(|(_, rule)| !rule.is_empty())?;
        let is_commit = |id: &str| matches!(id.len(), 40 | 64) && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        let (commit, path) = match place.split_once(':') {
            Some((commit, path)) if is_commit(commit) => (Some(commit), path),
            // A commit that is cut short, or a drive's letter.
            Some(_) => return None,
            None => (None, place),
        };
        let path = path.replace('\\', "/").trim_start_matches("./").to_owned();
        // A rule that has only a `path` is reported at line 0.
        (!path.is_empty()).then_some(Self { commit, path, group, line: line.parse::<u32>().ok()?.max(1) })
    }
}
