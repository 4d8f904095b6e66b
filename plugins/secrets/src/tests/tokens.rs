//! Tokens: samples of each format, what may stand around them, and what only looks like them.

mod manual;
mod names;
mod samples;
mod structures;

use std::collections::BTreeSet;

use agentsec_sdk::Confidence::{High, Low, Medium};

use super::{MASKING, SCANNING, check, invent, jwt, quote, scan};
use crate::catalog;
use crate::format::{Anchor, Format};

const HS256: &str = r#"{"alg":"HS256","typ":"JWT"}"#;

/// A format, the name that its token is assigned to, and the token.
fn samples() -> Vec<(&'static Format, &'static str, String)> {
    let plain = samples::SAMPLES.iter().map(|&(id, name, template)| (id, name, invent(template)));
    let structured = structures::samples().into_iter().map(|(id, token)| (id, "key", token));
    let format = |id| catalog::formats().find(|format| format.id == id).expect(id);
    plain.chain(structured).map(|(id, name, token)| (format(id), name, token)).collect()
}

#[test]
fn every_format_has_a_sample_and_an_id_and_title_of_its_own() {
    let count = catalog::formats().count();
    assert_eq!(catalog::formats().map(|format| format.id).collect::<BTreeSet<_>>().len(), count);
    assert_eq!(catalog::formats().map(|format| format.title).collect::<BTreeSet<_>>().len(), count);
    let samples = samples();
    for format in catalog::formats() {
        let count = samples.iter().filter(|(it, ..)| it.id == format.id).count();
        assert!(count >= format.forms.len(), "{} needs a sample of each form", format.id);
    }
}

#[test]
fn every_format_is_found_in_every_setting() {
    for (format, name, token) in samples() {
        for setting in [
            "NAME = \"@\"\n",
            "a: 1\r\nNAME: '@'\r\nb: 2\r\n",
            r#"{"NAME":"@","b":2}"#,
            "https://example.com/a?NAME=@&b=2",
            "export NAME=@",
        ] {
            let text = setting.replace("NAME", name).replace('@', &token);
            check(SCANNING, &text, &[(format.id, if format.heuristic { Medium } else { High }, &token)]);
        }
    }
}

#[test]
fn every_format_is_masked_whole() {
    for (format, name, token) in samples() {
        let text = format!("{name} = \"{token}\"\n");
        let findings = scan(MASKING, "", &text);
        let mut own = findings.iter().filter(|finding| finding.rule_id == format.rule_id());
        assert!(own.any(|finding| quote(&text, &finding.secrets[0]) == token), "{text}");
    }
}

#[test]
fn no_format_is_found_when_cut_short_or_filled_with_a_placeholder() {
    for (format, name, token) in samples() {
        let forms = || format.forms.iter().filter(|form| !matches!(form.anchor, Anchor::Name(_)));
        let keyword =
            forms().flat_map(|form| form.keywords).find_map(|it| Some(token.find(it)?..token.find(it)? + it.len()));
        let fill = |filler: char| {
            let is_kept =
                |at, it: char| keyword.as_ref().is_some_and(|keyword| keyword.contains(&at)) || !it.is_alphanumeric();
            token.char_indices().map(|(at, it)| if is_kept(at, it) { it } else { filler }).collect::<String>()
        };
        for value in [token[..(token.len() / 2).min(22)].to_owned(), fill('x'), fill('X'), fill('0')] {
            let text = format!("{name} = \"{value}\"\n");
            assert!(scan(SCANNING, "src/app.py", &text).iter().all(|it| it.rule_id != format.rule_id()), "{text}");
        }
    }
}

#[test]
fn every_prefix_of_a_form_finds_the_same_tokens() {
    for (format, _, token) in samples().into_iter().filter(|(_, name, _)| *name == "key") {
        for form in format.forms.iter().filter(|form| matches!(form.anchor, Anchor::Prefix)) {
            let Some(rest) = form.keywords.iter().filter_map(|it| token.strip_prefix(it)).min_by_key(|it| it.len())
            else {
                continue;
            };
            if crate::shape::fit(form.shape, rest.as_bytes(), 0..0).is_some_and(|fit| fit.range.end == rest.len()) {
                for token in form.keywords.iter().map(|keyword| format!("{keyword}{rest}")) {
                    let findings = scan(SCANNING, "src/app.py", &token);
                    let found: Vec<_> =
                        findings.iter().map(|it| (it.rule_id.clone(), quote(&token, &it.span))).collect();
                    assert_eq!(found, [(format.rule_id(), token.as_str())]);
                }
            }
        }
    }
}

#[test]
fn a_token_is_found_whatever_surrounds_it() {
    let token = invent("ghp_<a30><crc>");
    for text in ["@", "é@é", "https://x:@/repo", r#""a\n@\n""#, "token%3D@%26", r"\u0022@", "A_@", "a\r\n@\r\n"] {
        check(SCANNING, &text.replace('@', &token), &[("github-token", High, &token)]);
    }
    let bot = invent("<d10>:AA<u33>");
    check(SCANNING, &format!("https://api.telegram.org/bot{bot}/getMe"), &[("telegram-token", High, &bot)]);
}

#[test]
fn placeholders_are_not_findings_but_are_masked() {
    for text in [
        invent("AKIA<U9>EXAMPLE"),
        format!("ghp_{}", "x".repeat(36)),
        format!("sk_live_{}", "ab12".repeat(6)),
        invent("sk-proj-YOUR_KEY_<a40>"),
        invent("hf_<a20>12345678<a6>"),
        invent("sk_test_4eC39HqLyjWD<a12>"),
        format!("glpat-{}", "put-the-token-in-this-place"),
        invent("blobAKIA<U16>"),
        invent("AKIA<U17>"),
        jwt(HS256, r#"{"sub":"1234567890"}"#),
        jwt(HS256, r#"{"role":"anon"}"#),
        jwt(r#"{"kind":"other"}"#, r#"{"sub":"deploy"}"#),
    ] {
        check(SCANNING, &text, &[]);
        assert_eq!(scan(MASKING, "", &text).len(), 1, "{text}");
    }
}

#[test]
fn prefixes_keep_their_letter_case() {
    check(MASKING, &invent("akia<U16> GHP_<a36>"), &[]);
}

#[test]
fn a_stretch_of_base64_is_not_a_token() {
    let id = invent("AKIA<U16>");
    check(SCANNING, &invent("<b40>+@/<b40>").replace('@', &id), &[]);
    let url = format!("https://example.com/v2/accounts/production/credentials/{id}/status");
    check(SCANNING, &url, &[("aws-access-key-id", High, &id)]);
}

#[test]
fn an_identifier_is_not_a_token() {
    check(SCANNING, "npg_connectPools(re_validate_theResponseHeaderEntries)", &[]);
    check(MASKING, "isSuspiciousLoginAttemptForTheCurrentUserSession", &[]);
}

#[test]
fn keys_that_are_made_to_be_published_are_not_findings() {
    for template in [
        "STRIPE_KEY=pk_live_<a99>",
        "SUPABASE_KEY=sb_publishable_<a22>_<a8>",
        "POSTHOG_KEY=phc_<a43>",
        "MAPBOX_TOKEN=pk.eyJ<u70>.<u22>",
        "SENTRY_DSN=https://<h32>@o<d6>.ingest.sentry.io/<d7>",
        "DATADOG_CLIENT_TOKEN=pub<h32>",
        "ALGOLIA_API_KEY=<h32>",
        "ALGOLIA_SEARCH_KEY=<h32>",
        "MAILGUN_PUBLIC_KEY=pubkey-<h32>",
        "device = <u11>:APA91b<u134>",
    ] {
        check(SCANNING, &invent(template), &[]);
    }
}

#[test]
fn the_masker_finds_tokens_that_touch() {
    let [first, second] = ["AKIA<U16>", "npm_<a36>"].map(invent);
    check(MASKING, &format!("{first}{second}"), &[("aws-access-key-id", High, &first), ("npm-token", High, &second)]);
}

#[test]
fn only_heuristic_formats_are_downgraded_in_tests() {
    let text = format!("{} {}", invent("ghp_<a30><crc>"), jwt(HS256, r#"{"sub":"deploy"}"#));
    let confidences: Vec<_> = scan(SCANNING, "tests/a.py", &text).iter().map(|it| it.confidence).collect();
    assert_eq!(confidences, [High, Low]);
}

#[test]
fn a_vendors_initials_must_start_a_word() {
    let count = |name: &str| scan(SCANNING, "src/app.py", &invent(&format!("{name} = '<h32>'"))).len();
    assert_eq!([count("my_dd_api_key"), count("add_api_key")], [1, 0]);
}
