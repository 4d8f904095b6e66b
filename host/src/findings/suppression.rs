//! Reads the comments that switch a finding off: `nosemgrep[: IDS]`, its short form `nosem`, and `agentsec:ignore IDS`.
//! Those of gitleaks and detect-secrets count too, for secrets alone.

use std::sync::LazyLock;

use regex::Regex;

static MARKER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?i-u)nosem(?:grep)?|agentsec:ignore").expect("the regex is valid"));
static ALLOWS_SECRET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)\bgitleaks:allow\b|\bpragma: ?(?:allow|white)list[ -](nextline[ -])?secret\b")
        .expect("the regex is valid")
});
/// One starts the id of each rule of the secrets plugin.
const SECRETS: [&str; 2] = ["secrets.", "gitleaks."];

/// Asked once of a file, this spares a search of a minified line for each finding on it.
pub fn may_suppress(text: &str) -> bool {
    MARKER.is_match(text) || ALLOWS_SECRET.is_match(text)
}

/// Whether a comment on a finding's first line, or alone on the line before it, covers the rule.
pub fn is_suppressed(line: &str, previous: Option<&str>, rule_id: &str) -> bool {
    // A comment after code is about that code, and not about the next line.
    let stands_alone = |before: &str| !before.contains(char::is_alphanumeric);
    covers(line, rule_id, |_| true)
        || previous.is_some_and(|line| covers(line, rule_id, stands_alone))
        || SECRETS.iter().any(|start| rule_id.starts_with(start))
            && (allows_secret(line, false) || previous.is_some_and(|line| allows_secret(line, true)))
}

/// The ids in the rest of a comment. Commas part them, and a word that follows no comma starts a reason.
pub fn listed_ids(list: &str) -> Vec<&str> {
    let mut ids = Vec::new();
    for item in list.split(',') {
        let mut words = item.split_whitespace();
        // Quotes, and the end of the comment, may touch an id.
        let id = words.next().unwrap_or_default().trim_matches(|it: char| !it.is_alphanumeric() && it != '_');
        ids.extend(Some(id).filter(|id| !id.is_empty()));
        if words.next().is_some() {
            break;
        }
    }
    ids
}

fn allows_secret(line: &str, on_next_line: bool) -> bool {
    ALLOWS_SECRET.captures_iter(line).any(|comment| comment.get(1).is_some() == on_next_line)
}

fn covers(line: &str, rule_id: &str, may_follow: impl Fn(&str) -> bool) -> bool {
    MARKER.find_iter(line).any(|marker| {
        let (before, rest) = (&line[..marker.start()], &line[marker.end()..]);
        let opens_word = before.ends_with([' ', '\t', '#', '/', '*', '-', ';', '%']);
        let ends_word =
            rest.is_empty() || [" ", "\t", ":", "=", "*", "#", "--", "?>"].iter().any(|it| rest.starts_with(it));
        if !opens_word || !ends_word || !may_follow(before) {
            return false;
        }
        let rest = rest.trim_start();
        if marker.as_str().contains(':') {
            listed_ids(rest.trim_start_matches(':')).iter().any(|id| names(id, rule_id))
        } else {
            rest.strip_prefix([':', '=']).is_none_or(|ids| listed_ids(ids).iter().any(|id| names(id, rule_id)))
        }
    })
}

/// Semgrep puts a rule file's folders in front of an id, and a comment may have them or not. The second rule with an
/// id has its folders and its file's name in front, which the same comments must cover.
fn names(written: &str, rule_id: &str) -> bool {
    let ends_with =
        |id: &str, end: &str| id.strip_suffix(end).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    let agrees = |id: &str| ends_with(written, id) || ends_with(id, written);
    match rule_id.rsplitn(3, '.').collect::<Vec<_>>()[..] {
        [name, _file, folders] => agrees(rule_id) || agrees(&format!("{folders}.{name}")),
        _ => agrees(rule_id),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_cover_only_what_they_name() {
        for (previous, line, expected) in [
            ("", "run(x)  # nosemgrep", true),
            ("", "run(x)  // nosemgrep: other, py.exec", true),
            ("", "run(x)  # nosemgrep: rules.security.py.exec", true),
            ("", "run(x)  /* agentsec:ignore py.exec*/", true),
            ("  # agentsec:ignore py.exec x is a constant", "run(x)", true),
            ("<!-- nosemgrep -->", "run(x)", true),
            ("<!--nosemgrep-->", "run(x)", true),
            ("{# nosemgrep: py.exec#}", "run(x)", true),
            ("{/* nosemgrep: a,py.exec*/}", "run(x)", true),
            ("-- nosem: \"py.exec\"", "run(x)", true),
            ("", "run(x)  # nosem", true),
            ("", "run(x)  // NOSEMGREP", true),
            ("", "run(x)  # nosemgrep: exec", true),
            ("", "run(x)  # nosem: other", false),
            ("", "run(x)  # nosemgrep: py", false),
            ("", "run(x)  # nosemantics", false),
            ("", "run(x)  # nosemgrep: other", false),
            ("", "run(x)  # nosemgrep: numpy.exec", false),
            ("", "run(x)  # agentsec:ignore", false),
            ("", "run(x)  # agentsec:ignore other is fine, py.exec is not", false),
            ("", "run(nosemgrep)", false),
            ("", "run(x)  # nosemgrepping", false),
            ("run(y)  # nosemgrep", "run(x)", false),
        ] {
            assert_eq!(is_suppressed(line, Some(previous), "py.exec"), expected, "{previous} / {line}");
        }
    }

    #[test]
    fn other_secret_scanners_comments_cover_only_secrets() {
        for (previous, line, expected) in [
            ("", "key = 'k'  # gitleaks:allow", true),
            ("", "key: k //gitleaks:allow since it is revoked", true),
            ("", "key = 'k'  # pragma: allowlist secret", true),
            ("# pragma: allowlist nextline secret", "key = 'k'", true),
            ("", "key = 'k'  # pragma: allowlist nextline secret", false),
            ("old = 'k'  # pragma: allowlist secret", "key = 'k'", false),
            ("# gitleaks:allow", "key = 'k'", false),
        ] {
            assert!(may_suppress(&format!("{previous}\n{line}")));
            for id in ["secrets.jwt", "gitleaks.mine"] {
                assert_eq!(is_suppressed(line, Some(previous), id), expected, "{previous} / {line}");
            }
            assert!(!is_suppressed(line, Some(previous), "py.exec"));
        }
    }

    #[test]
    fn the_second_rule_with_an_id_answers_to_semgreps_names_for_it() {
        for (written, expected) in [("no-f", true), ("pack.no-f", true), ("pack.b.no-f", true), ("other.no-f", false)] {
            assert_eq!(names(written, "pack.b.no-f"), expected, "{written}");
        }
    }
}
