//! The prefilters never drop a match. Programs and patterns are drawn from the forms that match without being
//! spelt alike: aliases, wildcards, folded strings, inferred types and variables. Each pattern may be narrowed by a
//! further operator, since that decides where it is sought.

use agentsec_engine::{Scanner, testing};
use agentsec_sdk::{File, Finding, Setup};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::support::{load, rule, seeded};

/// Each `#` in a form is replaced by one of these.
const NAMES: &[&str] = &["fs", "run", "str", "Db"];

/// The items after a `pattern` in a list of `patterns`. `@` is replaced by a further pattern.
const NARROWINGS: &[&str] = &[
    "",
    "",
    "{pattern-inside: @}",
    "{pattern: @}",
    "{pattern-not: @}",
    "{pattern-not-inside: @}",
    "{pattern-inside: $ANY}, {metavariable-regex: {metavariable: $ANY, regex: '.*#'}}",
    "{pattern-inside: '$F(...)'}, {metavariable-regex: {metavariable: $F, regex: '#$'}}",
    "{pattern-either: [{pattern: $X}, {pattern-inside: @}]}, {metavariable-regex: {metavariable: $X, regex: '(?i)#'}}",
    "{pattern-regex: '(?i)#[.(]'}",
    "{metavariable-regex: {metavariable: $F, regex: '.*#$'}}",
    "{metavariable-regex: {metavariable: $X, regex: '(?i)#|#'}}",
];

struct Forms {
    language: &'static str,
    path: &'static str,
    statements: &'static [&'static str],
    patterns: &'static [&'static str],
}

const PYTHON: Forms = Forms {
    language: "python",
    path: "a.py",
    statements: &[
        "import # as #",
        "from # import # as #",
        "from #.# import *",
        "from # import *",
        "# = #",
        "# = #.#",
        "# = #()",
        "#.#(#)",
        "#(#)",
        "#('r' + 'un')",
        "#('\\x66s')",
        "# = 'f' 's'",
        "#(#=#)",
        "__import__('#').#(1)",
        "def #(#: #): #.#(#)",
        "with #() as #: #(#)",
    ],
    patterns: &[
        "#.#(...)",
        "#.#.#(...)",
        "#($X)",
        "$F('#')",
        "$F(($X: #))",
        "($X: #).$M(...)",
        "#().$M(...)",
        "import #",
        "import #.#",
        "$X = #()\n...\n$F($X)",
        "$F(<... #.# ...>)",
        "$F(..., #=$X)",
        "$X.$F(...)",
        "$X = $F(...)",
        "#",
    ],
};

const JAVASCRIPT: Forms = Forms {
    language: "javascript",
    path: "a.ts",
    statements: &[
        "import # from 'node:#'",
        "import { # as # } from '#'",
        "var # = require('#')",
        "var { #: # } = require('node:#')",
        "var # = require('\\x66s')",
        "require('#').#(1)",
        "#.#(#)",
        "#(#)",
        "#({ '#': 1 })",
        "#({ '\\x66s': 1, # })",
        "var # = (#) => #.#(1)",
        "var #: # = new #()",
        "#(`r${'un'}`)",
        "# = #.#",
    ],
    patterns: &[
        "#.#(...)",
        "#.$M(...)",
        "require('#').$M(...)",
        "require('node:#').#(...)",
        "$F({ #: $V })",
        "$F({ '#': $V })",
        "function #(...) { ... }",
        "($X: #).$M(...)",
        "$F(($X: string))",
        "$F('#')",
        "import $X from '#'",
        "import '#'",
        "import { default as $X } from '#'",
        "new #().$M(...)",
    ],
};

fn filled(forms: &'static [&'static str]) -> impl Strategy<Value = String> {
    (select(forms), prop::array::uniform6(select(NAMES)))
        .prop_map(|(form, names)| names.iter().fold(form.to_owned(), |text, name| text.replacen('#', name, 1)))
}

fn findings(yaml: &str, file: &File, is_filtered: bool) -> Vec<Finding> {
    let mut loaded = load(yaml).unwrap();
    assert_eq!(loaded.gaps, []);
    if !is_filtered {
        testing::switch_off_prefilters(&mut loaded.set);
    }
    Scanner::new(loaded.set, &Setup::default()).scan(file).findings
}

fn check(forms: &Forms) {
    let program = prop::collection::vec(filled(forms.statements), 1..7);
    let option = (filled(forms.patterns), filled(NARROWINGS), filled(forms.patterns));
    let cases = (program, prop::collection::vec(option, 8), any::<bool>());
    let matched = std::cell::Cell::new(0);
    let mut runner = TestRunner::new(seeded(600));
    let outcome = runner.run(&cases, |(statements, patterns, is_symbolic)| {
        let quoted = |pattern: &str| serde_json::Value::from(pattern).to_string();
        let options = patterns.iter().map(|(pattern, narrowing, further)| {
            format!("{{patterns: [{{pattern: {}}}, {}]}}", quoted(pattern), narrowing.replace('@', &quoted(further)))
        });
        let options = Vec::from_iter(options).join(", ");
        let body = format!("options: {{symbolic_propagation: {is_symbolic}}}\npattern-either: [{options}]");
        let (yaml, code) =
            (rule(forms.language, &body), statements.join(if forms.language == "python" { "\n" } else { ";\n" }));
        let file = File::new(forms.path, &code);
        let all = findings(&yaml, &file, false);
        matched.set(matched.get() + usize::from(!all.is_empty()));
        prop_assert_eq!(findings(&yaml, &file, true), all);
        Ok(())
    });
    outcome.unwrap();
    assert!(matched.get() > 60, "only {} cases had a match to drop", matched.get());
}

#[test]
fn in_python() {
    check(&PYTHON);
}

#[test]
fn in_javascript_and_typescript() {
    check(&JAVASCRIPT);
}
