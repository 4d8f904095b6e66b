//! Moving code into a helper, a class or another file, or renaming a function, changes no finding.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::support::{scan_project, seeded};
use crate::taint::RULE;

/// Each turns `a` into `b`, or leaves. `#` stands for a number that tells sinks apart.
const PYTHON: &[&str] = &[
    "b = a",
    "b = 'x' + a",
    "b = 'fixed'",
    "b = clean(a)",
    "b = source()",
    "sink(a, #); b = a",
    "b = {'k': a, 'other': 1}['k']",
    "b = {'k': a, 'other': 1}['other']",
    "b = a if flag() else 'x'",
    "b = a if a.isalnum() else 'x'",
];
const SCRIPT: &[&str] = &[
    "const b = a",
    "const b = `x${a}`",
    "const b = 'fixed'",
    "const b = clean(a)",
    "const b = source()",
    "sink(a, #); const b = a",
    "const { k: b } = { k: a, other: 1 }",
    "const { other: b } = { k: a, other: 1 }",
    "const b = flag() ? a : 'x'",
    "const b = /^\\w+$/.test(a) ? a : 'x'",
];
/// Some are those of libraries' functions, which the engine has models of.
const NAMES: &[&str] =
    &["step", "get", "put", "append", "execute", "join", "map", "exit", "decode", "test", "contains"];

#[derive(Debug, Clone, Copy)]
enum Home {
    Inline,
    Helper,
    Method,
    OtherFile,
    ClassInOtherFile,
}

type Step = (usize, Home, usize);

fn python(steps: &[Step]) -> Vec<(String, String)> {
    let (mut files, mut top, mut body) = (Vec::new(), String::new(), String::new());
    for (index, &(operation, home, name)) in steps.iter().enumerate() {
        let (code, name) = (PYTHON[operation].replace('#', &index.to_string()), NAMES[name]);
        let class = format!("class C{index}:\n  def {name}(self, a): {code}; return b\n");
        let (text, line) = match home {
            Home::Inline => (String::new(), format!("{code}; a = b")),
            Home::Helper => (format!("def {name}{index}(a): {code}; return b\n"), format!("a = {name}{index}(a)")),
            Home::Method | Home::ClassInOtherFile => (class, format!("a = C{index}().{name}(a)")),
            Home::OtherFile => (format!("def {name}(a): {code}; return b\n"), format!("a = m{index}.{name}(a)")),
        };
        if matches!(home, Home::OtherFile | Home::ClassInOtherFile) {
            top += &format!("import m{index}\nfrom m{index} import *\n");
            files.push((format!("m{index}.py"), text));
        } else {
            top += &text;
        }
        body += &format!("  {line}\n");
    }
    files.push(("main.py".to_owned(), format!("{top}def view():\n  a = source()\n{body}  sink(a, 'end')\n")));
    files
}

fn script(steps: &[Step]) -> Vec<(String, String)> {
    let (mut files, mut top, mut body) = (Vec::new(), String::new(), String::new());
    for (index, &(operation, home, name)) in steps.iter().enumerate() {
        let (code, name) = (SCRIPT[operation].replace('#', &index.to_string()), NAMES[name]);
        let class = format!("export class C{index} {{ {name}(a) {{ {code}; return b }} }}\n");
        let (text, line) = match home {
            Home::Inline => (String::new(), format!("{{ {code}; a = b }}")),
            Home::Helper => {
                (format!("const {name}{index} = (a) => {{ {code}; return b }}\n"), format!("a = {name}{index}(a)"))
            }
            Home::Method | Home::ClassInOtherFile => (class, format!("a = new C{index}().{name}(a)")),
            Home::OtherFile => {
                (format!("export function {name}(a) {{ {code}; return b }}\n"), format!("a = m{index}.{name}(a)"))
            }
        };
        match home {
            Home::OtherFile => top += &format!("import * as m{index} from './m{index}'\n"),
            Home::ClassInOtherFile => top += &format!("import {{ C{index} }} from './m{index}'\n"),
            _ => top += &text,
        }
        files.extend(matches!(home, Home::OtherFile | Home::ClassInOtherFile).then(|| (format!("m{index}.js"), text)));
        body += &format!("  {line};\n");
    }
    files.push((
        "main.js".to_owned(),
        format!("{top}function view() {{\n  let a = source();\n{body}  sink(a, 'end')\n}}\n"),
    ));
    files
}

/// The text of each sink that is reached.
fn reached(language: &str, files: &[(String, String)]) -> BTreeSet<String> {
    let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let findings = scan_project(language, RULE, &files).findings;
    let text = |path: &str| files.iter().find(|file| file.0 == path).unwrap().1;
    findings.iter().map(|it| text(&it.span.path)[it.span.start as usize..it.span.end as usize].to_owned()).collect()
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let homes =
        prop::sample::select(&[Home::Inline, Home::Helper, Home::Method, Home::OtherFile, Home::ClassInOtherFile][..]);
    prop::collection::vec((0..PYTHON.len(), homes, 0..NAMES.len()), 1..7)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn where_code_lives_and_what_it_is_called_changes_no_finding(steps in steps()) {
        let inline: Vec<_> = steps.iter().map(|&(operation, ..)| (operation, Home::Inline, 0)).collect();
        let expected = reached("python", &python(&inline));
        prop_assert_eq!(&reached("python", &python(&steps)), &expected, "{:#?}", python(&steps));
        prop_assert_eq!(&reached("javascript", &script(&inline)), &expected);
        prop_assert_eq!(&reached("javascript", &script(&steps)), &expected, "{:#?}", script(&steps));
    }
}
