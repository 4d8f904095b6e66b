//! A check counts by what it does, wherever it is written, and only for the sinks that it makes a value safe for.

use agentsec_engine::{Loader, Scanner, testing};
use agentsec_sdk::{File, Setup};

use crate::structure::check;

#[test]
fn python_validators_in_helpers() {
    check(
        "python",
        r"
--- checks.py
import re
NAME = re.compile(r'^\w+$')
def is_name(a): return bool(NAME.match(a))
def is_known(a):
    if a in ('up', 'down'):
        return True
    return False
def is_safe(a): return len(a) < 9
def refuse(): raise ValueError()
def require(a):
    if not is_name(a):
        refuse()
def require_host(job):
    assert job.host.isalnum()
--- app.py
from checks import *
def one():
    a = source()
    if is_name(a): sink(a)
    else: sink(a)  # HIT
    if is_safe(a): sink(a)  # HIT
    known = is_known(a)
    if known: sink(a)
    require(a)
    sink(a)
def two():
    job = source()
    require_host(job)
    sink(job.host)
    sink(job.port)  # HIT
def three():
    a = source()
    if not a.isdigit(): abort(400)
    sink(a)
def four():
    a = source()
    try: require(a)
    except ValueError: pass
    sink(a)  # HIT
",
    );
}

#[test]
fn javascript_validators_in_helpers() {
    check(
        "javascript",
        r"
--- app.js
const isName = (a) => /^[a-z]+$/.test(a)
const isLoose = (a) => /[a-z]+/.test(a)
function fail() { throw new Error() }
function need(a) { if (!isName(a)) fail() }
function one(a = source()) {
  if (isLoose(a)) sink(a) // HIT
  if (!isName(a)) return
  sink(a)
}
function two(a = source()) { need(a); sink(a) }
function three(a = source()) { isName(a) || fail(); sink(a) }
function four(a = source()) {
  const ok = isName(a)
  a = source()
  if (ok) sink(a) // HIT
}
",
    );
}

#[cfg(all(feature = "java", feature = "go", feature = "php", feature = "ruby", feature = "csharp"))]
#[test]
fn validators_in_the_other_languages() {
    check(
        "java",
        r#"
--- A.java
class A {
  static boolean isName(String a) { return a.matches("\\w+"); }
  static void need(String a) { if (!isName(a)) { throw new Error(); } }
  void f() {
    String a = source();
    if (isName(a)) { sink(a); }
    sink(a); // HIT
    need(a);
    sink(a);
  }
}
"#,
    );
    check(
        "go",
        r#"
--- a.go
package a
var name = regexp.MustCompile(`^\w+$`)
func need(a string) error {
  if !name.MatchString(a) { return errors.New("no") }
  return nil
}
func f() {
  a := source()
  if err := need(a); err != nil {
    sink(a) // HIT
    return
  }
  sink(a)
}
"#,
    );
    check(
        "php",
        r"
--- a.php
<?php
function need($a) { if (!preg_match('/^\w+$/', $a)) { die('no'); } }
function f() {
  $a = source();
  sink($a); // HIT
  need($a);
  sink($a);
}
",
    );
    check(
        "ruby",
        r"
--- a.rb
class A
  def name?(a) = a.match?(/\A\w+\z/)
  def need(a)
    raise 'no' unless name?(a)
  end
  def f
    a = source()
    sink(a) # HIT
    need(a)
    sink(a)
  end
end
",
    );
    check(
        "csharp",
        r#"
--- A.cs
class A {
  static void Need(string a) { if (!Regex.IsMatch(a, @"^\w+$")) throw new Exception(); }
  void F() {
    var a = source();
    sink(a); // HIT
    Need(a);
    sink(a);
  }
}
"#,
    );
}

/// Two built-in rules, which know `confine` and `run` only by their names.
const PACK: &str = "
rules:
  - { id: path, message: m, severity: HIGH, languages: [python], metadata: { cwe: [CWE-22] }, mode: taint,
      pattern-sources: [pattern: source()], pattern-sinks: [pattern: read(...)], pattern-sanitizers: [pattern: confine(...)] }
  - { id: shell, message: m, severity: HIGH, languages: [python], metadata: { cwe: [CWE-78] }, mode: taint,
      pattern-sources: [pattern: source()], pattern-sinks: [pattern: $X.run(...)] }
";

#[test]
fn safety_is_for_a_kind_of_sink_and_the_projects_code_is_judged_by_its_body() {
    let setup = Setup::default();
    let mut loader = Loader::new(&setup);
    loader.add_pack(&[("pack.yaml".to_owned(), PACK.to_owned())]).unwrap();
    let scanner = Scanner::new(loader.finish().set, &setup);
    for (code, expected) in [
        ("if re.fullmatch(r'[\\w./]+', a): read(a); shell.run(a)", &["path"][..]),
        ("if re.fullmatch(r'[\\w;]+', a): read(a); shell.run(a)", &["shell"]),
        ("read(confine(a))", &[]),
        ("read(unquote(confine(a)))", &["path"]),
        ("def confine(b): return b\nread(confine(a))", &["path"]),
        ("class Job:\n  def run(self, b): pass\nJob().run(a)", &[]),
    ] {
        let code = format!("a = source()\n{code}\n");
        let found = testing::found(&code, &scanner.scan(&File::new("a.py", &code)));
        assert_eq!(found.iter().map(|(rule, _)| rule).collect::<Vec<_>>(), expected, "{code}");
    }
}
