//! The stems that providers keep when they add a kind or a version of token. No two families take the same text.

use crate::family::Body::{AnyCase, Mixed, Uuid};
use crate::family::Family;
use crate::shape::Part::{self, Text};
use crate::shape::{ALNUM, Alphabet, BASE64, BASE64_URL, DIGITS, LOWER, LOWER_ALNUM, UPPER, between, exactly};

const LETTER: Part = exactly(1, LOWER);
const KIND: Part = between(2, 16, LOWER_ALNUM);
const VERSION: Part = between(1, 2, DIGITS);

const SNAKE: Alphabet = ALNUM.and("_");
const KEBAB: Alphabet = ALNUM.and("-");
const DOTTED: Alphabet = BASE64_URL.and(".");

pub const FAMILIES: &[Family] = &[
    // AI
    Family::new("anthropic-key", "sk-ant-", &[], Mixed(32, BASE64_URL)),
    Family::new("huggingface-token", "hf_", &[KIND, Text("_")], Mixed(30, DOTTED)),
    Family::new("langsmith-key", "lsv", &[VERSION, Text("_"), KIND, Text("_")], AnyCase(32, SNAKE)),
    Family::new("openai-key", "sk-", &[between(2, 16, ALNUM), Text("-")], Mixed(40, BASE64_URL)).except("ant or"),
    Family::new("openrouter-key", "sk-or-", &[KIND, Text("-")], AnyCase(40, BASE64_URL)),
    Family::new("tavily-key", "tvly-", &[], Mixed(28, KEBAB)),
    Family::new("together-key", "tgp_v", &[VERSION, Text("_")], Mixed(36, BASE64_URL)),
    Family::new("wandb-key", "wandb_v", &[VERSION, Text("_")], Mixed(40, SNAKE)),
    // Clouds
    Family::new("cloudflare-token", "cf", &[between(1, 3, LOWER), Text("_")], Mixed(40, ALNUM)).except("cfg"),
    Family::new("deno-token", "dd", &[LETTER, Text("_")], Mixed(36, ALNUM)),
    Family::new("digitalocean-token", "do", &[LETTER, Text("_v"), VERSION, Text("_")], AnyCase(64, ALNUM))
        .except("doc dom dot"),
    Family::new(
        "fly-token",
        "fm",
        &[exactly(1, DIGITS), between(0, 1, LOWER), Text("_"), exactly(24, BASE64)],
        Mixed(76, BASE64.and("=")),
    ),
    Family::new("netlify-token", "nf", &[LETTER, Text("_")], Mixed(36, ALNUM)).except("nfs nft"),
    Family::new("vercel-token", "vc", &[LETTER, Text("_")], Mixed(50, ALNUM)),
    // Databases
    Family::new("cockroachdb-key", "CCDB", &[VERSION, Text("_")], Mixed(40, SNAKE)),
    Family::new("mongodb-atlas-secret", "mdb_", &[KIND, Text("_sk_")], Mixed(36, BASE64_URL)),
    Family::new("planetscale-token", "pscale_", &[KIND, Text("_")], Mixed(32, BASE64_URL)),
    Family::new("supabase-secret-key", "sb_", &[KIND, Text("_")], Mixed(31, BASE64_URL)).except("publishable"),
    Family::new("supabase-token", "sbp_", &[KIND, Text("_")], AnyCase(40, SNAKE)),
    // Source hosts, development and registries
    Family::new("atlassian-token", "ATATT", &[VERSION], Mixed(100, BASE64_URL.and("="))),
    Family::new("atlassian-token", "ATCTT", &[VERSION], Mixed(100, BASE64_URL.and("="))),
    Family::new("buildkite-token", "bk", &[between(2, 3, LOWER), Text("_")], Mixed(40, DOTTED)),
    Family::new("circleci-token", "CCI", &[exactly(3, UPPER), Text("_")], AnyCase(56, SNAKE)),
    Family::new("crates-io-token", "cio_", &[KIND, Text("_")], Mixed(32, ALNUM)),
    Family::new("docker-token", "dckr_", &[KIND, Text("_")], Mixed(24, BASE64_URL)),
    Family::new("github-fine-grained-token", "github_", &[KIND, Text("_")], Mixed(60, SNAKE)),
    Family::new("github-token", "gh", &[between(1, 2, LOWER), Text("_")], Mixed(30, SNAKE)),
    Family::new("gitlab-token", "gl", &[between(2, 8, LOWER), Text("-")], Mixed(20, DOTTED)).except(
        "glad glance glass gleam glide glider glitch glob global globals globe glory gloss glossary glow glsl gltf \
         glue glyph glyphicon glyphs",
    ),
    Family::new("sonarqube-token", "sq", &[LETTER, Text("_")], AnyCase(40, ALNUM)).except("sqb sql sqs"),
    // Infrastructure
    Family::new("age-key", "AGE-SECRET-KEY-", &[], AnyCase(58, KEBAB)),
    Family::new("docker-swarm-token", "SWMTKN-", &[VERSION, Text("-")], AnyCase(60, KEBAB)),
    Family::new("doppler-token", "dp.", &[KIND, Text(".")], Mixed(40, DOTTED)),
    Family::new("prefect-key", "pn", &[LETTER, Text("_")], Mixed(36, ALNUM)).except("png"),
    Family::new("tailscale-key", "tskey-", &[], Mixed(24, KEBAB)),
    Family::new("vault-token", "hv", &[LETTER, Text(".")], Mixed(24, BASE64_URL)),
    // Messaging
    Family::new("onesignal-key", "os_v", &[VERSION, Text("_"), KIND, Text("_")], AnyCase(80, ALNUM)),
    Family::new("slack-app-token", "xapp-", &[VERSION, Text("-")], AnyCase(40, KEBAB)),
    Family::new("slack-bot-token", "xoxb-", &[], AnyCase(24, KEBAB)),
    Family::new("slack-bot-token", "xwfp-", &[], AnyCase(24, KEBAB)),
    Family::new("slack-user-token", "xox", &[LETTER, Text("-")], AnyCase(24, KEBAB)).except("xoxb xoxo"),
    // Monitoring
    Family::new("axiom-token", "xa", &[LETTER, Text("t-")], Uuid),
    Family::new("datadog-token", "dd", &[exactly(3, LOWER), Text("_")], Mixed(30, SNAKE)),
    Family::new("dynatrace-token", "dt0", &[LETTER, exactly(2, DIGITS), Text(".")], AnyCase(64, ALNUM.and("."))),
    Family::new("grafana-token", "gl", &[between(1, 2, LOWER), Text("_")], Mixed(32, BASE64.and("_="))),
    Family::new("newrelic-user-key", "NR", &[exactly(2, UPPER), Text("-")], AnyCase(27, ALNUM)).except("NRBR NRJS"),
    Family::new("posthog-key", "ph", &[LETTER, Text("_")], Mixed(40, ALNUM)).except("phc php"),
    Family::new("sentry-app-token", "sntry", &[LETTER, Text("_")], AnyCase(48, BASE64.and("_="))),
    // Payments
    Family::new("paddle-key", "pdl_", &[KIND, Text("_")], Mixed(32, SNAKE)).except("sdbx"),
    Family::new("polar-token", "polar_", &[between(2, 4, LOWER), Text("_")], Mixed(40, BASE64_URL)).except("ci cl"),
    Family::new("shopify-token", "shp", &[between(2, 3, LOWER), Text("_")], AnyCase(32, ALNUM)),
    Family::new("square-token", "sq0", &[exactly(3, LOWER), Text("-")], Mixed(22, BASE64_URL))
        .except("sq0idb sq0idp sq0ids"),
    Family::new("stripe-key", "rk_", &[KIND, Text("_")], Mixed(24, SNAKE)).except("test"),
    Family::new("stripe-key", "sk_", &[KIND, Text("_")], Mixed(24, SNAKE)).except("test"),
    Family::new("stripe-test-key", "rk_", &[KIND, Text("_test_")], Mixed(24, ALNUM)),
    Family::new("stripe-test-key", "sk_", &[KIND, Text("_test_")], Mixed(24, ALNUM)),
    // Other services
    Family::new("apify-token", "apify_", &[KIND, Text("_")], Mixed(32, SNAKE)),
    Family::new("dropbox-token", "sl.", &[LETTER, Text(".")], Mixed(130, BASE64_URL)),
    Family::new("figma-token", "fig", &[LETTER, Text("_")], Mixed(38, BASE64_URL)),
    Family::new("frameio-token", "fio-", &[LETTER, Text("-")], Mixed(60, BASE64_URL)),
    Family::new("hubspot-token", "pat-", &[exactly(2, LOWER), VERSION, Text("-")], Uuid),
    Family::new("linear-key", "lin_", &[KIND, Text("_")], Mixed(40, ALNUM)),
];
