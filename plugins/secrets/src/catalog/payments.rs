//! Payments, banking and commerce.

use agentsec_sdk::Severity::{Critical, Low};

use crate::format::{Format, SECRET, named, prefix};
use crate::shape::Part::{Text, Uuid};
use crate::shape::{ALNUM, BASE64, BASE64_URL, DIGITS, HEX, LOWER_ALNUM, between, exactly};

pub const FORMATS: &[Format] = &[
    Format::new(
        "adyen-key",
        "Adyen API key",
        &[named(
            &["adyen"],
            SECRET,
            &[
                Text("AQE"),
                between(60, 200, BASE64.and("=")),
                Text("-"),
                between(40, 48, BASE64.and("=")),
                Text("-"),
                between(10, 40, BASE64_URL.and("!#$%()*+,./:;<=>?@[]^{|}~")),
            ],
        )],
    )
    .severity(Critical),
    Format::new(
        "braintree-token",
        "Braintree access token",
        &[
            prefix(&["access_token$production$"], &[exactly(16, LOWER_ALNUM), Text("$"), exactly(32, HEX)]),
            named(&["braintree"], &["private"], &[exactly(32, HEX)]),
        ],
    )
    .severity(Critical),
    Format::new("duffel-token", "Duffel live token", &[prefix(&["duffel_live_"], &[exactly(43, BASE64_URL)])]),
    Format::new("easypost-key", "EasyPost API key", &[prefix(&["EZAK"], &[exactly(54, ALNUM)])]),
    Format::new(
        "flutterwave-key",
        "Flutterwave secret key",
        &[
            prefix(&["FLWSECK-"], &[exactly(32, LOWER_ALNUM), Text("-X")]),
            prefix(&["FLWSECK-"], &[exactly(32, LOWER_ALNUM), Text("-"), between(8, 16, LOWER_ALNUM), Text("-X")]),
        ],
    )
    .severity(Critical),
    Format::new(
        "gocardless-token",
        "GoCardless live token",
        &[named(&["gocardless"], SECRET, &[Text("live_"), exactly(40, BASE64_URL)])],
    )
    .severity(Critical),
    Format::new(
        "mercadopago-token",
        "Mercado Pago access token",
        &[prefix(
            &["APP_USR-"],
            &[
                between(10, 20, DIGITS),
                Text("-"),
                exactly(6, DIGITS),
                Text("-"),
                exactly(32, HEX),
                Text("-"),
                between(6, 12, DIGITS),
            ],
        )],
    )
    .severity(Critical),
    Format::new(
        "mercury-token",
        "Mercury API token",
        &[prefix(
            &["mercury_production_"],
            &[between(3, 6, LOWER_ALNUM), Text("_"), between(40, 50, ALNUM), Text("_yrucrem")],
        )],
    )
    .severity(Critical),
    Format::new(
        "mollie-key",
        "Mollie live API key",
        &[named(&["mollie"], SECRET, &[Text("live_"), between(30, 40, ALNUM)])],
    )
    .severity(Critical),
    Format::new(
        "paddle-key",
        "Paddle live API key",
        &[prefix(
            &["pdl_live_apikey_"],
            &[exactly(26, LOWER_ALNUM), Text("_"), exactly(22, ALNUM), Text("_"), exactly(3, ALNUM)],
        )],
    )
    .severity(Critical),
    Format::new(
        "paypal-secret",
        "PayPal client secret",
        &[named(&["paypal"], &["secret"], &[Text("E"), exactly(79, BASE64_URL)])],
    )
    .severity(Critical),
    Format::new(
        "paystack-key",
        "Paystack live key",
        &[named(&["paystack"], SECRET, &[Text("sk_live_"), exactly(40, ALNUM)])],
    )
    .severity(Critical),
    Format::new("plaid-secret", "Plaid secret", &[named(&["plaid"], SECRET, &[exactly(30, HEX)])]),
    Format::new(
        "plaid-token",
        "Plaid access token",
        &[prefix(&["access-production-", "access-development-"], &[Uuid])],
    ),
    Format::new(
        "polar-token",
        "Polar access token",
        &[prefix(&["polar_oat_", "polar_pat_"], &[between(40, 60, BASE64_URL)])],
    ),
    Format::new("ramp-secret", "Ramp client secret", &[prefix(&["ramp_sec_"], &[exactly(48, ALNUM)])]),
    Format::new("razorpay-secret", "Razorpay key secret", &[named(&["razorpay"], &["secret"], &[exactly(24, ALNUM)])])
        .severity(Critical),
    Format::new("shippo-token", "Shippo live token", &[prefix(&["shippo_live_"], &[exactly(40, HEX)])]),
    Format::new(
        "shopify-token",
        "Shopify token",
        &[prefix(&["shpat_", "shpca_", "shppa_", "shpss_"], &[exactly(32, HEX.and("ABCDEF"))])],
    ),
    Format::new("square-secret", "Square application secret", &[prefix(&["sq0csp-"], &[between(40, 50, BASE64_URL)])]),
    Format::new(
        "square-token",
        "Square access token",
        &[
            prefix(&["sq0atp-"], &[between(22, 60, BASE64_URL)]),
            named(&["square"], SECRET, &[Text("EAAA"), exactly(60, BASE64_URL)]),
        ],
    )
    .severity(Critical),
    Format::new(
        "stripe-key",
        "Stripe live key",
        &[prefix(&["sk_live_", "rk_live_", "sk_org_live_"], &[between(24, 247, ALNUM)])],
    )
    .severity(Critical),
    Format::new("stripe-test-key", "Stripe test key", &[prefix(&["sk_test_", "rk_test_"], &[between(24, 247, ALNUM)])])
        .severity(Low)
        .heuristic(),
    Format::new(
        "webhook-secret",
        "Stripe or Svix webhook secret",
        &[prefix(&["whsec_"], &[between(32, 88, BASE64.and("="))])],
    ),
];
