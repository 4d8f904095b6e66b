//! The list of packages for a bill of materials.

use agentsec_sdk::{Setup, testing};
use serde_json::{Value, json};

use crate::{Deps, listing};

/// The packages and the gaps of all pages, and the number of those.
fn list() -> (Vec<Value>, Vec<Value>, usize) {
    let (deps, _) = testing::start::<Deps>(&Setup::new(r#"{"sbom": true}"#, r#"{"named": true}"#).unwrap()).unwrap();
    let (mut packages, mut gaps, mut pages, mut from) = (Vec::new(), Vec::new(), 0, json!({}));
    while !from.is_null() {
        let mut page: Value =
            serde_json::from_str(&listing::tool().call(&deps, &from.to_string()).unwrap().json).unwrap();
        packages.append(page["packages"].as_array_mut().unwrap());
        gaps.append(page["gaps"].as_array_mut().unwrap());
        (from, pages) = (page["next"].take(), pages + 1);
    }
    (packages, gaps, pages)
}

#[test]
fn each_package_has_its_url() {
    testing::add_file("a/requirements.txt", "Snowy_Owl==1.0+cpu\nlark>=1\n-e git+https://example.com/a#egg=fork");
    testing::add_file("b/pnpm-lock.yaml", "lockfileVersion: 9\npackages:\n  '@wood/lark@2.0.0': {}");
    testing::add_file("c/gradle.lockfile", "wood.land:owl:1.2=compile");
    testing::add_file("d/go.mod", "go 1.22.1\nrequire a.test/Owl/v2 v2.0.0");
    testing::add_file("e/bom.json", r#"{"bomFormat": "CycloneDX", "components": [{"purl": "pkg:npm/stale@1.0.0"}]}"#);
    let urls =
        Vec::from_iter(list().0.iter().map(|it| it["purl"].as_str().or(it["name"].as_str()).unwrap().to_owned()));
    let expected = "pkg:pypi/snowy-owl@1.0%2Bcpu pkg:pypi/lark fork pkg:npm/%40wood/lark@2.0.0 pkg:maven/wood.land/owl@1.2 \
                    pkg:golang/stdlib@1.22.1 pkg:golang/a.test/Owl/v2@v2.0.0";
    assert_eq!(urls.join(" "), expected);
}

#[test]
fn a_long_list_comes_in_pages_with_each_package_and_gap_once() {
    let pins = String::from_iter((0..9000).map(|number| ["owl", &number.to_string(), "==1\n"].concat()));
    testing::add_file("a/requirements.txt", pins + "two words");
    testing::add_file("b/requirements.txt", "lark==1");
    let (packages, gaps, pages) = list();
    assert_eq!((packages.len(), &packages[8999]["line"], gaps.len()), (9001, &json!(9000), 1));
    assert!(pages > 1);
}
