//! Native tests. Every token is made up as they run, so that none is committed.

mod context;
mod decoded;
mod downgrades;
mod encoded;
mod families;
mod gitleaks;
mod masking;
mod private_keys;
mod tokens;

use std::collections::BTreeSet;

use agentsec_sdk::{Confidence, File, Finding, Plugin, Setup, Span, testing};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use crate::Secrets;
use crate::context::Kind;

const SCANNING: &str = "{}";
const UNTRUSTED: &str = r#"{"untrusted": true}"#;
const MASKING: &str = r#"{"masking": true}"#;

/// The findings of the rules that know a secret by its format.
fn scan(context: &str, path: &str, text: &str) -> Vec<Finding> {
    let mut findings = scan_all(context, path, text);
    findings.retain(|finding| Kind::ALL.iter().all(|kind| kind.rule_id() != finding.rule_id));
    findings
}

/// The findings that are listed.
fn scan_all(context: &str, path: &str, text: &str) -> Vec<Finding> {
    scan_with_unlisted(context, path, text).into_iter().filter(is_listed).collect()
}

fn is_listed(finding: &Finding) -> bool {
    finding.properties.iter().all(|(name, _)| name != "mask-only")
}

/// Each text that the host learns from these findings in `text`.
fn learned(findings: &[Finding], text: &str) -> BTreeSet<String> {
    let written = findings.iter().flat_map(|it| &it.secrets).map(|span| quote(text, span));
    let decoded = findings.iter().flat_map(|it| &it.properties).filter(|(name, _)| name == "secret");
    written.chain(decoded.map(|(_, text)| text.as_str())).map(str::to_owned).collect()
}

fn scan_with_unlisted(context: &str, path: &str, text: &str) -> Vec<Finding> {
    let (plugin, plan) = testing::start::<Secrets>(&Setup::new("{}", context).unwrap()).unwrap();
    let findings = plugin.scan_file(&File::new(path, text)).unwrap().findings;
    for finding in &findings {
        assert!(plan.rules.iter().any(|rule| rule.id == finding.rule_id), "{} is not declared", finding.rule_id);
        assert!(!finding.message.contains(quote(text, &finding.secrets[0])));
    }
    findings
}

/// Asserts the rule, the confidence and the secret of each finding in `text`.
#[track_caller]
fn check(context: &str, text: &str, expected: &[(&str, Confidence, &str)]) {
    let findings = scan(context, "src/app.py", text);
    let found: Vec<_> = findings
        .iter()
        .map(|it| (it.rule_id.trim_start_matches("secrets."), it.confidence, quote(text, &it.secrets[0])))
        .collect();
    assert_eq!(found, expected, "in {text}");
}

/// The rule and the secret of each finding.
fn found<'a>(context: &str, path: &str, text: &'a str) -> Vec<(String, &'a str)> {
    let findings = scan_all(context, path, text);
    findings.iter().map(|it| (it.rule_id.replace("secrets.", ""), quote(text, &it.secrets[0]))).collect()
}

fn quote<'a>(text: &'a str, span: &Span) -> &'a str {
    &text[span.start as usize..span.end as usize]
}

/// Fills in a template: `<a30>` is thirty random letters and digits, and `<crc>` the checksum of the run before.
fn invent(template: &str) -> String {
    const ALNUM: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let mut random = fastrand::Rng::with_seed(crc32fast::hash(template.as_bytes()).into());
    let mut pieces = template.split('<');
    let mut text = pieces.next().unwrap().to_owned();
    let mut run = String::new();
    for piece in pieces {
        let (hole, rest) = piece.split_once('>').unwrap();
        run = if hole == "crc" {
            let crc = u64::from(crc32fast::hash(run.as_bytes()));
            (0..6).rev().map(|place| ALNUM.as_bytes()[(crc / 62_u64.pow(place) % 62) as usize] as char).collect()
        } else {
            let alphabet = match &hole[..1] {
                "a" => ALNUM.to_owned(),
                "b" => format!("{ALNUM}+/"),
                "u" => format!("{ALNUM}-_"),
                "d" => ALNUM[..10].to_owned(),
                "h" => ALNUM[..16].to_lowercase(),
                "U" => format!("{}{}", &ALNUM[2..8], &ALNUM[10..36]),
                other => panic!("no alphabet is named {other}"),
            };
            (0..hole[1..].parse().unwrap()).map(|_| *random.choice(alphabet.as_bytes()).unwrap() as char).collect()
        };
        text.extend([&run, rest]);
    }
    text
}

fn jwt(header: &str, claims: &str) -> String {
    let [header, claims] = [header, claims].map(|json| BASE64_URL_SAFE_NO_PAD.encode(json));
    invent(&format!("{header}.{claims}.<u43>"))
}

#[test]
fn the_model_can_list_the_formats() {
    let list = |arguments| Secrets::tools()[0].call(&Secrets::default(), arguments).unwrap().json;
    assert_eq!(list(r#"{"provider": "Github"}"#), r#"["GitHub token","GitHub fine-grained token"]"#);
    assert!(list("{}").contains("Slack bot token"));
}
