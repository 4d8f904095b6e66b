//! Source hosts, CI services and developers' tools.

use agentsec_sdk::Severity::{Critical, Medium};

use crate::format::{Format, SECRET, infix, named, prefix};
use crate::shape::Part::{Text, Uuid};
use crate::shape::{ALNUM, BASE64, BASE64_URL, DIGITS, HEX, LOWER_ALNUM, UPPER_ALNUM, between, exactly};
use crate::structure;

const GITLAB: &[&str] = &["glpat-", "gldt-", "glrt-", "glrtr-", "glptt-", "gloas-", "glagent-", "glwt-", "glffct-"];

pub const FORMATS: &[Format] = &[
    Format::new(
        "atlassian-token",
        "Atlassian API token",
        &[prefix(&["ATATT3", "ATCTT3"], &[between(170, 250, BASE64_URL.and("="))])],
    ),
    Format::new("bitbucket-app-password", "Bitbucket app password", &[prefix(&["ATBB"], &[between(28, 40, ALNUM)])])
        .severity(Critical),
    Format::new(
        "bitbucket-token",
        "Bitbucket Data Center token",
        &[prefix(&["BBDC-"], &[between(40, 50, BASE64.and("-_="))])],
    )
    .severity(Critical),
    Format::new(
        "buildkite-agent-token",
        "Buildkite agent token",
        &[prefix(&["bkct_", "bkar_", "bkaa_", "bkaj_"], &[between(40, 600, BASE64_URL.and("."))])],
    ),
    Format::new(
        "buildkite-token",
        "Buildkite access token",
        &[prefix(&["bkua_", "bkpt_", "bkpat_", "bkps_"], &[between(40, 300, BASE64_URL.and("."))])],
    ),
    Format::new(
        "circleci-token",
        "CircleCI token",
        &[
            prefix(&["CCIPAT_", "CCIPRJ_"], &[between(20, 24, ALNUM), Text("_"), exactly(40, ALNUM)]),
            named(&["circleci", "circle_ci", "circle_token"], &["token"], &[exactly(40, HEX)]),
        ],
    ),
    Format::new("codecov-token", "Codecov upload token", &[named(&["codecov"], SECRET, &[Uuid])]).severity(Medium),
    Format::new("coveralls-token", "Coveralls token", &[named(&["coveralls"], SECRET, &[between(33, 37, ALNUM)])])
        .severity(Medium),
    Format::new("gitea-token", "Gitea or Forgejo token", &[named(&["gitea", "forgejo"], SECRET, &[exactly(40, HEX)])])
        .severity(Critical),
    Format::new(
        "github-token",
        "GitHub token",
        &[
            prefix(
                &["ghs_"],
                &[
                    between(1, 12, DIGITS),
                    Text("_eyJ"),
                    between(10, 512, BASE64_URL),
                    Text("."),
                    between(10, 2000, BASE64_URL),
                    Text("."),
                    between(40, 1400, BASE64_URL),
                ],
            ),
            prefix(&["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], &[between(36, 251, ALNUM)])
                .checked(structure::base62_crc32),
            named(&["github", "gh_token"], &["token", "secret"], &[exactly(40, HEX)]),
        ],
    )
    .severity(Critical),
    Format::new(
        "github-fine-grained-token",
        "GitHub fine-grained token",
        &[prefix(&["github_pat_"], &[exactly(22, ALNUM), Text("_"), exactly(59, ALNUM)])],
    )
    .severity(Critical),
    Format::new(
        "gitlab-feed-token",
        "GitLab feed or incoming mail token",
        &[prefix(&["glft-", "glimt-"], &[between(20, 100, BASE64_URL)])],
    )
    .severity(Medium),
    Format::new(
        "gitlab-job-token",
        "GitLab CI job token",
        &[prefix(&["glcbt-"], &[between(20, 2000, BASE64_URL.and("."))])],
    ),
    Format::new("gitlab-scim-token", "GitLab SCIM token", &[prefix(&["glsoat-"], &[between(20, 100, BASE64_URL)])]),
    // Routable tokens go on, after a dot, with a checksum. It covers the prefix that an instance may put first.
    Format::new(
        "gitlab-token",
        "GitLab token",
        &[
            infix(
                between(1, 20, ALNUM),
                &["-glpat-"],
                &[between(27, 300, BASE64_URL), Text("."), exactly(2, LOWER_ALNUM), Text("."), exactly(9, LOWER_ALNUM)],
            )
            .checked(structure::base36_crc32),
            prefix(
                GITLAB,
                &[between(27, 300, BASE64_URL), Text("."), exactly(2, LOWER_ALNUM), Text("."), exactly(9, LOWER_ALNUM)],
            )
            .checked(structure::base36_crc32),
            prefix(GITLAB, &[between(27, 300, BASE64_URL), Text("."), exactly(9, LOWER_ALNUM)])
                .checked(structure::base36_crc32),
            prefix(GITLAB, &[between(20, 300, BASE64_URL)]),
            prefix(&["GR1348941"], &[exactly(20, BASE64_URL)]),
        ],
    )
    .severity(Critical),
    Format::new(
        "harness-token",
        "Harness API token",
        &[prefix(
            &["pat.", "sat."],
            &[exactly(22, BASE64_URL), Text("."), exactly(24, ALNUM), Text("."), exactly(20, ALNUM)],
        )],
    ),
    Format::new("infracost-key", "Infracost API key", &[prefix(&["ico-"], &[exactly(32, ALNUM)])]).severity(Medium),
    Format::new(
        "launchdarkly-key",
        "LaunchDarkly access token or SDK key",
        &[
            named(&["launchdarkly", "ld_api", "ld_access"], SECRET, &[Text("api-"), Uuid]),
            named(&["launchdarkly", "ld_sdk"], SECRET, &[Text("sdk-"), Uuid]),
        ],
    ),
    Format::new("octopus-key", "Octopus Deploy API key", &[prefix(&["API-"], &[between(25, 36, UPPER_ALNUM)])]),
    Format::new(
        "postman-key",
        "Postman API key",
        &[prefix(&["PMAK-"], &[exactly(24, HEX), Text("-"), exactly(34, HEX)])],
    ),
    Format::new("readme-key", "ReadMe API key", &[prefix(&["rdme_"], &[exactly(70, LOWER_ALNUM)])]),
    Format::new("snyk-token", "Snyk API token", &[named(&["snyk"], SECRET, &[Uuid])]),
    Format::new(
        "sonarqube-token",
        "SonarQube token",
        &[
            prefix(&["squ_", "sqp_", "sqa_"], &[exactly(40, HEX)]),
            prefix(&["sqco_"], &[between(50, 70, ALNUM)]),
            named(&["sonar", "sonarqube", "sonarcloud"], &["token", "login"], &[exactly(40, HEX)]),
        ],
    ),
    Format::new(
        "sourcegraph-token",
        "Sourcegraph access token",
        &[
            prefix(&["sgp_"], &[exactly(16, HEX.and("ABCDEF")), Text("_"), exactly(40, HEX.and("ABCDEF"))]),
            prefix(&["sgp_", "sgp_local_"], &[exactly(40, HEX.and("ABCDEF"))]),
        ],
    ),
    Format::new("travis-token", "Travis CI token", &[named(&["travis"], &["token"], &[exactly(22, BASE64_URL)])]),
];
