//! Monitoring, logs and analytics.

use crate::format::{Format, SECRET, infix, named, prefix};
use crate::shape::Part::{Text, Uuid};
use crate::shape::{ALNUM, BASE64, BASE64_URL, DIGITS, HEX, LOWER_ALNUM, UPPER_ALNUM, between, exactly};
use crate::structure;

pub const FORMATS: &[Format] = &[
    Format::new("axiom-token", "Axiom token", &[prefix(&["xaat-", "xapt-"], &[Uuid])]),
    Format::new(
        "datadog-api-key",
        "Datadog API key",
        &[named(&["datadog", "dd_api_key", "dd-api-key"], SECRET, &[exactly(32, LOWER_ALNUM)])],
    ),
    Format::new(
        "datadog-app-key",
        "Datadog application key",
        &[
            prefix(&["ddapp_"], &[between(30, 60, ALNUM)]),
            named(
                &["datadog", "dd_app", "dd-app", "dd_application", "dd-application"],
                SECRET,
                &[exactly(40, LOWER_ALNUM)],
            ),
        ],
    ),
    Format::new(
        "datadog-token",
        "Datadog access token",
        &[prefix(&["ddpat_", "ddsat_"], &[between(30, 120, ALNUM.and("_"))])],
    ),
    Format::new(
        "dynatrace-token",
        "Dynatrace token",
        &[prefix(
            &["dt0c", "dt0s"],
            &[exactly(2, DIGITS), Text("."), between(8, 24, ALNUM), Text("."), exactly(64, ALNUM)],
        )],
    ),
    Format::new("grafana-api-key", "Grafana API key", &[prefix(&["eyJrIjoi"], &[between(60, 400, BASE64.and("="))])]),
    Format::new(
        "grafana-cloud-token",
        "Grafana Cloud token",
        &[prefix(&["glc_"], &[between(32, 400, BASE64.and("="))])],
    ),
    Format::new(
        "grafana-token",
        "Grafana service account token",
        &[prefix(&["glsa_"], &[exactly(32, ALNUM), Text("_"), exactly(8, HEX)]).checked(structure::hex_crc32)],
    ),
    Format::new(
        "honeycomb-key",
        "Honeycomb API key",
        &[named(&["honeycomb"], SECRET, &[exactly(22, ALNUM)]), named(&["honeycomb"], SECRET, &[exactly(32, HEX)])],
    ),
    Format::new(
        "newrelic-insights-key",
        "New Relic Insights key",
        &[prefix(&["NRII-", "NRIQ-"], &[between(25, 32, BASE64_URL)])],
    ),
    Format::new(
        "newrelic-license-key",
        "New Relic license key",
        &[
            infix(exactly(32, LOWER_ALNUM), &["FFFFNRAL"], &[]),
            named(&["newrelic", "new_relic"], &["license"], &[exactly(40, ALNUM)]),
        ],
    ),
    Format::new("newrelic-user-key", "New Relic user key", &[prefix(&["NRAK-"], &[exactly(27, UPPER_ALNUM)])]),
    Format::new("opsgenie-key", "Opsgenie API key", &[named(&["opsgenie"], SECRET, &[Uuid])]),
    Format::new(
        "pagerduty-key",
        "PagerDuty key",
        &[
            named(&["pagerduty", "pager_duty"], SECRET, &[exactly(20, BASE64_URL.and("+"))]),
            named(&["pagerduty"], SECRET, &[exactly(32, ALNUM)]),
        ],
    ),
    Format::new(
        "posthog-key",
        "PostHog personal or secret key",
        &[prefix(&["phx_", "phs_", "pha_", "phr_"], &[between(40, 56, BASE64_URL)])],
    ),
    Format::new("rootly-key", "Rootly API key", &[prefix(&["rootly_"], &[exactly(64, HEX)])]),
    Format::new(
        "sentry-app-token",
        "Sentry application token",
        &[prefix(&["sntrya_", "sntryi_", "sntrym_"], &[exactly(64, HEX)])],
    ),
    Format::new(
        "sentry-organization-token",
        "Sentry organization token",
        &[prefix(&["sntrys_"], &[between(40, 400, BASE64.and("=")), Text("_"), exactly(43, BASE64)])],
    ),
    Format::new(
        "sentry-user-token",
        "Sentry user token",
        &[prefix(&["sntryu_"], &[exactly(64, HEX)]), named(&["sentry"], &["token"], &[exactly(64, HEX)])],
    ),
    Format::new("splunk-token", "Splunk HTTP Event Collector token", &[named(&["splunk"], SECRET, &[Uuid])]),
    Format::new(
        "sumologic-key",
        "Sumo Logic access key",
        &[named(&["sumo", "sumologic"], SECRET, &[exactly(64, ALNUM)])],
    ),
];
