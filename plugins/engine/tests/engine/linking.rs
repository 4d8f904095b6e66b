//! What the link step reports beside its findings: their traces, their entries, and the calls that it lost.

use std::collections::BTreeSet;

use agentsec_engine::{Loader, Scanner, testing};
use agentsec_sdk::{Confidence, File, Setup};

use crate::structure::split;
use crate::support::scan_project;
use crate::taint::RULE;

#[test]
fn a_trace_names_each_step_and_repeats_no_line() {
    let files = split(
        "
--- web.py
from jobs import Job, trim
def view():
    host = source()
    short = trim(host)
    Job().start(short + host)
--- jobs.py
def trim(text):
    return text[:9]
class Job:
    def start(self, target):
        self.line = 'ping ' + target
        sink(self.line)
",
    );
    let findings = scan_project("python", RULE, &files).findings;
    assert_eq!(findings.len(), 1);
    let notes: Vec<_> = findings[0].trace.iter().map(|step| step.note.as_str()).collect();
    let expected = [
        "the data comes from `source`",
        "it comes back from `trim`",
        "it is passed to `start`",
        "it arrives as `target`",
        "it is stored in `self.line`",
        "and it is used here",
    ];
    assert_eq!(notes, expected);
}

#[test]
fn each_source_and_each_function_that_joins_it_to_a_sink_is_a_way_of_its_own() {
    let code = "def run(a): sink(a)\ndef read(): return source()\n\
                def one(): run(source())\ndef two(): run(read())\ndef three(): run(read())\ndef idle(): run('x')\n";
    let findings = scan_project("python", RULE, &[("a.py", code)]).findings;
    let ways: BTreeSet<_> = findings.iter().map(|it| (it.trace[0].span.start, &it.properties)).collect();
    assert_eq!((findings.len(), ways.len()), (3, 3), "{ways:?}");
}

#[test]
fn a_call_that_is_given_tainted_data_and_is_not_resolved_is_listed() {
    let code = "class A:\n  def save(self, a): pass\ndef view(thing):\n  A().save(source())\n  thing.save(source())\n  \
                thing.other(source())\n  sink(1)\n";
    let properties = scan_project("python", RULE, &[("a.py", code)]).properties;
    let unresolved = format!("{} a.py", code.find("thing.save").unwrap());
    let properties: Vec<_> = properties.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect();
    assert_eq!(properties, [("calls", "2"), ("calls-resolved", "1"), ("unresolved", &unresolved)]);
}

#[test]
fn a_file_that_live_code_imports_is_live() {
    let setup = Setup::default();
    let mut loader = Loader::new(&setup);
    let rule = "rules: [{id: a, message: m, severity: HIGH, languages: [python, javascript], pattern: risky()}]";
    loader.add_pack(&[("pack.yaml".to_owned(), rule.to_owned())]).unwrap();
    let scanner = Scanner::new(loader.finish().set, &setup);
    let files = split(
        "
--- app.py
from tests import first
--- tests/first.py
import tests.second
risky()
--- tests/second.py
risky()
--- tests/test_app.py
import app
risky()
--- app.js
require('./a.test')
--- a.test.js
risky()
--- b.test.js
risky()
",
    );
    let texts = files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect();
    let index = |file: &File, hints: &[String]| Ok(scanner.index(file, hints, |_| true));
    let outcome = testing::scan_project(&texts, index, |part, facts| scanner.link(part, &facts)).unwrap();
    let live = outcome.findings.iter().filter(|it| it.confidence != Confidence::Low).map(|it| it.span.path.as_str());
    assert_eq!(live.collect::<Vec<_>>(), ["a.test.js", "tests/first.py", "tests/second.py"]);
    assert_eq!(outcome.findings.len(), 5);
}
