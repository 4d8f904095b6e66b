//! Python and Bash rules on the code cells of Jupyter notebooks.

use agentsec_sdk::{Outcome, Span};
use serde_json::{Value, json};

use crate::support::{load, rule, scan};

fn notebook(cells: &[(&str, Value)]) -> Value {
    let outputs = json!([{ "text": ["f(0) ]}\\"], "n": 1 }]);
    let cells = cells.iter().map(|(kind, source)| json!({ "cell_type": kind, "outputs": outputs, "source": source }));
    json!({ "cells": cells.collect::<Value>(), "metadata": { "kernelspec": { "language": "python" } } })
}

fn scan_notebook(body: &str, text: &str) -> Outcome {
    scan(&rule("python", body), "a.ipynb", text)
}

fn at<'t>(text: &'t str, span: &Span) -> &'t str {
    &text[span.start as usize..span.end as usize]
}

#[test]
fn the_cells_of_a_notebook_are_one_program() {
    let cells = [
        ("code", json!(["print('é😀\"')\n", "a = source(\"é\")"])),
        ("markdown", json!(["f(source())"])),
        ("code", json!([])),
        ("code", json!("b = 1\nf(a + \"\\t😀\")")),
    ];
    let text = format!("{:#}", notebook(&cells)).replace('é', "\\u00e9").replace('😀', "\\ud83d\\ude00");
    let outcome = scan_notebook(
        "mode: taint\npattern-sources: [{pattern: source(...)}]\npattern-sinks: [{pattern: f($X)}]",
        &text,
    );
    let ([finding], []) = (&outcome.findings[..], &outcome.gaps[..]) else { panic!("{outcome:?}") };
    assert_eq!(at(&text, &finding.span), r#"f(a + \"\\t\ud83d\ude00\")"#);
    assert_eq!(at(&text, &finding.trace[0].span), r#"source(\"\u00e9\")"#);
    assert_eq!(finding.message, "Found a + \"\\t😀\".");
}

#[test]
fn a_fix_leaves_a_notebook_valid() {
    let mut text = format!("{:#}", notebook(&[("code", json!(["a = f(\n", "  \"b\")\n", "c"]))]));
    let edit = scan_notebook("pattern: f($X)\nfix: g($X)", &text).findings.remove(0).fix.remove(0);
    text.replace_range(edit.span.start as usize..edit.span.end as usize, &edit.replacement);
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), notebook(&[("code", json!(["a = g(\"b\")\n", "c"]))]));
    let text = notebook(&[("code", json!("a()")), ("code", json!("b()"))]).to_string();
    assert_eq!(scan_notebook("pattern: \"a()\\nb()\"\nfix: c()", &text).findings[0].fix, []);
}

#[test]
fn magics_are_no_syntax_errors() {
    for (cell, count) in [
        ("%load_ext é\n!ls f(1) \\\n  | wc (\nf(1)", 1),
        ("if a:\n    !rm it's\nfiles = !ls $x\nf?\n??f\npip install a\nf(1)", 1),
        ("%time f(1)\na = %time f(2)", 2),
        ("%timeit -n 10 -q f(1)\n%prun f(2)", 2),
        ("%%bash\nf(1) && echo $(", 0),
        ("%%capture out\nf(1)", 1),
        ("a = ('%s'\n  % f(1)\n  != f(2))\nb = '''\n!'''; f(3)", 3),
    ] {
        let outcome = scan_notebook("pattern: f($X)", &notebook(&[("code", json!(cell))]).to_string());
        assert_eq!((outcome.findings.len(), outcome.gaps), (count, vec![]), "{cell}");
    }
}

#[test]
fn a_notebook_that_cannot_be_read_is_a_gap() {
    let unknown = format!("{:#}", notebook(&[("code", json!(["f(1)\n", "a = b ?? c"]))]));
    let line = 1 + unknown.lines().position(|line| line.contains("??")).unwrap();
    for (text, expected) in [
        (r#"{"cells": ["#, "not valid JSON"),
        ("[]", "no list of `cells`"),
        (r#"{"cells": [1, {"cell_type": "code", "source": [2]}]}"#, "cell 2"),
        (&unknown, &format!("line {line} ")),
    ] {
        let gaps = scan_notebook("pattern: f($X)", text).gaps;
        assert!(matches!(&gaps[..], [gap] if gap.reason.contains(expected)), "{gaps:?}");
    }
}

#[test]
fn only_python_and_bash_rules_read_the_cells() {
    let text = notebook(&[("code", json!("f(1)"))]).to_string();
    let other = scan_notebook("pattern: f($X)", &text.replace("python", "julia"));
    assert_eq!((other.findings.len(), other.gaps.len()), (0, 1));
    assert_eq!(scan(&rule("generic", "pattern: f(1)"), "a.ipynb", &text).findings.len(), 1);
    for (language, expected) in [("python", true), ("bash", true), ("js", false)] {
        let plan = load(&rule(language, "pattern: a")).unwrap().into_plan().unwrap();
        assert_eq!(plan.files.contains(&"**/*.ipynb".to_owned()), expected);
    }
}

/// Expects the file's text at each Python call of `f` and each shell command `run`, and then each gap.
#[track_caller]
fn check(kernelspec: Value, cells: &[&str], expected: &[&str]) {
    let mut book = notebook(&cells.iter().map(|cell| ("code", json!(cell))).collect::<Vec<_>>());
    book["metadata"]["kernelspec"] = kernelspec;
    let text = book.to_string().replace('é', "\\u00e9");
    let taint = "mode: taint\npattern-sources: [{pattern: source()}]\npattern-sinks: [{pattern: g(...)}]";
    let rules = [rule("python", "pattern: f($X)"), rule("bash", "pattern: run ..."), rule("python", taint)];
    let outcome = scan(&rules.join("---\n"), "a.ipynb", &text);
    let found = outcome.findings.iter().map(|finding| at(&text, &finding.span));
    assert_eq!(found.chain(outcome.gaps.iter().map(|gap| &*gap.reason)).collect::<Vec<_>>(), expected, "{cells:?}");
}

#[test]
fn code_in_a_magic_is_analysed_or_is_a_gap() {
    let unknown = "partly parsed: the syntax at line 1 was not understood as bash";
    for (cells, expected) in [
        (&["%%bash\necho é\nrun a", "\n%%sh -e\nrun \"b\""][..], &["run a", r#"run \"b\""#][..]),
        (
            &["%%script /bin/bash --bg\nrun a", "%%capture\n%%bash\nrun b", "%%! run c\nrun d"],
            &["run a", "run b", "run c", "run d"],
        ),
        (&["é = !run a\nif é:\n  !!run b \\\n c\nf(1)"], &["f(1)", "run a", r"run b \\\n c"]),
        (&["%sx run a\n%pip install b; run c\n%cd run", "\"\"\"\n!run d\n\"\"\""], &["run a", "run c"]),
        (&["!echo '\n!run a\n!echo '"], &["run a", unknown, unknown]),
        (
            &["%%writefile src/app.py\nf(1)", "%%file go.sh\nrun a", "%%script python3\nf(2)"],
            &["f(1)", "run a", "f(2)"],
        ),
        (&["%%writefile a.py\nx = source()", "g(x)", "%%writefile -a a.py\ng(x, 1)"], &["g(x, 1)"]),
        (&["%%markdown\nf(1)", "%%HTML\n<p>", "%%writefile a.txt\nf(1)", "%%script false\nf(1)", "%%sql"], &[]),
        (&["f(1)", "%%perl\nf(2)"], &["f(1)", "cell 2 was not analysed: `%%perl`"]),
        (&["%%writefile a.js\nf(1)"], &["cell 1 was not analysed: `%%writefile a.js`"]),
    ] {
        check(json!({}), cells, expected);
    }
}

#[test]
fn a_kernel_is_known_by_its_name_first() {
    for (name, language, cell, expected) in [
        ("python3", "R", "f(1)", &["f(1)"][..]),
        ("own", "python", "f(1)", &["f(1)"]),
        ("bash", "bash", "run a", &["run a"]),
        ("ir", "R", "f(1)", &["its cells were not analysed: the kernel runs R"]),
        ("ir", "R", "", &[]),
    ] {
        check(json!({ "name": name, "language": language }), &[cell], expected);
    }
}
