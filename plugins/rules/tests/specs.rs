//! The built-in rules obey a user's rows, in every language, about the project's own code and about libraries.

use std::collections::BTreeMap;

use agentsec_engine::{SPECS_GRANT, testing};
use agentsec_rules::Rules;
use agentsec_sdk::testing::{add_data, add_file, start};
use agentsec_sdk::{Plugin, Result, Setup};

/// The lines with a finding as `PATH:LINE`, and then the warnings. `files` has each file after a line `--- PATH`.
fn scan(specs: &str, files: &str) -> Result<Vec<String>> {
    let files = files.split("--- ").skip(1).map(|file| file.split_once('\n').unwrap());
    let texts: BTreeMap<_, _> = files.map(|(path, text)| (path.to_owned(), text.to_owned())).collect();
    texts.iter().for_each(|(path, text)| add_file(path, text.as_str()));
    add_data(SPECS_GRANT, "own.yaml", specs);
    let (plugin, plan) = start::<Rules>(&Setup::new("{}", r#"{"data": ["specs"]}"#)?)?;
    let outcome = testing::scan_project(
        &texts,
        |file, hints| plugin.index_file(file, hints),
        |part, facts| plugin.link(part, facts),
    )?;
    let line = |path: &str, offset: u32| texts[path][..offset as usize].split('\n').count();
    let places = outcome.findings.iter().map(|it| format!("{}:{}", it.span.path, line(&it.span.path, it.span.start)));
    let warnings =
        plan.properties.into_iter().chain(outcome.properties.clone()).filter(|(key, _)| key == "data-warning");
    Ok(places.chain(warnings.map(|(_, warning)| warning)).collect())
}

/// `owner` qualifies the three functions. Only the lines of `caller` that say `HIT` have a finding, with or without `own`.
#[track_caller]
fn check(language: &str, owner: &str, caller: &str, own: &str) {
    let specs = format!(
        "language: {language}\nspecs:
          - {{ call: '{owner}Receive', source: remote }}
          - {{ call: '{owner}Fetch', argument: 0, sink: ssrf }}
          - {{ call: '{owner}Confine', sanitizes: ssrf }}"
    );
    let (header, code) = caller.split_once('\n').unwrap();
    let lines = (1..).zip(code.lines()).filter(|(_, line)| line.contains("HIT"));
    let expected: Vec<_> = lines.map(|(number, _)| format!("{}:{number}", &header[4..])).collect();
    for files in [caller.to_owned(), format!("{caller}\n{own}")] {
        let found = std::thread::scope(|scope| scope.spawn(|| scan(&specs, &files).unwrap()).join().unwrap());
        assert_eq!(found, expected, "{files}");
    }
}

#[test]
fn python() {
    let caller = "--- app.py\nfrom shop.net import Fetch as get, Confine\nimport shop.net\n
def run():
    get(shop.net.Receive()) # HIT
    get(Confine(shop.net.Receive()))
    get('/', shop.net.Receive())";
    let own = "--- src/shop/__init__.py\n\n--- src/shop/net.py\nimport requests
def Receive(): return 'a'\ndef Fetch(url, body=None): requests.get(url)\ndef Confine(url): return url";
    check("python", "shop.net.", caller, own);
}

#[test]
fn javascript() {
    let caller = "--- app.ts\nimport { Fetch as get, Confine, Receive } from '@shop/net'
get(Receive()) // HIT\nget(Confine(Receive()))\nget('/', Receive())";
    let own = "--- tsconfig.json\n{\"compilerOptions\": {\"paths\": {\"@shop/*\": [\"./@shop/*\"]}}}\n--- @shop/net.ts
export const Receive = () => 'a'\nexport function Fetch(url, body) { fetch(url) }\nexport const Confine = (url) => url";
    check("javascript", "@shop/net.", caller, own);
}

#[test]
fn go() {
    let caller = "--- main.go\npackage main\nimport \"example.test/shop/v2/net\"\nfunc main() {
net.Fetch(net.Receive(), \"\") // HIT\nnet.Fetch(net.Confine(net.Receive()), \"\")\nnet.Fetch(\"/\", net.Receive())\n}";
    let own = "--- go.mod\nmodule example.test/shop/v2\n--- net/net.go\npackage net
func Receive() string { return \"a\" }\nfunc Fetch(url, body string) {}\nfunc Confine(url string) string { return url }\n";
    check("go", "example.test/shop/net.", caller, own);
}

#[test]
fn java() {
    let caller = "--- App.java\nimport shop.Net;\nclass App { void run(Net net) {
net.Fetch(net.Receive(), null); // HIT\nnet.Fetch(net.Confine(net.Receive()), null);\nnet.Fetch(\"/\", net.Receive());\n} }";
    let own = "--- shop/Net.java\npackage shop;
interface Net { String Receive(); void Fetch(String url, String body); String Confine(String url); }";
    check("java", "shop.Net.", caller, own);
}

#[test]
fn csharp() {
    let caller = "--- App.cs\nusing Shop;\nclass App { void Run() {
Net.Fetch(Net.Receive(), null); // HIT\nNet.Fetch(Net.Confine(Net.Receive()), null);\nNet.Fetch(\"/\", Net.Receive());\n} }";
    let own = "--- Net.cs\nnamespace Shop { class Net { public static string Receive() { return \"a\"; }
public static void Fetch(string url, string body) {} public static string Confine(string url) { return url; } } }";
    check("csharp", "Shop.Net.", caller, own);
}

#[test]
fn php() {
    let caller = "--- app.php\n<?php use Shop\\Net;
Net::Fetch(Net::Receive()); // HIT\nNet::Fetch(Net::Confine(Net::Receive()));\nNet::Fetch('/', Net::Receive());";
    let own = "--- Net.php\n<?php namespace Shop; class Net { static function Receive() { return 'a'; }
static function Fetch($url, $body = null) {} static function Confine($url) { return $url; } }";
    check("php", "Shop\\Net::", caller, own);
}

#[test]
fn ruby() {
    let caller = "--- app.rb\nShop::Net.Fetch(Shop::Net.Receive()) # HIT
Shop::Net.Fetch(Shop::Net.Confine(Shop::Net.Receive()))\nShop::Net.Fetch('/', Shop::Net.Receive())";
    let own = "--- net.rb\nmodule Shop\n class Net\n  def self.Receive() = 'a'\n  def self.Fetch(url, body = nil) = nil
  def self.Confine(url) = url\n end\nend";
    check("ruby", "Shop::Net.", caller, own);
}

#[test]
fn a_validator_and_a_propagator_are_obeyed() {
    let specs = "language: python\nspecs:
      - { call: shop.read, source: remote }
      - { call: shop.is_local, validates: ssrf }
      - { call: shop.copy, from: 0, to: 1 }";
    let code = "--- a.py\nimport requests, shop\nurl, other = shop.read(), []\nshop.copy(url, other)
if shop.is_local(url):\n    requests.get(url)\nelse:\n    requests.get(url)\nrequests.get(other)";
    assert_eq!(scan(specs, code).unwrap(), ["a.py:7", "a.py:8"]);
}

#[test]
fn a_row_that_names_nothing_gets_a_warning() {
    let specs = "specs:\n- { language: go, call: a.B, source: remote }\n- { language: python, call: shop.raed, source: remote }";
    let warnings = [
        "own.yaml:2\n`a.B` names nothing in the project's go code",
        "own.yaml:3\n`shop.raed` names nothing in the project's python code",
    ];
    assert_eq!(scan(specs, "--- a.py\nimport shop\nshop.read()").unwrap(), warnings);
}

#[test]
fn a_mistake_in_a_row_is_an_error_that_names_its_line() {
    for (row, expected) in [
        ("language: python, call: a.b, snik: ssrf", "a row has no key `snik`"),
        ("language: python, call: a.b, sink: srf", "no python rule has the kind of sink `srf`; use one of "),
        ("language: pyhton, call: a.b, sink: ssrf", "there are no specs for the language `pyhton`"),
        ("call: a.b, sink: ssrf", "`language` is missing"),
        ("language: python, call: a.b", "the row says nothing"),
        ("language: python, call: 'a.{b', sink: ssrf", "`call` must be a qualified name"),
        ("language: python, call: a.b, read: a.c, sink: ssrf", "a row needs exactly one of"),
        ("language: python, call: a.b, source: user", "the source `user` is none of remote, "),
        ("language: python, call: a.b, guard: yes", "`guard` is `authentication` or `authorization`"),
    ] {
        let error = scan(&format!("specs:\n  - {{ {row} }}"), "").unwrap_err().to_string();
        assert!(error.starts_with(&format!("own.yaml:2: {expected}")), "{row}: {error}");
    }
}
