//! Databases and data platforms.

use agentsec_sdk::Severity::Critical;

use crate::format::{Format, SECRET, named, prefix};
use crate::shape::Part::{Text, Uuid};
use crate::shape::{ALNUM, BASE64, BASE64_URL, HEX, LOWER_ALNUM, between, exactly};

pub const FORMATS: &[Format] = &[
    Format::new(
        "airtable-token",
        "Airtable token",
        &[prefix(&["pat"], &[exactly(14, ALNUM), Text("."), exactly(64, HEX)])],
    ),
    // A search key has the same shape, and is public.
    Format::new(
        "algolia-admin-key",
        "Algolia admin key",
        &[named(&["algolia"], &["admin", "write", "secret"], &[exactly(32, LOWER_ALNUM)])],
    ),
    Format::new("aiven-password", "Aiven service password", &[prefix(&["AVNS_"], &[between(15, 30, BASE64_URL)])]),
    Format::new(
        "astra-token",
        "DataStax Astra token",
        &[prefix(&["AstraCS:"], &[between(20, 30, ALNUM), Text(":"), exactly(64, HEX)])],
    ),
    Format::new(
        "clickhouse-key",
        "ClickHouse Cloud key secret",
        &[named(&["clickhouse"], SECRET, &[Text("4b1d"), exactly(38, ALNUM)])],
    ),
    Format::new(
        "cockroachdb-key",
        "CockroachDB Cloud API key",
        &[prefix(&["CCDB1_"], &[exactly(22, ALNUM), Text("_"), exactly(40, ALNUM)])],
    ),
    Format::new(
        "confluent-secret",
        "Confluent Cloud API secret",
        &[named(&["confluent"], SECRET, &[exactly(64, BASE64)])],
    ),
    Format::new("databricks-token", "Databricks token", &[prefix(&["dapi", "dose"], &[exactly(32, HEX)])]),
    Format::new(
        "elastic-cloud-key",
        "Elastic Cloud API key",
        &[prefix(&["essu_"], &[between(60, 200, BASE64.and("-_="))])],
    ),
    Format::new(
        "influxdb-token",
        "InfluxDB token",
        &[named(&["influx", "influxdb"], SECRET, &[exactly(86, BASE64_URL), Text("==")])],
    ),
    Format::new(
        "mongodb-atlas-secret",
        "MongoDB Atlas service account secret",
        &[prefix(&["mdb_sa_sk_"], &[between(36, 60, BASE64_URL)])],
    ),
    Format::new("neon-key", "Neon API key", &[prefix(&["napi_"], &[between(60, 70, ALNUM)])]),
    Format::new("neon-password", "Neon database password", &[prefix(&["npg_"], &[between(12, 20, ALNUM)])]),
    Format::new(
        "pinecone-key",
        "Pinecone API key",
        &[
            prefix(&["pcsk_"], &[between(5, 7, ALNUM), Text("_"), between(60, 70, ALNUM)]),
            named(&["pinecone"], SECRET, &[Uuid]),
        ],
    ),
    Format::new(
        "planetscale-password",
        "PlanetScale database password",
        &[prefix(&["pscale_pw_"], &[between(32, 64, BASE64_URL)])],
    ),
    Format::new(
        "planetscale-token",
        "PlanetScale token",
        &[prefix(&["pscale_tkn_", "pscale_oauth_"], &[between(32, 64, BASE64_URL)])],
    ),
    Format::new(
        "supabase-secret-key",
        "Supabase secret key",
        &[prefix(&["sb_secret_"], &[between(31, 48, BASE64_URL)])],
    )
    .severity(Critical),
    Format::new(
        "supabase-token",
        "Supabase access token",
        &[prefix(&["sbp_", "sbp_oauth_", "sbp_v0_"], &[exactly(40, LOWER_ALNUM)])],
    ),
];
