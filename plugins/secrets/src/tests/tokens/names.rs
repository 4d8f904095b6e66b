//! Tokens with no prefix, which only the name that they are assigned to gives away.

use agentsec_sdk::Confidence::High;

use crate::catalog;
use crate::tests::{MASKING, SCANNING, check, invent, scan};

#[test]
fn a_named_token_is_found_in_any_assignment() {
    let key = invent("<b40>");
    for text in [
        "aws_secret_access_key=@",
        r#"{\"SecretAccessKey\": \"@\"}"#,
        "env['AWS_SECRET_ACCESS_KEY'] = '@'",
        "aws_secret_key: str = '@'",
        "secretAccessKey:\n    '@',",
        "<SecretAccessKey>@</SecretAccessKey>",
        r#"<add key="AWSSecretKey" value="@"/>"#,
        "setenv(\"AWS_SECRET_ACCESS_KEY\", \"@\")",
        "- name: AWS_SECRET_ACCESS_KEY\n  value: @",
        r#"{"name": "AWS_SECRET", "value": "@"}"#,
        "process.env.AWS_SECRET ?? '@'",
        "getenv('AWS_SECRET') or '@'",
        "env('AWS_SECRET', default='@')",
        "${AWS_SECRET:-@}",
        "--aws-secret @",
    ] {
        check(SCANNING, &text.replace('@', &key), &[("aws-secret-key", High, &key)]);
    }
}

#[test]
fn a_name_holds_its_provider_in_any_place_and_letter_case() {
    let key = invent("<a40>");
    for name in [
        "COHERE_API_KEY",
        "cohereKey",
        "cohereapikey",
        "prodCohereToken",
        "x-cohere-api-key",
        "llm.cohere.api-key",
        "API_KEY_COHERE",
        "NEXT_PUBLIC_COHERE_KEY",
        r"A=1\nCOHERE_KEY",
    ] {
        check(SCANNING, &format!("{name}={key}"), &[("cohere-key", High, &key)]);
    }
}

#[test]
fn other_names_and_values_are_left_alone() {
    for template in [
        "checksum = '<a40>'",
        "coherence_key = '<a40>'",
        "incohere_key = '<a40>'",
        "cohere_model = '<a40>'",
        "cohere_key_id = '<a40>'",
        "cohere_public_key = '<a40>'",
        "COHERE_API_KEY = '<a41>'",
        "COHERE_API_KEY = '<a40>-<a8>'",
        "COHERE_API_KEY = '<a40>.json'",
        "mistralApiKey = loadMistralApiKeyFromEnvironment;",
    ] {
        let text = invent(template);
        for finding in scan(SCANNING, "src/app.py", &text) {
            assert!(catalog::formats().all(|format| format.rule_id() != finding.rule_id), "{text}");
        }
    }
}

#[test]
fn the_masker_leaves_the_code_that_loads_a_key() {
    check(MASKING, "pagerduty_key = load_pagerduty_routing_key()", &[]);
}
