//! Whether the flawed code is used. Only what is not reached is less than high.

use agentsec_sdk::{File, Plugin, Setup, testing};
use serde_json::{Value, json};

use super::{add, advisory, check, start};
use crate::Deps;

const GO_MOD: &str = "module a.test/app\nrequire (\na.test/Owl v1.0.0 // indirect\na.test/lark v1.0.0 // indirect\n)\n";
const USED: &str = "High";
const UNREACHED: &str = "is not reached";

fn publish(ecosystem: &str, name: &str, named: Value) {
    let affected = json!({"package": {"ecosystem": ecosystem, "name": name}, "ecosystem_specific": named});
    add("a.json", advisory("A-1", json!({}), affected).to_string());
}

fn publish_go(symbols: &[&str]) {
    publish("Go", "a.test/Owl", json!({"imports": [{"path": "a.test/Owl/hoot", "symbols": symbols}]}));
}

fn go(imports: &str, body: &str) -> String {
    format!(
        "//go:build ignore\n\n/* import \"a.test/Owl/hoot\" */\npackage p\n\nimport (\n\t\"os\"\n\t{imports}\n)\n\n{body}\n"
    )
}

#[track_caller]
fn check_reach(path: &str, text: &str, expected: &str) {
    check(path, text, &[expected]);
    check(path, text, &[if expected == UNREACHED { "A-1 Medium" } else { USED }]);
}

#[test]
fn go_code_uses_what_it_imports_and_names() {
    let hoot = "\"a.test/Owl/hoot\"";
    for (symbols, imports, body, expected) in [
        (&["Parse", "scan"][..], hoot, "var f = hoot.Parse", "is used: hoot.Parse at main.go:11"),
        (&["Parse"], "h `a.test/Owl/hoot`", "var _ = h.Parse()", "is used: h.Parse"),
        (&["Parse"], ". \"a.test/Owl/hoot\"", "var _ = Parse()", "may be used: main.go:8 imports"),
        (&["Parse"], hoot, "var _ = hoot.ParseSafely()", UNREACHED),
        (&["Parse"], "", "var _ = Parse()", UNREACHED),
        (&[], "_ \"a.test/Owl/hoot\"", "", "package is used: main.go:8 imports"),
        (&["init", "Parse"], hoot, "", "package is used"),
        (&["Reader.Read"], hoot, "var _ = io.ReadAll(hoot.Open())", "may be used"),
        (&["scan"], hoot, "var _ = hoot.Open()", "may be used"),
        (&["Parse"], "\"a.test/Owl/nest\"", "", "a package whose source is not here may"),
        (&["Parse"], "\"a.test/lark\"", "", "a package whose source is not here may"),
        (&["Parse"], "\"a.test/app/generated\"", "", "a package whose source is not here may"),
        (&["Parse"], "\"a.test/Owl/\\x68oot\"", "", "could not all be read"),
    ] {
        publish_go(symbols);
        testing::add_file("main.go", go(imports, body));
        check_reach("go.mod", GO_MOD, expected);
    }
}

#[test]
fn nothing_is_unreached_in_go_without_the_code_or_under_another_name() {
    publish_go(&["Parse"]);
    check_reach("go.mod", GO_MOD, "could not all be read");
    testing::add_file("tools/go.mod", "");
    testing::add_file("tools/main.go", go("", ""));
    check_reach("go.mod", GO_MOD, "could not all be read");
    testing::add_file("main.go", go("", ""));
    check_reach("go.mod", GO_MOD, UNREACHED);
    check_reach("go.mod", &format!("{GO_MOD}tool a.test/lark/cmd"), "is not known");
    check_reach("go.mod", "require a.test/old v1.0.0\nreplace a.test/old => a.test/Owl v1.0.0", "under another name");

    let (deps, _) = start(json!({}), json!({"untrusted": true})).unwrap();
    assert!(!deps.scan_file(&File::new("go.mod", GO_MOD)).unwrap().findings[0].message.contains(UNREACHED));
}

#[test]
fn go_imports_are_followed_through_vendor_and_replacements() {
    publish_go(&["Parse"]);
    testing::add_file("main.go", go("\"a.test/lark\"", ""));
    testing::add_file("tests/go.mod", "");
    for (manifest, folder) in
        [(format!("{GO_MOD}replace a.test/lark => ./tests"), "tests"), (GO_MOD.to_owned(), "vendor/a.test/lark")]
    {
        if folder.starts_with("vendor") {
            testing::add_file("vendor/modules.txt", "");
        }
        testing::add_file(&format!("{folder}/a_test.go"), go("\"a.test/Owl/hoot\"", "var _ = hoot.Parse()"));
        testing::add_file(&format!("{folder}/a.go"), go("", ""));
        check_reach("go.mod", &manifest, UNREACHED);
        testing::add_file(&format!("{folder}/a.go"), go("\"a.test/Owl/hoot\"", "var _ = hoot.Parse()"));
        check_reach("go.mod", &manifest, &format!("is used: hoot.Parse at {folder}/a.go:11"));
    }
}

#[test]
fn go_imports_are_followed_through_a_granted_module_cache() {
    publish_go(&[]);
    testing::add_file("main.go", go("\"a.test/Owl/nest\"", ""));
    let setup = Setup::new("{}", r#"{"data": ["osv", "go-modules"]}"#).unwrap();
    for (version, imports, expected) in
        [("0.9", "", "is not known"), ("1.0", "", UNREACHED), ("1.0", "\"a.test/Owl/hoot\"", "is used")]
    {
        testing::add_data("go-modules", &format!("mod/a.test/!owl@v{version}.0/nest/a.go"), go(imports, ""));
        let (deps, _) = testing::start::<Deps>(&setup).unwrap();
        let message = &deps.scan_file(&File::new("go.mod", GO_MOD)).unwrap().findings[0].message;
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_direct_requirement_that_nothing_imports_shows_that_code_is_left_out() {
    publish_go(&["Parse"]);
    let manifest = "module a.test/app\nrequire a.test/Owl v1.0.0";
    testing::add_file("main.go", go("", ""));
    check_reach("go.mod", manifest, "nothing imports a.test/Owl, so the scan leaves code out");
    testing::add_file("cmd/main.go", go("\"a.test/Owl/hoot\"", ""));
    check_reach("go.mod", manifest, UNREACHED);
}

#[test]
fn go_imports_are_followed_into_testdata_and_nested_modules() {
    publish_go(&["Parse"]);
    testing::add_file("nested/go.mod", "");
    for folder in ["testdata/helper", "nested"] {
        testing::add_file(&format!("{folder}/a.go"), go("\"a.test/Owl/hoot\"", "var _ = hoot.Parse()"));
        testing::add_file("main.go", go("", ""));
        check_reach("go.mod", GO_MOD, UNREACHED);
        testing::add_file("main.go", go(&format!("\"a.test/app/{folder}\""), ""));
        check_reach("go.mod", GO_MOD, "is used");
    }
}

#[test]
fn a_go_package_may_lead_to_its_flaw_by_a_way_that_is_not_listed() {
    const MAY: &str = "its own package may";
    publish_go(&["Parse"]);
    testing::add_file("main.go", go("\"a.test/Owl/hoot\"", "var _ = hoot.Open()"));
    testing::add_file("vendor/modules.txt", "");
    for (code, expected) in [
        ("// Open is unlike Parse.\nfunc Open() { _, _, _ = '}', \"\\\"} Parse\", `{\\` }", UNREACHED),
        ("func Other() { Parse() }\ntype T interface { Parse() }", UNREACHED),
        ("func Open() { t.load() }\nfunc (t *T) load() { Parse() }", MAY),
        ("func (t *T) Read() { Parse() }", MAY),
        ("func init() { Parse() }", MAY),
        ("var hook = func() { Parse() }", MAY),
        ("func Open() {", MAY),
    ] {
        testing::add_file("vendor/a.test/Owl/hoot/a.go", go("", &format!("func Parse() {{}}\n{code}")));
        check_reach("go.mod", GO_MOD, expected);
    }
}

#[test]
fn an_alias_that_is_about_the_whole_package_rules_nothing_out() {
    publish_go(&["Parse"]);
    testing::add_file("main.go", go("", ""));
    for (named, expected) in [(Value::Null, "A-1 Medium"), (json!({}), "A-1 High")] {
        let affected = json!({"package": {"ecosystem": "Go", "name": "a.test/Owl"}, "ecosystem_specific": named});
        add("b.json", advisory("B-1", json!({"aliases": ["A-1"]}), affected).to_string());
        check("go.mod", GO_MOD, &[expected]);
    }
}

fn from_registry(name: &str, requires: &str) -> String {
    format!("[[package]]\nname = '{name}'\nversion = '1.0.0'\nsource = 'registry+a'\ndependencies = [{requires}]\n")
}

fn cargo_lock() -> String {
    from_registry("owl", "") + "[[package]]\nname = 'app'\nversion = '1.0.0'\ndependencies = ['owl']\n"
}

fn publish_rust(function: &str) {
    publish("crates.io", "owl", json!({"affects": {"functions": [function]}}));
}

#[test]
fn a_crates_function_is_unreached_if_no_one_can_call_it() {
    let lock = cargo_lock();
    publish_rust("owl::parse");
    testing::add_file("src/main.rs", "");
    check_reach("Cargo.lock", &lock, "could not all be read");
    testing::add_file("Cargo.toml", "package.name = 'app'");
    check_reach("Cargo.lock", &(lock.clone() + &from_registry("lark", "'owl'")), "another crate may");
    testing::add_file("vendor/owl/src/lib.rs", "pub fn parse() {} impl Drop for Nest { fn drop(&mut self) {} }");
    testing::add_file("vendor/owl/Cargo.toml", "package.version = '2.0.0'");
    check_reach("Cargo.lock", &lock, "whose source is not here");
    testing::add_file("vendor/owl/Cargo.toml", "package.version = '1.0.0'");
    testing::add_file("src/seen/mod.rs", "");
    for (function, code, expected) in [
        ("owl::parse", "\nfn main() { owl::parse() }", "is used: owl::parse at src/main.rs:2"),
        ("owl::parse", "mod seen; fn main() { owl::parse_safely() }", UNREACHED),
        ("owl::parse", "mod left_out;", "could not all be read"),
        ("owl::Nest::insert_many", "fn main() { nest().insert_many() }", "src/main.rs:1 may mean"),
        ("owl::Nest::drop", "fn main() { nest(); }", "can run without being named"),
        ("owl::Nest", "fn main() { nest(); }", "has no function Nest"),
    ] {
        publish_rust(function);
        testing::add_file("src/main.rs", code);
        check_reach("Cargo.lock", &lock, expected);
    }
}

#[test]
fn a_crate_may_call_its_flawed_function_itself() {
    const LEADS: &str = "src/main.rs:1 may mean resize, which leads to it";
    const UNNAMED: &str = "can run without being named";
    publish_rust("owl::pixel");
    testing::add_file("Cargo.toml", "package.name = 'app'");
    testing::add_file("src/main.rs", "fn main() { owl::resize() }");
    testing::add_data("cargo-registry", "index/owl-1.0.0/tests/a.rs", "fn main() { pixel() }");
    let setup = Setup::new("{}", r#"{"data": ["osv", "cargo-registry"]}"#).unwrap();
    for (code, expected) in [
        ("pub use a::{pixel, b}; fn paint() { pixel() } fn resize() {}", UNREACHED),
        (r##"fn resize<'a>(_: &'a u8) { /* /* */ pixel */ ('}', '\'', "\"pixel", r#"pixel"}"#) }"##, UNREACHED),
        ("fn paint(_: [u8; 4]) { pixel() } impl Nest { fn resize() { fn inner() {} if a { paint() } } }", LEADS),
        ("pub use a::{pixel as resize};", LEADS),
        ("impl<T> Paint for Nest<T> { fn paint() { pixel() } }", UNNAMED),
        ("trait Paint { fn paint() { pixel() } }", UNNAMED),
        ("macro_rules! paint { ($name:ident) => { fn $name() { pixel() } } }", UNNAMED),
        ("static HOOK: fn() = pixel;", UNNAMED),
        ("fn resize() {", "could not all be read"),
    ] {
        testing::add_data("cargo-registry", "index/owl-1.0.0/src/lib.rs", format!("pub fn pixel() {{}} {code}"));
        let (deps, _) = testing::start::<Deps>(&setup).unwrap();
        let message = &deps.scan_file(&File::new("Cargo.lock", &cargo_lock())).unwrap().findings[0].message;
        assert!(message.contains(expected), "{code}: {message}");
    }
}

#[test]
fn malware_needs_no_call() {
    let affected = json!({"package": {"ecosystem": "Go", "name": "a.test/Owl"}, "ecosystem_specific": {"imports": [{"path": "a.test/Owl"}]}});
    add("a.json", advisory("MAL-1", json!({}), affected).to_string());
    testing::add_file("main.go", go("", ""));
    check("go.mod", GO_MOD, &["MAL-1 Critical"]);
}
