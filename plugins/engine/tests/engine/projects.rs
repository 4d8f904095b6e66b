//! Taint across files.

use agentsec_sdk::Finding;

use crate::support::check_project;
use crate::taint::RULE;

#[track_caller]
fn check(language: &str, files: &[(&str, &str)]) -> Vec<Finding> {
    check_project(language, RULE, files)
}

#[test]
fn python_modules_and_packages() {
    let findings = check(
        "python",
        &[
            ("src/app/__init__.py", "from .Store.store import Store"),
            ("src/app/Store/__init__.py", ""),
            (
                "src/app/views.py",
                "from app import Store\nfrom . import text\ndef view():\n  Store().find(text.same(source()))\n  Store().count(text.fixed(source()))",
            ),
            ("src/app/text.py", "def same(a): return a\ndef fixed(a): return 'x'\ndef read(): return source()"),
            (
                "src/app/Store/store.py",
                "class Store:\n  def find(self, key): sink(key)  # HIT\n  def count(self, key): sink(key)",
            ),
            ("job.py", "import app.text\ndef main(): sink(app.text.read())  # HIT"),
        ],
    );
    let stored = findings.iter().find(|finding| finding.span.path.ends_with("store.py")).unwrap();
    let paths: Vec<&str> = stored.trace.iter().map(|step| step.span.path.as_str()).collect();
    assert_eq!(paths, ["src/app/views.py", "src/app/Store/store.py"]);
}

#[test]
fn a_cycle_of_imports_ends() {
    check(
        "python",
        &[
            ("a.py", "from b import g, missing\ndef f(x): g(x)\nf(source())\nmissing(source())"),
            ("b.py", "from a import f, missing\ndef g(x):\n  f(x)\n  sink(x)  # HIT"),
        ],
    );
}

#[test]
fn javascript_exports_of_each_style() {
    check(
        "javascript",
        &[
            (
                "src/main.ts",
                "import run, { named } from './lib/index.js'\nimport { Db } from '@/db'\nconst old = require('../old')\nconst { Dao } = require('../dao')\n\
            class C { constructor(private db: Db) {}\n go() { run(source()); named(source()); this.db.find(source()); old.f(source()); new Dao().get(source()) } }",
            ),
            (
                "src/lib/index.ts",
                "export default function (a) { sink(a) } // HIT\nexport const named = (a) => sink(a) // HIT\nexport function idle(a) { sink(a) }",
            ),
            ("src/db.ts", "export class Db { find(a) { sink(a) } } // HIT"),
            ("old.js", "exports.f = function (a) { sink(a) } // HIT"),
            ("dao.js", "function Dao() { this.get = (a) => sink(a) } // HIT\nmodule.exports = { Dao }"),
        ],
    );
}

#[cfg(feature = "java")]
#[test]
fn java_classes_by_import_and_by_package() {
    check(
        "java",
        &[
            (
                "src/a/Web.java",
                "package a;\nimport b.Store;\nclass Web { Store store; void f() { store.find(Text.same(source())); store.count(Text.fixed(source())); } }",
            ),
            (
                "src/a/Text.java",
                "package a;\nclass Text { static String same(String a) { return a; } static String fixed(String a) { return \"\"; } }",
            ),
            (
                "src/b/Store.java",
                "package b;\npublic class Store {\n void find(String a) { sink(a); } // HIT\n void count(String a) { sink(a); } }",
            ),
        ],
    );
}

#[cfg(feature = "java")]
#[test]
fn java_interfaces_and_base_classes() {
    check(
        "java",
        &[
            (
                "a/Web.java",
                "package a;\nclass Web extends Base { Users users; void f() { users.find(source()); super.run(source()); } }",
            ),
            ("a/Base.java", "package a;\nclass Base { void run(String a) { sink(a); } } // HIT"),
            ("a/Users.java", "package a;\ninterface Users { void find(String a); }"),
            (
                "a/impl/UsersImpl.java",
                "package a.impl;\nimport a.Users;\nclass UsersImpl implements Users { public void find(String a) { sink(a); } } // HIT",
            ),
        ],
    );
}

#[cfg(feature = "go")]
#[test]
fn go_packages_and_methods() {
    check(
        "go",
        &[
            ("go.mod", "module example.com/shop\n"),
            (
                "main.go",
                "package main\nimport \"example.com/shop/store\"\nfunc main() {\n s, _ := store.Open()\n s.Find(source())\n local(source())\n}\n",
            ),
            ("local.go", "package main\nfunc local(a string) { sink(a) } // HIT\n"),
            ("store/open.go", "package store\ntype Store struct{}\nfunc Open() (*Store, error) { return nil, nil }\n"),
            (
                "store/find.go",
                "package store\nfunc (s *Store) Find(a string) { sink(a) } // HIT\nfunc Find(a string) { sink(a) }\n",
            ),
        ],
    );
}

fn handlers(parameters: &str) -> String {
    format!(
        "mode: taint\noptions: {{taint_assume_safe_numbers: true}}\npattern-sinks: [pattern: sink(...)]\n\
         pattern-sources: [{{patterns: [pattern: serve($F), focus-metavariable: $F], parameters: {parameters}}}]"
    )
}

#[test]
fn the_parameters_of_python_functions_that_are_handed_over() {
    let tools = "def one(a, b):\n  sink(b)  # HIT\ndef two(n: int): sink(n)\ndef three(a):\n  sink(a)  # HIT\n\
                 def unused(a): sink(a)\nclass Box:\n  def open(self, a):\n    sink(self)\n    sink(a)  # HIT\n\
                 ALL = [one, two]\nLOOP = [LOOP, *LOOP]";
    let app = "import tools\nfrom tools import ALL, LOOP, Box\ndef main():\n  serve(ALL + [tools.three, Box().open])\n  \
               serve(LOOP)\n  serve({'key': lambda a: sink(a)})  # HIT";
    check_project("python", &handlers("all"), &[("app.py", app), ("tools.py", tools)]);
}

#[test]
fn the_first_parameter_of_javascript_functions_that_are_handed_over() {
    let tools = "export const one = async ({ a }, extra) => {\n  sink(a) // HIT\n  sink(extra)\n}\n\
                 export function two(a) { sink(a) } // HIT\nexport const rest = { two }";
    let app = "import { one, rest } from './tools'\nserve({ one, ...rest })\nserve((a) => sink(a)) // HIT";
    check_project("javascript", &handlers("first"), &[("app.js", app), ("tools.js", tools)]);
}

#[test]
fn a_rare_source_or_sink_is_found_among_many_of_the_other() {
    let padding = "# padding\n".repeat(100);
    let (sources, sinks) = (
        format!("from rare import use\nuse(source())\n{padding}"),
        format!("from rare import read\nsink(read())  # HIT\n{padding}"),
    );
    check("python", &[("many.py", &sources), ("rare.py", "def use(a): sink(a)  # HIT")]);
    check("python", &[("many.py", &sinks), ("rare.py", "def read(): return source()")]);
}

#[test]
fn a_sink_alone_in_its_file_gets_every_label_that_other_files_have() {
    let sources = "[{pattern: a(), label: A}, {pattern: b(), label: B}, {pattern: c(...), requires: A, label: C}]";
    let relabels = "pattern-propagators: [{pattern: '$TO.take($FROM)', from: $FROM, to: $TO, label: A}]";
    let sink = ("use.py", "from make import value\nsink(value())  # HIT\n");
    for (requires, more, body) in [
        ("C and B", "", "return c(a()) + b()"),
        ("A or B", "", "return b()"),
        ("B and not A", "", "return b()"),
        ("A", relabels, "box = new()\n    box.take(b())\n    return box"),
    ] {
        let sinks = format!("pattern-sinks: [{{pattern: sink(...), requires: {requires}}}]");
        let rule = format!("mode: taint\npattern-sources: {sources}\n{sinks}\n{more}");
        check_project("python", &rule, &[sink, ("make.py", &format!("def value():\n    {body}\n"))]);
    }
}
