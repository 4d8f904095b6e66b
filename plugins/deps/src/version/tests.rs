//! Each ecosystem's order, as chains of versions.

use crate::ecosystem::Ecosystem::{self, *};

/// Compares every version of a chain such as `1 = 1.0 < 2` with every other.
#[track_caller]
fn check(ecosystem: Ecosystem, chain: &str) {
    let steps = chain.split(" < ").enumerate();
    let ranked: Vec<_> = steps.flat_map(|(rank, equals)| equals.split(" = ").map(move |text| (rank, text))).collect();
    let parse = |text| ecosystem.version(text).unwrap_or_else(|| panic!("`{text}` is a version"));
    for (left_rank, left) in &ranked {
        for (right_rank, right) in &ranked {
            assert_eq!(parse(left).cmp(&parse(right)), left_rank.cmp(right_rank), "{left} and {right}");
        }
    }
}

#[test]
fn semver() {
    check(Npm, "0.0.0-0 < 0.0.0 < 0.9.0 < 0.10.0 < 3.0.0-9 < 3.0.0-10 < 3.0.0-next < 3.0.0-next.2 < 3.0.0-next.10");
    check(Npm, "3.0.0-next.10 < 3.0.0-next.a < 3.0.0rc = 3.0.0-rc < 3.0.0 = 3.0 = 3.0.0+build-7 < 3.0.1");
    check(Cargo, "1.0.99999999999999999999 < 1.0.100000000000000000000");
    check(Go, "v0.0.0-20200101000000-ffffffffffff < v0.0.0-20210101000000-000000000abc < v0.1.0");
    check(Go, "v1.4.0 < v1.4.1-0.20210101000000-abcdefabcdef < v1.4.1 < v2.0.0+incompatible = 2.0.0");
}

#[test]
fn pep440() {
    check(PyPi, "4.dev2 < 4a1.dev1 < 4a1 = 4.0-ALPHA.1 < 4a1.post1 < 4b = 4b0 < 4rc2 = 4c2 = 4pre2 < 4rc10 < 4");
    check(PyPi, "4 = v4.0.0 = 4.0+cpu < 4.post1.dev3 < 4.post1 = 4-1 = 4rev1 < 4.0.1 < 2024.07.4 = 2024.7.4 < 1!0.1");
}

#[test]
fn maven() {
    check(Maven, "3-alpha-2 = 3.0a2 < 3-alpha-10 < 3.0.Beta1 < 3-M1 < 3.0.0.RC1 = 3-cr-1 < 3-SNAPSHOT < 3");
    check(Maven, "3 = 3.0.0.Final = 3.0.RELEASE = 3-ga = 3-0 < 3-sp1 < 3-android < 3-jre < 3-1 < 3.0.1 < 3.1 < 3.10");
    check(Maven, "9.4.8.v20200101 < 9.4.8.v20200202 < 9.4.9 < 9.4.9.1");
}

#[test]
fn rubygems() {
    check(RubyGems, "5.0.0.beta2 = 5.beta.2 < 5.0.0.beta10 < 5.0.0-x = 5.pre.x < 5.0.0.rc1 < 5 = 5.0.0 < 5.0.0.1");
}

#[test]
fn composer() {
    check(Packagist, "2.0-dev < 2.0-alpha3 = 2.0.0-a3 < 2.0-BETA1 < 2.0-RC2 < 2.0-rc.10 < v2.0.0 = 2.0.0.0");
    check(Packagist, "2.0.0 < 2.0.0-p1 = 2.0.0-patch1 < 2.0.0-p10 < 2.0.0.1");
}

#[test]
fn nuget() {
    check(NuGet, "4.0.0-Beta.2 = 4.0-beta.2 < 4.0.0-RC < 4 = 4.0.0.0 = 4.0.0+abc < 4.0.0.1 < 4.0.1");
}

#[test]
fn systems() {
    check(Debian, "2.3~rc1-1 < 2.3 = 0:2.3-0 < 2.3-1~bpo1 < 2.3-1 < 2.3-1ubuntu1 < 2.3-1+deb12u2 < 2.3-1+deb12u10");
    check(Debian, "2.3-9 < 2.3a-1 < 2.3+dfsg-1 < 2.3.0-1 < 2.10-1 < 1:0.1-1");
    check(Alpine, "3.1_rc2-r0 < 3.1 = 3.1-r0 < 3.1-r2 < 3.1-r10 < 3.1_git20240101-r0 < 3.1_p1-r0 < 3.1a-r0 < 3.1.1-r0");
}

#[test]
fn a_branch_or_a_range_is_no_version() {
    for (ecosystem, text) in
        [(Packagist, "dev-main"), (Packagist, "2.x-dev"), (Npm, "^1.0.0"), (Npm, "1.x"), (PyPi, "1.0-odd"), (Maven, "")]
    {
        assert_eq!(ecosystem.version(text), None, "{text}");
    }
}
