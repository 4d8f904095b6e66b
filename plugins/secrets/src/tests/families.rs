//! Tokens of a kind that the catalog does not list, which are known by their provider's stem.

use agentsec_sdk::Confidence::Medium;

use super::encoded::base64;
use super::{MASKING, SCANNING, UNTRUSTED, check, found, invent, scan, scan_all};
use crate::catalog::FAMILIES;

/// A rule, and a kind or a version that no form has.
const UNSEEN: &[(&str, &str)] = &[
    ("age-key", "AGE-SECRET-KEY-PQ-1<U58>"),
    ("anthropic-key", "sk-ant-usr-<a97>"),
    ("anthropic-key", "sk-ant-org-svc04-<u95>"),
    ("anthropic-key", "sk-ant-api03-<a400>"),
    ("apify-token", "apify_ui_<a36>"),
    ("atlassian-token", "ATATT4x<u186>"),
    ("atlassian-token", "ATCTT4x<u186>"),
    ("axiom-token", "xaot-<h8>-<h4>-<h4>-<h4>-<h12>"),
    ("buildkite-token", "bkzt_<a60>"),
    ("circleci-token", "CCIORG_<a22>_<h40>"),
    ("cloudflare-token", "cfzt_<a48>"),
    ("cockroachdb-key", "CCDB2_<a22>_<a40>"),
    ("crates-io-token", "cio_org_<a32>"),
    ("datadog-token", "ddorg_<a40>"),
    ("deno-token", "ddo_<a36>"),
    ("digitalocean-token", "dop_v2_<h64>"),
    ("docker-swarm-token", "SWMTKN-2-<h50>-<h25>"),
    ("docker-token", "dckr_svc_<u32>"),
    ("doppler-token", "dp.org.<a43>"),
    ("dropbox-token", "sl.t.<u200>"),
    ("dynatrace-token", "dt0g02.<U24>.<U64>"),
    ("figma-token", "figu_<u40>"),
    ("fly-token", "fm3_<b300>"),
    ("frameio-token", "fio-s-<u64>"),
    ("github-fine-grained-token", "github_org_<a22>_<a59>"),
    ("github-token", "ghk_<a36>"),
    ("gitlab-token", "glzat-<u26>"),
    ("gitlab-token", "glzat-<u40>.01.<h9>"),
    ("grafana-token", "glz_<a32>_<h8>"),
    ("hubspot-token", "pat-ca1-<h8>-<h4>-<h4>-<h4>-<h12>"),
    ("huggingface-token", "hf_oauth_<a40>"),
    ("langsmith-key", "lsv3_ws_<h32>_<h10>"),
    ("linear-key", "lin_wh_<a44>"),
    ("mongodb-atlas-secret", "mdb_org_sk_<u40>"),
    ("netlify-token", "nfz_<a36>"),
    ("newrelic-user-key", "NRZK-<U27>"),
    ("onesignal-key", "os_v3_app_<h100>"),
    ("openai-key", "sk-team-<u150>"),
    ("openrouter-key", "sk-or-v2-<h64>"),
    ("paddle-key", "pdl_ntfset_<h26>_<a32>"),
    ("planetscale-token", "pscale_app_<u43>"),
    ("polar-token", "polar_rt_<a43>"),
    ("posthog-key", "phz_<a47>"),
    ("prefect-key", "pnz_<a36>"),
    ("sentry-app-token", "sntryz_<h64>"),
    ("shopify-token", "shpua_<h32>"),
    ("slack-app-token", "xapp-2-<U11>-<h64>"),
    ("slack-bot-token", "xoxb-2-<d12>-<d13>-<a40>"),
    ("slack-bot-token", "xwfp-<d12>-<d13>-<d13>-<h32>"),
    ("slack-user-token", "xoxa-2-<d12>-<d12>-<d12>-<h32>"),
    ("sonarqube-token", "sqz_<h40>"),
    ("square-token", "sq0rtp-<u43>"),
    ("stripe-key", "rk_org_live_<a99>"),
    ("stripe-key", "sk_prod_<a99>"),
    ("stripe-test-key", "rk_org_test_<a99>"),
    ("stripe-test-key", "sk_org_test_<a99>"),
    ("supabase-secret-key", "sb_admin_<a22>_<a8>"),
    ("supabase-token", "sbp_v1_<h40>"),
    ("tailscale-key", "tskey-node-<a12>-<a32>"),
    ("tavily-key", "tvly-team-<a32>"),
    ("together-key", "tgp_v2_<u43>"),
    ("vault-token", "hvp.<u90>"),
    ("vercel-token", "vcz_<a56>"),
    ("wandb-key", "wandb_v2_<a77>"),
];

#[test]
fn every_family_has_a_sample() {
    for family in FAMILIES {
        let is_its = |(rule, template): &(&str, &str)| *rule == family.format && template.starts_with(family.stem);
        assert!(UNSEEN.iter().any(is_its), "`{}` needs a sample", family.stem);
    }
}

#[test]
fn an_unseen_member_is_reported_once_and_masked() {
    for (rule, template) in UNSEEN {
        let token = invent(template);
        for setting in ["POOL = [\"@\"]", "Use @.", "é@é", "see?q=%20&r=@&s=1"] {
            let text = setting.replace('@', &token);
            assert_eq!(found(SCANNING, "a.py", &text), [(rule.to_string(), &*token)], "{text}");
            assert!(found(MASKING, "a.py", &text).iter().any(|(_, secret)| *secret == token), "{text}");
        }
        let encoded = base64(&token);
        check(SCANNING, &encoded, &[(rule, Medium, &encoded)]);
    }
}

#[test]
fn nearly_every_random_body_is_found() {
    for (shape, least) in [("sk-ant-usr-<u95>", 498), ("ghk_<a36>", 490), ("shpua_<h32>", 490), ("glzat-<u20>", 440)] {
        let lines: String = (0..500).map(|seed| invent(&format!("{shape} # {seed}\n"))).collect();
        let count = scan(SCANNING, "a.txt", &lines).len();
        assert!(count >= least, "{count} of 500 like {shape}");
    }
}

#[test]
fn a_member_that_its_context_gives_away_keeps_that_rule_and_is_not_downgraded() {
    let token = invent("sk-ant-usr-<a97>");
    for (path, setting, rule) in [
        ("a.py", "key = '@'", "generic-key"),
        ("tests/a.py", "API_KEY = '@'", "generic-key"),
        ("README.md", "Authorization: Bearer @", "authorization-header"),
    ] {
        let text = setting.replace('@', &token);
        assert_eq!(found(SCANNING, path, &text), [(rule.to_owned(), &*token)]);
        assert_eq!(scan_all(SCANNING, path, &text)[0].confidence, Medium);
    }
}

#[test]
fn identifiers_slugs_and_public_keys_are_neither_reported_nor_masked() {
    for template in [
        "sk-ant-colony-optimisation-for-the-travelling-salesman-in-2024-part-2",
        "sk-telecom-Announces-Its-New-5G-Plan-For-Seoul-And-Busan-2025",
        "sk-estimator-id-<h8>-<h4>-<h4>-<h4>-<h12>",
        "sk-build-<h64>",
        "sk-hynix-opens-a-plant-near-the-capital-<a12>",
        "sk_buff_allocateWithHeadroomForIPv6Header2",
        "sk_X509_EXTENSION_pop_free_and_reset_ALL_Entries",
        "ghc_compileModuleWithOptimisationLevel2AndProfiling",
        "glsl-<a24> global-<a24> glint-button-primary-<a8>",
        "hf_model_Llama3_8B_Instruct_Q4_K_M_GGUF_v2_final",
        "hvx.convertUtf8ToUtf16LittleEndian",
        "php_<a43> sql_<h40> doc_v1_<h64> xoxo-<h32>",
        "phc_<a43> sb_publishable_<a22>_<a8> sq0idp-<u22> pk_live_<a99>",
        "<a40>-ghk_<a36>-<a40>",
    ] {
        let text = invent(template);
        check(UNTRUSTED, &text, &[]);
        check(MASKING, &text, &[]);
    }
}

#[test]
fn a_placeholder_is_only_masked() {
    let text = invent("sk-ant-usr-<a40>EXAMPLE<a40>");
    check(SCANNING, &text, &[]);
    check(MASKING, &text, &[("anthropic-key", Medium, &text)]);
}
