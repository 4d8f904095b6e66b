//! Secrets inside base64, hex and percent escapes.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};

use super::context::password;
use super::{MASKING, SCANNING, found, invent};

pub fn base64(text: &str) -> String {
    BASE64_STANDARD.encode(text)
}

pub fn hex(text: &str) -> String {
    text.bytes().map(|byte| format!("{byte:02x}")).collect()
}

pub fn percent(text: &str) -> String {
    text.bytes().map(|byte| format!("%{byte:02X}")).collect()
}

fn wrap(text: &str, joint: &str) -> String {
    text.as_bytes().chunks(64).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(joint)
}

/// Asserts that `encoded`, put in place of `§`, is reported and masked.
#[track_caller]
fn check(template: &str, encoded: &str, rule: &str) {
    let text = template.replace('§', encoded);
    for context in [SCANNING, MASKING] {
        assert_eq!(found(context, "a.yaml", &text), [(rule.into(), encoded)], "in {text}");
    }
}

#[test]
fn a_token_is_found_in_each_encoding() {
    let token = invent("ghp_<a30><crc>");
    let document = format!("# réglages ???>>>\nlevel = 3\n\nthe one for releases is {token}\nretries = 12\n");
    let wide: Vec<_> = token.bytes().flat_map(|byte| [byte, 0]).collect();
    for encoded in [
        base64(&token),
        base64(&format!("{token}\n\n")),
        BASE64_URL_SAFE_NO_PAD.encode(&document),
        BASE64_STANDARD.encode(wide),
        wrap(&base64(&document), "\n  "),
        wrap(&base64(&document), "\r\n"),
        wrap(&base64(&document), "\\n"),
        hex(&token),
        wrap(&hex(&document).to_uppercase(), "\n"),
        percent(&token),
        base64(&hex(&base64(&token))),
    ] {
        for template in ["§", "é: '§'", "password: §\nnext: 1\n", "§\ndone\n"] {
            check(template, &encoded, "github-token");
        }
    }
}

#[test]
fn encoded_text_is_found_after_a_path() {
    let encoded = base64(&invent("ghp_<a30><crc>"));
    for path in ["a/", "ab/", "abc/", "abcd/"] {
        let text = format!("https://app.internal/{path}{encoded}");
        let [(rule, secret)] = &found(SCANNING, "a.txt", &text)[..] else { panic!("not one finding in {text}") };
        assert!(rule == "github-token" && secret.ends_with(&encoded), "{text}");
    }
}

#[test]
fn context_counts_inside_and_around_an_encoding() {
    let password = password();
    check("settings: §", &base64(&format!("{{\"password\": \"{password}\"}}")), "password");
    check("next: /go?to=ftp%3A%2F%2Fapp%3A§%40files.internal", &format!("{password}%21"), "url-credential");
    check("header: Basic §", &base64("app:tulips"), "authorization-header");
    check("{\"auths\": {\"registry\": {\"auth\": \"§\"}}}", &base64(&format!("app:{password}")), "generic-key");
    check("kind: Secret\ndata:\n  smtp: §\n", &base64(&password), "kubernetes-secret");
}

#[test]
fn encoded_placeholders_and_deep_nests_are_not_reported() {
    for text in [
        format!("header: Basic {}", base64("username:password")),
        format!("kind: Secret\ndata:\n  password: {}", base64("changeme")),
        format!("text: {}", base64("Nothing in this sentence is worth hiding.")),
        base64(&base64(&base64(&base64(&invent("ghp_<a30><crc>"))))),
    ] {
        assert_eq!(found(SCANNING, "a.yaml", &text), [], "{text}");
    }
}
