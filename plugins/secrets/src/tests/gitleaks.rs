//! A user's gitleaks configuration: where it comes from, what it finds and allows, and what it cannot do.

use agentsec_sdk::{File, Plan, Plugin, Result, Setup, testing};

use super::{MASKING, SCANNING, UNTRUSTED, invent, is_listed, learned, quote};
use crate::Secrets;

const RULE: &str = "[[rules]]\nid = 'acme'\nregex = 'id (acme-\\w+)'\n";

fn start(config: &str, context: &str) -> Result<(Secrets, Plan)> {
    testing::start(&Setup::new(config, context)?)
}

fn load(toml: &str) -> Result<(Secrets, Plan)> {
    testing::add_file(".gitleaks.toml", toml);
    start("{}", SCANNING)
}

/// Asserts the text of each finding in `src/app.py`.
#[track_caller]
fn check(toml: &str, text: &str, expected: &[&str]) {
    let (plugin, plan) = load(toml).unwrap();
    assert_eq!(plan.gaps, []);
    let findings = plugin.scan_file(&File::new("src/app.py", text)).unwrap().findings;
    assert!(findings.iter().all(|finding| plan.rules.iter().any(|rule| rule.id == finding.rule_id)));
    assert_eq!(
        findings.iter().filter(|it| is_listed(it)).map(|it| quote(text, &it.span)).collect::<Vec<_>>(),
        expected,
        "with {toml}"
    );
}

#[test]
fn a_rule_s_settings_narrow_it() {
    let text = "id acme-aaaaaa\r\nid acme-k3x9qz # Vault\r\n";
    let both = &["acme-aaaaaa", "acme-k3x9qz"][..];
    for (settings, expected) in [
        ("", both),
        ("secretGroup = 1\ntags = ['key']", both),
        ("Entropy = 3", &both[1..]),
        ("keywords = ['vAULT']", both),
        ("keywords = ['absent']", &[]),
        ("path = '\\.py$'", both),
        ("path = '\\.go$'", &[]),
        ("[rules.allowlist]\nstopwords = ['AAA']", &both[1..]),
        ("[[rules.allowlists]]\nregexes = ['^acme-a']", &both[1..]),
        ("[[rules.allowlists]]\nregexes = ['^id acme-a']\nregexTarget = 'match'", &both[1..]),
        ("[[rules.allowlists]]\nregexes = ['Vault$']\nregexTarget = 'line'", &both[..1]),
        ("[allowlist]\npaths = ['^src/']\nstopwords = ['aaa']", &[]),
        ("[[allowlists]]\ncondition = 'AND'\npaths = ['^src/']\nstopwords = ['aaa']", &both[1..]),
        ("[[allowlists]]\ntargetRules = ['acme']\npaths = ['^src/']", &[]),
        ("[[allowlists]]\ntargetRules = ['jwt']\npaths = ['^src/']", both),
    ] {
        check(&format!("{RULE}{settings}"), text, expected);
    }
    check("[[rules]]\nid = 'file'\npath = 'app'", text, &[""]);
    check(RULE, "aWQgYWNtZS1rM3g5cXotYW5kLW1vcmU=", &["aWQgYWNtZS1rM3g5cXotYW5kLW1vcmU="]);
}

#[test]
fn expressions_are_read_as_go_reads_them() {
    for (regex, text, expected) in [
        (r"{{\w+}}", "{{abc}}", "{{abc}}"),
        (r"a{,2}b{2}", "a{,2}bb", "a{,2}bb"),
        (r"\bk\w+\b", "ékeyé", "key"),
        (r"[\w-.]+\d", "a-b.1٣", "a-b.1"),
        (r"[[a&&~~]+", "[a&~", "[a&~"),
        (r"[]x[:digit:]]+", "]x1", "]x1"),
        (r"[+--]+", "+,-", "+,-"),
        (r"\Qa.b\E\<\x{41}\pL", "a.b<Aé", "a.b<Aé"),
        (r"(?i)(?P<secret>tök)", "TÖK", "TÖK"),
    ] {
        check(&format!("[[rules]]\nid = 'a'\nregex = '''{regex}'''"), text, &[expected]);
    }
}

#[test]
fn built_in_rules_obey_allow_lists_and_no_other_rule_takes_over() {
    let [token, key] = ["ghp_<a30><crc>", "<h32>"].map(invent);
    let text = format!("password = '{token}'\napi_key = '{key}'");
    check("[allowlist]\nregexes = ['^ghp_']", &text, &[&key]);
    check("[allowlist]\npaths = ['app']", &text, &[]);
    check("[extend]\nuseDefault = true\ndisabledRules = ['generic-api-key']", &text, &[&token]);
    check("[[rules]]\nid = 'github-pat'\n[[rules.allowlists]]\npaths = ['app']", &text, &[&key]);
}

#[test]
fn what_a_setting_keeps_out_of_the_report_is_still_masked() {
    let [token, key, inner, own] = ["ghp_<a30><crc>", "<h32>", "npm_<a30><crc>", "acme-<a12>"].map(invent);
    let text = format!("{token}\napi_key = '{key}'\n{}\nid {own}", super::encoded::base64(&inner));
    let ids = ["secrets.github-token", "secrets.generic-key", "secrets.npm-token"];
    let off = serde_json::json!({"disabled_rules": [ids[0], ids[1], ids[2], "gitleaks.acme"]}).to_string();
    for (toml, context) in [
        ("[allowlist]\npaths = ['app']".to_owned(), SCANNING),
        ("[allowlist]\nregexes = ['.']".to_owned(), SCANNING),
        (format!("[rules.allowlist]\nstopwords = ['acme']\n[extend]\ndisabledRules = {ids:?}"), SCANNING),
        (String::new(), &off),
    ] {
        testing::add_file(".gitleaks.toml", format!("{RULE}{toml}"));
        let findings = start("{}", context).unwrap().0.scan_file(&File::new("app.py", &text)).unwrap().findings;
        assert!(!findings.iter().any(is_listed), "with {toml}");
        let learned = learned(&findings, &text);
        assert!([&token, &key, &inner, &own].iter().all(|secret| learned.contains(*secret)), "with {toml}");
    }
}

#[test]
fn allowed_secrets_displace_no_listed_one_and_are_all_masked() {
    let (plugin, _) = load("[allowlist]\nregexes = ['^Ok']").unwrap();
    for listed in [600, 10_000] {
        let line = |number| format!("password={}{number}!\n", if number < 10_500 { "Ok" } else { "Tulip" });
        let text: String = (1000..10_500 + listed).map(line).collect();
        let outcome = plugin.scan_file(&File::new(".env", &text)).unwrap();
        assert!(outcome.gaps.is_empty() && outcome.findings.len() <= 10_000);
        assert_eq!(outcome.findings.iter().filter(|it| is_listed(it)).count(), listed);
        assert_eq!(learned(&outcome.findings, &text).len(), 9_500 + listed);
    }
}

#[test]
fn a_rule_that_is_off_does_not_hide_a_token_with_a_known_stem() {
    let token = invent("sk-ant-usr-<u95>");
    check("[extend]\ndisabledRules = ['generic-api-key']", &format!("api_key = '{token}'"), &[&token]);
    check("[allowlist]\nregexes = ['^sk-ant']", &format!("api_key = '{token}'"), &[]);
}

#[test]
fn what_is_not_supported_is_a_gap_that_names_it() {
    for (toml, named) in [
        ("[extend]\npath = 'base.toml'".to_owned(), "`extend.path`"),
        ("[extend]\ndisabledRules = ['unheard-of']".to_owned(), "`unheard-of`"),
        ("[allowlist]\ncommits = ['abc']".to_owned(), "`commits`"),
        ("[whitelist]\nfiles = ['a']".to_owned(), "`whitelist`"),
        (format!("{RULE}[[rules.required]]\nid = 'other'"), "`required` in rule `acme`"),
    ] {
        let gaps = load(&toml).unwrap().1.gaps;
        assert!(gaps.len() == 1 && gaps[0].reason.contains(named), "{toml} gave {gaps:?}");
    }
}

#[test]
fn a_mistake_is_an_error_that_names_its_place() {
    for (toml, named) in [
        ("title = 'a'\n[[rules".to_owned(), "line 2"),
        ("[[rules]]\nregex = 'a'".to_owned(), "rule 1 has no `id`"),
        ("[[rules]]\nid = 'a'".to_owned(), "needs a `regex`"),
        ("[[rules]]\nid = 'a'\nregex = '('".to_owned(), "rule `a`: `regex` is not valid"),
        (format!("{RULE}secretGroup = 2"), "`secretGroup`"),
        (format!("{RULE}{RULE}"), "another rule"),
        ("[allowlist]\npaths = [1]".to_owned(), "`paths` must be a list of strings"),
        ("[allowlist]\ncondition = 'xor'".to_owned(), "`condition`"),
    ] {
        let error = format!("{:#}", load(&toml).err().unwrap());
        assert!(error.contains("`.gitleaks.toml`") && error.contains(named), "{toml} gave {error}");
    }
    for (config, named) in
        [(r#"{"gitleaks": "absent.toml"}"#, "no such file"), (r#"{"gitleaks": 1}"#, "must be a path")]
    {
        assert!(format!("{:#}", start(config, SCANNING).err().unwrap()).contains(named));
    }
}

#[test]
fn the_configuration_comes_from_where_it_may() {
    testing::add_file(".gitleaks.toml", RULE);
    testing::add_file("ci/leaks.toml", RULE);
    testing::add_data("gitleaks", "team.toml", RULE);
    let named = r#"{"gitleaks": "./ci/leaks.toml"}"#;
    for (config, context, source) in [
        ("{}", SCANNING, Some(".gitleaks.toml")),
        (named, SCANNING, Some("ci/leaks.toml")),
        ("{}", r#"{"data": ["gitleaks"], "untrusted": true}"#, Some("team.toml")),
        (r#"{"gitleaks": false}"#, SCANNING, None),
        ("{}", UNTRUSTED, None),
        (named, UNTRUSTED, None),
        ("{}", MASKING, None),
    ] {
        let (plugin, plan) = start(config, context).unwrap();
        let findings = plugin.scan_file(&File::new("a", "id acme-1")).unwrap().findings;
        assert_eq!(findings.len(), usize::from(source.is_some()), "{config} {context}");
        let note = plan.properties.iter().map(|(_, note)| note.clone()).find(|note| note.starts_with("loaded"));
        assert_eq!(note, source.map(|path| format!("loaded 1 rule and 0 allow-lists from `{path}`")));
    }
}
