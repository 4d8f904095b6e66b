//! Package registries. Whoever holds a token can publish to all who depend on its owner.

use agentsec_sdk::Severity::Critical;

use crate::format::{Format, SECRET, named, prefix};
use crate::shape::Part::{Text, Uuid};
use crate::shape::{ALNUM, BASE64_URL, HEX, LOWER_ALNUM, between, exactly};
use crate::structure;

pub const FORMATS: &[Format] = &[
    Format::new("artifactory-key", "JFrog Artifactory API key", &[prefix(&["AKCp"], &[between(66, 72, ALNUM)])])
        .severity(Critical),
    Format::new("artifactory-token", "JFrog reference token", &[prefix(&["cmVmdGtu"], &[exactly(56, ALNUM)])])
        .severity(Critical),
    Format::new("clojars-token", "Clojars deploy token", &[prefix(&["CLOJARS_"], &[exactly(60, LOWER_ALNUM)])])
        .severity(Critical),
    Format::new("cloudsmith-key", "Cloudsmith API key", &[prefix(&["csa_"], &[exactly(30, HEX), exactly(6, ALNUM)])])
        .severity(Critical),
    Format::new(
        "crates-io-token",
        "crates.io token",
        &[
            prefix(&["cio_tp_"], &[exactly(32, ALNUM)]).checked(structure::crates_io_xor),
            prefix(&["cio"], &[exactly(32, ALNUM)]),
        ],
    )
    .severity(Critical),
    Format::new(
        "docker-token",
        "Docker Hub token",
        &[prefix(&["dckr_pat_", "dckr_oat_"], &[between(27, 40, BASE64_URL)])],
    ),
    Format::new(
        "npm-token",
        "npm access token",
        &[
            prefix(&["npm_"], &[exactly(36, ALNUM)]).checked(structure::base62_crc32),
            named(&["npm", ":_authtoken"], SECRET, &[Uuid]),
        ],
    )
    .severity(Critical),
    Format::new("nuget-key", "NuGet API key", &[prefix(&["oy2"], &[exactly(43, LOWER_ALNUM)])]).severity(Critical),
    // A macaroon, whose first bytes name the index.
    Format::new(
        "pypi-token",
        "PyPI API token",
        &[
            prefix(&["pypi-AgE"], &[Text("IcHlwaS5vcmc"), between(50, 8192, BASE64_URL)]),
            prefix(&["pypi-AgE"], &[Text("NdGVzdC5weXBpLm9yZw"), between(50, 8192, BASE64_URL)]),
        ],
    )
    .severity(Critical),
    Format::new("rubygems-key", "RubyGems API key", &[prefix(&["rubygems_"], &[exactly(48, HEX)])]).severity(Critical),
];
