//! Where findings in Terraform lie, and how the work on a module is bounded. `applications/terraform` has its forms.

use std::collections::BTreeMap;

use agentsec_engine::{Loader, Origin, Scanner, testing};
use agentsec_sdk::{Confidence, File, Outcome, Setup, Span};

const RULES: &str = include_str!("../../packs/rules/infrastructure/terraform.yaml");
const STACK_BYTES: usize = 32 << 20;

/// Gives the outcome, and the text of each finding followed by that of its trace's first step.
fn scan(files: &[(&str, &str)], is_builtin: bool) -> (Outcome, Vec<String>) {
    let texts: BTreeMap<_, _> = files.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect();
    let work = || {
        let setup = Setup::default();
        let mut loader = Loader::new(&setup);
        if is_builtin {
            loader.add_pack(&[("terraform.yaml".to_owned(), RULES.to_owned())]).unwrap();
        } else {
            loader.add("terraform.yaml", RULES, Origin::User).unwrap();
        }
        let scanner = Scanner::new(loader.finish().set, &setup);
        let index = |file: &File, hints: &[String]| Ok(scanner.index(file, hints, |_| true));
        testing::scan_project(&texts, index, |part, facts| scanner.link(part, &facts)).unwrap()
    };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let outcome = std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap());
    let quote = |span: &Span| &texts[&span.path][span.start as usize..span.end as usize];
    let places = outcome.findings.iter().map(|finding| {
        let source = finding.trace.first().map(|step| format!(" < {}", quote(&step.span)));
        format!("{}{}", quote(&finding.span), source.unwrap_or_default())
    });
    let places = places.collect();
    (outcome, places)
}

#[test]
fn a_match_as_written_keeps_its_span_and_any_other_lies_on_the_value() {
    let locals = "\u{feff}locals {\r\n  open = \"public-read\" # é\r\n  login = \"not-a-real-one\"\r\n}\r\n";
    for (body, builtin, users) in [
        ("acl = \"public-read\"", &["acl = \"public-read\""][..], 1),
        ("count = 0\nacl = \"public-read\"", &["acl = \"public-read\""], 1),
        ("password = \"not-a-real-one\"", &["password"], 1),
        ("acl = local.open", &["local.open < \"public-read\""], 0),
        ("password = local.login", &["local.login"], 0),
        ("ingress = [{ to_port = 22, cidr_blocks = [\"0.0.0.0/0\"] }]", &["[\"0.0.0.0/0\"]"], 0),
    ] {
        let files = [("locals.tf", locals), ("main.tf", &format!("resource \"a\" \"b\" {{\n{body}\n}}\n"))];
        assert_eq!(scan(&files, true).1, builtin, "{body}");
        assert_eq!(scan(&files, false).1.len(), users, "{body}");
    }
}

#[test]
fn a_flaw_in_a_default_says_so_and_is_not_capped() {
    let text = "variable \"acl\" { default = \"public-read-write\" }\nresource \"a\" \"b\" {\n  acl = var.acl\n}\n";
    let [finding] = &scan(&[("main.tf", text)], true).0.findings[..] else { panic!("there should be one finding") };
    assert!(finding.message.contains("rests on a variable's default") && finding.properties.is_empty());
    assert_eq!(finding.confidence, Confidence::Medium);
}

#[test]
fn a_module_that_grows_without_bound_is_a_gap_and_keeps_its_plain_findings() {
    let chain = |first: &str, next: &str, length: usize| {
        let step = |at: usize| format!("v{at} = {}\n", next.replace('@', &format!("local.v{}", at + 1)));
        format!("{}v{length} = {first}\n", (0..length).map(step).collect::<String>())
    };
    let loops = "[for a in local.v1 : ".repeat(12) + "a" + &"]".repeat(12);
    for (locals, is_cut) in [
        (chain("1", "[@, @]", 60), true),
        (chain("[1]", "concat(@, @)", 60), true),
        (chain("1", "flatten([[@], [@]])", 40), true),
        (chain("\"ab\"", "\"${@}${@}\"", 60), true),
        (chain("{ a = 1 }", "[{ a = @, b = @ }]", 30), true),
        (chain("1", "@", 5_000), true),
        (format!("v0 = {loops}\nv1 = [1, 2, 3, 4, 5, 6, 7, 8]\n"), true),
        (chain("local.v0", "[@]", 3), false),
    ] {
        let main =
            "resource \"a\" \"b\" {\n  count = 999999999\n  c = [local.v0, count.index]\n  acl = \"public-read\"\n}\n";
        let (outcome, places) = scan(&[("locals.tf", &format!("locals {{\n{locals}}}\n")), ("main.tf", main)], true);
        assert_eq!(places, ["acl = \"public-read\""], "{locals:.40}");
        let paths: Vec<_> = outcome.gaps.iter().filter_map(|gap| gap.path.as_deref()).collect();
        assert_eq!(paths, Vec::from_iter(is_cut.then_some("main.tf")), "{locals:.40}");
    }
}
