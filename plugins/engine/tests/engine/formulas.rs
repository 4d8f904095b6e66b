//! The operators that combine patterns, and what a finding says.

use crate::support::{check, rule, scan};

fn python(body: &str, code: &str) {
    check("python", "a.py", body, code);
}

#[test]
fn patterns_enclose_and_exclude_each_other() {
    let body = r#"
patterns:
  - pattern-either: [{pattern: f($X)}, {pattern: g($X)}]
  - pattern-inside: "def $F($X): ..."
  - pattern-not: g(safe)
  - pattern-not-inside: "with lock: ..."
  - pattern-not-regex: _ok"#;
    python(
        body,
        "
f(a)
def one(a):
    f(a)  # HIT
    f(b)
    with lock: g(a)
def two(safe):
    f(safe)  # HIT
    g(safe)
def three(is_ok):
    f(is_ok)",
    );
}

#[test]
fn conditions_test_metavariables() {
    let with = |condition: &str| format!("patterns:\n  - pattern: f($X)\n  - {condition}");
    python(&with("metavariable-regex: {metavariable: $X, regex: b+}"), "f(bb1)  # HIT\nf(ab)");
    python(
        &with("metavariable-comparison: {comparison: $X > 0o600 and $X % 2 == 1}"),
        "m = 0o777\nf(m)  # HIT\nf(0o776)\nf(n)",
    );
    python(&with("metavariable-comparison: {comparison: 'int($X) in [1, 2]'}"), "f('2')  # HIT\nf('3')");
    python(&with("metavariable-comparison: {comparison: 're.match(\"b\", $X)'}"), "f('bc')  # HIT\nf('ab')");
    python(&with("metavariable-pattern: {metavariable: $X, pattern: g(...)}"), "f(1 + g())  # HIT\nf(1) + g()");
    python(
        &with("metavariable-pattern: {metavariable: $X, language: js, pattern: new A()}"),
        "f('b = new A()')  # HIT\nf('A()')",
    );
    python(&with("metavariable-type: {metavariable: $X, type: str}"), "a = 'x'\nf(a)  # HIT\nf(1)");
}

#[test]
fn focus_narrows_a_finding() {
    python("patterns:\n  - pattern: f($Y, $X)\n  - focus-metavariable: $X", "f(1,\n  2)  # HIT");
}

#[test]
fn variables_are_looked_through_only_on_request() {
    let code = "a = f()\na.g()  # HIT";
    python("options: {symbolic_propagation: true}\npattern: f().g()", code);
    python("pattern: f().g()", &code.replace("HIT", ""));
}

#[test]
fn a_regex_rule_scans_any_file_in_its_paths() {
    let body = "pattern-regex: '(?<!#)key=\\w+$'\npaths: {include: ['*.ini', conf], exclude: [/old]}";
    for (path, code) in
        [("a/b.ini", "#key=a\r\nkey=HIT\r\n"), ("x/conf/y", "key=HIT"), ("a.txt", "key=a"), ("old/a.ini", "key=a")]
    {
        check("regex", path, body, code);
    }
}

#[test]
fn a_fix_fits_the_code_around_it() {
    let fix = |language, path, body, code| {
        scan(&rule(language, body), path, code).findings.remove(0).fix.remove(0).replacement
    };
    assert_eq!(fix("js", "a.js", "pattern: f();\nfix: g();", "f();"), "g()");
    assert_eq!(fix("yaml", "a.yaml", "pattern: 'a: 1'\nfix: \"a: 1\\nb: 2\"", "x:\n  - a: 1\n"), "a: 1\n    b: 2");
}

#[test]
fn messages_and_fixes_quote_the_code() {
    let finding =
        |fix: &str| scan(&rule("python", &format!("pattern: f($X)\n{fix}")), "a.py", "f(a + 1)").findings.remove(0);
    assert_eq!(finding("").message, "Found a + 1.");
    assert_eq!(finding("fix: g($X, $Y)").fix[0].replacement, "g(a + 1, $Y)");
    assert_eq!(finding(r"fix-regex: {regex: '(\d)', replacement: '$\1\1'}").fix[0].replacement, "f(a + $11)");
}

#[test]
fn a_fix_follows_the_lines_around_it() {
    let yaml = rule("python", "pattern: f($X)\nfix: |\n  g()\n  h($X)");
    assert_eq!(scan(&yaml, "a.py", "if a:\r\n  f(1)\r\n").findings[0].fix[0].replacement, "g()\r\n  h(1)");
}

#[test]
fn a_message_can_quote_a_constant() {
    let yaml = rule("python", "pattern: f($X, $Y)").replace("Found $X.", "$X is value($X), value($Y), value($Z)");
    assert_eq!(scan(&yaml, "a.py", "a = 3\nf(a, b)").findings[0].message, "a is 3, b, value($Z)");
}

#[test]
fn paths_read_as_in_gitignore() {
    for (glob, included, others) in [
        ("src/*.txt", "src/a.txt", ["x/src/a.txt", "src/x/a.txt"]),
        ("'**/src/*.txt'", "x/src/a.txt", ["x/a.txt", "mysrc/a.txt"]),
        ("conf/", "x/conf/a", ["conf", "confs/a"]),
        ("'a**.{b}'", "x/a1.{b}", ["a1.b", "a/1.{b}"]),
    ] {
        let body = format!("pattern-regex: HIT|miss\npaths: {{include: [{glob}]}}");
        check("regex", included, &body, "HIT");
        others.iter().for_each(|path| check("regex", path, &body, "miss"));
    }
}

#[test]
fn the_experimental_syntax_means_the_same() {
    let body = "
match:
  all: [{any: [f($X), {regex: never}]}, {not: f(a1)}, {inside: g(...)}, {not: {inside: h(...)}}]
  where: [{metavariable: $X, regex: a}, {metavariable: $X, all: [$Y, {not: a2}]}, {focus: $X}]";
    python(body, "g(f(\na))  # HIT\ng(f(a1), f(a2), f(b), h(f(a)))\nf(a)");
    let body =
        "taint: {sources: [{pattern: a(), label: A}], sanitizers: [c(...)], sinks: [{pattern: b(...), requires: A}]}";
    python(body, "b(a())  # HIT\nb(c(a()))");
}

#[test]
fn a_file_regex_must_match_anywhere_in_the_file() {
    let body = "patterns:\n  - pattern: f($X)\n  - file-regex: 'mode\\s*=\\s*live'";
    python(body, "f(1)  # HIT\nmode  = live");
    python(body, "f(1)\nmode = test  # not live");
}

#[test]
fn a_regex_sees_a_value_that_the_file_does_not_spell() {
    let on = |pattern: &str| {
        format!("patterns:\n  - pattern: {pattern}\n  - metavariable-regex: {{metavariable: $X, regex: .*secret}}")
    };
    python(&on("f(\"$X\")"), "f('sec' + 'ret')  # HIT");
    python(&on("f(\"$X\")"), "f('\\x73ecret')  # HIT");
    python(&on("f($X)"), "f(top_secret)  # HIT\nf(other)");
}
