//! Clouds and hosting.

use agentsec_sdk::Severity::Critical;

use crate::format::{ANY, Class, Format, SECRET, infix, named, prefix};
use crate::shape::Part::{Text, Uuid};
use crate::shape::{ALNUM, BASE64, BASE64_URL, HEX, UPPER_ALNUM, between, exactly};
use crate::structure;

pub const FORMATS: &[Format] = &[
    Format::new("alibaba-access-key-id", "Alibaba Cloud AccessKey ID", &[prefix(&["LTAI"], &[between(12, 22, ALNUM)])])
        .class(Class::KeyId { secret_len: 30 }),
    Format::new(
        "alibaba-secret-key",
        "Alibaba Cloud AccessKey secret",
        &[named(&["alibaba", "aliyun", "alicloud"], SECRET, &[exactly(30, ALNUM)])],
    )
    .severity(Critical),
    Format::new(
        "aws-access-key-id",
        "AWS access key ID",
        &[prefix(&["AKIA", "ASIA", "ABIA", "ACCA"], &[exactly(16, UPPER_ALNUM)]).checked(structure::aws_key_id)],
    )
    .class(Class::KeyId { secret_len: 40 }),
    Format::new(
        "aws-secret-key",
        "AWS secret access key",
        &[
            named(&["secret_access_key", "secret-access-key", "secretaccesskey"], ANY, &[exactly(40, BASE64)]),
            named(&["aws"], &["secret"], &[exactly(40, BASE64)]),
        ],
    )
    .severity(Critical),
    Format::new(
        "aws-session-token",
        "AWS session token",
        &[named(&["aws"], &["session", "security"], &[between(100, 4000, BASE64.and("="))])],
    ),
    Format::new(
        "cloudflare-global-key",
        "Cloudflare global API key",
        &[
            prefix(&["cfk_"], &[between(40, 56, ALNUM)]),
            named(&["cloudflare", "cf_api"], &["key"], &[between(37, 45, HEX)]),
        ],
    )
    .severity(Critical),
    Format::new(
        "cloudflare-origin-key",
        "Cloudflare Origin CA key",
        &[prefix(&["v1.0-"], &[exactly(24, HEX), Text("-"), exactly(146, HEX)])],
    ),
    Format::new(
        "cloudflare-token",
        "Cloudflare API token",
        &[
            prefix(&["cfut_", "cfat_"], &[between(40, 56, ALNUM)]),
            named(&["cloudflare", "cf_api", "cf_token"], SECRET, &[exactly(40, BASE64_URL)]),
        ],
    ),
    Format::new("deno-token", "Deno Deploy token", &[prefix(&["ddp_", "ddw_"], &[exactly(36, ALNUM)])]),
    Format::new(
        "digitalocean-token",
        "DigitalOcean token",
        &[
            prefix(&["dop_v1_", "doo_v1_", "dor_v1_"], &[exactly(64, HEX)]),
            named(&["digitalocean", "digital_ocean"], SECRET, &[exactly(64, HEX)]),
        ],
    ),
    Format::new("fastly-token", "Fastly API token", &[named(&["fastly"], SECRET, &[exactly(32, BASE64_URL)])]),
    Format::new(
        "firebase-server-key",
        "Firebase Cloud Messaging server key",
        &[infix(exactly(11, BASE64_URL), &[":APA91b"], &[between(120, 180, BASE64_URL)])
            .checked(structure::firebase_server_key)],
    ),
    // A macaroon opens with a run of zeros, which must not be taken for its random part.
    Format::new(
        "fly-token",
        "Fly.io token",
        &[
            prefix(&["fm2_", "fm1a_", "fm1r_"], &[exactly(24, BASE64), between(76, 4000, BASE64.and("="))]),
            prefix(&["fo1_"], &[exactly(43, BASE64_URL)]),
        ],
    ),
    Format::new(
        "google-access-token",
        "Google OAuth access token",
        &[prefix(&["ya29."], &[between(60, 2048, BASE64_URL.and("."))])],
    ),
    Format::new("google-api-key", "Google API key", &[prefix(&["AIza"], &[exactly(35, BASE64_URL)])])
        .class(Class::GoogleApiKey),
    Format::new(
        "google-client-secret",
        "Google OAuth client secret",
        &[prefix(&["GOCSPX-"], &[exactly(28, BASE64_URL)])],
    ),
    Format::new(
        "google-refresh-token",
        "Google OAuth refresh token",
        &[prefix(&["1//0"], &[between(80, 200, BASE64_URL)])],
    ),
    Format::new(
        "heroku-key",
        "Heroku API key",
        &[prefix(&["HRKU-"], &[between(36, 80, BASE64_URL)]), named(&["heroku"], SECRET, &[Uuid])],
    ),
    Format::new(
        "hetzner-token",
        "Hetzner Cloud API token",
        &[named(&["hcloud", "hetzner"], SECRET, &[exactly(64, ALNUM)])],
    ),
    Format::new(
        "ibm-cloud-key",
        "IBM Cloud API key",
        &[named(&["ibm", "ibmcloud"], SECRET, &[between(42, 44, BASE64_URL)])],
    ),
    Format::new("linode-token", "Linode API token", &[named(&["linode"], SECRET, &[exactly(64, HEX)])]),
    Format::new(
        "netlify-token",
        "Netlify token",
        &[
            prefix(&["nfp_", "nfc_", "nfo_", "nfu_", "nfb_"], &[between(36, 44, ALNUM)]),
            named(&["netlify"], SECRET, &[between(40, 64, BASE64_URL)]),
        ],
    ),
    Format::new("render-key", "Render API key", &[prefix(&["rnd_"], &[between(28, 32, ALNUM)])]),
    Format::new("scaleway-key", "Scaleway secret key", &[named(&["scaleway", "scw_secret"], SECRET, &[Uuid])]),
    Format::new("tencent-secret-id", "Tencent Cloud SecretId", &[prefix(&["AKID"], &[exactly(32, ALNUM)])]),
    Format::new(
        "vercel-token",
        "Vercel token",
        &[
            prefix(&["vcp_", "vci_", "vca_", "vcr_", "vck_"], &[between(50, 70, ALNUM)]),
            named(&["vercel"], &["token"], &[exactly(24, ALNUM)]),
        ],
    ),
    Format::new("vultr-key", "Vultr API key", &[named(&["vultr"], SECRET, &[exactly(36, UPPER_ALNUM)])]),
    Format::new("yandex-api-key", "Yandex Cloud API key", &[prefix(&["AQVN"], &[between(35, 38, BASE64_URL)])]),
    Format::new(
        "yandex-iam-token",
        "Yandex Cloud IAM token",
        &[prefix(&["t1."], &[between(20, 600, BASE64_URL.and("=")), Text("."), exactly(86, BASE64_URL)])],
    ),
    Format::new(
        "yandex-oauth-token",
        "Yandex OAuth token",
        &[prefix(&["y0_", "y1_", "y2_", "y3_"], &[between(55, 80, BASE64_URL)])],
    ),
];
