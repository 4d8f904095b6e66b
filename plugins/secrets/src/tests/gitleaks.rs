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
        ("[extend]\nurl = 'https://example.org/base.toml'".to_owned(), "`extend.url`"),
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

#[test]
fn a_file_inherits_from_the_one_that_it_extends() {
    let text = "id acme-aaaaaa\nid acme-k3x9qz\nid beta-bbbbbb";
    let both = &["acme-aaaaaa", "acme-k3x9qz"][..];
    let amend = |settings: &str| format!("[[rules]]\nid = 'acme'\n{settings}");
    for (base, own, expected) in [
        ("", String::new(), both),
        ("", "disabledRules = ['acme']".to_owned(), &[]),
        ("", amend("entropy = 3"), &both[1..]),
        ("entropy = 3", amend("description = 'Ours'"), &both[1..]),
        ("entropy = 3", amend("entropy = 1"), both),
        ("", amend(r"regex = 'beta-\w+'"), &["beta-bbbbbb"]),
        ("keywords = ['absent']", amend("keywords = ['acme']"), both),
        ("[rules.allowlist]\nstopwords = ['aaa']", amend("[rules.allowlist]\nstopwords = ['k3x']"), &[]),
        ("[allowlist]\nstopwords = ['aaa']", "[allowlist]\nstopwords = ['none']".to_owned(), &both[1..]),
        ("", "[[allowlists]]\ntargetRules = ['acme']\nstopwords = ['k3x']".to_owned(), &both[..1]),
        (
            "entropy = 9\n[rules.allowlist]\nstopwords = ['aaa']",
            format!("disabledRules = ['acme']\n{}", amend(r"regex = 'acme-a+'")),
            &both[..1],
        ),
    ] {
        testing::add_file("ci/base.toml", format!("\u{feff}{RULE}{base}").replace('\n', "\r\n"));
        check(&format!("[extend]\npath = '.\\ci\\base.toml'\n{own}"), text, expected);
    }
}

#[test]
fn an_inherited_rule_that_is_off_still_masks() {
    testing::add_file("base.toml", RULE);
    let (plugin, _) = load("[extend]\npath = 'base.toml'\ndisabledRules = ['acme']").unwrap();
    let (own, scan) = (invent("acme-<a12>"), |path, text| plugin.scan_file(&File::new(path, text)).unwrap().findings);
    let text = format!("id {own}");
    assert!(learned(&scan("a", &text), &text).contains(&own));
}

#[test]
fn a_chain_starts_at_the_root_and_is_as_long_as_in_gitleaks() {
    let extend = |path| format!("[extend]\npath = '{path}'\n");
    testing::add_file("ci/one.toml", extend("ci/two.toml"));
    testing::add_file("ci/two.toml", RULE);
    check(&extend("ci/one.toml"), "id acme-1", &["acme-1"]);

    testing::add_file("ci/two.toml", extend("three.toml"));
    let gaps = load(&extend("ci/one.toml")).unwrap().1.gaps;
    assert!(matches!(&gaps[..], [gap] if gap.reason.starts_with("ci/two.toml") && gap.reason.contains("three.toml")));

    testing::add_file("ci/two.toml", extend("ci/../.gitleaks.toml"));
    testing::add_file("broken.toml", "\n[[rules");
    for (path, named) in [
        ("ci/one.toml", "cycle"),
        ("./.gitleaks.toml", "cycle"),
        ("absent.toml", "`absent.toml`: there is no such file"),
        ("broken.toml", "`broken.toml`: line 2"),
        ("../base.toml", "out of the target"),
        ("/ci/one.toml", "out of the target"),
        (r"C:\base.toml", "out of the target"),
    ] {
        let error = format!("{:#}", load(&extend(path)).err().unwrap());
        assert!(error.contains(named), "{path} gave {error}");
    }
}

#[test]
fn a_granted_file_extends_none_of_an_untrusted_target() {
    let [trusted, untrusted] = [false, true].map(|it| format!(r#"{{"data": ["gitleaks"], "untrusted": {it}}}"#));
    testing::add_data("gitleaks", "gitleaks.toml", "[extend]\npath = 'base.toml'");
    testing::add_file("base.toml", RULE);
    assert!(start("{}", &trusted).is_ok() && start("{}", &untrusted).is_err());
    testing::add_data("gitleaks", "base.toml", RULE);
    assert!(start("{}", &untrusted).is_ok());
}

fn property(plan: &Plan, name: &str) -> Option<String> {
    plan.properties.iter().find(|(key, _)| key == name).map(|(_, value)| value.clone())
}

fn ignores(text: &str) -> (serde_json::Value, Option<String>) {
    testing::add_file(".gitleaksignore", text);
    let plan = start("{}", SCANNING).unwrap().1;
    (serde_json::from_str(&property(&plan, "ignores").unwrap()).unwrap(), property(&plan, "warning"))
}

#[test]
fn fingerprints_are_read_in_both_forms() {
    let commit = invent("<h40>");
    let text = format!(
        "\u{feff}# Revoked.\r\n\r\n  .\\src\\a b.py:jwt:7 \r\n{commit}:k.pem:own:0\r\nsrc/**\r\nab12:a:jwt:1\r\n"
    );
    let (ignores, warning) = ignores(&text);
    let expected = serde_json::json!([
        {"commit": null, "path": "src/a b.py", "group": "jwt", "line": 7},
        {"commit": commit, "path": "k.pem", "group": "own", "line": 1},
    ]);
    assert_eq!(ignores["entries"], expected);
    assert!(warning.unwrap().contains("2 lines with no effect, the first at line 5"));
    for (config, context) in [("{}", UNTRUSTED), ("{}", MASKING), (r#"{"gitleaks": false}"#, SCANNING)] {
        assert_eq!(property(&start(config, context).unwrap().1, "ignores"), None);
    }
}

#[test]
fn a_fingerprint_stands_for_the_rules_that_could_report_its_secret() {
    for (theirs, covered, spared) in [
        ("github-pat", "github-token", "generic-key"),
        ("github-oauth", "github-token", "gitlab-token"),
        ("aws-access-token", "aws-access-key-id", "aws-secret-key"),
        ("generic-api-key", "aws-secret-key", "aws-access-key-id"),
        ("generic-api-key", "password", "github-token"),
        ("generic-api-key", "groq-key", "private-key"),
        ("private-key", "private-key", "password"),
        ("jwt-base64", "jwt", "npm-token"),
        ("openai-api-key", "openai-legacy-key", "generic-key"),
        ("sendinblue-api-token", "brevo-key", "sendgrid-key"),
        ("etsy-access-token", "generic-key", "stripe-key"),
    ] {
        let group = ignores(&format!("a:{theirs}:1")).0["groups"][theirs].clone();
        let has = |id: String| group.as_array().unwrap().contains(&id.into());
        assert!(has(format!("gitleaks.{theirs}")) && has(format!("secrets.{covered}")), "{theirs}: {group}");
        assert!(!has(format!("secrets.{spared}")), "{theirs}: {group}");
    }
}

#[test]
fn fingerprints_are_no_secrets() {
    let text = invent("<h40>:src/token.py:generic-api-key:12\nconfig/secrets.yml:private-key:1043\n");
    let findings = start("{}", SCANNING).unwrap().0.scan_file(&File::new(".gitleaksignore", &text)).unwrap().findings;
    assert!(!findings.iter().any(is_listed), "{findings:?}");
}
