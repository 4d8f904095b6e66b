//! Reads the comments that switch a finding off: `nosemgrep[: IDS]`, its short form `nosem`, and `agentsec:ignore IDS`.
//! Those of gitleaks and detect-secrets count too, for secrets alone.

mod cells;
mod comments;
mod ids;

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use self::comments::{PYTHON, Reader, Syntax, UNKNOWN};
pub use self::ids::listed_ids;

static MARKER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?i-u)nosem(?:grep)?|agentsec:ignore").expect("the regex is valid"));
static ALLOWS_SECRET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)\bgitleaks:allow\b|\bpragma: ?(?:allow|white)list[ -](nextline[ -])?secret\b")
        .expect("the regex is valid")
});

/// The lines of one file that have a marker.
#[derive(Default)]
struct Markers {
    /// Where every line starts.
    starts: Vec<usize>,
    /// By the line's index.
    marked: HashMap<usize, Line>,
}

struct Line {
    /// In the file, of its first character.
    offset: usize,
    text: String,
    comments: Vec<Range<usize>>,
    /// By the arguments of the question, since a minified line may have thousands of findings.
    answers: RefCell<HashMap<(String, bool, bool), bool>>,
}

/// Reads a file's comments once. The result takes a finding's offset, its rule and whether it is a secret. It gives
/// an offset on the line of the comment that covers it, which is the finding's first, or alone on the line before.
pub fn suppressions(path: &str, text: &str) -> impl Fn(usize, &str, bool) -> Option<usize> + use<> {
    let markers = if has_marker(text) { Markers::read(path, text) } else { Markers::default() };
    move |offset, rule_id, is_secret| markers.covering(offset, rule_id, is_secret)
}

impl Markers {
    fn read(path: &str, text: &str) -> Self {
        let (syntax, text) = if path.to_ascii_lowercase().ends_with(".ipynb") {
            (if cells::is_python(text) { &PYTHON } else { &UNKNOWN }, Cow::Owned(cells::unquote(text)))
        } else {
            (Syntax::of(path), Cow::Borrowed(text))
        };
        let (mut markers, mut reader, mut start) = (Self::default(), Reader::new(syntax, &text), 0);
        for (index, padded) in text.split('\n').enumerate() {
            let line = padded.trim_end_matches('\r').replace([cells::FILLER, '\u{feff}'], "");
            let comments = reader.comments(&line, start);
            if !comments.is_empty() && has_marker(&line) {
                let offset = start + padded.len() - padded.trim_start_matches(cells::FILLER).len();
                markers.marked.insert(index, Line { offset, text: line, comments, answers: RefCell::default() });
            }
            markers.starts.push(start);
            start += padded.len() + 1;
        }
        markers
    }

    fn covering(&self, offset: usize, rule_id: &str, is_secret: bool) -> Option<usize> {
        let index = self.starts.partition_point(|&start| start <= offset).checked_sub(1)?;
        let covering = |index: usize, is_above: bool| {
            let line = self.marked.get(&index)?;
            let covers = || line.covers(rule_id, is_above) || is_secret && line.allows_secret(is_above);
            line.answers
                .borrow_mut()
                .entry((rule_id.to_owned(), is_secret, is_above))
                .or_insert_with(covers)
                .then_some(line.offset)
        };
        covering(index, false).or_else(|| covering(index.checked_sub(1)?, true))
    }
}

impl Line {
    fn is_comment(&self, at: usize) -> bool {
        let next = self.comments.partition_point(|comment| comment.end <= at);
        self.comments.get(next).is_some_and(|comment| comment.contains(&at))
    }

    fn allows_secret(&self, is_above: bool) -> bool {
        ALLOWS_SECRET.captures_iter(&self.text).any(|marker| {
            marker.get(1).is_some() == is_above && marker.get(0).is_some_and(|whole| self.is_comment(whole.start()))
        })
    }

    fn covers(&self, rule_id: &str, is_above: bool) -> bool {
        MARKER.find_iter(&self.text).filter(|marker| self.is_comment(marker.start())).any(|marker| {
            let (before, rest) = (&self.text[..marker.start()], &self.text[marker.end()..]);
            let opens_word = before.is_empty() || before.ends_with([' ', '\t', '#', '/', '*', '-', ';', '%']);
            let ends_word =
                rest.is_empty() || [" ", "\t", ":", "=", "*", "#", "--", "?>"].iter().any(|it| rest.starts_with(it));
            // A comment after code is about that code, and not about the next line.
            let mut words = before.split(|it: char| !it.is_alphanumeric());
            let is_in_place = !is_above || words.all(|word| word.is_empty() || word.eq_ignore_ascii_case("rem"));
            if !opens_word || !ends_word || !is_in_place {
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
}

fn has_marker(text: &str) -> bool {
    MARKER.is_match(text) || ALLOWS_SECRET.is_match(text)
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
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    /// In any language.
    fn is_suppressed(line: &str, previous: &str, rule_id: &str) -> bool {
        suppressions("", &format!("{previous}\n{line}"))(previous.len() + 1, rule_id, false).is_some()
    }

    /// The finding is at `run`.
    #[track_caller]
    fn check(path: &str, text: &str, expected: bool) {
        let comment = suppressions(path, text)(text.find("run").unwrap(), "py.exec", false);
        assert_eq!(comment.is_some(), expected, "{path}: {text}");
    }

    #[test]
    fn a_marker_outside_a_comment_covers_nothing() {
        for (path, text) in [
            ("a.py", r#"run("echo nosem " + x)"#),
            ("a.py", r#"run("echo # nosem " + x)"#),
            ("a.py", r#"run("echo \" # nosem " + x)"#),
            ("a.py", "run(f'echo # nosem {x}')"),
            ("a.py", "run('''it's # nosem\n''' + x)"),
            ("a.py", "run(x); nosem = 1"),
            ("a.py", "run(x % nosem )"),
            ("a.py", "run(x // nosem )"),
            ("a.py", "[\" # nosem \",\nrun(x)]"),
            ("a.js", "run(`echo // nosem ${x}`)"),
            ("a.js", "run(`echo // nosem\n${x}`)"),
            ("a.js", "/* a */ run(x, nosem )"),
            ("a.js", "run(i-- , this.#nosem )"),
            ("a.js", "glob('**/*.js')\nrun(' nosem ') /* a */"),
            ("a.js", "/* a\n*/\nrun(x\n * nosem ); /* b */"),
            ("a.c", "y = 2\n * nosem ;\nrun(x);"),
            ("a.sh", "run $# ${#x} -- nosem ; nosem"),
            ("Dockerfile", "RUN run http://host/#nosem ; echo nosem"),
            ("a.yml", "path: dist/*\nrun: echo nosem\nother: '*/'"),
            ("a.txt", "run --flag https://host/ nosem"),
            ("a.html", "<!-- a --> <p>run nosem </p>"),
            ("a.json", r#"{"run": "x // nosem "}"#),
        ] {
            check(path, text, false);
        }
    }

    #[test]
    fn each_languages_comments_count() {
        for (path, text) in [
            ("a.py", "run('#', \"it's\")#nosem"),
            ("a.py", "run(x)  # noqa: E501 it's fine, nosemgrep"),
            ("a.py", "q = '''\n''', run(x)  # nosem"),
            ("a.js", r#"run(x.replace(/"/g, "'")) // nosemgrep"#),
            ("a.js", "/*\n * nosemgrep */\nrun(x)"),
            ("a.js", "/* It is a constant.\r\n   nosemgrep: py.exec */\r\nrun(x)"),
            ("a.java", "/* a\n   and so nosemgrep */ run(x);"),
            ("a.jsx", "<p>It's {run(x)}</p> {/* nosemgrep */}"),
            ("a.go", r"run(`C:\`) //nolint:gosec // nosemgrep"),
            ("a.rs", "run::<&'a str>('\"') // nosemgrep it's fine"),
            ("a.php", "run($x); # nosemgrep ?>"),
            ("a.html", "<a href=\"{{ run }}\">5\" of it</a> <!-- nosemgrep -->"),
            ("a.html", "<!--\nnosemgrep -->\nrun"),
            ("a.j2", "{{ run }}{# nosemgrep #}"),
            ("a.erb", "<%# nosemgrep %>\n<%= run %>"),
            ("a.sql", "run 'it''s';--fine nosemgrep"),
            ("a.lua", "run(x) -- nosemgrep"),
            ("a.clj", "(run 'x); nosemgrep"),
            ("a.erl", "run(X).% nosemgrep"),
            ("a.ml", "run x' (* nosemgrep *)"),
            ("a.vb", "run(x) ' nosemgrep"),
            ("a.bat", "REM nosemgrep\nrun %1"),
            ("a.bat", "run %1 & rem nosemgrep"),
            ("a.sh", "run \\\" 'a\\' # nosemgrep"),
            ("a.yml", "run: it's ${{ x }} # nosemgrep"),
            ("a.yml", "\u{feff}# nosemgrep\nrun: x"),
            ("a.other", "run ; nosemgrep"),
            ("a.other", "run % nosemgrep"),
            ("a.other", "run --nosemgrep"),
        ] {
            check(path, text, true);
        }
    }

    #[test]
    fn a_notebooks_lines_are_those_of_its_cells() {
        for (code, expected) in [
            ("run(x)  # nosemgrep\nother()", true),
            ("other()\nrun(\"é\")  # nosemgrep", true),
            ("# nosemgrep: py.exec\r\nrun(x)\n", true),
            ("other()  # nosemgrep \nrun(x)", false),
            ("# nosemgrep \n\nrun(x)", false),
            ("run(x)\nother()  # nosemgrep ", false),
            ("run(\"\\n # nosemgrep \")", false),
            ("run(x)", false),
        ] {
            for source in [json!(code), json!(code.split_inclusive('\n').collect::<Vec<_>>())] {
                let notebook = json!({"cells": [{"source": ["# nosemgrep\n"]}, {"source": source}]});
                check("a.ipynb", &format!("{notebook}"), expected);
                check("a.ipynb", &format!("{notebook:#}"), expected);
            }
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_text_can_be_read(text in r#"(nosem|u0022|/\*|\*/|[ "'`\\/#:,né\n]){0,40}"#, offset in 0..99usize) {
            for path in ["a.ipynb", "a.js", "a.rs", "a"] {
                let comment = suppressions(path, &text)(offset, "py.exec", false);
                prop_assert!(comment.is_none_or(|at| at < text.len()));
            }
        }
    }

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
            assert_eq!(is_suppressed(line, previous, "py.exec"), expected, "{previous} / {line}");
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
            ("", "key = 'k # gitleaks:allow'", false),
            ("note = '# pragma: allowlist nextline secret'", "key = 'k'", false),
        ] {
            let comment = suppressions("", &format!("{previous}\n{line}"))(previous.len() + 1, "jwt", true);
            assert_eq!(comment.is_some(), expected, "{previous} / {line}");
            assert!(!is_suppressed(line, previous, "py.exec"));
        }
    }

    #[test]
    fn the_second_rule_with_an_id_answers_to_semgreps_names_for_it() {
        for (written, expected) in [("no-f", true), ("pack.no-f", true), ("pack.b.no-f", true), ("other.no-f", false)] {
            assert_eq!(names(written, "pack.b.no-f"), expected, "{written}");
        }
    }
}
