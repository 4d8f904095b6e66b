//! Infrastructure tools, secret managers, and keys that any software may make.

use agentsec_sdk::Severity::{Critical, Medium};

use crate::format::{ANY, Class, Format, SECRET, infix, named, prefix};
use crate::shape::Part::Text;
use crate::shape::{ALNUM, BASE64, BASE64_URL, HEX, LOWER_ALNUM, UPPER_ALNUM, between, exactly};
use crate::structure;

pub const FORMATS: &[Format] = &[
    Format::new(
        "age-key",
        "age secret key",
        &[prefix(&["AGE-SECRET-KEY-1"], &[exactly(58, UPPER_ALNUM)]).checked(structure::bech32)],
    )
    .heuristic(),
    Format::new(
        "docker-swarm-token",
        "Docker Swarm join token",
        &[prefix(&["SWMTKN-1-"], &[between(45, 60, LOWER_ALNUM), Text("-"), between(20, 30, LOWER_ALNUM)])],
    ),
    Format::new(
        "doppler-service-token",
        "Doppler service token",
        &[
            prefix(&["dp.st."], &[between(2, 35, BASE64_URL), Text("."), between(40, 44, ALNUM)]),
            prefix(&["dp.st."], &[between(40, 44, ALNUM)]),
        ],
    ),
    Format::new(
        "doppler-token",
        "Doppler token",
        &[prefix(&["dp.pt.", "dp.ct.", "dp.sa.", "dp.scim.", "dp.audit."], &[between(40, 44, ALNUM)])],
    ),
    Format::new(
        "jwt",
        "JSON Web Token",
        &[prefix(
            &["eyJ"],
            &[
                between(10, 512, BASE64_URL),
                Text(".ey"),
                between(8, 8192, BASE64_URL),
                Text("."),
                between(40, 1400, BASE64_URL),
            ],
        )
        .checked(structure::jwt)],
    )
    .class(Class::WebToken)
    .severity(Medium)
    .heuristic(),
    Format::new(
        "laravel-key",
        "Laravel application key",
        &[named(&["app_key"], ANY, &[Text("base64:"), exactly(43, BASE64), Text("=")])],
    )
    .heuristic(),
    Format::new(
        "ngrok-token",
        "ngrok token",
        &[named(&["ngrok"], SECRET, &[between(24, 30, ALNUM), Text("_"), between(18, 24, ALNUM)])],
    ),
    // Its groups are taken as one run, since each is too short to tell from a placeholder.
    Format::new(
        "onepassword-secret-key",
        "1Password Secret Key",
        &[prefix(&["A3-"], &[exactly(6, UPPER_ALNUM), Text("-"), between(29, 30, UPPER_ALNUM.and("-"))])],
    ),
    Format::new(
        "onepassword-token",
        "1Password service account token",
        &[prefix(&["ops_eyJ"], &[between(200, 2000, BASE64.and("-_="))])],
    )
    .severity(Critical),
    Format::new("openshift-token", "OpenShift access token", &[prefix(&["sha256~"], &[exactly(43, BASE64_URL)])]),
    Format::new("prefect-key", "Prefect API key", &[prefix(&["pnu_", "pnb_"], &[exactly(36, ALNUM)])]),
    Format::new("pulumi-token", "Pulumi access token", &[prefix(&["pul-"], &[exactly(40, HEX)])]),
    Format::new(
        "tailscale-key",
        "Tailscale key",
        &[prefix(
            &["tskey-auth-", "tskey-api-", "tskey-client-", "tskey-scim-", "tskey-webhook-"],
            &[between(8, 24, ALNUM), Text("-"), between(16, 64, ALNUM)],
        )],
    ),
    Format::new(
        "terraform-token",
        "HCP Terraform token",
        &[infix(exactly(14, ALNUM), &[".atlasv1."], &[between(60, 90, BASE64_URL)])],
    ),
    Format::new(
        "vault-token",
        "HashiCorp Vault token",
        &[
            prefix(&["hvs.", "hvb.", "hvr."], &[between(24, 500, BASE64_URL)]),
            named(&["vault"], SECRET, &[Text("s."), exactly(24, ALNUM)]),
        ],
    ),
    Format::new(
        "wireguard-key",
        "WireGuard private key",
        &[named(&["wireguard", "wg_private"], &["private", "preshared"], &[exactly(43, BASE64), Text("=")])],
    )
    .heuristic(),
];
