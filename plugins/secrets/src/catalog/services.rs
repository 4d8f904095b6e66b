//! Identity, content, business and social services.

use agentsec_sdk::Severity::{Critical, Medium};

use crate::format::{Format, SECRET, infix, named, prefix};
use crate::shape::Part::{Text, Uuid};
use crate::shape::{ALNUM, BASE64, BASE64_URL, DIGITS, HEX, LOWER_ALNUM, UPPER_ALNUM, between, exactly};

pub const FORMATS: &[Format] = &[
    Format::new("adafruit-key", "Adafruit IO key", &[prefix(&["aio_"], &[exactly(28, ALNUM)])]),
    Format::new("adobe-secret", "Adobe client secret", &[prefix(&["p8e-"], &[exactly(32, BASE64_URL)])]),
    Format::new("apify-token", "Apify API token", &[prefix(&["apify_api_"], &[between(34, 40, ALNUM)])]),
    Format::new(
        "asana-token",
        "Asana token",
        &[named(
            &["asana"],
            SECRET,
            &[exactly(1, DIGITS), Text("/"), between(16, 40, DIGITS.and("/")), Text(":"), exactly(32, HEX)],
        )],
    ),
    Format::new("auth0-secret", "Auth0 client secret", &[named(&["auth0"], &["secret"], &[exactly(64, BASE64_URL)])]),
    Format::new("canva-secret", "Canva client secret", &[prefix(&["cnvca"], &[between(48, 60, BASE64_URL)])]),
    Format::new(
        "clerk-key",
        "Clerk live secret key",
        &[named(&["clerk"], SECRET, &[Text("sk_live_"), between(32, 60, ALNUM)])],
    )
    .severity(Critical),
    Format::new(
        "clickup-token",
        "ClickUp token",
        &[prefix(&["pk_"], &[between(6, 10, DIGITS), Text("_"), exactly(32, UPPER_ALNUM)])],
    ),
    Format::new(
        "cloudinary-secret",
        "Cloudinary API secret",
        &[
            prefix(&["cloudinary://"], &[exactly(15, DIGITS), Text(":"), between(24, 32, BASE64_URL)]),
            named(&["cloudinary"], &["secret"], &[between(27, 32, BASE64_URL)]),
        ],
    ),
    Format::new(
        "contentful-token",
        "Contentful management token",
        &[prefix(&["CFPAT-"], &[between(43, 64, BASE64_URL)])],
    ),
    Format::new(
        "dropbox-token",
        "Dropbox access token",
        &[prefix(&["sl.u.", "sl."], &[between(130, 2000, BASE64_URL)])],
    ),
    Format::new(
        "facebook-secret",
        "Facebook app secret",
        &[named(&["facebook", "fb_app"], &["secret"], &[exactly(32, HEX)])],
    ),
    Format::new("facebook-token", "Facebook access token", &[prefix(&["EAA"], &[between(100, 600, ALNUM)])]),
    Format::new("figma-token", "Figma token", &[prefix(&["figd_", "figp_"], &[between(38, 54, BASE64_URL)])]),
    Format::new("frameio-token", "Frame.io token", &[prefix(&["fio-u-"], &[exactly(64, BASE64_URL)])]),
    Format::new(
        "hubspot-token",
        "HubSpot private app token",
        &[prefix(&["pat-na", "pat-eu", "pat-ap"], &[exactly(1, DIGITS), Text("-"), Uuid])],
    ),
    Format::new(
        "intercom-token",
        "Intercom access token",
        &[named(&["intercom"], SECRET, &[exactly(59, BASE64), Text("=")])],
    ),
    Format::new("linear-key", "Linear API key", &[prefix(&["lin_api_", "lin_oauth_"], &[between(40, 64, ALNUM)])]),
    Format::new(
        "mapbox-secret-token",
        "Mapbox secret token",
        &[prefix(&["sk.eyJ"], &[between(30, 300, BASE64_URL), Text("."), exactly(22, BASE64_URL)])],
    ),
    Format::new("maxmind-key", "MaxMind license key", &[infix(exactly(36, ALNUM.and("_")), &["_mmk"], &[])])
        .severity(Medium),
    Format::new(
        "notion-token",
        "Notion integration token",
        &[prefix(&["ntn_"], &[between(40, 56, ALNUM)]), prefix(&["secret_"], &[exactly(43, ALNUM)])],
    ),
    Format::new("okta-token", "Okta API token", &[named(&["okta"], SECRET, &[Text("00"), exactly(40, BASE64_URL)])])
        .severity(Critical),
    Format::new(
        "salesforce-token",
        "Salesforce token",
        &[
            prefix(&["5Aep861"], &[between(60, 120, BASE64_URL.and("."))]),
            infix(exactly(15, ALNUM), &["!AQ"], &[between(80, 260, BASE64_URL.and("."))]),
        ],
    ),
    Format::new("shodan-key", "Shodan API key", &[named(&["shodan"], SECRET, &[exactly(32, ALNUM)])]).severity(Medium),
    Format::new(
        "twitch-secret",
        "Twitch client secret or token",
        &[named(&["twitch"], &["secret", "token"], &[exactly(30, LOWER_ALNUM)])],
    ),
    Format::new(
        "twitter-secret",
        "X (Twitter) secret or bearer token",
        &[
            named(&["twitter"], &["secret"], &[between(40, 50, ALNUM)]),
            named(
                &["twitter"],
                SECRET,
                &[Text("AAAAAAAAAAAAAAAAAAAA"), exactly(16, ALNUM), between(50, 140, BASE64.and("%="))],
            ),
        ],
    ),
    Format::new("typeform-token", "Typeform token", &[prefix(&["tfp_"], &[between(40, 70, ALNUM.and("_"))])]),
    Format::new("virustotal-key", "VirusTotal API key", &[named(&["virustotal"], SECRET, &[exactly(64, HEX)])])
        .severity(Medium),
    Format::new("zendesk-token", "Zendesk API token", &[named(&["zendesk"], SECRET, &[exactly(40, ALNUM)])]),
    Format::new(
        "zoho-token",
        "Zoho OAuth token",
        &[prefix(&["1000."], &[exactly(32, HEX), Text("."), exactly(32, HEX)])],
    ),
];
